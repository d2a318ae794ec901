package dev.okele.extract.text;

import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import dev.okele.core.page.Region;
import dev.okele.core.page.Span;
import dev.okele.extract.field.RelatedSections;
import java.util.ArrayList;
import java.util.List;

/** Internal: the sentences of a page's running text, for a reader from outside. */
public final class ProseSentences {
    /** A sentence, and the passage that has it. */
    public record Located(Span span, Passage passage) {}

    private static final int MOST = 2000;

    private static final Page.View<List<Located>> VIEW = ProseSentences::split;

    private ProseSentences() {}

    /** The first of them, less those about related things. A row or an item of a list page has none. */
    public static List<Located> of(Region region) {
        return region.isWholePage() ? region.page().view(VIEW) : List.of();
    }

    private static List<Located> split(Page page) {
        PageContent content = page.content();
        List<Located> sentences = new ArrayList<>();
        for (Passage passage : content.passages()) {
            if (sentences.size() < MOST && !RelatedSections.contain(page, passage.span())) {
                String text = content.text(passage.span());
                int start = 0;
                for (int end : content.language().sentenceEnds(text)) {
                    int from = passage.span().start() + start;
                    sentences.add(new Located(
                            new Span(
                                    from,
                                    from
                                            + text.substring(start, end)
                                                    .stripTrailing()
                                                    .length()),
                            passage));
                    start = end;
                }
            }
        }
        return List.copyOf(sentences.subList(0, Math.min(MOST, sentences.size())));
    }
}
