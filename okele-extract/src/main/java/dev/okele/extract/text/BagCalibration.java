package dev.okele.extract.text;

import com.google.common.primitives.Floats;
import dev.okele.core.statistics.LogisticModel;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Turns the relation model's scores on a page into the chance of being right, by logistic regression on examples that
 * the model did not learn from. It weighs what one bag cannot see: its rivals for the property, and the other properties
 * that want it. With no such examples, the model's own odds stand.
 */
record BagCalibration(LogisticModel regression) {
    static final String BIAS = "bias";
    static final String POSITIVE_SCORE = "positive score";
    static final String BEHIND_RIVAL = "behind best rival";
    static final String AHEAD_OF_RIVAL = "ahead of best rival";
    static final String BEHIND_PROPERTY = "behind best property";
    static final String OVERLAPS_RIVAL = "overlaps better rival";

    /** Log odds below this are never worth a claim. */
    private static final float LEAST_SCORE = -5;

    /** A bag that is further behind than this is no rival. */
    private static final float FAR_BEHIND = 4;

    /** The inverse variance of the Gaussian prior on each weight. */
    private static final double PENALTY = 3;

    /** A bag as a value of one column. */
    record ScoredBag(int bag, int column, SortedMap<String, Double> features) {}

    static BagCalibration fit(List<LogisticModel.Row> heldOut) {
        return new BagCalibration(LogisticModel.fit(heldOut, feature -> PENALTY));
    }

    /** The name of a column's own bias. */
    static String offsetOf(int column) {
        return "offset of " + column;
    }

    double probability(ScoredBag scored) {
        return regression.probability(scored.features());
    }

    /** The bags and columns on a page that are worth weighing, given the scores by bag and column. */
    static List<ScoredBag> candidates(List<Bag> bags, List<float[]> scores) {
        List<ScoredBag> candidates = new ArrayList<>();
        float[][] table = scores.toArray(float[][]::new);
        for (int bag = 0; bag < table.length; bag++) {
            for (int column = 0; column < table[bag].length; column++) {
                if (table[bag][column] >= LEAST_SCORE) {
                    candidates.add(new ScoredBag(bag, column, features(bags, table, bag, column)));
                }
            }
        }
        return candidates;
    }

    private static SortedMap<String, Double> features(List<Bag> bags, float[][] scores, int bag, int column) {
        float score = scores[bag][column];
        float bestRival = score - FAR_BEHIND;
        boolean overlaps = false;
        for (int other = 0; other < scores.length; other++) {
            float rival = scores[other][column];
            if (rival > score - FAR_BEHIND && other != bag) {
                bestRival = Math.max(bestRival, rival);
                overlaps = overlaps || (rival > score && bags.get(bag).overlaps(bags.get(other)));
            }
        }
        SortedMap<String, Double> features = new TreeMap<>();
        features.put(LogisticModel.PRIOR, (double) score);
        features.put(BIAS, 1.0);
        features.put(offsetOf(column), 1.0);
        putIfPositive(features, POSITIVE_SCORE, score);
        putIfPositive(features, BEHIND_RIVAL, bestRival - score);
        putIfPositive(features, AHEAD_OF_RIVAL, score - bestRival);
        putIfPositive(features, BEHIND_PROPERTY, Floats.max(scores[bag]) - score);
        putIfPositive(features, OVERLAPS_RIVAL, overlaps ? 1 : 0);
        return features;
    }

    private static void putIfPositive(SortedMap<String, Double> features, String name, double value) {
        if (value > 0) {
            features.put(name, value);
        }
    }
}
