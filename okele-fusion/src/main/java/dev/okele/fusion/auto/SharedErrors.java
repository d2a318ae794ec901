package dev.okele.fusion.auto;

import com.google.common.collect.Iterables;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.KnownLabels;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.TruthModel;
import dev.okele.fusion.iteration.Shards;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * Errors that an item's voices share, such as an outdated figure that all repeat. Agreement hides them, so only known
 * truths can measure them. They take from a value's lead over even odds, and so never decide whether it reaches a half.
 *
 * @param rate their chance on an item with one voice; it falls with the square root of the voices
 */
record SharedErrors(double rate) implements Serializable {
    static final SharedErrors NONE = new SharedErrors(0);

    /** About the rate with the least log loss on public sets of claims; see docs/truth-models.md. */
    private static final double PRIOR_RATE = 0.16;

    /** How many certain values of lone voices the prior is worth. */
    private static final double PRIOR_VALUES = 10;

    /** At a half, all values would be even, and their order lost. */
    private static final double MOST_CHANCE = 0.45;

    /** Of the known values that lead: how many more were false than the model expected, and would be at a rate of 1. */
    private record Counts(double excess, double exposure, boolean hasFalse) implements Serializable {
        static final Counts ZERO = new Counts(0, 0, false);

        Counts plus(Counts other) {
            return new Counts(excess + other.excess, exposure + other.exposure, hasFalse || other.hasFalse);
        }
    }

    static SharedErrors learn(Shards claims, TruthModel.Model model) {
        Counts one = claims.reduce(part -> count(part, model, Cardinality.ONE), Counts::plus);
        Counts many = claims.reduce(part -> count(part, model, Cardinality.MANY), Counts::plus);
        // Among many values, a known truth refutes no other, so true ones alone would show no error.
        Counts all = many.hasFalse() ? one.plus(many) : one;
        return new SharedErrors(
                Math.max(0, (all.excess() + PRIOR_VALUES * PRIOR_RATE) / (all.exposure() + PRIOR_VALUES)));
    }

    private static Counts count(ClaimSet claims, TruthModel.Model model, Cardinality cardinality) {
        Counts counts = Counts.ZERO;
        for (Item item : Iterables.filter(claims.labelledItems(), known -> model.cardinality(known) == cardinality)) {
            KnownLabels labels = claims.labels(item, cardinality).orElseThrow();
            for (ScoredValue value : model.judge(item)) {
                Optional<Boolean> isTrue = value.candidate().isCoarse()
                        ? Optional.empty()
                        : labels.of(value.candidate().index());
                if (isTrue.isPresent()) {
                    double lead = lead(value);
                    double excess = lead == 0 ? 0 : value.probability() - (isTrue.get() ? 1 : 0);
                    counts = counts.plus(new Counts(excess, lead / Math.sqrt(item.voiceCount()), !isTrue.get()));
                }
            }
        }
        return counts;
    }

    /** Keeps the order. */
    List<ScoredValue> discount(Item item, List<ScoredValue> judged) {
        double chance = Math.min(MOST_CHANCE, rate / Math.sqrt(item.voiceCount()));
        return judged.stream()
                .map(value -> value.withProbability(value.probability() - chance * lead(value)))
                .toList();
    }

    private static double lead(ScoredValue value) {
        return Math.max(0, 2 * value.probability() - 1);
    }
}
