package dev.okele.extract.parse;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.okele.core.page.Span;
import dev.okele.core.value.Characters;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table of like cards: a column for their titles, one for each label, and one without a heading for each other
 * place at which they have a value.
 */
final class CardList {
    private static final int MAX_COLUMNS = 100;
    private static final int FEWEST_UNLABELLED = 3;

    /** {@code ordinal} tells the values of one card apart that have the same selector. */
    private record Place(String key, boolean isLabelled, int ordinal) {
        /** Every value is looked up several times, and a record's own methods are slow until they are fully compiled. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place
                    && isLabelled == place.isLabelled
                    && ordinal == place.ordinal
                    && key.equals(place.key);
        }

        @Override
        public int hashCode() {
            return 31 * key.hashCode() + ordinal;
        }
    }

    private final Outline outline;
    private final List<Card> cards = new ArrayList<>();
    private final List<Map<Place, List<Span>>> values = new ArrayList<>();
    private final Multiset<Place> places = LinkedHashMultiset.create();

    CardList(Outline outline, List<Card> blocks) {
        this.outline = outline;
        Set<String> recurring = recurringWords(blocks);
        // With no label to share, only titles can make a list of them.
        boolean mayBeList = !recurring.isEmpty()
                || hasSeveral(blocks, Card::hasLabel, 2)
                || hasSeveral(blocks, card -> card.title().isPresent(), FEWEST_UNLABELLED);
        for (Card card : mayBeList ? blocks : List.<Card>of()) {
            Map<Place, List<Span>> own = new LinkedHashMap<>();
            for (Card.Entry entry : card.entries(recurring)) {
                own.computeIfAbsent(new Place(entry.key(), entry.isLabelled(), 0), unused -> new ArrayList<>())
                        .add(entry.value());
            }
            if (!own.isEmpty()) {
                cards.add(card);
                values.add(own);
                places.addAll(own.keySet());
            }
        }
    }

    private static boolean hasSeveral(List<Card> blocks, Predicate<Card> test, int fewest) {
        int found = 0;
        for (int i = 0; i < blocks.size() && found < fewest; i++) {
            found += test.test(blocks.get(i)) ? 1 : 0;
        }
        return found == fewest;
    }

    private static Set<String> recurringWords(List<Card> blocks) {
        Map<String, Integer> counts = new HashMap<>();
        Set<String> recurring = new HashSet<>();
        for (Card card : blocks) {
            for (String text : card.texts()) {
                int count = counts.merge(text, 1, Integer::sum);
                if (count > 1 && 2 * count >= blocks.size() && !recurring.contains(text) && Card.mayBeLabel(text)) {
                    recurring.add(text);
                }
            }
        }
        return recurring;
    }

    /** Whether the cards share most of their labels, which the sections of a page about one thing do not. */
    boolean isLabelled() {
        if (cards.size() < 2) {
            return false;
        }
        int shared = 0;
        int all = 0;
        for (Place place : Sets.filter(places.elementSet(), Place::isLabelled)) {
            all += places.count(place);
            shared += places.count(place) > 1 && varies(place) ? places.count(place) : 0;
        }
        // Without a title, one of the fields must be the name.
        int least = cards.stream().anyMatch(card -> card.title().isPresent()) ? 1 : 2;
        return shared >= least * cards.size() && 3 * shared > all;
    }

    /** Whether it is a list even without labels: of several blocks of one class, each with a title. */
    boolean isTitled() {
        return cards.size() >= FEWEST_UNLABELLED
                && cards.stream()
                        .allMatch(card -> card.title().isPresent()
                                && card.core()
                                        .kind()
                                        .hasSelectorOf(cards.get(0).core().kind()))
                && places.elementSet().stream()
                        .anyMatch(place -> 2 * places.count(place) > cards.size() && varies(place));
    }

    /** Whether a span overlaps one of the cards. */
    boolean covers(Span span) {
        int at = Collections.binarySearch(
                Lists.transform(cards, card -> card.span().start()), span.end() - 1);
        return at >= 0 || (at < -1 && span.start() < cards.get(-at - 2).span().end());
    }

    List<Card> cards() {
        return cards;
    }

    GridTable toTable(String title) {
        List<Place> columns = places.elementSet().stream()
                .flatMap(this::columnsOf)
                .limit(MAX_COLUMNS)
                .toList();
        List<Cell> header = Stream.concat(
                        Stream.of(""), columns.stream().map(place -> place.isLabelled() ? place.key() : ""))
                .map(label -> new Cell(-1, label, 0, 0, true))
                .toList();
        List<GridRow> rows = new ArrayList<>();
        for (int i = 0; i < cards.size(); i++) {
            List<Cell> cells =
                    new ArrayList<>(List.of(cell(cards.get(i).title().stream().toList(), true)));
            for (Place column : columns) {
                List<Span> all = values.get(i).getOrDefault(new Place(column.key(), column.isLabelled(), 0), List.of());
                cells.add(cell(
                        column.ordinal() == 0 || all.isEmpty() ? all : List.of(all.get(column.ordinal() - 1)), false));
            }
            rows.add(BlockGrid.row(cards.get(i).element(), cells));
        }
        return new GridTable(title, List.of(new GridRow(List.of(), 0, header)), rows);
    }

    /**
     * Values under one selector are told apart by their order, if each card has as many. Else they are a list of words, or
     * numbers that could be anything.
     */
    private Stream<Place> columnsOf(Place place) {
        List<List<Span>> all = values.stream()
                .map(own -> own.getOrDefault(place, List.of()))
                .filter(own -> !own.isEmpty())
                .toList();
        int count = all.get(0).size();
        boolean isRegular = all.stream().allMatch(own -> own.size() == count);
        if (place.isLabelled()) {
            return all.stream().allMatch(own -> own.size() == 1) ? Stream.of(place) : Stream.empty();
        }
        if (all.size() < 2 || !varies(place)) {
            return Stream.empty();
        }
        if (isRegular) {
            return IntStream.rangeClosed(1, count).mapToObj(ordinal -> new Place(place.key(), false, ordinal));
        }
        return all.stream().flatMap(List::stream).anyMatch(span -> Characters.isFigure(outline.text(span)))
                ? Stream.empty()
                : Stream.of(place);
    }

    /** What is the same on all cards is a part of their design, such as "Read more". */
    private boolean varies(Place place) {
        List<String> first = null;
        for (Map<Place, List<Span>> own : values) {
            List<Span> spans = own.get(place);
            if (spans != null) {
                List<String> texts = List.copyOf(Lists.transform(spans, outline::text));
                if (first != null && !first.equals(texts)) {
                    return true;
                }
                first = texts;
            }
        }
        return false;
    }

    private Cell cell(List<Span> spans, boolean isTitle) {
        return spans.isEmpty()
                ? Cell.EMPTY
                : new Cell(
                        0,
                        Cell.withoutFootnotes(String.join("\n", Lists.transform(spans, outline::text))),
                        spans.get(0).start(),
                        spans.get(spans.size() - 1).end(),
                        isTitle);
    }
}
