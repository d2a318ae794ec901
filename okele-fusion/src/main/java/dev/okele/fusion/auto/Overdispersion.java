package dev.okele.fusion.auto;

import com.google.common.primitives.Doubles;
import dev.okele.fusion.iteration.Odds;

/**
 * How much more the counts of sources vary than chance would make them, by the method of moments for a
 * Dirichlet-multinomial. Where they do not, the claims cannot tell the sources apart, and each counts as in a vote.
 */
final class Overdispersion {
    private static final double MOST_PRIOR_TRIALS = 1000;

    private double excess;
    private double scale;

    /** Adds one source's count of each outcome, beside the rates that would hold if it were like the others. */
    void add(double[] counts, double[] rates) {
        double trials = Odds.sum(counts);
        for (int outcome = 0; trials > 1 && outcome < counts.length; outcome++) {
            double variance = rates[outcome] * (1 - rates[outcome]);
            double gap = counts[outcome] - trials * rates[outcome];
            excess += gap * gap / trials - variance;
            scale += variance * (trials - 1);
        }
    }

    /** How many trials the common rates are worth beside a source's own. */
    double priorTrials(double least) {
        if (scale == 0) {
            return least;
        }
        return excess > 0 ? Doubles.constrainToRange(scale / excess - 1, least, MOST_PRIOR_TRIALS) : MOST_PRIOR_TRIALS;
    }
}
