package dev.okele.extract.evidence;

import dev.okele.core.claim.Evidence;
import dev.okele.core.page.Key;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns labelled values into findings, in the same way for tables and for the fields of any other DOM tree. */
final class FieldEvidence {
    private static final double PRIOR_IF_MATCHED = 0.85;
    private static final double PRIOR_IF_UNMATCHED = 0.45;

    private FieldEvidence() {}

    static List<Finding> collect(String system, Question question, Vertical vertical, Predicate<Cells.Item> wanted) {
        Targets objects = new Targets(question, vertical);
        Predicates predicates = new Predicates(question, vertical);
        List<Finding> findings = new ArrayList<>();
        Set<List<?>> answered = new HashSet<>();
        List<Cells.Item> items = Cells.of(question).stream().filter(wanted).toList();
        for (Cells.Item item : items) {
            objects.named(item).forEach((sought, likeness) -> {
                Predicates.Match match = predicates.ofLabel(item.label(), sought.triple());
                if (match != Predicates.Match.ANOTHER) {
                    findings.add(finding(system, sought.triple(), item, match, likeness));
                    answered.add(List.of(item.page(), item.label(), sought.predicate()));
                }
            });
        }
        // The subject's own field, named like the predicate, gives a rival even where nobody asked for that value.
        for (Cells.Item item : items) {
            predicates
                    .called(item.label())
                    .filter(predicate -> item.standing() == Standing.ABOUT
                            && !item.page().content().values().isPlaceholder(item.text()))
                    .filter(predicate -> answered.add(List.of(item.page(), item.label(), predicate)))
                    .flatMap(predicate -> objects.asObject(item, predicate)
                            .map(object -> new Triple(question.subject(), predicate, object)))
                    .ifPresent(rival -> findings.add(
                            finding(system, rival, item, Predicates.Match.MATCHED, Targets.Likeness.SAME)));
        }
        return findings;
    }

    private static Finding finding(
            String system, Triple triple, Cells.Item item, Predicates.Match match, Targets.Likeness likeness) {
        double prior = match == Predicates.Match.MATCHED ? PRIOR_IF_MATCHED : PRIOR_IF_UNMATCHED;
        return new Finding(
                triple,
                Evidence.on(item.page(), system, match.pattern + item.standing().note + likeness.note, item.text()),
                Key.Label.of(item.label()).name(),
                prior * item.standing().trust * likeness.trust);
    }
}
