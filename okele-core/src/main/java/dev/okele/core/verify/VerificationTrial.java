package dev.okele.core.verify;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.okele.core.InputException;
import dev.okele.core.learn.Supplement;
import dev.okele.core.page.Outage;
import dev.okele.core.page.PageSource;
import dev.okele.core.truth.TruthModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Measures verification on triples whose truth is known, as in sections 3.3, 5.2 and 6 of the FACTY paper. The triples of
 * some subjects teach the verifier, and the rest are checked. Evidence is collected once. Immutable and thread-safe.
 */
public final class VerificationTrial {
    private static final double HIGH_PRECISION = 0.9;

    /**
     * How one collector or model did on the true triples.
     *
     * @param accepted how many triples it found evidence for, or supported
     * @param curve precision and recall by threshold; for a collector, its one point
     */
    public record Score(String name, int accepted, double precision, double recall, PrecisionCurve curve) {
        public double f1() {
            return recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
        }

        /** The most recall that a threshold gives at a precision of 0.9. */
        public double recallAtHighPrecision() {
            return curve.reaching(HIGH_PRECISION)
                    .map(PrecisionCurve.Point::recall)
                    .orElse(0.0);
        }
    }

    private record Collected(
            List<Triple> batch, List<Finding> findings, List<String> failures, Outage outage, Set<String> sites) {}

    private final Verifier verifier;
    private final Map<Triple, Boolean> known;
    private final Map<Triple, Boolean> tested;
    private final List<Collected> collected;

    private VerificationTrial(Verifier verifier, Map<Triple, Boolean> known, Map<Triple, Boolean> tested) {
        this.verifier = verifier;
        this.known = known;
        this.tested = tested;
        this.collected = verifier.workers().map(verifier.batches(List.copyOf(tested.keySet())), batch -> {
            Question question = verifier.ask(batch);
            Supplement<Finding> findings = verifier.collect(question);
            return new Collected(
                    batch,
                    findings.items(),
                    Stream.concat(question.failures().stream(), findings.failures().stream())
                            .toList(),
                    question.outage(),
                    Verifier.sitesOf(question));
        });
    }

    /**
     * Learns and collects.
     *
     * @param labelled the triples; if none is false, {@link #withFalseTriples} makes some
     * @param knownShare the share of the subjects that teach, from 0 up to but not including 1
     * @throws InputException if no true triple is left to check
     */
    public static VerificationTrial run(
            VerifierBuilder builder, Map<Triple, Boolean> labelled, double knownShare, long seed) {
        checkArgument(
                knownShare >= 0 && knownShare < 1, "knownShare must be at least 0 and below 1, not %s", knownShare);
        Map<Triple, Boolean> spelt = builder.spelling(labelled.keySet()).of(labelled);
        Map<Triple, Boolean> all = spelt.containsValue(false) ? spelt : withFalseTriples(spelt.keySet());
        List<String> subjects = all.keySet().stream()
                .map(Triple::subject)
                .distinct()
                .sorted()
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(subjects, new Random(seed));
        Set<String> teaching = Set.copyOf(subjects.subList(0, (int) (knownShare * subjects.size())));
        Map<Triple, Boolean> known =
                ImmutableMap.copyOf(Maps.filterKeys(all, triple -> teaching.contains(triple.subject())));
        Map<Triple, Boolean> tested =
                ImmutableMap.copyOf(Maps.filterKeys(all, triple -> !teaching.contains(triple.subject())));
        if (!tested.containsValue(true)) {
            throw new InputException("an evaluation needs true triples to check, and there are none");
        }
        return new VerificationTrial(
                builder.vertical(List.copyOf(tested.keySet())).known(known).learn(), known, tested);
    }

    /** The true triples, and for each of their items a false one with each of the predicate's 20 commonest other objects. */
    public static Map<Triple, Boolean> withFalseTriples(Set<Triple> truths) {
        Map<String, List<String>> common = VerifierLearner.commonObjects(truths.stream());
        Map<Triple, Boolean> all = new LinkedHashMap<>(Maps.toMap(truths, triple -> true));
        KnownTriples known = new KnownTriples(all);
        for (Triple truth : truths) {
            common.getOrDefault(truth.predicate(), List.of()).stream()
                    .map(object -> new Triple(truth.subject(), truth.predicate(), object))
                    .filter(rival -> !known.label(rival).orElse(false))
                    .forEach(rival -> all.putIfAbsent(rival, false));
        }
        return all;
    }

    /** How many triples are checked. */
    public int size() {
        return tested.size();
    }

    /** The queries and pages that failed, while learning or after. The scores are those of a run without them. */
    public List<String> failures() {
        return Stream.concat(
                        verifier.learningFailures().stream(),
                        collected.stream().flatMap(one -> one.failures().stream()))
                .distinct()
                .toList();
    }

    /** For each collector and for all together, the score of accepting whatever has evidence (Tables 5 and 6). */
    public List<Score> scoreCollectors() {
        SetMultimap<String, Triple> evidenced =
                MultimapBuilder.treeKeys().hashSetValues().build();
        collected.forEach(one -> one.findings()
                .forEach(finding -> evidenced.put(finding.evidence().extractor(), finding.triple())));
        List<Score> scores = new ArrayList<>();
        evidenced.asMap().forEach((name, triples) -> scores.add(accepting(name, Maps.toMap(triples, triple -> 1.0))));
        scores.add(accepting("any evidence", Maps.toMap(evidenced.values(), triple -> 1.0)));
        return scores;
    }

    /** The score of the verifier as it was set up. */
    public Score score(String name) {
        return score(name, verifier);
    }

    /** The score with another truth model (Table 13). */
    public Score score(TruthModel model) {
        return score(model.name(), verifier.withTruthModel(model));
    }

    /** The score of a baseline in the manner of T-Verifier, which only searches the pages and ranks (Table 14). */
    public Score scoreSearchBaseline(PageSource pages) {
        Map<Triple, SortedMap<String, Double>> searched = new LinkedHashMap<>();
        verifier.workers()
                .forEach(
                        Multimaps.index(Iterables.concat(known.keySet(), tested.keySet()), Triple::subject)
                                .asMap()
                                .values(),
                        triples -> SearchRanking.search(
                                List.copyOf(triples),
                                verifier.entity(triples.iterator().next().subject()),
                                pages),
                        searched::putAll);
        return accepting("t-verifier", SearchRanking.choose(searched, known));
    }

    private Score score(String name, Verifier variant) {
        List<Verification> answers = verifier
                .workers()
                .map(collected, one -> variant.assess(one.batch(), one.findings(), one.outage(), one.sites()))
                .stream()
                .flatMap(List::stream)
                .filter(answer -> !answer.evidence().isEmpty())
                .toList();
        return score(
                name,
                answers.stream().collect(Collectors.toMap(Verification::triple, Verification::probability)),
                answers.stream()
                        .filter(answer -> answer.verdict() == Verdict.SUPPORTED)
                        .map(Verification::triple)
                        .collect(Collectors.toSet()));
    }

    private Score accepting(String name, Map<Triple, Double> scores) {
        return score(name, scores, Sets.intersection(scores.keySet(), tested.keySet()));
    }

    private Score score(String name, Map<Triple, Double> probabilities, Set<Triple> accepted) {
        double right = (double) accepted.stream()
                .filter(triple -> tested.getOrDefault(triple, false))
                .count();
        List<PrecisionCurve.Outcome> outcomes = new ArrayList<>();
        tested.forEach((triple, isTrue) ->
                outcomes.add(new PrecisionCurve.Outcome(probabilities.getOrDefault(triple, 0.0), isTrue)));
        return new Score(
                name,
                accepted.size(),
                right / Math.max(1, accepted.size()),
                right / Collections.frequency(tested.values(), true),
                PrecisionCurve.of(outcomes));
    }
}
