package dev.okele.fusion.auto;

import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.Table;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How much easier a single-valued property is than its sources' accuracy on all properties suggests. Two claims agree
 * with the chance a² + r·(1−a)², at an accuracy a and a rate r of repeated errors. Since r is at most a half, agreement
 * above a half can only come from a high accuracy.
 */
final class PropertyEase {
    private static final int PAIRS = 0;
    private static final int AGREEING = 1;
    private static final int ACCURACY = 2;
    private static final int KNOWN = 3;

    /** Imagined pairs that disagree, so that a few items prove little. */
    private static final double PRIOR_PAIRS = 10;

    private PropertyEase() {}

    static Table newStatistics(Scope scope) {
        return new Table(scope.propertyCount(), 4);
    }

    static void count(Ballot ballot, Qualities qualities, Table statistics) {
        int votes = ballot.first(ballot.candidates());
        int property = ballot.property();
        for (int value = 0; value < ballot.candidates(); value++) {
            statistics.add(property, AGREEING, AutoEquations.pairs(ballot.first(value + 1) - ballot.first(value)));
        }
        double accuracy = 0;
        for (int vote = 0; vote < votes; vote++) {
            accuracy += qualities.accuracy(ballot, vote);
        }
        statistics.add(property, PAIRS, AutoEquations.pairs(votes));
        statistics.add(property, ACCURACY, accuracy * (votes - 1) / 2);
        statistics.add(property, KNOWN, ballot.known().isPresent() ? 1 : 0);
    }

    /** For each property, what is added to the log odds of a claim. Known truths say more than agreement does. */
    static List<Double> estimate(Table statistics) {
        return IntStream.range(0, statistics.rows())
                .mapToObj(property -> {
                    double pairs = statistics.get(property, PAIRS);
                    double agreement = statistics.get(property, AGREEING) / (pairs + PRIOR_PAIRS);
                    if (agreement <= 0.5 || statistics.get(property, KNOWN) > 0) {
                        return 0.0;
                    }
                    double least = Odds.clamped((1 + Math.sqrt(6 * agreement - 2)) / 3);
                    return Math.max(0, Odds.logit(least) - Odds.logit(statistics.get(property, ACCURACY) / pairs));
                })
                .toList();
    }
}
