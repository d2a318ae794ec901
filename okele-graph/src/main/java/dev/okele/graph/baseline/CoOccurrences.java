package dev.okele.graph.baseline;

import com.google.common.collect.ImmutableMap;
import dev.okele.graph.usage.PropertyMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which entities have each property, and which properties occur together. */
final class CoOccurrences {
    /** A raw score of 0 becomes about 0.02, and one of 1 about 0.98. */
    private static final double STEEPNESS = 8;

    private CoOccurrences() {}

    /** For each property, the rows that have it. */
    static int[][] holders(PropertyMatrix matrix) {
        List<IntStream.Builder> holders =
                Stream.generate(IntStream::builder).limit(matrix.columns()).toList();
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column : matrix.row(row)) {
                holders.get(column).add(row);
            }
        }
        return holders.stream().map(rows -> rows.build().toArray()).toArray(int[][]::new);
    }

    /** For each two properties, how many rows have both; pairs that never occur are left out. */
    static List<Map<Integer, Integer>> together(PropertyMatrix matrix) {
        return Arrays.stream(holders(matrix))
                .<Map<Integer, Integer>>map(rows -> Arrays.stream(rows)
                        .flatMap(row -> Arrays.stream(matrix.row(row)))
                        .boxed()
                        .collect(ImmutableMap.toImmutableMap(column -> column, column -> 1, Integer::sum)))
                .toList();
    }

    /** Brings a least-squares estimate of a zero or one between the two, without changing its rank. */
    static double squash(double estimate) {
        return 1 / (1 + Math.exp(STEEPNESS * (0.5 - estimate)));
    }
}
