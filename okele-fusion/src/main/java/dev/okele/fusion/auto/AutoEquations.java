package dev.okele.fusion.auto;

import dev.okele.core.claim.Claim;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.ScoredValue;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Equations;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.Shards;
import dev.okele.fusion.iteration.Table;
import dev.okele.fusion.label.Answers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The two steps of {@link Auto}. */
final class AutoEquations implements Equations<Qualities> {
    private static final int SOURCES = 0;
    private static final int PROMISED = 0;
    private static final int RIGHT = 1;
    private static final int TRUTHS = 2;
    private static final int TRUTHS_LISTED = 3;

    /** For the report, in place of what the claims promise. */
    private static final int CLAIMS = 0;

    private static final int PROPERTIES = 1;
    private static final int WRONG_PAIRS = 0;
    private static final int REPEATED_PAIRS = 1;

    private static final int PAIRS = 2;
    private static final int AGREEMENT = 3;

    /** From here on, each task of labels has two tables. */
    private static final int TASKS = 4;

    private static final double INITIAL_RECALL = 0.5;

    /** The prior on repeated errors is ACCU's ten false values, and is worth ten pairs. */
    private static final double PRIOR_PAIRS = 10;

    /** Were errors to agree more often than not, nothing would tell them from the truth. */
    private static final double MOST_REPETITION = 0.5;

    /** Labels' probabilities settle early, while their matrices and offsets go on trading against each other. */
    private static final double LABELS_SLACK = 100;

    private final Scope scope;
    private final ClaimProfile claimProfile;
    private final Copying copying;
    private final List<LabelBias> tasks;
    private final Map<String, Integer> taskOfProperty = new HashMap<>();

    AutoEquations(Scope scope, ClaimProfile claimProfile) {
        this.scope = scope;
        this.claimProfile = claimProfile;
        this.copying = new Copying(claimProfile);
        this.tasks = claimProfile.tasks().stream().map(LabelBias::new).toList();
        claimProfile.tasks().forEach(task -> taskOfProperty.put(task.property(), taskOfProperty.size()));
    }

    @Override
    public Qualities start() {
        return estimate(newStatistics(), tasks.stream().map(LabelBias::start).toList());
    }

    @Override
    public List<Table> newStatistics() {
        return Stream.concat(
                        Stream.of(
                                new Table(scope.sources().size(), 4),
                                new Table(scope.propertyCount(), 2),
                                copying.newStatistics(),
                                PropertyEase.newStatistics(scope)),
                        tasks.stream().flatMap(LabelBias::newStatistics))
                .toList();
    }

    /** Near values stay apart while learning: comparing them costs more than the rest of an iteration. */
    @Override
    public double[] score(Ballot ballot, Qualities qualities) {
        return ofLabels(ballot, qualities)
                .orElseGet(() -> posterior(ballot, qualities).whileLearning());
    }

    @Override
    public List<ScoredValue> judge(Ballot ballot, Qualities qualities) {
        return ballot
                .item()
                .score(ofLabels(ballot, qualities).orElseGet(() -> withNearValues(ballot, qualities)))
                .stream()
                .map(value -> value.withProbability(value.probability() * detail(ballot, qualities, value.candidate())))
                .sorted(ScoredValue.BEST_FIRST)
                .toList();
    }

    private double[] withNearValues(Ballot ballot, Qualities qualities) {
        Posterior posterior = posterior(ballot, qualities);
        int[] apart = NearValues.apart(ballot);
        double[] alone = posterior.of(apart);
        int[] leaders = NearValues.leaders(ballot, claimProfile.profile(ballot), alone);
        return Arrays.equals(leaders, apart) ? alone : posterior.of(leaders);
    }

    private int taskOf(Ballot ballot) {
        return taskOfProperty.getOrDefault(ballot.item().property(), -1);
    }

    private Optional<Answers> answers(Ballot ballot) {
        int task = taskOf(ballot);
        return task < 0 ? Optional.empty() : tasks.get(task).answers(ballot);
    }

    /** The candidates' probabilities, if the sources' biases bear on the item. */
    private Optional<double[]> ofLabels(Ballot ballot, Qualities qualities) {
        return answers(ballot)
                .map(answers -> answers.ofCandidates(Posterior.tempered(
                        ballot,
                        answers.logs(
                                qualities.biases().get(taskOf(ballot)),
                                posterior(ballot, qualities).ofLabels()))));
    }

    /** Votes for 1979 vouch for the year of 1979-05-25 only; the day is right if one of its own sources is. */
    private static double detail(Ballot ballot, Qualities qualities, Candidate candidate) {
        if (candidate.isCoarse()) {
            return 1;
        }
        boolean borrows = false;
        double allWrong = 1;
        for (int vote = ballot.first(candidate.index()); vote < ballot.first(candidate.index() + 1); vote++) {
            borrows |= ballot.votes().isCoarse(vote);
            allWrong *= ballot.votes().isCoarse(vote) ? 1 : 1 - qualities.accuracy(ballot, vote);
        }
        return borrows ? 1 - allWrong : 1;
    }

    private Posterior posterior(Ballot ballot, Qualities qualities) {
        Copying.Weights weights =
                showsCopying(ballot) ? copying.weights(ballot, qualities.dependence()) : new Copying.Weights(ballot);
        return new Posterior(ballot, claimProfile, qualities, weights);
    }

    /** Among a few labels, errors coincide by chance. */
    private boolean showsCopying(Ballot ballot) {
        return ballot.voices() > 1 && claimProfile.profile(ballot).kind() != ClaimProfile.Kind.LABELS;
    }

    @Override
    public void observe(Ballot ballot, Qualities qualities, List<Table> statistics) {
        Optional<Answers> answers = answers(ballot);
        if (answers.isEmpty()) {
            Equations.super.observe(ballot, qualities, statistics);
            return;
        }
        int task = taskOf(ballot);
        Table bias = qualities.biases().get(task);
        double[] even = posterior(ballot, qualities).ofLabels();
        // Not tempered: soft truths would lower the accuracies, and those soften the truths, until all sources look
        // alike.
        double[] posterior = Odds.softmax(answers.get().logs(bias, even));
        double[] truths = answers.get().givenKnown(posterior);
        count(ballot, qualities, answers.get().ofCandidates(truths), statistics);
        answers.get().count(truths, statistics.get(TASKS + 2 * task));
        LabelShares.count(
                ballot,
                answers.get(),
                posterior,
                Odds.softmax(answers.get().priorLogs(bias, even)),
                statistics.get(TASKS + 2 * task + 1));
    }

    @Override
    public void count(Ballot ballot, Qualities qualities, double[] scores, List<Table> statistics) {
        Table sources = statistics.get(SOURCES);
        for (int vote = 0; vote < ballot.first(scores.length); vote++) {
            sources.add(ballot.source(vote), PROMISED, Qualities.promise(ballot.confidence(vote)));
        }
        ballot.addFor(sources, RIGHT, value -> scores[value]);
        if (ballot.isSingle()) {
            countRepetition(ballot, scores, statistics.get(PROPERTIES));
            if (claimProfile.profile(ballot).kind() != ClaimProfile.Kind.LABELS) {
                PropertyEase.count(ballot, qualities, statistics.get(AGREEMENT));
            }
        } else {
            countRecall(ballot, scores, sources);
            countRepetitionInLists(ballot, qualities, scores, statistics.get(PROPERTIES));
        }
        if (showsCopying(ballot)) {
            copying.count(ballot, scores, statistics.get(PAIRS));
        }
    }

    /** The expected number of pairs of wrong votes, and of those that agree, over which value is true, if any. */
    private static void countRepetition(Ballot ballot, double[] scores, Table properties) {
        double all = ballot.first(scores.length);
        double wrong = 0;
        double repeated = 0;
        double none = 1;
        for (int value = 0; value < scores.length; value++) {
            double votes = ballot.first(value + 1) - ballot.first(value);
            wrong += scores[value] * pairs(all - votes);
            repeated += (1 - scores[value]) * pairs(votes);
            none -= scores[value];
        }
        properties.add(ballot.property(), WRONG_PAIRS, wrong + Math.max(0, none) * pairs(all));
        properties.add(ballot.property(), REPEATED_PAIRS, repeated);
    }

    /** A value that only one voice gave is a candidate because it did, and says nothing of that voice's recall. */
    private static void countRecall(Ballot ballot, double[] scores, Table sources) {
        IntToDoubleFunction seconded = value -> ballot.first(value + 1) - ballot.first(value) > 1 ? scores[value] : 0;
        ballot.addFor(sources, TRUTHS_LISTED, seconded);
        ballot.addFor(sources, TRUTHS, seconded);
        ballot.addAgainst(sources, TRUTHS, value -> scores[value]);
    }

    /** Each wrong vote is paired with the errors that the item's other voices are expected to make. */
    private static void countRepetitionInLists(Ballot ballot, Qualities qualities, double[] scores, Table properties) {
        double[] errors = new double[ballot.voices()];
        Arrays.setAll(errors, voice -> qualities.errorsPerTruth(ballot.sourceOfVoice(voice)));
        double all = Arrays.stream(errors).sum();
        double[] ofOthers = ballot.overVotes(vote -> all - errors[ballot.voice(vote)]);
        for (int value = 0; value < scores.length; value++) {
            double wrong = 1 - scores[value];
            properties.add(ballot.property(), WRONG_PAIRS, wrong * ofOthers[value] / 2);
            properties.add(
                    ballot.property(), REPEATED_PAIRS, wrong * pairs(ballot.first(value + 1) - ballot.first(value)));
        }
    }

    static double pairs(double count) {
        return count * (count - 1) / 2;
    }

    @Override
    public Qualities estimate(Qualities previous, List<Table> statistics) {
        return estimate(
                statistics,
                IntStream.range(0, tasks.size())
                        .mapToObj(task -> tasks.get(task)
                                .estimate(
                                        previous.biases().get(task),
                                        statistics.get(TASKS + 2 * task),
                                        statistics.get(TASKS + 2 * task + 1)))
                        .toList());
    }

    private Qualities estimate(List<Table> statistics, List<Table> biases) {
        Table sources = statistics.get(SOURCES).summedUp(scope.sources());
        double[] recall = Shrinkage.rates(scope.sources(), sources, TRUTHS_LISTED, TRUTHS, INITIAL_RECALL, 1);
        Arrays.setAll(recall, source -> Odds.clamped(recall[source]));
        Table properties = statistics.get(PROPERTIES);
        double[] repetition = new double[properties.rows()];
        Arrays.setAll(
                repetition,
                property -> Math.min(
                        MOST_REPETITION,
                        Odds.clamped((properties.get(property, REPEATED_PAIRS) + 1)
                                / (properties.get(property, WRONG_PAIRS) + PRIOR_PAIRS))));
        return new Qualities(
                Shrinkage.rates(scope.sources(), sources, RIGHT, PROMISED, 1, Qualities.INITIAL_ACCURACY),
                recall,
                repetition,
                copying.estimate(statistics.get(PAIRS)),
                biases,
                PropertyEase.estimate(statistics.get(AGREEMENT)));
    }

    @Override
    public double change(Qualities before, Qualities after) {
        double ofSources = IntStream.range(0, before.skill().length)
                .mapToDouble(source -> Math.max(
                        Math.abs(before.skill()[source] - after.skill()[source]),
                        Math.abs(before.recall()[source] - after.recall()[source])))
                .max()
                .orElse(0);
        boolean allAreLabels = tasks.size() == scope.propertyCount() - 1;
        return allAreLabels ? ofSources / LABELS_SLACK : ofSources;
    }

    @Override
    public double quality(Qualities qualities, int source) {
        return qualities.accuracy(source, 1);
    }

    /** A source's mean accuracy at the confidences that its claims have, also where a surer claim of its voice took the vote. */
    @Override
    public IntToDoubleFunction qualityBySource(Qualities qualities, Shards claims) {
        Table sums = claims.reduce(part -> sumAccuracies(part, qualities), (first, second) -> {
            first.add(second);
            return first;
        });
        return source -> sums.get(source, CLAIMS) == 0
                ? quality(qualities, source)
                : sums.get(source, RIGHT) / sums.get(source, CLAIMS);
    }

    private Table sumAccuracies(ClaimSet part, Qualities qualities) {
        Table sums = new Table(scope.sources().sources().size(), 2);
        for (Item item : part.items()) {
            for (Candidate candidate : item.candidates()) {
                for (Claim claim : candidate.evidence()) {
                    int source = scope.sources().nodeOf(claim.source());
                    sums.add(source, CLAIMS, 1);
                    sums.add(source, RIGHT, qualities.accuracy(source, claim.confidence()));
                }
            }
        }
        return sums;
    }
}
