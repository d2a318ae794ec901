package dev.okele.core.enrich;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.okele.core.claim.Evidence;
import dev.okele.core.explain.Reason;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.learn.Described;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.ScoredValue;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Turns a truth model's score into a probability, by logistic regression on held-out values. A score says which of an
 * item's values leads, but not how good the lead of a lone, weak source is, so the claims' confidences take part too.
 * With nothing to learn from, the probability is the score or the chance that some voice is right, whichever is less.
 */
record Calibration(LogisticModel regression, int samples) {
    /** With fewer marked values than this, the probabilities are mostly the prior's. */
    private static final int ENOUGH_SAMPLES = 50;

    /** One or two values, of which one may be mistyped, do not measure a property. */
    private static final int FEWEST_OF_PROPERTY = 3;

    /** How the name of a property's own offset starts. */
    static final String OFFSET = "offset of ";
    /** The inverse variance of the Gaussian prior on each weight. */
    private static final double WEIGHT_PENALTY = 2;

    /** Wide, so that a property on which the knowledge base is outdated lowers only its own probabilities. */
    private static final double OFFSET_PENALTY = 1;

    /** Narrower for features with large values, whose weights move the log odds further. */
    private static final double LOG_ODDS_PENALTY = 6;

    /** A held-out value, and whether it was right. */
    record Sample(Item item, ScoredValue scored, boolean isRight) {}

    static Calibration fit(LogisticModel prior, List<Sample> samples) {
        Multiset<String> byProperty = HashMultiset.create(
                Lists.transform(samples, sample -> sample.item().property()));
        List<LogisticModel.Row> rows = samples.stream()
                .filter(sample -> byProperty.count(sample.item().property()) >= FEWEST_OF_PROPERTY)
                .map(sample -> new LogisticModel.Row(
                        withOffset(ValueFeatures.of(sample.item(), sample.scored()), sample.item()), sample.isRight()))
                .toList();
        return new Calibration(prior.refinedBy(rows, Calibration::penalty), samples.size());
    }

    private static double penalty(String feature) {
        if (feature.startsWith(OFFSET)) {
            return OFFSET_PENALTY;
        }
        return ValueFeatures.isLogOdds(feature) ? LOG_ODDS_PENALTY : WEIGHT_PENALTY;
    }

    List<Described.Note> describe() {
        List<Described.Note> notes = Lists.newArrayList(Described.Note.general("held-out values", samples));
        regression
                .stored()
                .weights()
                .forEach((name, weight) -> notes.add(
                        name.startsWith(OFFSET)
                                ? Described.Note.of("", name.substring(OFFSET.length()), "offset", weight)
                                : Described.Note.of("", "", "weight of " + name, weight)));
        return notes;
    }

    boolean isLearned() {
        return samples >= ENOUGH_SAMPLES;
    }

    List<ScoredValue> apply(Item item, List<ScoredValue> scored) {
        List<ScoredValue> calibrated = scored.stream()
                .map(value -> value.withProbability(probability(item, value)))
                .toList();
        // Rivals for one place cannot be more than certain together.
        double total = item.cardinality() == Cardinality.ONE
                ? calibrated.stream()
                        .filter(value -> !value.candidate().isCoarse())
                        .mapToDouble(ScoredValue::probability)
                        .sum()
                : 1;
        return total <= 1
                ? calibrated
                : calibrated.stream()
                        .map(value -> value.candidate().isCoarse()
                                ? value
                                : value.withProbability(value.probability() / total))
                        .toList();
    }

    private double probability(Item item, ScoredValue scored) {
        return scored.probability() == 0
                ? 0
                : Math.min(certainty(scored), regression.probability(featuresUsed(item, scored)));
    }

    Reason explain(Item item, ScoredValue scored) {
        return Reason.ofScore(regression, featuresUsed(item, scored));
    }

    private SortedMap<String, Double> featuresUsed(Item item, ScoredValue scored) {
        SortedMap<String, Double> features = priorFeatures(item, scored);
        return isMeasured(item) ? withOffset(features, item) : features;
    }

    /** Those that have prior weights. */
    SortedMap<String, Double> priorFeatures(Item item, ScoredValue scored) {
        return isMeasured(item) ? ValueFeatures.of(item, scored) : ValueFeatures.unmeasured(scored);
    }

    private boolean isMeasured(Item item) {
        // A model of format 1 has no weights for other properties.
        return regression.has(OFFSET + item.property()) || !regression.has(ValueFeatures.UNMEASURED);
    }

    /** The chance that some voice was understood. Examples seldom show such doubts, so the regression cannot learn them. */
    private static double certainty(ScoredValue scored) {
        Map<String, Double> byVoice = new TreeMap<>();
        scored.candidate()
                .evidence()
                .forEach(claim -> byVoice.merge(
                        claim.voice(), claim.evidence().map(Evidence::certainty).orElse(1.0), Math::max));
        return 1 - byVoice.values().stream().reduce(1.0, (none, one) -> none * (1 - one));
    }

    private static SortedMap<String, Double> withOffset(SortedMap<String, Double> features, Item item) {
        features.put(OFFSET + item.property(), 1.0);
        return features;
    }
}
