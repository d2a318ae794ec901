package dev.okele.fusion.auto;

import static com.google.common.base.Preconditions.checkArgument;

import dev.okele.core.learn.Codec;
import dev.okele.fusion.OkeleModel;
import dev.okele.fusion.PrecRec;
import dev.okele.fusion.iteration.Iteration;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.ShardedModel;
import dev.okele.fusion.iteration.Shards;
import dev.okele.fusion.iteration.Table;
import java.util.List;
import java.util.Optional;

/**
 * The default truth model, for data of any kind. It is one Bayesian model, fitted by expectation maximisation: a source
 * gives a true value with its accuracy (the reported quality), and wrong claims tend to repeat one another.
 *
 * <ul>
 *   <li>For each property it works out whether items have one value or many, and whether values are labels from a
 *       small set, measurements or names.
 *   <li>A source's accuracy is shrunk towards that of its prefix, and in the end towards the mean of all sources. A
 *       claim's confidence is the prior for it, and the report has its mean over the source's claims. Sources that
 *       differ no more than by chance count as in a vote.
 *   <li>Among labels it learns which ones each source confuses, and among numbers whether errors fall near the truth.
 *   <li>Voices that share their errors share their vote.
 *   <li>Measurements within 1%, and variants of a name, are judged as one. The best-supported of them gets the
 *       probability and the others get 0.
 *   <li>A probability allows for errors that all voices share, at a rate that known truths measure.
 *   <li>With enough known truths, its result is blended with those of {@link OkeleModel} and {@link PrecRec}, by
 *       weights that cross-validation finds. That also calibrates it against them.
 * </ul>
 *
 * @param iterations the most iterations; 30 by default
 */
public record Auto(int iterations) implements ShardedModel {
    public Auto {
        checkArgument(iterations >= 0, "iterations must be 0 or more, not %s", iterations);
    }

    public Auto() {
        this(30);
    }

    @Override
    public boolean givesProbabilities() {
        return true;
    }

    @Override
    public Model learn(Shards claims) {
        Scope scope = Scope.inferring(claims);
        ClaimProfile claimProfile = ClaimProfile.of(claims, scope);
        return Blend.learn(
                claims,
                scope,
                List.of(
                        some -> new Iteration(iterations).run(some, scope, claimProfile),
                        new OkeleModel()::learn,
                        new PrecRec()::learn));
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Blend.codec(List.of(
                Iteration.codec(ClaimProfile.class, Qualities.class),
                Iteration.codec(OkeleModel.class, Table.class),
                Iteration.codec(PrecRec.class, Table.class))));
    }
}
