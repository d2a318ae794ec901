package dev.okele.fusion;

import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.SourceTree;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.SourceEquations;
import dev.okele.fusion.iteration.Table;

/**
 * What {@link PrecRec} and {@link Ltm} share: each value is true or false by itself, and a source gives it with its
 * recall R if it is true and with its false positive rate Q if not. These are equations 3 to 5 of FACTY.
 */
abstract class TwoSidedQuality extends SourceEquations {
    /** Beside {@link #COUNT}, the values given: how many of them are true, and the true and false ones left out. */
    static final int TRUE_GIVEN = 1;

    static final int TRUE_OMITTED = 2;
    static final int FALSE_OMITTED = 3;

    private static final int GIVING = 1;
    private static final int OMITTING = 2;

    private final double priorLogOdds;

    TwoSidedQuality(SourceTree sources, double prior, double recall, double falsePositiveRate) {
        super(
                sources,
                4,
                evidence(
                        prior * recall / (prior * recall + (1 - prior) * falsePositiveRate),
                        recall,
                        falsePositiveRate));
        this.priorLogOdds = Odds.logit(prior);
    }

    /** A source's precision, and what it adds to a value's log odds by giving it and by leaving it out. */
    static double[] evidence(double precision, double recall, double falsePositiveRate) {
        return new double[] {
            precision, Math.log(recall / falsePositiveRate), Math.log((1 - recall) / (1 - falsePositiveRate))
        };
    }

    @Override
    public final double[] score(Ballot ballot, Table qualities) {
        double[] scores = ballot.confidentSumFor(qualities, GIVING);
        double[] against = ballot.sumAgainst(qualities, OMITTING);
        for (int value = 0; value < scores.length; value++) {
            scores[value] = LogisticModel.sigmoid(priorLogOdds + scores[value] + against[value]);
        }
        return scores;
    }

    @Override
    protected final void count(Ballot ballot, Table qualities, double[] scores, Table statistics) {
        ballot.addFor(statistics, COUNT, value -> 1);
        ballot.addFor(statistics, TRUE_GIVEN, value -> scores[value]);
        ballot.addAgainst(statistics, TRUE_OMITTED, value -> scores[value]);
        ballot.addAgainst(statistics, FALSE_OMITTED, value -> 1 - scores[value]);
    }
}
