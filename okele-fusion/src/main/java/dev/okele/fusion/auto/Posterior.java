package dev.okele.fusion.auto;

import dev.okele.core.statistics.LogisticModel;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.special.Gamma;

/** The probabilities of one item's values, given the qualities. */
final class Posterior {
    /** How far errors in labelling one item go together, whoever makes them, as some items are hard for everyone. */
    private static final double ITEM_CORRELATION = 0.2;

    private final Ballot ballot;
    private final ClaimProfile.OfProperty profile;
    private final Closeness closeness;
    private final Qualities qualities;
    private final Copying.Weights weights;

    Posterior(Ballot ballot, ClaimProfile claimProfile, Qualities qualities, Copying.Weights weights) {
        this.ballot = ballot;
        this.profile = claimProfile.profile(ballot);
        this.closeness = claimProfile.closeness(ballot);
        this.qualities = qualities;
        this.weights = weights;
    }

    /**
     * The probabilities that the qualities are learned from. Here the agreement of poor sources may count against a
     * value, which is how the model finds a good source among copies.
     */
    double[] whileLearning() {
        return withoutCorrections(NearValues.apart(ballot));
    }

    private double[] withoutCorrections(int[] leaders) {
        double[] votes = gathered(vote -> 1, leaders);
        double[] logOdds = gathered(vote -> Odds.logit(qualities.accuracy(ballot, vote)), leaders);
        if (!ballot.isSingle()) {
            return manyTruths(votes, logOdds, leaders);
        }
        return profile.kind() == ClaimProfile.Kind.LABELS
                ? oneLabel(ofLabels(votes, logOdds))
                : oneTruth(votes, logOdds);
    }

    /** The probabilities when each candidate's votes go to its leader; one that is not a leader gets 0. */
    double[] of(int[] leaders) {
        if (!ballot.isSingle() || profile.kind() == ClaimProfile.Kind.LABELS) {
            return withoutCorrections(leaders);
        }
        double[] votes = gathered(vote -> 1, leaders);
        double[] support = gathered(vote -> qualities.easedAccuracy(ballot, vote), leaders);
        double[] eased = gathered(vote -> Odds.logit(qualities.easedAccuracy(ballot, vote)), leaders);
        double[] probabilities = oneTruth(votes, agreeing(votes, eased, support, leaders));
        return closeness.reweigh(ballot, probabilities, support);
    }

    /**
     * Raises the log odds where needed, so that agreement never counts against a value. Unopposed, it has at least the
     * odds of its best source, times 1 + α·a/k for its k-th further vote, which is what they would be if each voice
     * either repeated an earlier one or looked for itself. Here a is the mean accuracy of its votes.
     */
    private double[] agreeing(double[] votes, double[] logOdds, double[] support, int[] leaders) {
        double[] best = new double[votes.length];
        for (int candidate = 0; candidate < best.length; candidate++) {
            for (int vote = ballot.first(candidate); vote < ballot.first(candidate + 1); vote++) {
                best[leaders[candidate]] = Math.max(best[leaders[candidate]], qualities.easedAccuracy(ballot, vote));
            }
        }
        double alpha = alpha();
        double[] raised = logOdds.clone();
        for (int value = 0; value < votes.length; value++) {
            if (votes[value] > 0) {
                double count = Math.max(1, votes[value]);
                double own = alpha * support[value] / votes[value];
                double least = Odds.logit(best[value]) + Gamma.logGamma(count + own) - Gamma.logGamma(1 + own);
                raised[value] = Math.max(
                        logOdds[value], least - Gamma.logGamma(alpha + votes[value]) + Gamma.logGamma(alpha + 1));
            }
        }
        return raised;
    }

    private double alpha() {
        return 1 / qualities.repetition()[ballot.property()] - 1;
    }

    /**
     * Wrong claims follow a Chinese restaurant process: each repeats an earlier wrong one or is new, so a crowd around
     * one value proves much less than independent errors would make it. The truth may also be a value that nobody gave.
     * Against that case, a value with n of the N votes has the odds Π a/(1−a) · Γ(α+N) / (Γ(α+N−n) · α · Γ(n)), and
     * the prior 1/α leaves a lone claim with the odds of its source.
     */
    private double[] oneTruth(double[] votes, double[] logOdds) {
        double alpha = alpha();
        double all = Odds.sum(votes);
        double[] logs = new double[votes.length + 1];
        double shared = Gamma.logGamma(alpha + all) - Math.log(alpha);
        for (int value = 0; value < votes.length; value++) {
            logs[value] = votes[value] == 0
                    ? Double.NEGATIVE_INFINITY
                    : logOdds[value]
                            + shared
                            - Gamma.logGamma(alpha + Math.max(0, all - votes[value]))
                            - Gamma.logGamma(Math.max(1, votes[value]));
        }
        return Arrays.copyOf(Odds.softmax(logs), votes.length);
    }

    /** Each candidate's log odds against a label that nobody gave, if a wrong claim is any of the other labels alike. */
    double[] ofLabels() {
        return ofLabels(
                ballot.overVotes(vote -> weights.ofVotes[vote]),
                ballot.overVotes(vote -> weights.ofVotes[vote] * Odds.logit(qualities.accuracy(ballot, vote))));
    }

    private double[] ofLabels(double[] votes, double[] logOdds) {
        double perVote = Math.log(profile.labels() - 1.0);
        double[] logs = new double[votes.length];
        Arrays.setAll(logs, value -> logOdds[value] + votes[value] * perVote);
        return logs;
    }

    /** The labels that nobody gave keep their chance. */
    private double[] oneLabel(double[] claimed) {
        double[] logs = new double[claimed.length + 1];
        Arrays.setAll(logs, value -> value < claimed.length ? claimed[value] * independence(ballot) : 0);
        logs[claimed.length] = Math.log(Math.max(0, profile.labels() - claimed.length));
        return Arrays.copyOf(Odds.softmax(logs), claimed.length);
    }

    /**
     * Each value is judged by itself, as in PRECREC. Its first vote gives it the odds of that source. Each further one
     * multiplies them by its source's odds over the chance of repeating an error, and a voice that leaves it out counts
     * against it by its recall.
     */
    private double[] manyTruths(double[] votes, double[] logOdds, int[] leaders) {
        double repetition = qualities.repetition()[ballot.property()];
        double[] silence = new double[ballot.voices()];
        for (int voice = 0; voice < silence.length; voice++) {
            int source = ballot.sourceOfVoice(voice);
            double recall = qualities.recall()[source];
            double falsePositives = Math.min(recall, repetition * qualities.errorsPerTruth(source));
            silence[voice] = weights.ofVoices[voice] * Math.log((1 - recall) / (1 - falsePositives));
        }
        double allSilent = Odds.sum(silence);
        double perVote = -Math.log(repetition);
        double[] spoken = gathered(ballot.overVotes(vote -> silence[ballot.voice(vote)]), leaders);
        double[] probabilities = new double[votes.length];
        for (int value = 0; value < votes.length; value++) {
            double evidence = logOdds[value] + (votes[value] - 1) * perVote + allSilent - spoken[value];
            probabilities[value] = votes[value] == 0 ? 0 : LogisticModel.sigmoid(evidence);
        }
        return probabilities;
    }

    /** The labels' probabilities, from the logarithms that independent voices would give. Their order stays. */
    static double[] tempered(Ballot ballot, double[] logs) {
        double independence = independence(ballot);
        Arrays.setAll(logs, label -> logs[label] * independence);
        return Odds.softmax(logs);
    }

    /** The share of the item's voices that count as independent: one over the design effect. */
    private static double independence(Ballot ballot) {
        return 1 / (1 + (ballot.voices() - 1) * ITEM_CORRELATION);
    }

    /** For each leader, a term summed over the votes of its group, each by its weight. */
    private double[] gathered(IntToDoubleFunction ofVote, int[] leaders) {
        return gathered(ballot.overVotes(vote -> weights.ofVotes[vote] * ofVote.applyAsDouble(vote)), leaders);
    }

    private static double[] gathered(double[] amounts, int[] leaders) {
        double[] sums = new double[amounts.length];
        for (int candidate = 0; candidate < amounts.length; candidate++) {
            sums[leaders[candidate]] += amounts[candidate];
        }
        return sums;
    }
}
