package dev.okele.fusion.iteration;

/** Probabilities in logarithms, where thousands of votes can neither overflow nor vanish. */
public final class Odds {
    private static final double MARGIN = 0.01;

    private Odds() {}

    public static double logit(double probability) {
        return Math.log(probability / (1 - probability));
    }

    /** The logarithm of the sum of two numbers that are given as logarithms. */
    public static double logSum(double a, double b) {
        double high = Math.max(a, b);
        return Double.isInfinite(high) ? high : high + Math.log1p(Math.exp(Math.min(a, b) - high));
    }

    /** Without a stream's compensation for rounding, which the innermost loops cannot afford. */
    public static double sum(double[] amounts) {
        double sum = 0;
        for (double amount : amounts) {
            sum += amount;
        }
        return sum;
    }

    /** Turns the logarithms of weights into shares that sum to 1, in place. */
    public static double[] softmax(double[] logs) {
        double high = Double.NEGATIVE_INFINITY;
        for (double log : logs) {
            high = Math.max(high, log);
        }
        double sum = 0;
        for (int i = 0; i < logs.length; i++) {
            logs[i] = Math.exp(logs[i] - high);
            sum += logs[i];
        }
        for (int i = 0; i < logs.length; i++) {
            logs[i] /= sum;
        }
        return logs;
    }

    /** Keeps a rate from 0.01 to 0.99, so that no source's word is proof. */
    public static double clamped(double rate) {
        return Math.max(MARGIN, Math.min(1 - MARGIN, rate));
    }
}
