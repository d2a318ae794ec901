package dev.okele.graph.gnn;

/**
 * Scores each edge as w2 . SELU(W1 [target; owner] + b1): equations 8, 9 and 12. W1 is split in two halves, so that
 * each is applied once for a node and not once for an edge. The paper's b2 is left out, since a softmax cancels it.
 */
record AttentionLayer(Weights.Slot keyHalf, DenseLayer queryHalf, Weights.Slot readout) {
    /** The paper's d2. */
    static final int SIZE = 16;

    AttentionLayer(Weights weights, int targetSize, int ownerSize, Initialisation initialisation) {
        this(
                weights.gaussian(targetSize, SIZE, initialisation.ofWeights(targetSize)),
                new DenseLayer(weights, ownerSize, SIZE, initialisation),
                weights.gaussian(1, SIZE, initialisation.ofWeights(SIZE)));
    }

    GradientTape.Node scores(GradientTape tape, Edges edges, GradientTape.Node owners, GradientTape.Node targets) {
        return scoresOfKeys(tape, edges, owners, tape.product(targets, tape.weight(keyHalf)));
    }

    /** For targets that are sets: each is a row of zeros and ones, given as the edges to its members. */
    GradientTape.Node scoresOfSets(GradientTape tape, Edges edges, GradientTape.Node owners, Edges targets) {
        GradientTape.Node ones = tape.constant(Matrix.filled(1, targets.size(), 1));
        return scoresOfKeys(tape, edges, owners, tape.pool(targets, ones, tape.weight(keyHalf)));
    }

    private GradientTape.Node scoresOfKeys(
            GradientTape tape, Edges edges, GradientTape.Node owners, GradientTape.Node keys) {
        return tape.scores(edges, keys, queryHalf.linear(tape, owners), tape.weight(readout));
    }
}
