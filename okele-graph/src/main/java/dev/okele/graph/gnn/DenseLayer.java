package dev.okele.graph.gnn;

/** The layer W x + b, on each row of its input. */
record DenseLayer(Weights.Slot matrix, Weights.Slot bias) {
    DenseLayer(Weights weights, int inputs, int outputs, Initialisation initialisation) {
        this(
                weights.gaussian(inputs, outputs, initialisation.ofWeights(inputs)),
                weights.gaussian(1, outputs, initialisation.ofBiases()));
    }

    GradientTape.Node linear(GradientTape tape, GradientTape.Node input) {
        return tape.plus(tape.product(input, tape.weight(matrix)), tape.weight(bias));
    }

    GradientTape.Node selu(GradientTape tape, GradientTape.Node input) {
        return tape.activate(Activation.SELU, linear(tape, input));
    }
}
