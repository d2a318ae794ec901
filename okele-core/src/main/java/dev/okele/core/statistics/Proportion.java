package dev.okele.core.statistics;

/** How often something was right, of the times that it was judged. */
public record Proportion(double right, double judged) {
    public static final Proportion NONE = new Proportion(0, 0);

    /** How many observations a prior is worth. */
    private static final int PRIOR_WEIGHT = 2;

    public Proportion plus(Proportion other) {
        return new Proportion(right + other.right, judged + other.judged);
    }

    public Proportion minus(Proportion other) {
        return new Proportion(Math.max(0, right - other.right), Math.max(0, judged - other.judged));
    }

    /** The same share, of at most so many observations. */
    public Proportion cappedAt(int most) {
        return judged <= most ? this : new Proportion(right * most / judged, most);
    }

    /** The share, smoothed towards a prior that counts as two observations. */
    public double smoothed(double prior) {
        return Math.min(1, (right + PRIOR_WEIGHT * prior) / (judged + PRIOR_WEIGHT));
    }
}
