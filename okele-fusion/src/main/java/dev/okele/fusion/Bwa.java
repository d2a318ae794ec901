package dev.okele.fusion;

import dev.okele.core.learn.Codec;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.SourceTree;
import dev.okele.core.truth.Votes;
import dev.okele.fusion.iteration.Equations;
import dev.okele.fusion.iteration.Iteration;
import dev.okele.fusion.iteration.Recipe;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.ShardedModel;
import dev.okele.fusion.iteration.Shards;
import dev.okele.fusion.iteration.Table;
import java.io.Serializable;
import java.util.Optional;

/**
 * The Bayesian weighted average of Li, Rubinstein and Cohn, "Truth Inference at Scale" (WWW 2019). A value's score is
 * the mean of its votes, weighted by each source's precision (its quality) and drawn towards the mean of all values. A
 * claim's confidence is its vote. Scores are no probabilities.
 *
 * <p>Checked against the authors' {@code yuan-li/truth-inference-at-scale}, which runs one binary task for each of a
 * fixed set of classes. Values here are open-ended, so all claimed values share one task, in which a source has one
 * precision. The number of classes is the mean number of candidates, and the mean that scores are drawn to stays that of
 * the majority vote.
 *
 * @param priorCount a_v, how many observations the prior on a source's precision is worth; 15 by default
 * @param shrinkage λ, the weight of the mean of all values; 1 by default
 * @param iterations the most iterations; 100 by default
 */
public record Bwa(double priorCount, double shrinkage, int iterations) implements ShardedModel {
    private static final double LEAST_ERROR_RATE = 1e-3;

    public Bwa {
        Ranges.within("priorCount", priorCount, 0.001, 1e6);
        Ranges.within("shrinkage", shrinkage, 0, 1e6);
        Ranges.iterations(iterations);
    }

    public Bwa() {
        this(15, 1, 100);
    }

    @Override
    public Model learn(Shards claims) {
        Vote vote = claims.reduce(Vote::of, Vote::plus);
        double classes = Math.max(2, vote.candidates / Math.max(1, vote.items));
        // A vote underrates the error; the paper corrects that by 4(1 − 1/K).
        double errorRate =
                Math.max(LEAST_ERROR_RATE, vote.squaredError / Math.max(1, vote.observations) * 4 * (1 - 1 / classes));
        double mean = vote.candidates == 0 ? 0.5 : vote.shares / vote.candidates;
        return new Iteration(iterations).run(claims, Scope.inferring(claims), new Setup(this, mean, errorRate));
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Iteration.codec(Setup.class, Table.class));
    }

    /** The sums that a majority vote gives. */
    private record Vote(double items, double candidates, double shares, double observations, double squaredError)
            implements Serializable {
        static Vote of(ClaimSet claims) {
            Vote sum = new Vote(claims.items().size(), 0, 0, 0, 0);
            for (Item item : claims.items()) {
                Votes votes = item.votes();
                for (int value = 0; value < votes.candidateCount(); value++) {
                    double share = (double) (votes.firstVote(value + 1) - votes.firstVote(value)) / votes.voiceCount();
                    sum = sum.plus(new Vote(0, 1, share, votes.voiceCount(), votes.voiceCount() * share * (1 - share)));
                }
            }
            return sum;
        }

        Vote plus(Vote other) {
            return new Vote(
                    items + other.items,
                    candidates + other.candidates,
                    shares + other.shares,
                    observations + other.observations,
                    squaredError + other.squaredError);
        }
    }

    private record Setup(Bwa settings, double mean, double errorRate) implements Recipe<Table> {
        @Override
        public Equations<Table> equations(Scope scope) {
            return settings.new Steps(scope.sources(), mean, errorRate);
        }
    }

    private final class Steps extends NoisyObservations {
        private final double mean;
        private final double errorRate;

        Steps(SourceTree sources, double mean, double errorRate) {
            super(sources, 1);
            this.mean = mean;
            this.errorRate = errorRate;
        }

        @Override
        double truth(double weight, double observed) {
            return Math.min(1, (shrinkage * mean + observed) / (shrinkage + weight));
        }

        @Override
        double reliability(double observations, double squaredError) {
            return (priorCount + observations) / (priorCount * errorRate + squaredError);
        }
    }
}
