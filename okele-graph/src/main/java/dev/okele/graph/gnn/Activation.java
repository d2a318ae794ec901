package dev.okele.graph.gnn;

/** The functions that are applied cell by cell. */
enum Activation {
    SELU,
    RELU,
    /** The log-odds of a share, kept finite at 0 and 1 by {@link #ODDS_MARGIN}. */
    LOG_ODDS;

    static final float SELU_SCALE = 1.050701f;
    static final float SELU_ALPHA = 1.6732632f;
    static final float ODDS_MARGIN = 0.01f;

    float apply(float x) {
        return switch (this) {
            case SELU -> SELU_SCALE * (x > 0 ? x : SELU_ALPHA * ((float) Math.exp(x) - 1));
            case RELU -> Math.max(x, 0);
            case LOG_ODDS -> (float) Math.log((x + ODDS_MARGIN) / (1 + ODDS_MARGIN - x));
        };
    }

    /** The derivative at {@code x}, where the function's value is {@code y}. */
    float slope(float x, float y) {
        return switch (this) {
            case SELU -> x > 0 ? SELU_SCALE : y + SELU_SCALE * SELU_ALPHA;
            case RELU -> x > 0 ? 1 : 0;
            case LOG_ODDS -> 1 / (x + ODDS_MARGIN) + 1 / (1 + ODDS_MARGIN - x);
        };
    }
}
