package dev.okele.fusion.auto;

import com.google.common.primitives.Doubles;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Table;
import dev.okele.fusion.label.Answers;
import dev.okele.fusion.label.ConfusionMatrices;
import dev.okele.fusion.label.LabelTask;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which labels each source of one task confuses, beyond what its accuracy says. Its confusion matrix is drawn towards
 * one with even errors, by as much as the task's matrices differ from that by chance alone.
 *
 * <p>The claims cannot tell a bias that all sources share from a label that is more common, and free matrices drift
 * along that line. So each label has an offset that holds its mean probability at its share of the vote.
 *
 * <p>The parameters have the shape of the counts. A cell is the logarithm of its rate over the even one, and the last
 * row holds the offsets.
 */
final class LabelBias implements Serializable {
    private static final int GAP = 0;
    private static final int SLOPE = 1;

    private final ConfusionMatrices matrices;
    private final int labels;
    private final int sources;

    LabelBias(LabelTask task) {
        this.matrices = new ConfusionMatrices(task);
        this.labels = task.labels().size();
        this.sources = task.sources().size();
    }

    /** Empty for a lone voice, which has no one to be compared with. */
    Optional<Answers> answers(Ballot ballot) {
        return ballot.isSingle() && ballot.voices() > 1 ? matrices.answers(ballot) : Optional.empty();
    }

    Table start() {
        return matrices.newTable();
    }

    /** The answers, and each label's share. */
    Stream<Table> newStatistics() {
        return Stream.of(matrices.newTable(), new Table(2, labels));
    }

    void count(Ballot ballot, Answers answers, double[] posterior, Table counts, Table shares) {
        double[] truths = answers.givenKnown(posterior);
        answers.count(truths, counts);
        double[] observed = ballot.known().isPresent() ? truths : answers.voteShares();
        for (int label = 0; label < labels; label++) {
            shares.add(GAP, label, observed[label] - posterior[label]);
            shares.add(SLOPE, label, posterior[label] * (1 - posterior[label]));
        }
    }

    Table estimate(Table previous, Table counted, Table shares) {
        Overdispersion dispersion = new Overdispersion();
        for (int source = 0; source < sources; source++) {
            double accuracy = accuracy(counted, source);
            for (int truth = 0; truth < labels; truth++) {
                dispersion.add(given(counted, source, truth), even(accuracy, truth));
            }
        }
        double strength = dispersion.priorTrials(1);

        Table bias = start();
        for (int source = 0; source < sources; source++) {
            double accuracy = accuracy(counted, source);
            for (int truth = 0; truth < labels; truth++) {
                double[] counts = given(counted, source, truth);
                double[] even = even(accuracy, truth);
                double total = strength + Odds.sum(counts);
                for (int label = 0; label < labels; label++) {
                    bias.set(
                            source * labels + label, truth, Math.log((counts[label] / even[label] + strength) / total));
                }
            }
        }
        int offsets = bias.rows() - 1;
        for (int label = 0; label < labels; label++) {
            // Half of Newton's step, since the rival labels move too.
            double step = Doubles.constrainToRange(shares.get(GAP, label) / (2 * shares.get(SLOPE, label) + 1), -1, 1);
            bias.set(offsets, label, previous.get(offsets, label) + step);
        }
        return bias;
    }

    /** How often a source gives each label where one is true. */
    private double[] given(Table counted, int source, int truth) {
        double[] counts = new double[labels];
        Arrays.setAll(counts, label -> counted.get(source * labels + label, truth));
        return counts;
    }

    private double[] even(double accuracy, int truth) {
        double[] rates = new double[labels];
        Arrays.fill(rates, (1 - accuracy) / (labels - 1));
        rates[truth] = accuracy;
        return rates;
    }

    /** On this task alone, as if one more answer had been given. */
    private double accuracy(Table counted, int source) {
        double right = Qualities.INITIAL_ACCURACY;
        double all = 1;
        for (int label = 0; label < labels; label++) {
            right += counted.get(source * labels + label, label);
            all += Odds.sum(counted.row(source * labels + label));
        }
        return Odds.clamped(right / all);
    }
}
