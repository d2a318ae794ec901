package dev.okele.graph.gnn;

/** How the weights of a layer are initialised, as standard deviations. */
enum Initialisation {
    /** Everything from N(0, 1), as in section 6.1.2. */
    STANDARD_NORMAL,
    /** Scaled to the number of inputs, with no bias. */
    SCALED,
    /** At zero, so that the layer adds nothing until it has learned to. */
    ZERO;

    double ofWeights(int inputs) {
        return switch (this) {
            case STANDARD_NORMAL -> 1;
            case SCALED -> 1 / Math.sqrt(2.0 * inputs);
            case ZERO -> 0;
        };
    }

    double ofBiases() {
        return this == STANDARD_NORMAL ? 1 : 0;
    }
}
