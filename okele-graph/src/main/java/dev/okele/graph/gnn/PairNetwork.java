package dev.okele.graph.gnn;

import java.util.function.Function;
import java.util.stream.IntStream;

/** A transductive network: it has weights for each entity, and judges one entity and one property at a time. */
interface PairNetwork {
    Weights weights();

    /** The forward pass that gives a row with one logit for each pair of {@code rows[i]} and {@code columns[i]}. */
    Function<GradientTape, GradientTape.Node> logits(int[] rows, int[] columns);

    /** The forward pass for each of the rows with every column, row after row. */
    default Function<GradientTape, GradientTape.Node> logitsOfRows(int[] rows, int columns) {
        return logits(
                IntStream.range(0, rows.length * columns)
                        .map(pair -> rows[pair / columns])
                        .toArray(),
                IntStream.range(0, rows.length * columns)
                        .map(pair -> pair % columns)
                        .toArray());
    }
}
