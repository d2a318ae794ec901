package dev.okele.fusion.auto;

import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How near the rival numbers of one item lie. Where errors fall near the truth, a number that is far from the item's
 * others is less likely; where rivals are as far apart as the numbers of unrelated items, as codes are, nothing changes.
 *
 * @param distance the geometric mean of the distances between rivals
 * @param strength from 0 to 1, how far the claims bear that out
 */
record Closeness(double distance, double strength) implements Serializable {
    static final Closeness NONE = new Closeness(1, 0);

    /** Two numbers that are drawn at random lie about half their interquartile range apart. */
    private static final double UNRELATED = 0.5;

    private static final double PRIOR_RIVALS = 10;

    /** Only the best-supported numbers of a crowded item are measured against, which bounds the work. */
    private static final int MOST_RIVALS = 32;

    /** From the sum of the distances' logarithms, and the interquartile range of all the property's numbers. */
    static Closeness of(double logDistances, long rivals, double spread) {
        double distance = Math.exp(logDistances / rivals);
        double strength = (1 - distance / (UNRELATED * spread)) * rivals / (rivals + PRIOR_RIVALS);
        return strength > 0 ? new Closeness(distance, strength) : NONE;
    }

    /** In the base unit; not a number unless both measure the same. */
    static double between(Value first, Value second) {
        return first instanceof Quantity x
                        && second instanceof Quantity y
                        && x.unit().isConvertibleTo(y.unit())
                ? Math.abs(NearValues.size(x) - NearValues.size(y))
                : Double.NaN;
    }

    /**
     * Shares the candidates' probability out anew. An error exceeds a distance d with the chance 1 / (1 + d /
     * distance), whose heavy tail keeps a wild rival from pulling.
     *
     * @param support how much each candidate's distance counts: the summed accuracy of its votes
     */
    double[] reweigh(Ballot ballot, double[] probabilities, double[] support) {
        if (strength == 0 || probabilities.length == 1) {
            return probabilities;
        }
        int[] rivals = IntStream.range(0, support.length)
                .filter(rival -> support[rival] > 0)
                .toArray();
        if (rivals.length > MOST_RIVALS) {
            // Cut by support alone, so that order does not decide between equals.
            float tooWeak = (float) Arrays.stream(support).sorted().toArray()[support.length - MOST_RIVALS - 1];
            rivals = Arrays.stream(rivals)
                    .filter(rival -> (float) support[rival] > tooWeak)
                    .toArray();
        }
        double[] logs = new double[probabilities.length];
        for (int value = 0; value < logs.length; value++) {
            logs[value] = Math.log(probabilities[value]);
            for (int rival : rivals) {
                double apart =
                        between(ballot.votes().value(value), ballot.votes().value(rival));
                if (!Double.isFinite(apart)) {
                    return probabilities;
                }
                logs[value] -= strength * support[rival] * Math.log1p(apart / distance);
            }
        }
        double claimed = Math.min(1, Odds.sum(probabilities));
        return claimed == 0
                ? probabilities
                : Arrays.stream(Odds.softmax(logs))
                        .map(share -> share * claimed)
                        .toArray();
    }
}
