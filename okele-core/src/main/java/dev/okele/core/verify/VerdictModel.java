package dev.okele.core.verify;

import static dev.okele.core.verify.CalibratedValues.PROBABLE;

import dev.okele.core.claim.Evidence;
import dev.okele.core.claim.SiteReliability;
import dev.okele.core.page.Outage;
import dev.okele.core.statistics.LogisticModel;
import dev.okele.core.truth.Dissent;
import dev.okele.core.verify.CalibratedValues.Scored;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What was learned about evidence: from the findings on a subject and predicate to each triple's verdict. */
record VerdictModel(
        EvidenceFusion fusion,
        LogisticModel calibration,
        Map<NoEvidence, Double> trueWithoutEvidence,
        PrecisionCurve heldOut,
        List<SiteReliability> sites,
        MissingFindings missing) {
    private static final double CLEAR_LEAD = 1.2;

    /** All that is known of a triple that has no evidence. */
    record NoEvidence(String predicate, boolean hasRival) {}

    /**
     * Answers triples that share a subject and predicate. A verdict that the missing evidence could have turned is held back.
     *
     * @param context as {@link EvidenceFusion#context} gives it for the findings
     * @param unmeasured as for {@link MissingFindings#ofUnmeasured}
     */
    List<Verification> assess(
            List<Triple> triples,
            List<Finding> findings,
            List<Triple> context,
            Outage outage,
            Set<String> unmeasured,
            double threshold) {
        String predicate = triples.get(0).predicate();
        List<Finding> spoken = Finding.on(predicate, findings);

        CalibratedValues values = calibrate(predicate, spoken, context);
        List<Finding> ofFailedSites = missing.ofFailedSites(predicate, spoken, outage);
        if (ofFailedSites.isEmpty() && unmeasured.isEmpty()) {
            return triples.stream()
                    .map(triple -> answer(triple, values, threshold))
                    .toList();
        }
        // The objects of a list share their what-if, which takes as long as fusing them all.
        Map<List<Finding>, CalibratedValues> whatIfs = new HashMap<>();
        Function<List<Finding>, CalibratedValues> with = more -> {
            if (!whatIfs.containsKey(more)) {
                whatIfs.clear();
            }
            return whatIfs.computeIfAbsent(
                    more,
                    unused -> calibrate(
                            predicate,
                            Stream.concat(spoken.stream(), more.stream()).toList(),
                            context));
        };
        List<Verification> answers = new ArrayList<>();
        for (Triple triple : triples) {
            Verification answer = answer(triple, values, threshold);
            Optional<Scored> winner = switch (answer.verdict()) {
                case SUPPORTED -> values.own(triple);
                case CONTRADICTED -> values.probableRival(triple);
                default -> Optional.empty();
            };
            List<Finding> unheard = winner.stream()
                    .flatMap(value -> Stream.concat(
                            ofFailedSites.stream(),
                            missing.ofUnmeasured(value.fused().findings(), unmeasured).stream()))
                    .toList();
            answers.add(unheard.isEmpty() ? answer : unlessTurned(answer, values, unheard, with, threshold));
        }
        return answers;
    }

    /** The values that {@link #assess} goes by. */
    CalibratedValues values(String predicate, List<Finding> findings) {
        return calibrate(predicate, Finding.on(predicate, findings), fusion.context(findings));
    }

    private CalibratedValues calibrate(String predicate, List<Finding> findings, List<Triple> context) {
        return new CalibratedValues(fusion.fuse(predicate, findings, context), calibration);
    }

    /** Answers again as if the unheard findings had all been for one object that goes against the verdict. */
    private static Verification unlessTurned(
            Verification answer,
            CalibratedValues values,
            List<Finding> unheard,
            Function<List<Finding>, CalibratedValues> with,
            double threshold) {
        Triple triple = answer.triple();
        Stream<String> objects = answer.verdict() == Verdict.CONTRADICTED
                ? Stream.of(triple.object())
                : Stream.concat(
                        Stream.of(Dissent.unlike(triple.value()).label()),
                        values.rivals(triple).map(rival -> rival.fused().object()));
        return objects.map(object -> new Triple(triple.subject(), triple.predicate(), object))
                .map(other -> with.apply(unheard.stream()
                        .map(like -> like.with(other, like.evidence()))
                        .toList()))
                .filter(whole -> !stillWins(answer, whole, threshold))
                .map(whole -> answer.heldBack(whole.probability(triple)))
                .min(Comparator.comparingDouble(Verification::probability))
                .orElse(answer);
    }

    /** The missing findings only resemble what a site would have given, so a narrow lead over them does not count. */
    private static boolean stillWins(Verification answer, CalibratedValues whole, double threshold) {
        double own = whole.probability(answer.triple());
        double rival = whole.rivals(answer.triple())
                .findFirst()
                .map(Scored::probability)
                .orElse(0.0);
        return answer.verdict() == Verdict.CONTRADICTED
                ? rival >= PROBABLE && rival > CLEAR_LEAD * own
                : own >= Math.min(threshold, PROBABLE) && own > CLEAR_LEAD * rival;
    }

    private Verification answer(Triple triple, CalibratedValues values, double threshold) {
        Optional<Scored> own = values.own(triple);
        Optional<Scored> rival = values.probableRival(triple);
        double probability = own.map(Scored::probability)
                .orElseGet(() ->
                        trueWithoutEvidence.getOrDefault(new NoEvidence(triple.predicate(), rival.isPresent()), 0.0));
        Verdict verdict;
        if (rival.isPresent() && rival.get().probability() > probability) {
            verdict = Verdict.CONTRADICTED;
        } else if (own.isEmpty()) {
            verdict = Verdict.NO_EVIDENCE;
        } else {
            verdict = probability >= threshold ? Verdict.SUPPORTED : Verdict.UNSUPPORTED;
        }
        Optional<Scored> against = rival.filter(unused -> verdict == Verdict.CONTRADICTED);
        return new Verification(
                triple,
                Math.min(probability, 1 - against.map(Scored::probability).orElse(0.0)),
                verdict,
                own.map(VerdictModel::evidence).orElse(List.of()),
                own.map(value -> value.fused().voices()).orElse(List.of()),
                against.map(value -> value.fused().object()),
                List.of(),
                List.of(),
                against.map(VerdictModel::contradiction));
    }

    private static Verification.Contradiction contradiction(Scored rival) {
        Finding best = rival.fused().findings().get(0);
        String label =
                best.coverage() == Finding.Coverage.UNKNOWN || best.detail().isEmpty() ? "" : best.detail() + ": ";
        return new Verification.Contradiction(
                rival.probability(), label + best.evidence().stated(), evidence(rival));
    }

    private static List<Evidence> evidence(Scored value) {
        return value.fused().findings().stream()
                .map(Finding::evidence)
                .distinct()
                .toList();
    }
}
