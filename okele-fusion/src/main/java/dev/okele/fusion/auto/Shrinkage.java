package dev.okele.fusion.auto;

import dev.okele.core.truth.SourceTree;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Table;

/** Estimates a rate for each source, drawn towards its prefix's rate by as much as its own evidence is thin. */
final class Shrinkage {
    /** How many trials a prefix's rate is worth, at least. */
    private static final double PRIOR_TRIALS = 5;

    private Shrinkage() {}

    /**
     * The rate of each node of the tree. The root's is the mean over sources rather than over trials, since a small
     * source is more like other sources than like the one that makes most of the claims.
     *
     * @param summed the statistics, {@linkplain Table#summedUp summed up} the tree
     * @param initial the rate without any evidence, which is worth one source
     * @param perClaim how many trials a claim counts for
     */
    static double[] rates(SourceTree tree, Table summed, int successes, int trials, double initial, double perClaim) {
        double meanSuccesses = initial;
        double meanTrials = 1;
        for (int source = 0; source < tree.sources().size(); source++) {
            double weight = 1 / (summed.get(source, trials) + PRIOR_TRIALS);
            meanSuccesses += weight * summed.get(source, successes);
            meanTrials += weight * summed.get(source, trials);
        }
        double[] rates = new double[tree.size()];
        rates[tree.root()] = meanSuccesses / meanTrials;

        Overdispersion dispersion = new Overdispersion();
        double mean = Odds.clamped(rates[tree.root()] * perClaim);
        for (int source = 0; source < tree.sources().size(); source++) {
            double right = summed.get(source, successes);
            dispersion.add(new double[] {right, summed.get(source, trials) / perClaim - right}, new double[] {
                mean, 1 - mean
            });
        }
        double priorTrials = perClaim * dispersion.priorTrials(PRIOR_TRIALS / perClaim);

        for (int node : tree.topDown()) {
            int parent = tree.parent(node);
            // A prefix with no other source under it knows nothing that this one does not.
            boolean alone = parent != tree.root() && summed.get(parent, trials) - summed.get(node, trials) < 1e-9;
            rates[node] = alone
                    ? rates[parent]
                    : (summed.get(node, successes) + priorTrials * rates[parent])
                            / (summed.get(node, trials) + priorTrials);
        }
        return rates;
    }
}
