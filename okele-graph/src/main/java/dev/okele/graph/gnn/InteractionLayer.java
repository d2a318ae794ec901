package dev.okele.graph.gnn;

import java.util.Optional;

/**
 * What nodes learn from their neighbours: SELU(W (the weighted sum of the neighbours) + b), equations 6, 7 and 11.
 *
 * @param attention gives the weights; without it all neighbours weigh the same
 */
record InteractionLayer(Optional<AttentionLayer> attention, DenseLayer output) {
    InteractionLayer(Weights weights, int size, boolean attends, Initialisation initialisation) {
        this(
                attends ? Optional.of(new AttentionLayer(weights, size, size, initialisation)) : Optional.empty(),
                new DenseLayer(weights, size, size, initialisation));
    }

    GradientTape.Node apply(GradientTape tape, Edges edges, GradientTape.Node owners, GradientTape.Node targets) {
        GradientTape.Node coefficients = attention
                .map(layer -> tape.softmax(edges, layer.scores(tape, edges, owners, targets)))
                .orElseGet(() -> tape.constant(edges.weightsByDegree(1)));
        return output.selu(tape, tape.pool(edges, coefficients, targets));
    }
}
