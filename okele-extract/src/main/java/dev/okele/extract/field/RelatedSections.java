package dev.okele.extract.field;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import java.util.List;

/** The parts of a page under headings such as "Related" or "Comments", whose fields are not its topic's. */
public final class RelatedSections {
    private static final Page.View<RangeSet<Integer>> RANGES = page -> find(page.content());

    private RelatedSections() {}

    /** Whether a heading opens such a section: "See also". */
    public static boolean isHeading(String heading, Language language) {
        String start = Names.phrase(heading) + " ";
        for (String related : language.words(WordList.RELATED_HEADINGS)) {
            if (start.startsWith(related) && start.startsWith(" ", related.length())) {
                return true;
            }
        }
        return false;
    }

    public static boolean contain(Page page, Span span) {
        return !span.isEmpty() && page.view(RANGES).contains(span.start());
    }

    /** Whether one starts before the span, so that the span may be in one of its subsections. */
    public static boolean precede(Page page, Span span) {
        return page.view(RANGES).intersects(Range.atMost(span.start()));
    }

    /** Each reaches to the next heading. The first heading is the topic's name, whatever its words. */
    private static RangeSet<Integer> find(PageContent page) {
        RangeSet<Integer> ranges = TreeRangeSet.create();
        List<String> headings = page.headings();
        if (headings.stream().skip(1).noneMatch(heading -> isHeading(heading, page.language()))) {
            return ranges;
        }
        Multiset<String> left = HashMultiset.create(headings.subList(1, headings.size()));

        // From the end, since a table of contents has the same lines first.
        for (int end = page.text().length(), next = end; end > 0; ) {
            int start = page.text().lastIndexOf('\n', end - 1) + 1;
            String line = page.text().substring(start, end);
            if (left.remove(line)) {
                if (isHeading(line, page.language())) {
                    ranges.add(Range.closedOpen(start, next));
                }
                next = start;
            }
            end = start - 1;
        }
        return ranges;
    }
}
