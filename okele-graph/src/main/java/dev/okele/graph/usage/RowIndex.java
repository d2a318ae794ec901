package dev.okele.graph.usage;

import com.google.common.collect.ImmutableMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells a transductive model, which has weights for each of its examples, whether it has seen an entity. */
public record RowIndex(Map<String, Integer> rowsById, List<int[]> rows) {
    public static RowIndex of(PropertyMatrix matrix) {
        return new RowIndex(
                IntStream.range(0, matrix.rows())
                        .boxed()
                        .collect(ImmutableMap.toImmutableMap(
                                row -> matrix.entities().get(row).id(), row -> row)),
                IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toList());
    }

    /** The row with the entity's id and properties. A masked copy of an example has none, since that row's weights would leak its hidden properties. */
    public Optional<Integer> find(String id, int[] properties) {
        return Optional.ofNullable(rowsById.get(id)).filter(row -> Arrays.equals(rows.get(row), properties));
    }
}
