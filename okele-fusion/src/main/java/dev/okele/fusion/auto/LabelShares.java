package dev.okele.fusion.auto;

import com.google.common.primitives.Doubles;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Table;
import dev.okele.fusion.label.Answers;
import java.util.Arrays;

/**
 * How common each label of a task is. The claims cannot tell a bias that all sources share from a label that is more
 * common, and free confusion matrices drift along that line. So a label's offset is its prior, as fitted with even errors, while its mean
 * probability lies between two bounds: its share of the vote, and that share corrected for errors that fall evenly.
 * Beyond them, the offset holds it at the nearer one.
 */
final class LabelShares {
    private static final int PROBABILITY = 0;
    private static final int SLOPE = 1;
    private static final int VOTE = 2;
    private static final int UNBIASED = 3;

    /** The bounds are wider by what chance explains: where votes are clear, moving a few items takes a wild offset. */
    private static final double STANDARD_ERRORS = 2;

    private LabelShares() {}

    static Table newStatistics(int labels) {
        return new Table(4, labels);
    }

    /** {@code unbiased} is the posterior if all errors fell evenly. */
    static void count(Ballot ballot, Answers answers, double[] posterior, double[] unbiased, Table statistics) {
        int labels = posterior.length;
        double[] truths = answers.givenKnown(unbiased);
        double[] vote = ballot.known().isPresent() ? answers.givenKnown(posterior) : answers.voteShares();
        for (int label = 0; label < labels; label++) {
            statistics.add(PROBABILITY, label, posterior[label]);
            statistics.add(SLOPE, label, posterior[label] * (1 - posterior[label]));
            statistics.add(VOTE, label, vote[label]);
            statistics.add(UNBIASED, label, truths[label]);
        }
    }

    /**
     * The next offsets.
     *
     * @param corrected each label's share of the vote, corrected for even errors
     */
    static double[] offsets(double[] previous, Table statistics, double[] corrected) {
        int labels = previous.length;
        double items = Odds.sum(statistics.row(PROBABILITY));

        double total = Arrays.stream(previous).reduce(Double.NEGATIVE_INFINITY, Odds::logSum);
        double[] offsets = new double[labels];
        for (int label = 0; label < labels; label++) {
            double toPrior =
                    Math.log((statistics.get(UNBIASED, label) + 1) / (items + labels)) - (previous[label] - total);
            double vote = statistics.get(VOTE, label);
            double chance = STANDARD_ERRORS * Math.sqrt(vote * Math.max(0, 1 - vote / Math.max(1, items)));
            double least = stepTo(Math.min(vote, items * corrected[label]) - chance, label, statistics);
            double most = stepTo(Math.max(vote, items * corrected[label]) + chance, label, statistics);
            offsets[label] = previous[label] - total + Doubles.constrainToRange(toPrior, least, most);
        }
        return offsets;
    }

    /** Half of Newton's step towards a number of items, since the rival labels move too. */
    private static double stepTo(double items, int label, Table statistics) {
        double gap = items - statistics.get(PROBABILITY, label);
        return Doubles.constrainToRange(gap / (2 * statistics.get(SLOPE, label) + 1), -1, 1);
    }
}
