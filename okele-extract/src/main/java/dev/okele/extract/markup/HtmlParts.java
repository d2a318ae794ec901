package dev.okele.extract.markup;

import dev.okele.core.page.Page;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Internal: all that is taken from a page's DOM, in one walk, so that the DOM can be let go. */
public record HtmlParts(Outline outline, Markup markup, PageData data) {
    private static final Page.View<HtmlParts> VIEW = HtmlParts::read;

    /** They are read once and kept with the page. */
    public static HtmlParts of(Page page) {
        return page.view(VIEW);
    }

    private static HtmlParts read(Page page) {
        Document document = page.document();
        List<Element> carriers = new ArrayList<>();
        Outline outline = Outline.of(document, carriers::add);
        return new HtmlParts(
                outline,
                Markup.read(page.url(), document, carriers),
                new PageData(document, carriers, outline.heading()));
    }
}
