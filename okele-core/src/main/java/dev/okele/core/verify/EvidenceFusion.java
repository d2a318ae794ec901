package dev.okele.core.verify;

import com.google.common.collect.Iterables;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Source;
import dev.okele.core.enrich.Mirrors;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.ScoredValue;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Fuses the findings on one subject and predicate with a truth model, and describes each value for calibration.
 *
 * @param isMeasured whether known triples measured the sources
 */
record EvidenceFusion(
        SourceQualities qualities,
        TruthModel.Model model,
        Map<String, Cardinality> cardinalities,
        Mirrors mirrors,
        ObjectRates rates,
        boolean isMeasured) {
    /** The features that are log odds. */
    static final Set<String> LOG_ODDS = Set.of(LogisticModel.PRIOR, "score", "best source");

    /** Less reliable evidence only mentions a value. */
    private static final double STATEMENT = 0.5;

    private static final double RELIABLE = 0.7;
    private static final int MAX_CONTEXT = 50;

    /** A value with its findings, the most reliable first. */
    record FusedValue(
            Value value,
            List<Finding> findings,
            List<String> voices,
            SortedMap<String, Double> features,
            boolean isSingle) {
        String object() {
            return findings.get(0).triple().object();
        }

        /** Whether a place that has all of the predicate's values has this one. */
        boolean isListedWithAll() {
            return findings.stream()
                    .anyMatch(finding -> finding.coverage() == Finding.Coverage.WHOLE_LIST
                            || finding.coverage() == Finding.Coverage.ONLY_VALUE);
        }
    }

    static EvidenceFusion learn(
            TruthModel truthModel,
            List<Finding> labelled,
            List<Finding> others,
            KnownTriples known,
            Map<String, Cardinality> cardinalities,
            Mirrors mirrors) {
        SourceQualities qualities = new SourceQualities(labelled, known);
        ClaimSet.Builder claims = ClaimSet.builder();
        cardinalities.forEach(claims::cardinality);
        Set<Triple> seen = new HashSet<>();
        for (Finding finding : Iterables.concat(labelled, others)) {
            Triple triple = finding.triple();
            Optional<Claim> claim = claim(finding, qualities).map(mirrors::merge);
            if (claim.isPresent() && (!labelled.isEmpty() || isStatement(claim.get()))) {
                claims.add(claim.get());
                if (seen.add(triple)) {
                    known.label(triple)
                            .ifPresent(isTrue ->
                                    claims.known(triple.subject(), triple.predicate(), triple.value(), isTrue));
                }
            }
        }
        return new EvidenceFusion(
                qualities,
                truthModel.learn(claims.build()),
                cardinalities,
                mirrors,
                new ObjectRates(
                        known,
                        labelled.stream()
                                .map(finding -> finding.triple().subject())
                                .collect(Collectors.toSet())),
                !labelled.isEmpty());
    }

    /** Those of a subject's triples that some reliable source states. */
    List<Triple> context(List<Finding> findings) {
        return !isMeasured
                ? List.of()
                : findings.stream()
                        .filter(this::isReliable)
                        .map(Finding::triple)
                        .distinct()
                        .limit(MAX_CONTEXT)
                        .toList();
    }

    private boolean isReliable(Finding finding) {
        Source source = finding.source();
        return qualities.precision(source, finding.prior()) >= RELIABLE && !qualities.isDropped(source);
    }

    /** @param context as {@link #context} gives it for all of the subject's findings */
    List<FusedValue> fuse(String predicate, List<Finding> findings, List<Triple> context) {
        Map<Claim, Finding> claims = new LinkedHashMap<>();
        findings.forEach(finding ->
                claim(finding, qualities).map(mirrors::merge).ifPresent(claim -> claims.put(claim, finding)));
        if (claims.isEmpty()) {
            return List.of();
        }
        Item item = Item.of(claims.keySet(), cardinality(predicate, claims.values()));
        boolean isSingle = model.cardinality(item) == Cardinality.ONE;
        List<ScoredValue> scored = isMeasured ? model.judge(item) : judgeStatements(item, claims.keySet(), isSingle);
        List<ScoredValue> byConfidence = scored.stream()
                .sorted(Comparator.comparingDouble(EvidenceFusion::bestConfidence)
                        .reversed())
                .toList();
        List<FusedValue> fused = new ArrayList<>();
        for (ScoredValue value : scored) {
            List<Claim> its = value.candidate().evidence().stream()
                    .filter(claims::containsKey)
                    .sorted(Comparator.comparingDouble(Claim::confidence)
                            .reversed()
                            .thenComparing(Claim::source))
                    .toList();
            List<Finding> agreeing = its.stream().map(claims::get).toList();
            fused.add(new FusedValue(
                    value.value(),
                    agreeing,
                    its.stream().map(Claim::voice).distinct().toList(),
                    features(value, agreeing, byConfidence, isSingle, context),
                    isSingle));
        }
        return fused;
    }

    /**
     * With no labels, a truth model has only agreement to go by. A lone voice shows none, and a mere mention is no vote against
     * what another site states. So the model judges the statements of several voices, and else a value has its best prior.
     */
    private List<ScoredValue> judgeStatements(Item item, Set<Claim> claims, boolean isSingle) {
        List<Claim> statements =
                claims.stream().filter(EvidenceFusion::isStatement).toList();
        boolean isFused = statements.stream().map(Claim::voice).distinct().count() > 1;
        ValueIndex<ScoredValue> judged = new ValueIndex<>(
                isFused ? model.judge(Item.of(statements, item.cardinality())) : List.of(), ScoredValue::value);
        double left = isSingle
                ? 1 - statements.stream().mapToDouble(Claim::confidence).max().orElse(0)
                : 1;
        return item.score(candidate -> 0).stream()
                .map(value -> new ScoredValue(
                        value.candidate(),
                        judged.compatibleWith(value.value()).stream()
                                .filter(other -> Agreement.between(value.value(), other.value()) != Agreement.FINER)
                                .mapToDouble(ScoredValue::probability)
                                .max()
                                .orElse(bestConfidence(value) * (bestConfidence(value) < STATEMENT ? left : 1))))
                .toList();
    }

    private static boolean isStatement(Claim claim) {
        return claim.confidence() >= STATEMENT;
    }

    /** What the known triples show, or else the subject's own fields. */
    private Cardinality cardinality(String predicate, Collection<Finding> findings) {
        Cardinality known = cardinalities.getOrDefault(predicate, Cardinality.UNKNOWN);
        Set<Finding.Coverage> shown = findings.stream()
                .map(Finding::coverage)
                .filter(coverage -> coverage != Finding.Coverage.UNKNOWN)
                .collect(Collectors.toSet());
        if (known != Cardinality.UNKNOWN || shown.isEmpty()) {
            return known;
        }
        return shown.equals(Set.of(Finding.Coverage.ONLY_VALUE)) ? Cardinality.ONE : Cardinality.MANY;
    }

    private SortedMap<String, Double> features(
            ScoredValue value,
            List<Finding> findings,
            List<ScoredValue> byConfidence,
            boolean isSingle,
            List<Triple> context) {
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
        double allWrong = value.candidate().claims().stream()
                .filter(claim -> !isMeasured && isStatement(claim))
                .mapToDouble(claim -> 1 - claim.confidence())
                .reduce(1, (first, second) -> first * second);
        features.put(
                LogisticModel.PRIOR, LogisticModel.logit(Math.min(value.probability(), Math.max(best, 1 - allWrong))));
        features.put("bias", 1.0);
        features.put("score", LogisticModel.logit(value.probability()));
        features.put("best source", LogisticModel.logit(best));
        features.put("voices", Math.log(value.candidate().claims().size()));
        features.put("pages", Math.log((double) findings.stream()
                .map(finding -> finding.evidence().url())
                .distinct()
                .count()));
        features.put(isSingle ? "best rival" : "best other", rival);
        features.put("rate of the object", rates.logOdds(triple));
        features.put("goes with the other values", rates.lift(triple, context));
        if (context.stream()
                .anyMatch(other -> other.object().equals(triple.object())
                        && !other.predicate().equals(triple.predicate()))) {
            features.put("object of another predicate", 1.0);
        }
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
