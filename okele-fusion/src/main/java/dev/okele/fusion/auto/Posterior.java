package dev.okele.fusion.auto;

import dev.okele.core.statistics.LogisticModel;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import java.util.Arrays;
import org.apache.commons.math3.special.Gamma;

/** The probabilities of one item's values, given the qualities. */
final class Posterior {
    /** How far errors in labelling one item go together, whoever makes them, as some items are hard for everyone. */
    private static final double ITEM_CORRELATION = 0.2;

    private final Ballot ballot;
    private final ClaimProfile.OfProperty profile;
    private final Qualities qualities;
    private final Copying.Weights weights;

    Posterior(Ballot ballot, ClaimProfile.OfProperty profile, Qualities qualities, Copying.Weights weights) {
        this.ballot = ballot;
        this.profile = profile;
        this.qualities = qualities;
        this.weights = weights;
    }

    /** The probabilities when each candidate's votes go to its leader; one that is not a leader gets 0. */
    double[] of(int[] leaders) {
        double[] votes = gathered(ballot.overVotes(vote -> weights.ofVotes[vote]), leaders);
        double[] logOdds = gathered(
                ballot.overVotes(vote -> weights.ofVotes[vote] * Odds.logit(qualities.accuracy(ballot, vote))),
                leaders);
        if (!ballot.isSingle()) {
            return manyTruths(votes, logOdds, leaders);
        }
        return profile.kind() == ClaimProfile.Kind.LABELS ? oneLabel(votes, logOdds) : oneTruth(votes, logOdds);
    }

    /**
     * Wrong claims follow a Chinese restaurant process: each repeats an earlier wrong one or is new, so a crowd around
     * one value proves much less than independent errors would make it. The truth may also be a value that nobody gave.
     * Against that case, a value with n of the N votes has the odds Π a/(1−a) · Γ(α+N) / (Γ(α+N−n) · α · Γ(n)), and
     * the prior 1/α leaves a lone claim with the odds of its source.
     */
    private double[] oneTruth(double[] votes, double[] logOdds) {
        double alpha = 1 / qualities.repetition()[ballot.property()] - 1;
        double all = sum(votes);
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

    /** A wrong claim is any of the other labels alike, and the labels that nobody gave keep their chance. */
    private double[] oneLabel(double[] votes, double[] logOdds) {
        double perVote = Math.log(profile.labels() - 1.0);
        double[] logs = new double[votes.length + 1];
        for (int value = 0; value < votes.length; value++) {
            logs[value] = (logOdds[value] + votes[value] * perVote) * independence();
        }
        logs[votes.length] = Math.log(Math.max(0, profile.labels() - votes.length));
        return Arrays.copyOf(Odds.softmax(logs), votes.length);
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
        double allSilent = sum(silence);
        double perVote = -Math.log(repetition);
        double[] spoken = gathered(ballot.overVotes(vote -> silence[ballot.voice(vote)]), leaders);
        double[] probabilities = new double[votes.length];
        for (int value = 0; value < votes.length; value++) {
            double evidence = logOdds[value] + (votes[value] - 1) * perVote + allSilent - spoken[value];
            probabilities[value] = votes[value] == 0 ? 0 : LogisticModel.sigmoid(evidence);
        }
        return probabilities;
    }

    /** The share of the item's voices that count as independent: one over the design effect. */
    private double independence() {
        return 1 / (1 + (ballot.voices() - 1) * ITEM_CORRELATION);
    }

    private static double[] gathered(double[] amounts, int[] leaders) {
        double[] sums = new double[amounts.length];
        for (int candidate = 0; candidate < amounts.length; candidate++) {
            sums[leaders[candidate]] += amounts[candidate];
        }
        return sums;
    }

    private static double sum(double[] amounts) {
        double sum = 0;
        for (double amount : amounts) {
            sum += amount;
        }
        return sum;
    }
}
