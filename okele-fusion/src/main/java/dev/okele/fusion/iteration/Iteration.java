package dev.okele.fusion.iteration;

import static com.google.common.base.Preconditions.checkArgument;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.learn.Codec;
import dev.okele.core.store.Data;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.LearningReport;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.TruthModel;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Runs a model's {@link Equations} until the qualities settle. Where truths are known, the qualities start from the
 * labelled items alone, and the labels then hold in every iteration.
 *
 * @param limit the most iterations over all items; with 0, the qualities are the initial ones, or those that the known
 *     truths give, as in the "+" models of FACTY
 */
public record Iteration(int limit) {
    private static final double TOLERANCE = 1e-4;

    private record Stored(Data recipe, Scope scope, Data qualities, LearningReport report) {}

    public Iteration {
        checkArgument(limit >= 0, "iterations must be 0 or more, not %s", limit);
    }

    public <Q> TruthModel.Model run(Shards claims, Scope scope, Recipe<Q> recipe) {
        Equations<Q> equations = recipe.equations(scope);
        Q qualities = equations.start();
        if (claims.reduce(part -> !part.labelledItems().isEmpty(), Boolean::logicalOr)) {
            qualities = pass(claims, ClaimSet::labelledItems, scope, equations, qualities);
        }
        int iterations = 0;
        boolean converged = scope.sources().sources().isEmpty();
        while (iterations < limit && !converged) {
            Q next = pass(claims, ClaimSet::items, scope, equations, qualities);
            converged = equations.change(qualities, next) < TOLERANCE;
            qualities = next;
            iterations++;
        }
        LearningReport report =
                new LearningReport(sourceQualities(claims, scope, equations, qualities), iterations, converged);
        return new Learned<>(recipe, scope, equations, qualities, report);
    }

    /** Saves the models that {@link #run} makes from this kind of recipe. */
    public static <Q, R extends Recipe<Q>> Codec<TruthModel.Model> codec(Class<R> recipes, Class<Q> qualities) {
        return Codec.of(
                Stored.class,
                model -> {
                    Learned<?> learned = (Learned<?>) model;
                    return new Stored(
                            Data.of(recipes, recipes.cast(learned.recipe())),
                            learned.scope(),
                            Data.of(qualities, qualities.cast(learned.qualities())),
                            learned.report());
                },
                (stored, training) -> {
                    R recipe = stored.recipe().as(recipes);
                    return new Learned<>(
                            recipe,
                            stored.scope(),
                            recipe.equations(stored.scope()),
                            stored.qualities().as(qualities),
                            stored.report());
                });
    }

    private static <Q> Q pass(
            Shards claims, Shards.Step<List<Item>> items, Scope scope, Equations<Q> equations, Q qualities) {
        List<Table> statistics = claims.reduce(
                part -> statistics(part, items.apply(part), scope, equations, qualities), (first, second) -> {
                    for (int table = 0; table < first.size(); table++) {
                        first.get(table).add(second.get(table));
                    }
                    return first;
                });
        return equations.estimate(qualities, statistics);
    }

    private static <Q> List<Table> statistics(
            ClaimSet part, List<Item> items, Scope scope, Equations<Q> equations, Q qualities) {
        List<Table> statistics = equations.newStatistics();
        for (Item item : items) {
            equations.observe(
                    new Ballot(item, scope, part.labels(item, scope.cardinalityOf(item))), qualities, statistics);
        }
        return statistics;
    }

    private static <Q> List<LearningReport.SourceQuality> sourceQualities(
            Shards claims, Scope scope, Equations<Q> equations, Q qualities) {
        int[] counts = scope.claimsBySource(claims);
        IntToDoubleFunction quality = equations.qualityBySource(qualities, claims);
        return IntStream.range(0, counts.length)
                .mapToObj(source -> new LearningReport.SourceQuality(
                        scope.sources().sources().get(source), quality.applyAsDouble(source), counts[source]))
                .toList();
    }

    private record Learned<Q>(Recipe<Q> recipe, Scope scope, Equations<Q> equations, Q qualities, LearningReport report)
            implements TruthModel.Model, Serializable {
        @Override
        public List<ScoredValue> judge(Item item) {
            return equations.judge(new Ballot(item, scope), qualities);
        }

        @Override
        public Optional<ScoredValue> estimate(Item item) {
            return equations instanceof Estimating<Q> estimating
                    ? estimating.answer(new Ballot(item, scope), qualities)
                    : Optional.empty();
        }

        @Override
        public Cardinality cardinality(Item item) {
            return scope.cardinalityOf(item);
        }
    }
}
