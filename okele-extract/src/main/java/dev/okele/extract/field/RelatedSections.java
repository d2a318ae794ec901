package dev.okele.extract.field;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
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
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The parts of a page under headings such as "Related", "Comments" or a sibling's name, whose fields are not its topic's. */
public final class RelatedSections {
    private static final Page.View<RangeSet<Integer>> RANGES = page -> find(page.content());

    private static final Pattern LABELLED = Pattern.compile("(.{1,40}?) ?(?:[:：]| [-–—] ) ?\\S");
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    private RelatedSections() {}

    /** Whether a heading opens such a section: "See also", "Predecessor: Torq K10". */
    public static boolean isHeading(String heading, Language language) {
        String start = Names.phrase(heading) + " ";
        for (String related : language.words(WordList.RELATED_HEADINGS)) {
            if (start.startsWith(related) && start.startsWith(" ", related.length())) {
                return true;
            }
        }
        return isOfRelatedThing(heading, language);
    }

    /** Whether a heading or a table's caption names a thing after the word for its relation. */
    public static boolean isOfRelatedThing(String heading, Language language) {
        Matcher labelled = LABELLED.matcher(heading);
        return labelled.lookingAt()
                && language.words(WordList.RELATED_THINGS).contains(Names.phrase(labelled.group(1)));
    }

    /** Whether it has the topic's name with another number in place of the first: "Torq K10" beside "Torq K12 Drill". */
    private static boolean namesSibling(String heading, List<String> topic) {
        int code = Iterables.indexOf(topic, DIGITS::matchesAnyOf);
        if (code < 1 || DIGITS.matchesNoneOf(heading)) {
            return false;
        }
        List<String> words = Names.words(heading);
        String shape = DIGITS.collapseFrom(topic.get(code), '0');
        return !words.contains(topic.get(code))
                && IntStream.range(1, words.size())
                        .anyMatch(at -> words.get(at - 1).equals(topic.get(code - 1))
                                && DIGITS.collapseFrom(words.get(at), '0').equals(shape));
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
        List<String> topic = headings.isEmpty() ? List.of() : Names.words(headings.get(0));
        Predicate<String> isRelated = heading -> isHeading(heading, page.language()) || namesSibling(heading, topic);
        if (headings.stream().skip(1).noneMatch(isRelated)) {
            return ranges;
        }
        Multiset<String> left = HashMultiset.create(headings.subList(1, headings.size()));

        // From the end, since a table of contents has the same lines first.
        for (int end = page.text().length(), next = end; end > 0; ) {
            int start = page.text().lastIndexOf('\n', end - 1) + 1;
            String line = page.text().substring(start, end);
            if (left.remove(line)) {
                if (isRelated.test(line)) {
                    ranges.add(Range.closedOpen(start, next));
                }
                next = start;
            }
            end = start - 1;
        }
        return ranges;
    }
}
