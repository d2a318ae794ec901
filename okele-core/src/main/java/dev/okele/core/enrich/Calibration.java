package dev.okele.core.enrich;

import static dev.okele.core.learn.LogisticModel.logit;

import com.google.common.collect.Lists;
import dev.okele.core.claim.Claim;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.LogisticModel;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.ScoredValue;
import java.util.List;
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

    /** How the name of a property's own offset starts. */
    static final String OFFSET = "offset of ";
    /** The inverse variance of the Gaussian prior on each weight, and on each property's own offset. */
    private static final double WEIGHT_PENALTY = 2;

    private static final double OFFSET_PENALTY = 3;

    /** A held-out value, and whether it was right. */
    record Sample(Item item, ScoredValue scored, boolean isRight) {}

    static Calibration fit(List<Sample> samples) {
        List<LogisticModel.Row> rows = samples.stream()
                .map(sample -> new LogisticModel.Row(features(sample.item(), sample.scored()), sample.isRight()))
                .toList();
        return new Calibration(
                LogisticModel.fit(rows, name -> name.startsWith(OFFSET) ? OFFSET_PENALTY : WEIGHT_PENALTY),
                samples.size());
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
        return scored.probability() == 0 ? 0 : regression.probability(features(item, scored));
    }

    private static SortedMap<String, Double> features(Item item, ScoredValue scored) {
        List<Claim> claims = scored.candidate().claims();
        double allWrong = 1;
        double best = 0;
        for (Claim claim : claims) {
            allWrong *= 1 - claim.confidence();
            best = Math.max(best, claim.confidence());
        }
        SortedMap<String, Double> features = new TreeMap<>();
        features.put("bias", 1.0);
        features.put(LogisticModel.PRIOR, logit(Math.min(scored.probability(), 1 - allWrong)));
        features.put("score", logit(scored.probability()));
        features.put("best confidence", logit(best));
        features.put("voices for", Math.log(claims.size()));
        features.put("voices against", Math.log1p(Math.max(0, item.voiceCount() - claims.size())));
        features.put(OFFSET + item.property(), 1.0);
        // One voice keeps one claim, but extractors differ in what their confidence means, and in being right together.
        for (Claim claim : scored.candidate().evidence()) {
            String extractor = claim.source().path().get(0);
            features.put("read by " + extractor, 1.0);
            features.merge("confidence of " + extractor, logit(claim.confidence()), Math::max);
        }
        return features;
    }
}
