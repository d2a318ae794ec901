package dev.okele.fusion.auto;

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
 * <p>The parameters have the shape of the counts. A cell is the logarithm of its rate over the even one, and the last
 * row holds the offsets of {@link LabelShares}.
 */
final class LabelBias implements Serializable {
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
        return Stream.of(matrices.newTable(), LabelShares.newStatistics(labels));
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
        bias.setRow(offsets, LabelShares.offsets(previous.row(offsets), shares, corrected(counted)));
        return bias;
    }

    /**
     * The labels' shares that explain the votes with the least squares, if errors fall evenly. A vote is then the truth
     * with a chance that is its source's informedness, which is 0 for one that always says the same, and otherwise any
     * label. The sources without a matrix of their own count as one.
     */
    private double[] corrected(Table counted) {
        double[] excess = new double[labels];
        double squares = 1;
        Table rest = new Table(labels, labels);
        for (int source = 0; source <= sources; source++) {
            double[] given = new double[labels];
            double recalls = 0;
            for (int truth = 0; truth < labels; truth++) {
                double[] counts = given(counted, source, truth);
                for (int label = 0; label < labels; label++) {
                    counts[label] = Math.max(0, counts[label] - (source == sources ? rest.get(label, truth) : 0));
                    rest.add(label, truth, counts[label]);
                    given[label] += counts[label];
                }
                recalls += counts[truth] / Math.max(1e-9, Odds.sum(counts));
            }
            double informedness = Math.max(0, (recalls - 1) / (labels - 1));
            double votes = Odds.sum(given);
            squares += informedness * informedness * votes;
            for (int label = 0; label < labels; label++) {
                excess[label] += informedness * (given[label] - votes / labels);
            }
        }
        double[] shares = new double[labels];
        for (int label = 0; label < labels; label++) {
            shares[label] = Math.log(Math.max(0, 1.0 / labels + excess[label] / squares));
        }
        return Odds.softmax(shares);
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
