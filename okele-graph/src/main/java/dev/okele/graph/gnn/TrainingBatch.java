package dev.okele.graph.gnn;

import java.util.function.Function;

/**
 * The examples of one training step.
 *
 * @param logits the network's forward pass on them
 * @param labels for each logit, 1 if the entity has the property and else 0
 * @param weights for each logit, how much it counts in the loss
 */
record TrainingBatch(Function<GradientTape, GradientTape.Node> logits, Matrix labels, Matrix weights) {
    /** The weighted cross-entropy of equation 14. */
    double loss(Matrix computed) {
        double loss = 0;
        for (int i = 0; i < computed.rows(); i++) {
            for (int j = 0; j < computed.columns(); j++) {
                double logit = computed.cells[i][j];
                double softplus = Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit)));
                loss += weights.cells[i][j] * (softplus - labels.cells[i][j] * logit);
            }
        }
        return loss;
    }
}
