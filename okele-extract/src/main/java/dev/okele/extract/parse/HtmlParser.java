package dev.okele.extract.parse;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageParser;
import dev.okele.extract.markup.HtmlParts;
import java.util.Set;

/** Reads HTML: what a browser would show, the JSON-LD, Microdata and RDFa in it, and the data in its scripts and attributes. */
public final class HtmlParser implements PageParser {
    @Override
    public PageContent parse(Page page) {
        HtmlParts parts = HtmlParts.of(page);
        return new HtmlContent(parts.outline(), parts.markup(), parts.data());
    }

    @Override
    public Set<String> mediaTypes() {
        return Set.of(HTML);
    }
}
