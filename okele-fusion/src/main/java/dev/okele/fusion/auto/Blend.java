package dev.okele.fusion.auto;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.learn.Codec;
import dev.okele.core.statistics.CrossFitting;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.store.Data;
import dev.okele.core.truth.Candidate;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.KnownLabels;
import dev.okele.core.truth.LearningReport;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.TruthModel;
import dev.okele.fusion.iteration.Odds;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.Shards;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Several models' scores, combined by logistic regression. The weights are fitted to known truths that each model had
 * not seen when it gave the score. They start at "the first model alone", less its {@link SharedErrors}, and move as
 * far as the evidence takes them.
 */
final class Blend implements TruthModel.Model, Serializable {
    private static final int FOLDS = 3;
    private static final int LEAST_OF_EACH_LABEL = 10;
    private static final double SCORE_MARGIN = 1e-4;

    /** The inverse variance of the prior on each weight. */
    private static final double PENALTY = 4;

    private static final LogisticModel FIRST_ALONE = regressionOf(1);

    private final List<TruthModel.Model> members;
    private final SharedErrors sharedErrors;
    private final Map<Cardinality, LogisticModel> regressions;

    /** A model as the blend learns it, several times. */
    interface Member {
        TruthModel.Model learn(Shards claims);
    }

    private record Stored(
            List<Data> members, Map<Cardinality, double[]> weights, Optional<SharedErrors> sharedErrors) {}

    private record Key(String subject, String property) implements Serializable {
        static Key of(Item item) {
            return new Key(item.subject(), item.property());
        }
    }

    private record Label(Cardinality cardinality, boolean isTrue) implements Serializable {}

    private record HeldOutRow(Cardinality cardinality, LogisticModel.Row row) implements Serializable {}

    private Blend(
            List<TruthModel.Model> members, SharedErrors sharedErrors, Map<Cardinality, LogisticModel> regressions) {
        this.members = members;
        this.sharedErrors = sharedErrors;
        this.regressions = regressions;
    }

    /** The blend, or the first model alone where too few values are known to be true, or to be false. */
    static TruthModel.Model learn(Shards claims, Scope scope, List<Member> models) {
        Set<Cardinality> blended = wellLabelled(claims.count(part -> labels(part, scope)));
        List<TruthModel.Model> learned = learnAll(blended.isEmpty() ? models.subList(0, 1) : models, claims);
        SharedErrors sharedErrors = SharedErrors.learn(claims, learned.get(0));
        if (blended.isEmpty()) {
            return new Blend(learned, sharedErrors, Map.of());
        }
        List<Key> labelled = ImmutableList.sortedCopyOf(
                Comparator.comparing(Key::subject).thenComparing(Key::property),
                claims.gather(part -> part.labelledItems().stream().map(Key::of).toList()));
        // The claims may lie on a cluster, so each fold is tested as a whole.
        ListMultimap<Cardinality, LogisticModel.Row> rows = ArrayListMultimap.create();
        for (CrossFitting.Fold<Key> fold : CrossFitting.deal(labelled, key -> key, FOLDS)) {
            Set<Key> hidden = Set.copyOf(fold.heldOut());
            Blend taught = new Blend(
                    learnAll(models, claims.map(part -> part.keepingLabels(item -> !hidden.contains(Key.of(item))))),
                    sharedErrors,
                    Map.of());
            claims.gather(part -> taught.heldOutRows(part, hidden, scope))
                    .forEach(heldOut -> rows.put(heldOut.cardinality(), heldOut.row()));
        }
        return new Blend(
                learned,
                sharedErrors,
                Maps.toMap(blended, cardinality -> FIRST_ALONE.refinedBy(rows.get(cardinality), name -> PENALTY)));
    }

    /** Saves what {@link #learn} returns, given a codec for each of its models. */
    static Codec<TruthModel.Model> codec(List<Codec<TruthModel.Model>> codecs) {
        return Codec.of(
                Stored.class,
                model -> {
                    Blend blend = (Blend) model;
                    return new Stored(
                            Streams.zip(codecs.stream(), blend.members.stream(), Codec::save)
                                    .toList(),
                            Maps.transformValues(blend.regressions, regression -> weightsOf(regression, codecs.size())),
                            Optional.of(blend.sharedErrors));
                },
                (stored, training) -> {
                    List<TruthModel.Model> members = Streams.zip(
                                    codecs.stream(),
                                    stored.members().stream(),
                                    (codec, member) -> codec.load(member, training))
                            .toList();
                    return new Blend(
                            members,
                            stored.sharedErrors().orElse(SharedErrors.NONE),
                            ImmutableMap.copyOf(Maps.transformValues(stored.weights(), Blend::regressionOf)));
                });
    }

    private List<HeldOutRow> heldOutRows(ClaimSet claims, Set<Key> hidden, Scope scope) {
        List<HeldOutRow> rows = new ArrayList<>();
        for (Item item : Iterables.filter(claims.labelledItems(), labelled -> hidden.contains(Key.of(labelled)))) {
            KnownLabels labels = claims.labels(item, scope.cardinalityOf(item)).orElseThrow();
            List<ScoredValue> own = own(item);
            double[][] features = features(item, own);
            for (ScoredValue value : own) {
                int candidate = value.candidate().index();
                if (!value.candidate().isCoarse() && value.probability() > 0) {
                    labels.of(candidate)
                            .ifPresent(isTrue -> rows.add(new HeldOutRow(
                                    scope.cardinalityOf(item),
                                    new LogisticModel.Row(numbered(features[candidate]), isTrue))));
                }
            }
        }
        return rows;
    }

    @Override
    public List<ScoredValue> judge(Item item) {
        List<ScoredValue> own = own(item);
        LogisticModel regression = regressions.get(cardinality(item));
        if (regression == null) {
            return own;
        }
        double[][] features = features(item, own);
        // A value at 0 has given its votes to a near one, and must not come out beside it.
        List<ScoredValue> blended = own.stream()
                .map(value -> value.probability() == 0
                        ? value
                        : value.withProbability(regression.probability(
                                numbered(features[value.candidate().index()]))))
                .toList();
        double total = cardinality(item) == Cardinality.ONE
                ? blended.stream()
                        .filter(value -> !value.candidate().isCoarse())
                        .mapToDouble(ScoredValue::probability)
                        .sum()
                : 1;
        return blended.stream()
                .map(value -> value.candidate().isCoarse()
                        ? value
                        : value.withProbability(value.probability() / Math.max(1, total)))
                .sorted(ScoredValue.BEST_FIRST)
                .toList();
    }

    @Override
    public Cardinality cardinality(Item item) {
        return members.get(0).cardinality(item);
    }

    @Override
    public LearningReport report() {
        return members.get(0).report();
    }

    private List<ScoredValue> own(Item item) {
        return sharedErrors.discount(item, members.get(0).judge(item));
    }

    /** For each value, the log odds of each model's score, and a constant. */
    private double[][] features(Item item, List<ScoredValue> own) {
        double[][] features = new double[own.size()][members.size() + 1];
        for (int member = 0; member < members.size(); member++) {
            for (ScoredValue value : member == 0 ? own : members.get(member).judge(item)) {
                double[] row = features[value.candidate().index()];
                row[member] = Odds.logit(SCORE_MARGIN + (1 - 2 * SCORE_MARGIN) * value.probability());
                row[members.size()] = 1;
            }
        }
        return features;
    }

    /** Features and weights are named by their places, which is how they are stored. */
    private static SortedMap<String, Double> numbered(double[] values) {
        SortedMap<String, Double> named = new TreeMap<>();
        for (int place = 0; place < values.length; place++) {
            named.put(Integer.toString(place), values[place]);
        }
        return named;
    }

    private static LogisticModel regressionOf(double... weights) {
        return LogisticModel.of(numbered(weights));
    }

    private static double[] weightsOf(LogisticModel regression, int members) {
        Map<String, Double> weights = regression.stored().weights();
        return IntStream.rangeClosed(0, members)
                .mapToDouble(place -> weights.getOrDefault(Integer.toString(place), 0.0))
                .toArray();
    }

    private static Multiset<Label> labels(ClaimSet claims, Scope scope) {
        Multiset<Label> counts = HashMultiset.create();
        for (Item item : claims.labelledItems()) {
            Cardinality cardinality = scope.cardinalityOf(item);
            KnownLabels labels = claims.labels(item, cardinality).orElseThrow();
            for (Candidate value : item.candidates()) {
                labels.of(value.index()).ifPresent(isTrue -> counts.add(new Label(cardinality, isTrue)));
            }
        }
        return counts;
    }

    private static Set<Cardinality> wellLabelled(Multiset<Label> labels) {
        return Sets.filter(
                EnumSet.allOf(Cardinality.class),
                kind -> Math.min(labels.count(new Label(kind, true)), labels.count(new Label(kind, false)))
                        >= LEAST_OF_EACH_LABEL);
    }

    private static List<TruthModel.Model> learnAll(List<Member> models, Shards claims) {
        return models.stream().map(model -> model.learn(claims)).toList();
    }
}
