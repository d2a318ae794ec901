package dev.okele.curation;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.okele.core.Secrets;
import dev.okele.core.claim.Evidence;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.Region;
import dev.okele.core.page.Span;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives the words around the place where a value was read. */
final class Excerpts {
    private static final int CONTEXT = 90;

    /** A short line above a value is its label, or the item before it. */
    private static final int LONGEST_LABEL = 40;

    /** Evidence that is so much longer than its value is a sentence, in which only the value is marked. */
    private static final int SENTENCE_EXCESS = 20;

    private static final String BREAK = " · ";
    private static final CharMatcher SPACES = CharMatcher.whitespace();

    record Excerpt(String before, String value, String after) {}

    private final ListMultimap<String, Region> regions;

    Excerpts(List<Region> regions) {
        this.regions = Multimaps.index(regions, region -> region.page().url());
    }

    /** Where the place is not known for certain, the excerpt is only the text that was stated. */
    Excerpt of(Evidence evidence, String value) {
        Excerpt found = onPage(evidence)
                .flatMap(Excerpts::withoutSecrets)
                .orElseGet(() -> new Excerpt("", squeezed(evidence.stated()), ""));
        return shortened(narrowed(found, value));
    }

    private Optional<Excerpt> onPage(Evidence evidence) {
        // Saved pages may share one address.
        List<Region> parts = regions.get(evidence.url());
        String stated = squeezed(evidence.stated());
        try {
            return evidence.span().stream()
                    .flatMap(span -> parts.stream()
                            .filter(part -> stillStates(part.page().content(), span, stated))
                            .limit(1)
                            .map(part -> around(span, part, parts)))
                    .findFirst()
                    .or(() -> atOnlyPlace(stated, parts));
        } catch (UncheckedIOException unreadable) {
            return Optional.empty();
        }
    }

    /** A page may have changed since it was read. */
    private static boolean stillStates(PageContent page, Span span, String stated) {
        return span.end() <= page.text().length()
                && page.isWhole(span)
                && squeezed(Secrets.stripAll(page.text(span))).equals(stated);
    }

    /** For evidence without a valid span: its text, if that stands just once in the parts that are about the entity. */
    private static Optional<Excerpt> atOnlyPlace(String stated, List<Region> parts) {
        List<Excerpt> places = parts.stream()
                .flatMap(part -> extent(part)
                        .flatMap(within -> part.page().content().occurrences(stated, within))
                        .map(span -> around(span, part, parts)))
                .distinct()
                .limit(2)
                .toList();
        return places.size() == 1 ? Optional.of(places.get(0)) : Optional.empty();
    }

    private static Stream<Span> extent(Region part) {
        return part.records().stream().anyMatch(PageRecord.Row.class::isInstance)
                ? part.fields().stream().map(Field::span)
                : Stream.of(new Span(0, part.page().content().text().length()));
    }

    /** A cell is shown in its row, and anything else on its line. */
    private static Excerpt around(Span span, Region part, List<Region> parts) {
        PageContent page = part.page().content();
        return parts.stream()
                .filter(other -> other.page().equals(part.page()))
                .flatMap(other -> other.records().stream())
                .filter(PageRecord.Row.class::isInstance)
                .flatMap(row -> inRow(page, span, row.fields()).stream())
                .findFirst()
                .orElseGet(() -> onLine(page, span));
    }

    private static Optional<Excerpt> inRow(PageContent page, Span span, List<Field> row) {
        List<Span> cells = row.stream()
                .map(Field::span)
                .filter(cell -> !cell.isEmpty())
                .distinct()
                .toList();
        return cells.stream().filter(cell -> cell.contains(span)).findFirst().map(own -> {
            int column = cells.indexOf(own);
            return new Excerpt(
                    cells.subList(0, column).stream()
                                    .map(cell -> page.text(cell) + BREAK)
                                    .collect(Collectors.joining())
                            + before(page, span, own.start()),
                    page.text(span),
                    after(page, span, own.end())
                            + cells.subList(column + 1, cells.size()).stream()
                                    .map(cell -> BREAK + page.text(cell))
                                    .collect(Collectors.joining()));
        });
    }

    private static Excerpt onLine(PageContent page, Span span) {
        String before = before(page, span, 0);
        int lineStart = before.lastIndexOf('\n') + 1;
        int labelStart = before.lastIndexOf('\n', lineStart - 2) + 1;
        boolean showsLabel = lineStart == before.length() && lineStart - labelStart <= LONGEST_LABEL;
        return new Excerpt(
                before.substring(showsLabel ? labelStart : lineStart),
                page.text(span),
                after(page, span, page.text().length()).split("\n", 2)[0]);
    }

    /** More than is shown, and only whole words, since an address's credentials are told by all of it. */
    private static String before(PageContent page, Span span, int limit) {
        int start = Math.max(limit, span.start() - CONTEXT - 1);
        while (start > limit && !SPACES.matches(page.text().charAt(start - 1))) {
            start--;
        }
        return page.text().substring(start, span.start());
    }

    private static String after(PageContent page, Span span, int limit) {
        int space = SPACES.indexIn(page.text(), Math.min(limit, span.end() + CONTEXT + 1));
        return page.text().substring(span.end(), space < 0 ? limit : Math.min(limit, space));
    }

    /** Empty if the marked text is itself a part of a credential. */
    private static Optional<Excerpt> withoutSecrets(Excerpt excerpt) {
        String all = Secrets.stripAll(excerpt.before() + excerpt.value() + excerpt.after());
        String before = Secrets.stripAll(excerpt.before());
        String value = Secrets.stripAll(excerpt.value());
        return all.startsWith(before + value)
                ? Optional.of(new Excerpt(before, value, all.substring(before.length() + value.length())))
                : Optional.empty();
    }

    private static Excerpt narrowed(Excerpt excerpt, String value) {
        String marked = excerpt.value();
        if (marked.length() <= value.length() + SENTENCE_EXCESS) {
            return excerpt;
        }
        PageContent sentence = PageContent.builder().passage(marked).build();
        String text = sentence.text();
        return sentence.occurrences(value, new Span(0, text.length()))
                .findFirst()
                .map(span -> new Excerpt(
                        excerpt.before() + text.substring(0, span.start()),
                        value,
                        text.substring(span.end()) + excerpt.after()))
                .orElse(excerpt);
    }

    private static Excerpt shortened(Excerpt excerpt) {
        String before = excerpt.before().replace("\n", BREAK);
        String after = excerpt.after().replace("\n", BREAK);
        return new Excerpt(
                before.length() > CONTEXT
                        ? "…" + before.substring(before.length() - CONTEXT).replaceFirst("^\\S*(?= )|^\\p{Cs}", "")
                        : before,
                excerpt.value().replace("\n", BREAK),
                after.length() > CONTEXT
                        ? after.substring(0, CONTEXT).replaceFirst(" \\S*$|\\p{Cs}$", "") + " …"
                        : after);
    }

    private static String squeezed(String text) {
        return SPACES.trimAndCollapseFrom(text, ' ');
    }
}
