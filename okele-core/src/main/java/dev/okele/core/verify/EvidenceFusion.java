package dev.okele.core.verify;

import com.google.common.collect.Iterables;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Source;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Fuses the findings on one subject and predicate with a truth model, and describes each value for calibration. */
record EvidenceFusion(SourceQualities qualities, TruthModel.Model model, Map<String, Cardinality> cardinalities) {
    /** The features that are log odds. */
    static final Set<String> LOG_ODDS = Set.of(LogisticModel.PRIOR, "score", "best source");

    /** A value with its findings, the most reliable first. */
    record FusedValue(Value value, List<Finding> findings, SortedMap<String, Double> features, boolean isSingle) {
        String object() {
            return findings.get(0).triple().object();
        }
    }

    static EvidenceFusion learn(
            TruthModel truthModel,
            List<Finding> labelled,
            List<Finding> others,
            KnownTriples known,
            Map<String, Cardinality> cardinalities) {
        SourceQualities qualities = new SourceQualities(labelled, known);
        ClaimSet.Builder claims = ClaimSet.builder();
        cardinalities.forEach(claims::cardinality);
        Set<Triple> seen = new HashSet<>();
        for (Finding finding : Iterables.concat(labelled, others)) {
            Triple triple = finding.triple();
            Optional<Claim> claim = claim(finding, qualities);
            if (claim.isPresent()) {
                claims.add(claim.get());
                if (seen.add(triple)) {
                    known.label(triple)
                            .ifPresent(isTrue ->
                                    claims.known(triple.subject(), triple.predicate(), triple.value(), isTrue));
                }
            }
        }
        return new EvidenceFusion(qualities, truthModel.learn(claims.build()), cardinalities);
    }

    List<FusedValue> fuse(String predicate, List<Finding> findings) {
        Map<Claim, Finding> claims = new LinkedHashMap<>();
        findings.forEach(finding -> claim(finding, qualities).ifPresent(claim -> claims.put(claim, finding)));
        if (claims.isEmpty()) {
            return List.of();
        }
        Item item = Item.of(claims.keySet(), cardinalities.getOrDefault(predicate, Cardinality.UNKNOWN));
        boolean isSingle = model.cardinality(item) == Cardinality.ONE;
        List<ScoredValue> scored = model.judge(item);
        List<ScoredValue> byConfidence = scored.stream()
                .sorted(Comparator.comparingDouble(EvidenceFusion::bestConfidence)
                        .reversed())
                .toList();
        List<FusedValue> fused = new ArrayList<>();
        for (ScoredValue value : scored) {
            List<Finding> agreeing = value.candidate().evidence().stream()
                    .sorted(Comparator.comparingDouble(Claim::confidence)
                            .reversed()
                            .thenComparing(Claim::source))
                    .flatMap(claim -> Stream.ofNullable(claims.get(claim)))
                    .toList();
            fused.add(new FusedValue(
                    value.value(), agreeing, features(value, agreeing, byConfidence, isSingle), isSingle));
        }
        return fused;
    }

    private static SortedMap<String, Double> features(
            ScoredValue value, List<Finding> findings, List<ScoredValue> byConfidence, boolean isSingle) {
        double best = bestConfidence(value);
        double rival = byConfidence.stream()
                .filter(other ->
                        !Agreement.between(other.value(), value.value()).isCompatible())
                .mapToDouble(EvidenceFusion::bestConfidence)
                .findFirst()
                .orElse(0);
        Triple triple = findings.get(0).triple();
        SortedMap<String, Double> features = new TreeMap<>();
        // Weak evidence on many sites is usually one weakness, a common word, so it must not add up to certainty.
        features.put(LogisticModel.PRIOR, LogisticModel.logit(Math.min(value.probability(), best)));
        features.put("bias", 1.0);
        features.put("score", LogisticModel.logit(value.probability()));
        features.put("best source", LogisticModel.logit(best));
        features.put("voices", Math.log(value.candidate().claims().size()));
        features.put("pages", Math.log((double) findings.stream()
                .map(finding -> finding.evidence().url())
                .distinct()
                .count()));
        features.put(isSingle ? "best rival" : "best other", rival);
        features.put("predicate " + triple.predicate(), 1.0);
        features.put("object " + triple.predicate() + " " + Names.key(triple.object()), 1.0);
        value.candidate()
                .evidence()
                .forEach(claim ->
                        features.merge("system " + claim.source().path().get(0), claim.confidence(), Math::max));
        return features;
    }

    private static double bestConfidence(ScoredValue value) {
        return value.candidate().claims().stream()
                .mapToDouble(Claim::confidence)
                .max()
                .orElse(0);
    }

    /** Empty if the finding's source is dropped. */
    private static Optional<Claim> claim(Finding finding, SourceQualities qualities) {
        Triple triple = finding.triple();
        Source source = finding.source();
        return qualities.isDropped(source)
                ? Optional.empty()
                : Optional.of(new Claim(
                        triple.subject(),
                        triple.predicate(),
                        triple.value(),
                        source,
                        finding.voice(),
                        qualities.precision(source, finding.prior()),
                        Optional.of(finding.evidence())));
    }
}
