package dev.okele.graph.gnn;

/**
 * The batched operations that the networks are made of, each with its hand-derived gradient. Only {@link #adam} changes
 * an argument. An engine serves one thread.
 */
interface TensorEngine extends AutoCloseable {
    float ADAM_BETA1 = 0.9f;
    float ADAM_BETA2 = 0.999f;
    float ADAM_EPSILON = 1e-8f;

    /** The gradients of {@link #scores} by its three tensors. */
    record ScoreGradients(Tensor keys, Tensor queries, Tensor readout) {}

    /** Runs work whose tensors are all dropped at its end. Every operation but {@link #hold} belongs in a step. */
    void step(Runnable work);

    /** A tensor that lasts until the engine is closed. It may share the matrix's cells. */
    Tensor hold(Matrix matrix);

    /** A tensor that lasts for the step. It may share the matrix's cells. */
    Tensor upload(Matrix matrix);

    /** A copy on the heap. A training step never calls it. */
    Matrix download(Tensor tensor);

    /** A B. */
    Tensor product(Tensor a, Tensor b);

    /** A' B. */
    Tensor productOfTransposed(Tensor a, Tensor b);

    /** A B'. */
    Tensor productWithTransposed(Tensor a, Tensor b);

    /** Cell by cell; {@code b} may be one row, which then stands for every row. */
    Tensor plus(Tensor a, Tensor b);

    /** Cell by cell; {@code b} may be one row, which then stands for every row. */
    Tensor times(Tensor a, Tensor b);

    Tensor columnSums(Tensor a);

    Tensor activate(Activation function, Tensor input);

    Tensor activationGradient(Activation function, Tensor input, Tensor output, Tensor gradient);

    /** The gradient of equation 14 by the logits: weight (sigmoid(logit) - label). */
    Tensor lossGradient(Tensor logits, Tensor labels, Tensor weights);

    /** For each edge, readout . SELU(key of its target + query of its owner): equations 8, 9 and 12. */
    Tensor scores(Edges edges, Tensor keys, Tensor queries, Tensor readout);

    ScoreGradients scoreGradients(Edges edges, Tensor keys, Tensor queries, Tensor readout, Tensor gradient);

    /** The softmax over each owner's edges. */
    Tensor softmax(Edges edges, Tensor scores);

    Tensor softmaxGradient(Edges edges, Tensor weights, Tensor gradient);

    /** For each owner, the weighted sum of its targets' rows of {@code values}. */
    Tensor pool(Edges edges, Tensor weights, Tensor values);

    Tensor poolWeightGradient(Edges edges, Tensor values, Tensor gradient);

    Tensor poolValueGradient(Edges edges, Tensor weights, Tensor gradient);

    /** As {@link #pool}, where each target's row is the indicator vector of its set in {@code targetSets}. */
    Tensor poolSets(Edges edges, Tensor weights, Edges targetSets);

    Tensor poolSetsGradient(Edges edges, Edges targetSets, Tensor gradient);

    /** Updates a weight and its two moments; {@code rate} includes Adam's bias correction. */
    void adam(Tensor weight, Tensor gradient, Tensor mean, Tensor meanSquare, float rate);

    @Override
    void close();
}
