package dev.okele.extract.match;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Property;
import dev.okele.core.page.PageRecord;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Heading;
import dev.okele.extract.name.NameKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** The many rows of a table that bear one name, indexed by their cells, so that an entity is not held against each. Immutable. */
final class RepeatedName {
    private final List<Integer> numbers;
    private final Map<String, List<Integer>> byWord = new HashMap<>();
    private final Map<Unit, NavigableMap<Double, List<Integer>>> byAmount = new HashMap<>();

    /** {@code numbers} are the places of those among all rows. */
    RepeatedName(List<PageRecord.Row> rows, List<Integer> numbers, ValueParser parser) {
        this.numbers = List.copyOf(numbers);
        for (int number : numbers) {
            Namesakes.Statements row = statements(rows.get(number), parser);
            row.words()
                    .forEach(word -> byWord.computeIfAbsent(word, unused -> new ArrayList<>(1))
                            .add(number));
            row.quantities()
                    .get()
                    .forEach(quantity -> byAmount.computeIfAbsent(quantity.unit(), unused -> new TreeMap<>())
                            .computeIfAbsent(quantity.amount().doubleValue(), unused -> new ArrayList<>(1))
                            .add(number));
        }
    }

    static Namesakes.Statements statements(PageRecord.Row row, ValueParser parser) {
        return new Namesakes.Statements(
                row.fields().stream()
                        .flatMap(cell -> Names.tokens(cell.text()).stream())
                        .collect(Collectors.toSet()),
                () -> row.fields().stream()
                        .flatMap(cell -> parser.quantities(cell.text()).stream()
                                .flatMap(found -> Heading.of(cell.label()).applyTo(found.value()).stream())));
    }

    /**
     * The rows that may state most of an entity's facts. If many remain and it has many namesakes, none can be its own, and a
     * few stand for the rest.
     */
    Collection<Integer> narrow(Subject subject, BooleanSupplier hasNamesakes) {
        List<List<Integer>> clues = new ArrayList<>(List.of(withWords(NameKeys.qualifier(subject.entity.label()))));
        for (Property property : subject.facts.get().keySet()) {
            List<List<Integer>> ofValues = subject.entity.values(property.id()).stream()
                    .map(value -> stating(property, value))
                    .toList();
            clues.add(
                    ofValues.size() == 1
                            ? ofValues.get(0)
                            : ofValues.stream().flatMap(List::stream).sorted().toList());
        }
        clues.removeIf(List::isEmpty);
        clues.sort(Comparator.comparingInt(List::size));
        List<Integer> left = clues.isEmpty() ? numbers : clues.get(0);
        for (List<Integer> clue : Iterables.skip(clues, 1)) {
            List<Integer> both = left.size() <= Namesakes.FEW
                    ? left
                    : left.stream()
                            .filter(row -> Collections.binarySearch(clue, row) >= 0)
                            .toList();
            left = both.isEmpty() ? left : both;
        }
        return left.size() > Namesakes.FEW && hasNamesakes.getAsBoolean()
                ? List.of(left.get(0), Iterables.getLast(left))
                : left;
    }

    /** In order. */
    private List<Integer> stating(Property property, Value value) {
        if (!(value instanceof Quantity known)) {
            return withWords(
                    value instanceof DateValue date
                            ? Integer.toString(Math.abs(date.year()))
                            : Brackets.without(value.label()));
        }
        List<Integer> rows = new ArrayList<>();
        byAmount.forEach((unit, amounts) -> (unit.isNone() || known.unit().isNone()
                        ? Optional.of(known)
                        : known.to(unit))
                .ifPresent(converted -> {
                    double amount = converted.amount().doubleValue();
                    double width = ((Quantity) property.withTolerance(converted)).resolution();
                    amounts.subMap(amount - width, true, amount + width, true)
                            .values()
                            .forEach(rows::addAll);
                }));
        Collections.sort(rows);
        return rows;
    }

    /** Those with the rarest of a text's words that any has. */
    private List<Integer> withWords(String text) {
        return Names.tokens(text).stream()
                .map(byWord::get)
                .filter(Objects::nonNull)
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }
}
