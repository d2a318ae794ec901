package dev.okele.fusion;

import dev.okele.core.learn.Codec;
import dev.okele.core.truth.ScoredValue;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Equations;
import dev.okele.fusion.iteration.Estimating;
import dev.okele.fusion.iteration.Iteration;
import dev.okele.fusion.iteration.Recipe;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.ShardedModel;
import dev.okele.fusion.iteration.Shards;
import dev.okele.fusion.iteration.Table;
import dev.okele.fusion.label.Answers;
import dev.okele.fusion.label.ConfusionMatrices;
import dev.okele.fusion.label.LabelTask;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The model of Dawid and Skene, "Maximum Likelihood Estimation of Observer Error-Rates Using the EM Algorithm" (Applied
 * Statistics, 1979). For each property, a source has a confusion matrix: how often it gives each label where each is
 * true. Expectation maximisation fits those and the labels' priors, starting from the shares of the vote. The likeliest
 * label may be one that nobody gave for the item. A source's quality is its expected
 * share of true claims. A claim's confidence is its weight.
 *
 * <p>Checked against {@code Toloka/crowd-kit}. The model needs a fixed set of labels: a single-valued property with few
 * different values, and at least as many items. Any other item is judged by {@link Lca}, whose sources have one rate of
 * error. A source that is new to a property has the matrix of all its sources together.
 *
 * @param mostLabels how many different values a property may have; 32 by default
 * @param smoothing a count that is added to every cell; by default 1e-10, which only keeps logarithms finite
 * @param iterations the most iterations; 100 by default
 */
public record DawidSkene(int mostLabels, double smoothing, int iterations) implements ShardedModel {
    public DawidSkene {
        Ranges.within("mostLabels", mostLabels, 2, 1000);
        Ranges.within("smoothing", smoothing, 1e-100, 1e9);
        Ranges.iterations(iterations);
    }

    public DawidSkene() {
        this(32, 1e-10, 100);
    }

    @Override
    public boolean givesProbabilities() {
        return true;
    }

    @Override
    public Model learn(Shards claims) {
        Scope scope = Scope.inferring(claims);
        boolean hasKnown = claims.reduce(part -> !part.labelledItems().isEmpty(), Boolean::logicalOr);
        return new Iteration(iterations)
                .run(
                        claims,
                        scope,
                        new Setup(
                                LabelTask.allOf(PropertyValues.labels(claims, scope, mostLabels), claims, scope, 0),
                                smoothing,
                                hasKnown && iterations > 0));
    }

    @Override
    public Optional<Codec<Model>> codec() {
        return Optional.of(Iteration.codec(Setup.class, Rates.class));
    }

    /**
     * What the equations depend on.
     *
     * @param skipsKnownStart whether the first pass, over the known truths alone, leaves the matrices to the next. A few
     *     truths would leave cells at 0, which no iteration could raise.
     */
    private record Setup(List<LabelTask> tasks, double smoothing, boolean skipsKnownStart) implements Recipe<Rates> {
        @Override
        public Equations<Rates> equations(Scope scope) {
            return new Steps(this, new Lca().equations(scope));
        }
    }

    /**
     * What is learned.
     *
     * @param confusions one for each task; none while the vote stands in for them
     */
    private record Rates(Table honesty, List<Table> confusions, boolean isStart) implements Serializable {}

    /** The first table of statistics is that of {@code others}, and each task's follows. */
    private static final class Steps implements Estimating<Rates> {
        private final Setup setup;
        private final Equations<Table> others;
        private final List<ConfusionMatrices> tasks;
        private final Map<String, Integer> taskOfProperty = new HashMap<>();

        Steps(Setup setup, Equations<Table> others) {
            this.setup = setup;
            this.others = others;
            this.tasks = setup.tasks().stream().map(ConfusionMatrices::new).toList();
            setup.tasks().forEach(task -> taskOfProperty.put(task.property(), taskOfProperty.size()));
        }

        @Override
        public Rates start() {
            return new Rates(others.start(), List.of(), true);
        }

        @Override
        public List<Table> newStatistics() {
            return Stream.concat(others.newStatistics().stream(), tasks.stream().map(ConfusionMatrices::newTable))
                    .toList();
        }

        @Override
        public double[] score(Ballot ballot, Rates rates) {
            return answers(ballot)
                    .map(answers -> answers.ofCandidates(posterior(ballot, answers, rates)))
                    .orElseGet(() -> others.score(ballot, rates.honesty()));
        }

        @Override
        public Optional<ScoredValue> answer(Ballot ballot, Rates rates) {
            return answers(ballot).flatMap(answers -> answers.unclaimedBest(posterior(ballot, answers, rates)));
        }

        @Override
        public void count(Ballot ballot, Rates rates, double[] scores, List<Table> statistics) {
            others.count(ballot, rates.honesty(), scores, statistics);
            answers(ballot)
                    .ifPresent(answers -> answers.count(
                            answers.givenKnown(posterior(ballot, answers, rates)), statistics.get(1 + taskOf(ballot))));
        }

        @Override
        public Rates estimate(Rates previous, List<Table> statistics) {
            List<Table> confusions = previous.isStart() && setup.skipsKnownStart()
                    ? List.of()
                    : IntStream.range(0, tasks.size())
                            .mapToObj(task -> tasks.get(task).rates(statistics.get(1 + task), setup.smoothing()))
                            .toList();
            return new Rates(others.estimate(previous.honesty(), statistics), confusions, false);
        }

        @Override
        public double change(Rates before, Rates after) {
            double change = others.change(before.honesty(), after.honesty());
            for (int task = 0; task < tasks.size(); task++) {
                change = Math.max(
                        change,
                        before.confusions().isEmpty()
                                ? 1
                                : before.confusions()
                                        .get(task)
                                        .distanceTo(after.confusions().get(task)));
            }
            return change;
        }

        @Override
        public double quality(Rates rates, int source) {
            return others.quality(rates.honesty(), source);
        }

        private int taskOf(Ballot ballot) {
            return taskOfProperty.getOrDefault(ballot.item().property(), -1);
        }

        private Optional<Answers> answers(Ballot ballot) {
            int task = taskOf(ballot);
            return task >= 0 && ballot.isSingle() ? tasks.get(task).answers(ballot) : Optional.empty();
        }

        private double[] posterior(Ballot ballot, Answers answers, Rates rates) {
            return rates.confusions().isEmpty()
                    ? answers.voteShares()
                    : answers.posterior(rates.confusions().get(taskOf(ballot)));
        }
    }
}
