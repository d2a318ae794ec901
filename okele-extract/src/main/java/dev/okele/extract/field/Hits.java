package dev.okele.extract.field;

import com.google.common.primitives.Doubles;

/**
 * How often a field gave the known values of its entities.
 *
 * @param chance how often it would have, had the entities been shuffled
 */
public record Hits(double tried, double hits, double chance) {
    static final Hits NONE = new Hits(0, 0, 0);

    /** The share of hits beyond chance that a property's own field has, when a label points to it and when none does. */
    private static final double LABELLED_RATE = 0.4;

    private static final double UNLABELLED_RATE = 0.7;

    /** A few examples cannot show that chance is any nearer to 0 or 1. */
    private static final double LEAST_CHANCE = 0.04;

    Hits plus(Hits other) {
        return new Hits(tried + other.tried, hits + other.hits, chance + other.chance);
    }

    Hits minus(Hits other) {
        return new Hits(tried - other.tried, hits - other.hits, chance - other.chance);
    }

    /** The same shares, of at most so many examples. */
    Hits cappedAt(int most) {
        return tried <= most ? this : new Hits(most, hits * most / tried, chance * most / tried);
    }

    /** The log likelihood ratio of "the field has the property" to "it has some other". */
    double evidence(boolean isLabelled) {
        double other = Doubles.constrainToRange(tried < 1 ? 0 : chance / tried, LEAST_CHANCE, 1 - LEAST_CHANCE);
        double own = other + (1 - other) * (isLabelled ? LABELLED_RATE : UNLABELLED_RATE);
        double evidence = hits * Math.log(own / other) + (tried - hits) * Math.log((1 - own) / (1 - other));
        return hits > chance ? evidence : Math.min(0, evidence);
    }
}
