package dev.okele.fusion.label;

import com.google.common.primitives.Doubles;
import dev.okele.core.truth.KnownLabels;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The votes on one item, as rows of their task's {@link ConfusionMatrices}. */
public final class Answers {
    private static final double ROUNDING = 1e-9;

    private final Ballot ballot;
    private final List<Value> labels;
    private final int[] labelOfCandidate;
    private final int[] rowOfVote;

    Answers(Ballot ballot, List<Value> labels, int[] labelOfCandidate, int[] rowOfVote) {
        this.ballot = ballot;
        this.labels = labels;
        this.labelOfCandidate = labelOfCandidate;
        this.rowOfVote = rowOfVote;
    }

    /** Where every confidence is 0, the candidates share alike. */
    public double[] voteShares() {
        double[] votes = ballot.overVotes(ballot::confidence);
        double total = Odds.sum(votes);
        double[] shares = new double[labels.size()];
        for (int candidate = 0; candidate < votes.length; candidate++) {
            shares[labelOfCandidate[candidate]] = total > 0 ? votes[candidate] / total : 1.0 / votes.length;
        }
        return shares;
    }

    /** The E step: each label's prior, times the rate at which each source gives its answer under that label. */
    public double[] posterior(Table rates) {
        return Odds.softmax(logs(rates, Math::log));
    }

    /**
     * The E step in logarithms, from a table of logarithms.
     *
     * @param ofCandidates is added to each candidate's label
     */
    public double[] logs(Table logRates, double[] ofCandidates) {
        return plus(logs(logRates, DoubleUnaryOperator.identity()), ofCandidates);
    }

    /** The same from the table's prior alone, without its matrices. */
    public double[] priorLogs(Table logRates, double[] ofCandidates) {
        return plus(logRates.row(logRates.rows() - 1), ofCandidates);
    }

    private double[] plus(double[] logs, double[] ofCandidates) {
        for (int candidate = 0; candidate < ofCandidates.length; candidate++) {
            logs[labelOfCandidate[candidate]] += ofCandidates[candidate];
        }
        return logs;
    }

    private double[] logs(Table rates, DoubleUnaryOperator toLog) {
        double[] logs = new double[labels.size()];
        for (int truth = 0; truth < logs.length; truth++) {
            logs[truth] = toLog.applyAsDouble(rates.get(rates.rows() - 1, truth));
            for (int vote = 0; vote < rowOfVote.length; vote++) {
                logs[truth] += ballot.confidence(vote) * toLog.applyAsDouble(rates.get(rowOfVote[vote], truth));
            }
        }
        return logs;
    }

    public double[] ofCandidates(double[] posterior) {
        double[] scores = new double[labelOfCandidate.length];
        Arrays.setAll(scores, candidate -> posterior[labelOfCandidate[candidate]]);
        return scores;
    }

    /** The one likeliest label, if nobody gave it. */
    public Optional<ScoredValue> unclaimedBest(double[] posterior) {
        double bar = Doubles.max(posterior) * (1 - ROUNDING);
        int[] best = IntStream.range(0, posterior.length)
                .filter(label -> posterior[label] >= bar)
                .toArray();
        return best.length > 1 || Doubles.max(ofCandidates(posterior)) >= bar
                ? Optional.empty()
                : Optional.of(new ScoredValue(ballot.item().candidateFor(labels.get(best[0])), posterior[best[0]]));
    }

    /** The posterior under what is known; all 0 if that rules out every likely label. */
    public double[] givenKnown(double[] posterior) {
        if (ballot.known().isEmpty()) {
            return posterior;
        }
        KnownLabels known = ballot.known().get();
        double[] truths = new double[posterior.length];
        Arrays.setAll(
                truths,
                label -> known.of(labels.get(label))
                        .map(isTrue -> isTrue ? 1.0 : 0.0)
                        .orElse(posterior[label]));
        double total = Odds.sum(truths);
        Arrays.setAll(truths, label -> total > 0 ? truths[label] / total : 0);
        return truths;
    }

    /** Adds each answer under each label, by the probability that the label is true. */
    public void count(double[] truths, Table counts) {
        int priorRow = counts.rows() - 1;
        int size = labels.size();
        for (int truth = 0; truth < size; truth++) {
            counts.add(priorRow, truth, truths[truth]);
            for (int candidate = 0; candidate < labelOfCandidate.length; candidate++) {
                for (int vote = ballot.first(candidate), end = ballot.first(candidate + 1); vote < end; vote++) {
                    double amount = ballot.confidence(vote) * truths[truth];
                    if (rowOfVote[vote] < priorRow - size) {
                        counts.add(rowOfVote[vote], truth, amount);
                    }
                    counts.add(priorRow - size + labelOfCandidate[candidate], truth, amount);
                }
            }
        }
    }
}
