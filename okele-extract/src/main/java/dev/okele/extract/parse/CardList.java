package dev.okele.extract.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.okele.core.page.Span;
import dev.okele.core.value.Characters;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a table of like cards: a column for their titles, one for each label, and one without a heading for each other
 * place at which they have a value.
 */
final class CardList {
    private static final int MAX_COLUMNS = 100;
    private static final int FEWEST_UNLABELLED = 3;

    /** {@code ordinal} tells the values of one card apart that have the same selector. */
    private record Place(String key, boolean isLabelled, int ordinal) {}

    private final Outline outline;
    private final List<Card> cards = new ArrayList<>();
    private final List<ListMultimap<Place, Span>> values = new ArrayList<>();
    private final Multiset<Place> places = LinkedHashMultiset.create();

    CardList(Outline outline, List<Card> blocks) {
        this.outline = outline;
        Set<String> recurring = recurringWords(blocks);
        // With no label, only titles can make a list of them.
        boolean mayBeList = blocks.size() > 1
                && (!recurring.isEmpty()
                        || Iterables.any(
                                blocks, card -> card.hasLabel() || card.title().isPresent()));
        for (Card card : mayBeList ? blocks : List.<Card>of()) {
            ListMultimap<Place, Span> own =
                    MultimapBuilder.linkedHashKeys().arrayListValues().build();
            card.entries(recurring)
                    .forEach(entry -> own.put(new Place(entry.key(), entry.isLabelled(), 0), entry.value()));
            if (!own.isEmpty()) {
                cards.add(card);
                values.add(own);
                places.addAll(own.keySet());
            }
        }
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
                List<Span> all = values.get(i).get(new Place(column.key(), column.isLabelled(), 0));
                cells.add(cell(
                        column.ordinal() == 0 || all.isEmpty() ? all : List.of(all.get(column.ordinal() - 1)), false));
            }
            Box element = cards.get(i).element();
            rows.add(new GridRow(requireNonNull(element.parent()).path(), element.index(), cells));
        }
        return new GridTable(title, List.of(new GridRow(List.of(), 0, header)), rows);
    }

    /**
     * Values under one selector are told apart by their order, if each card has as many. Else they are a list of words, or
     * numbers that could be anything.
     */
    private Stream<Place> columnsOf(Place place) {
        List<List<Span>> all = values.stream()
                .map(own -> own.get(place))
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
        for (ListMultimap<Place, Span> own : values) {
            if (own.containsKey(place)) {
                List<String> texts = List.copyOf(Lists.transform(own.get(place), outline::text));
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
