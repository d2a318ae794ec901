package dev.okele.extract.evidence;

import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Triple;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns the values of fields into findings, in the same way for tables and for any other record. */
final class FieldEvidence {
    private FieldEvidence() {}

    static List<Finding> collect(String system, PageMatches matches, Predicate<FieldValue> wanted) {
        List<FieldMatch> fields = matches.fields().stream()
                .filter(field -> wanted.test(field.value()))
                .toList();
        List<Finding> findings = new ArrayList<>();
        Set<List<?>> answered = new HashSet<>();
        for (FieldMatch field : fields) {
            for (FieldMatch.NamedObject named : field.named()) {
                if (named.label() != PredicateMatcher.PredicateFit.ANOTHER) {
                    findings.add(finding(system, field, named));
                    answered.add(place(field, named.triple()));
                }
            }
        }
        // The subject's own field, named like the predicate, gives a rival even where nobody asked for that value.
        for (FieldMatch field : fields) {
            field.rival()
                    .filter(rival -> answered.add(place(field, rival)))
                    .map(rival -> new FieldMatch.NamedObject(
                            rival, ObjectMatcher.ObjectFit.SAME, PredicateMatcher.PredicateFit.MATCHED))
                    .ifPresent(rival -> findings.add(finding(system, field, rival)));
        }
        return findings;
    }

    private static List<?> place(FieldMatch field, Triple triple) {
        return List.of(field.value().page(), field.value().field().label().text(), triple.predicate());
    }

    private static Finding finding(String system, FieldMatch field, FieldMatch.NamedObject named) {
        return field.value()
                .finding(
                        named.triple(),
                        system,
                        named.label().pattern + field.relevance().note + named.object().note,
                        Priors.FIELD * named.label().trust * field.relevance().trust * named.object().trust);
    }
}
