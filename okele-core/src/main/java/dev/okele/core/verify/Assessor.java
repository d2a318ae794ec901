package dev.okele.core.verify;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.learn.LogisticModel;
import dev.okele.core.page.Outage;
import dev.okele.core.truth.Dissent;
import dev.okele.core.truth.TruthModel;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What was learned about evidence: from the findings on a subject and predicate to each triple's verdict. */
record Assessor(
        Weigher weigher,
        LogisticModel calibration,
        Map<List<?>, Double> trueWithoutEvidence,
        PrecisionCurve heldOut,
        List<SiteReliability> sites,
        MissingFindings missing) {
    static final int FOLDS = 4;

    private static final double PENALTY = 2;

    /** Log odds reach 5 where other features reach 1, so a few known triples would move them 25 times as far. */
    private static final double LOG_ODDS_PENALTY = 25 * PENALTY;
    /** A rival contradicts when it is more likely than not, whatever threshold the user sets for support. */
    private static final double PROBABLE = 0.5;

    private static final double CLEAR_LEAD = 1.2;

    /** The evidence on a known subject, from collectors that had not learned from it. */
    record Case(Question question, int fold, List<Finding> findings) {}

    private record Scored(Weigher.Weighed weighed, double probability) {}

    private record HeldOutItem(Case of, String predicate, List<Weigher.Weighed> values) {}

    static Assessor learn(
            TruthModel truthModel,
            List<Case> cases,
            List<Finding> unlabelled,
            KnownTriples known,
            Map<String, Cardinality> cardinalities) {
        Function<Predicate<Case>, Weigher> weigherFrom = included -> Weigher.learn(
                truthModel,
                cases.stream()
                        .filter(included)
                        .flatMap(one -> asked(one).stream())
                        .toList(),
                unlabelled,
                known,
                cardinalities);
        List<HeldOutItem> items = new ArrayList<>();
        for (int fold = 0; fold < FOLDS && !cases.isEmpty(); fold++) {
            int left = fold;
            Weigher weigher = weigherFrom.apply(one -> one.fold() != left);
            cases.stream()
                    .filter(one -> one.fold() == left)
                    .forEach(one -> one.question()
                            .objects()
                            .keySet()
                            .forEach(predicate -> items.add(new HeldOutItem(
                                    one, predicate, weigher.weigh(predicate, on(predicate, one.findings()))))));
        }
        List<PrecisionCurve.Outcome> outcomes = new ArrayList<>();
        Map<List<?>, List<Boolean>> withoutEvidence = new HashMap<>();
        for (int fold = 0; fold < FOLDS; fold++) {
            int left = fold;
            LogisticModel calibration =
                    calibrate(items.stream().filter(item -> item.of().fold() != left), known);
            items.stream()
                    .filter(item -> item.of().fold() == left)
                    .forEach(item -> measure(item, calibration, known, outcomes, withoutEvidence));
        }
        Map<List<?>, Double> shares = Map.copyOf(Maps.transformValues(
                withoutEvidence, labels -> Collections.frequency(labels, true) / (labels.size() + 1.0)));
        Weigher ofAll = weigherFrom.apply(one -> true);
        Stream<Finding> learned =
                Stream.concat(cases.stream().flatMap(one -> asked(one).stream()), unlabelled.stream());
        return new Assessor(
                ofAll,
                calibrate(items.stream(), known),
                shares,
                PrecisionCurve.of(outcomes),
                sites(cases, known),
                new MissingFindings(learned, ofAll.qualities()));
    }

    private static List<SiteReliability> sites(List<Case> cases, KnownTriples known) {
        ListMultimap<String, Boolean> marks = ArrayListMultimap.create();
        cases.stream()
                .flatMap(one -> asked(one).stream())
                .map(finding -> Map.entry(finding.voice(), finding.triple()))
                .distinct()
                .forEach(said -> known.label(said.getValue()).ifPresent(isTrue -> marks.put(said.getKey(), isTrue)));
        return SiteReliability.of(marks);
    }

    /** A known subject's true objects are always asked for, so a value that was not asked for could only count as wrong. */
    private static List<Finding> asked(Case one) {
        return one.findings().stream()
                .filter(finding -> one.question()
                        .objects()
                        .getOrDefault(finding.triple().predicate(), List.of())
                        .contains(finding.triple().object()))
                .toList();
    }

    static List<Finding> on(String predicate, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.triple().predicate().equals(predicate))
                .toList();
    }

    private static LogisticModel calibrate(Stream<HeldOutItem> items, KnownTriples known) {
        List<LogisticModel.Row> rows = new ArrayList<>();
        items.forEach(item -> item.values()
                .forEach(value -> known.label(value.findings().get(0).triple())
                        .ifPresent(isTrue -> rows.add(new LogisticModel.Row(value.features(), isTrue)))));
        return LogisticModel.fit(rows, feature -> Weigher.LOG_ODDS.contains(feature) ? LOG_ODDS_PENALTY : PENALTY);
    }

    private static void measure(
            HeldOutItem item,
            LogisticModel calibration,
            KnownTriples known,
            List<PrecisionCurve.Outcome> outcomes,
            Map<List<?>, List<Boolean>> withoutEvidence) {
        List<Scored> scored = score(item.values(), calibration);
        for (String object : item.of().question().objects().getOrDefault(item.predicate(), List.of())) {
            Triple triple = new Triple(item.of().question().subject(), item.predicate(), object);
            known.label(triple).ifPresent(isTrue -> {
                Optional<Scored> own = own(triple, scored);
                outcomes.add(
                        new PrecisionCurve.Outcome(own.map(Scored::probability).orElse(0.0), isTrue));
                if (own.isEmpty()) {
                    withoutEvidence
                            .computeIfAbsent(situation(triple, rival(triple, scored)), unused -> new ArrayList<>())
                            .add(isTrue);
                }
            });
        }
    }

    /**
     * Answers triples that share a subject and predicate. A verdict that the missing evidence could have turned is held back.
     *
     * @param unmeasured as for {@link MissingFindings#beside}
     */
    List<Verification> assess(
            List<Triple> triples, List<Finding> findings, Outage outage, Set<String> unmeasured, double threshold) {
        String predicate = triples.get(0).predicate();
        List<Finding> spoken = on(predicate, findings);
        List<Scored> scored = score(weigher.weigh(predicate, spoken), calibration);
        List<Verification> answers = new ArrayList<>();
        for (Triple triple : triples) {
            Verification answer = answer(triple, scored, threshold);
            Optional<Scored> winner = switch (answer.verdict()) {
                case SUPPORTED -> own(triple, scored);
                case CONTRADICTED -> rival(triple, scored);
                default -> Optional.empty();
            };
            List<Finding> unheard = winner.filter(unused -> !outage.isEmpty() || !unmeasured.isEmpty())
                    .map(value -> missing.beside(value.weighed().findings(), spoken, outage, unmeasured))
                    .orElse(List.of());
            answers.add(unheard.isEmpty() ? answer : unlessTurned(answer, scored, spoken, unheard, threshold));
        }
        return answers;
    }

    /** Answers again as if the unheard findings had all been for one object that goes against the verdict. */
    private Verification unlessTurned(
            Verification answer, List<Scored> scored, List<Finding> spoken, List<Finding> unheard, double threshold) {
        Triple triple = answer.triple();
        Stream<String> objects = answer.verdict() == Verdict.CONTRADICTED
                ? Stream.of(triple.object())
                : Stream.concat(
                        Stream.of(Dissent.unlike(triple.value()).label()),
                        rivals(triple.value(), scored)
                                .map(rival -> rival.weighed().object()));
        return objects.map(object -> new Triple(triple.subject(), triple.predicate(), object))
                .map(other -> Stream.concat(
                                spoken.stream(),
                                unheard.stream()
                                        .map(like -> new Finding(other, like.evidence(), like.detail(), like.prior())))
                        .toList())
                .map(whole -> score(weigher.weigh(triple.predicate(), whole), calibration))
                .filter(whole -> !stillWins(answer, whole, threshold))
                .mapToDouble(
                        whole -> own(triple, whole).map(Scored::probability).orElse(0.0))
                .mapToObj(answer::heldBack)
                .min(Comparator.comparingDouble(Verification::probability))
                .orElse(answer);
    }

    /** The missing findings only resemble what a site would have given, so a narrow lead over them does not count. */
    private static boolean stillWins(Verification answer, List<Scored> whole, double threshold) {
        double own = own(answer.triple(), whole).map(Scored::probability).orElse(0.0);
        double rival = rivals(answer.triple().value(), whole)
                .mapToDouble(Scored::probability)
                .max()
                .orElse(0);
        return answer.verdict() == Verdict.CONTRADICTED
                ? rival >= PROBABLE && rival > CLEAR_LEAD * own
                : own >= Math.min(threshold, PROBABLE) && own > CLEAR_LEAD * rival;
    }

    private Verification answer(Triple triple, List<Scored> scored, double threshold) {
        Optional<Scored> own = own(triple, scored);
        Optional<Scored> rival = rival(triple, scored);
        double probability = own.map(Scored::probability)
                .orElseGet(() -> trueWithoutEvidence.getOrDefault(situation(triple, rival), 0.0));
        Verdict verdict;
        if (rival.isPresent() && rival.get().probability() > probability) {
            verdict = Verdict.CONTRADICTED;
        } else if (own.isEmpty()) {
            verdict = Verdict.NO_EVIDENCE;
        } else {
            verdict = probability >= threshold ? Verdict.SUPPORTED : Verdict.UNSUPPORTED;
        }
        List<Finding> findings = own.map(value -> value.weighed().findings()).orElse(List.of());
        return new Verification(
                triple,
                probability,
                verdict,
                findings.stream().map(Finding::evidence).distinct().toList(),
                findings.stream().map(Finding::voice).distinct().toList(),
                rival.filter(unused -> verdict == Verdict.CONTRADICTED)
                        .map(value -> value.weighed().object()));
    }

    private static List<Scored> score(List<Weigher.Weighed> values, LogisticModel calibration) {
        List<Scored> scored = values.stream()
                .map(value -> new Scored(value, calibration.probability(value.features())))
                .toList();
        return scored.stream()
                .map(value -> {
                    // Rivals for one place cannot be more than certain together.
                    double together = value.probability()
                            + rivals(value.weighed().value(), scored)
                                    .mapToDouble(Scored::probability)
                                    .sum();
                    return new Scored(value.weighed(), value.probability() / Math.max(1, together));
                })
                .toList();
    }

    private static Optional<Scored> own(Triple triple, List<Scored> scored) {
        Value value = triple.value();
        return scored.stream()
                .filter(other -> Agreement.between(value, other.weighed().value()) == Agreement.EQUAL)
                .findFirst();
    }

    private static Optional<Scored> rival(Triple triple, List<Scored> scored) {
        return rivals(triple.value(), scored)
                .filter(other -> other.probability() >= PROBABLE)
                .max(Comparator.comparingDouble(Scored::probability));
    }

    private static Stream<Scored> rivals(Value value, List<Scored> scored) {
        return scored.stream()
                .filter(other -> other.weighed().isSingle()
                        && !Agreement.between(value, other.weighed().value()).isCompatible());
    }

    private static List<?> situation(Triple triple, Optional<Scored> rival) {
        return List.of(triple.predicate(), rival.isPresent());
    }
}
