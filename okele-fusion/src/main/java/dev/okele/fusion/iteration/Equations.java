package dev.okele.fusion.iteration;

import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.SourceTree;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * A truth model as two pure steps. In the first, one item and the source qualities give scores and statistics. In the
 * second, the statistics of all items, added up in any grouping, give new qualities. So {@link Iteration} can run them
 * on one machine or many.
 *
 * @param <Q> the qualities, which are never changed once made
 */
public interface Equations<Q> extends Serializable {
    /** The qualities before anything is learned. */
    Q start();

    /** The statistics of no items: one or more tables of zeros. */
    List<Table> newStatistics();

    /** Step one: a score from 0 to 1 for each candidate. */
    double[] score(Ballot ballot, Q qualities);

    /** Step one, continued: adds what the item tells about its sources, given scores with known truths applied. */
    void count(Ballot ballot, Q qualities, double[] scores, List<Table> statistics);

    /** All of step one, for a model whose statistics need more than the scores. */
    default void observe(Ballot ballot, Q qualities, List<Table> statistics) {
        double[] scores = score(ballot, qualities);
        ballot.known().ifPresent(labels -> labels.applyTo(scores));
        count(ballot, qualities, scores, statistics);
    }

    /** Step two. */
    Q estimate(Q previous, List<Table> statistics);

    /** How far the qualities moved in one iteration. */
    double change(Q before, Q after);

    /** The one number that is reported for a node of the {@link SourceTree}; higher is better. */
    double quality(Q qualities, int source);

    /** The reported number of each source, for a model in which it also depends on the claims that it learned from. */
    default IntToDoubleFunction qualityBySource(Q qualities, Shards claims) {
        return source -> quality(qualities, source);
    }

    /** Turns the scores of step one into the model's judgement. */
    default List<ScoredValue> judge(Ballot ballot, Q qualities) {
        return ballot.item().score(score(ballot, qualities));
    }
}
