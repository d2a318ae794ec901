package dev.okele.fusion.auto;

import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Table;
import java.io.Serializable;
import java.util.Arrays;

/**
 * How far voices depend on one another. Independent voices agree on the truth, but seldom on an error, so dependence is
 * measured on errors alone: it is the squared cosine between two voices' errors on the items that both speak on.
 */
final class Copying implements Serializable {
    private static final int ERRORS = 0;
    private static final int SHARED_ERRORS = 1;

    /** Imagined errors that a pair does not share, so that a few coincidences prove little. */
    private static final double PRIOR_ERRORS = 5;

    private final ClaimProfile claimProfile;
    private final int voices;

    Copying(ClaimProfile claimProfile) {
        this.claimProfile = claimProfile;
        this.voices = claimProfile.watchedCount();
    }

    /** A row for each ordered pair of watched voices. */
    Table newStatistics() {
        return new Table(voices * voices, 2);
    }

    void count(Ballot ballot, double[] scores, Table statistics) {
        int[] watched = claimProfile.watched(ballot);
        int[] present = present(watched);
        double[] errors = new double[watched.length];
        int[] agreeing = new int[present.length];
        for (int candidate = 0; candidate < scores.length; candidate++) {
            double error = 1 - scores[candidate];
            int count = watchedVoters(ballot, candidate, watched, agreeing);
            for (int a = 0; a < count; a++) {
                for (int b = a + 1; b < count; b++) {
                    statistics.add(agreeing[a] * voices + agreeing[b], SHARED_ERRORS, error);
                }
            }
            for (int vote = ballot.first(candidate); vote < ballot.first(candidate + 1); vote++) {
                errors[ballot.voice(vote)] += error;
            }
        }
        for (int voice = 0; voice < watched.length; voice++) {
            for (int other = 0; watched[voice] >= 0 && other < present.length; other++) {
                statistics.add(watched[voice] * voices + present[other], ERRORS, errors[voice]);
            }
        }
    }

    /** The dependence of each pair, from 0 to 1. */
    Table estimate(Table statistics) {
        Table dependence = new Table(voices * voices, 1);
        for (int a = 0; a < voices; a++) {
            for (int b = a + 1; b < voices; b++) {
                int pair = a * voices + b;
                int reverse = b * voices + a;
                double cosine = statistics.get(pair, SHARED_ERRORS)
                        / (Math.sqrt(statistics.get(pair, ERRORS) * statistics.get(reverse, ERRORS)) + PRIOR_ERRORS);
                dependence.set(pair, 0, cosine * cosine);
                dependence.set(reverse, 0, cosine * cosine);
            }
        }
        return dependence;
    }

    /** What a word or a silence is worth: k voices that are copies of one another have 1/k each. */
    static final class Weights {
        final double[] ofVotes;

        /** For the values that a voice leaves out, which count only on an item with many. */
        final double[] ofVoices;

        /** The weights of independent voices. */
        Weights(Ballot ballot) {
            ofVotes = new double[ballot.first(ballot.candidates())];
            ofVoices = new double[ballot.voices()];
            Arrays.fill(ofVotes, 1);
            Arrays.fill(ofVoices, 1);
        }
    }

    Weights weights(Ballot ballot, Table dependence) {
        int[] watched = claimProfile.watched(ballot);
        int[] present = present(watched);
        int[] agreeing = new int[present.length];
        Weights weights = new Weights(ballot);
        for (int candidate = 0; candidate < ballot.candidates(); candidate++) {
            int count = watchedVoters(ballot, candidate, watched, agreeing);
            for (int vote = ballot.first(candidate); vote < ballot.first(candidate + 1); vote++) {
                weights.ofVotes[vote] = share(watched[ballot.voice(vote)], agreeing, count, dependence);
            }
        }
        for (int voice = 0; !ballot.isSingle() && voice < watched.length; voice++) {
            weights.ofVoices[voice] = share(watched[voice], present, present.length, dependence);
        }
        return weights;
    }

    private double share(int voice, int[] others, int count, Table dependence) {
        double copies = 1;
        for (int other = 0; voice >= 0 && other < count; other++) {
            copies += dependence.get(voice * voices + others[other], 0);
        }
        return 1 / copies;
    }

    private static int[] present(int[] watched) {
        int[] present = new int[watched.length];
        int count = 0;
        for (int voice : watched) {
            if (voice >= 0) {
                present[count++] = voice;
            }
        }
        return Arrays.copyOf(present, count);
    }

    /** Fills {@code voters} with the watched voices that give a value, in ascending order, and returns how many. */
    private static int watchedVoters(Ballot ballot, int candidate, int[] watched, int[] voters) {
        int count = 0;
        for (int vote = ballot.first(candidate); vote < ballot.first(candidate + 1); vote++) {
            if (watched[ballot.voice(vote)] >= 0) {
                voters[count++] = watched[ballot.voice(vote)];
            }
        }
        return count;
    }
}
