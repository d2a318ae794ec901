package dev.okele.core.verify;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.ObjectArrays;
import com.google.common.collect.SetMultimap;
import dev.okele.core.InputException;
import dev.okele.core.table.TableReader;
import dev.okele.core.table.ValueColumn;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A table of subject, predicate and object, saved in any way that {@link TableReader} knows. A predicate's other objects
 * settle how its numbers and dates are written, as {@link ValueColumn} describes.
 *
 * @param triples every row in order, with decimal commas and numeric dates in the standard form
 * @param asSpelt the same rows as the file spells them
 */
public record TripleFile(List<Triple> triples, List<Triple> asSpelt) {
    public TripleFile {
        triples = List.copyOf(triples);
        asSpelt = List.copyOf(asSpelt);
    }

    /**
     * Reads the triples to check.
     *
     * @throws InputException if a row lacks one of the three, or has a date that could be either of two
     */
    public static TripleFile read(Path file) {
        List<Triple> triples = new ArrayList<>();
        List<Triple> asSpelt = new ArrayList<>();
        forEach(file, (row, triple) -> {
            triples.add(triple);
            asSpelt.add(new Triple(triple.subject(), triple.predicate(), row.get("object")));
        });
        return new TripleFile(triples, asSpelt);
    }

    /**
     * The triples with their optional label, {@code true} or {@code false}; a triple without one is true.
     *
     * @throws InputException as {@link #read}, or if a triple is labelled both ways; the message names both lines
     */
    public static Map<Triple, Boolean> readLabelled(Path file) {
        Map<Triple, Boolean> labels = new LinkedHashMap<>();
        Map<List<?>, Long> lines = new HashMap<>();
        forEach(file, (row, triple) -> {
            if (row.isUndecided()) {
                return;
            }
            boolean isTrue = row.isTrue("label");
            List<String> key = Stream.of(triple.subject(), triple.predicate(), triple.object())
                    .map(CommonSpelling::key)
                    .toList();
            Long other = lines.get(List.of(key, !isTrue));
            if (other != null) {
                throw row.error("this triple is labelled %s, but %s on line %s".formatted(isTrue, !isTrue, other));
            }
            lines.putIfAbsent(List.of(key, isTrue), row.line());
            labels.put(triple, isTrue);
        });
        return labels;
    }

    /**
     * Gives each row with its triple in the standard form, for a table that has more columns.
     *
     * @param alsoRequired further columns that every row must fill
     */
    public static void forEach(Path file, BiConsumer<TableReader.Row, Triple> action, String... alsoRequired) {
        try (TableReader table = TableReader.open(
                file,
                ObjectArrays.concat(new String[] {"subject", "predicate", "object"}, alsoRequired, String.class))) {
            SetMultimap<String, String> objects =
                    MultimapBuilder.hashKeys().hashSetValues().build();
            List<TableReader.Row> rows = new ArrayList<>();
            table.forEach(rows::add);
            rows.forEach(row -> objects.put(row.get("predicate"), row.get("object")));
            Map<String, ValueColumn> columns = Map.copyOf(Maps.transformValues(objects.asMap(), ValueColumn::of));
            rows.forEach(row -> action.accept(
                    row,
                    new Triple(
                            row.get("subject"),
                            row.get("predicate"),
                            standardObject(row, requireNonNull(columns.get(row.get("predicate")))))));
        }
    }

    private static String standardObject(TableReader.Row row, ValueColumn column) {
        String spelt = row.get("object");
        Value value = row.value("object", column);
        boolean isTyped = value instanceof Quantity || value instanceof DateValue;
        return isTyped && Agreement.between(value, Triple.valueOf(spelt)) != Agreement.EQUAL ? value.label() : spelt;
    }
}
