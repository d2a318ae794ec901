package dev.okele.extract.evidence;

import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.value.Names;
import dev.okele.core.value.Value;
import dev.okele.core.verify.Question;
import dev.okele.core.verify.Triple;
import dev.okele.core.verify.Vertical;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Matches the statements of a knowledge base, curated or not, with a question's triples. Not thread-safe. */
final class StoredEvidence {
    /** A property of the subject, by id and label, with a value and the value's names. */
    record StoredValue(String property, String label, Value value, List<String> names) {}

    private final Question question;
    private final ObjectMatcher objects;
    private final PredicateMatcher predicates;

    StoredEvidence(Question question, Vertical vertical) {
        this.question = question;
        this.objects = new ObjectMatcher(question, vertical);
        this.predicates = new PredicateMatcher(question, vertical, objects);
    }

    /** The triples that a value is evidence for, each with how much of its prior the predicate's fit leaves. One may be a rival. */
    Map<Triple, Double> triples(StoredValue stored) {
        FieldLabel label = FieldLabel.of(stored.label());
        Language language = Languages.usual();
        Optional<String> predicate = Optional.of(stored.property())
                .filter(question.objects()::containsKey)
                .or(() -> predicates.called(label, language))
                .or(() -> predicates.called(FieldLabel.of(Names.fromId(stored.property())), language));
        Map<Triple, Double> found = new LinkedHashMap<>();
        for (Triple triple : objects.equalTo(stored.value(), stored.names())) {
            double trust = predicate
                    .map(own -> own.equals(triple.predicate()) ? 1.0 : 0.0)
                    .orElseGet(() -> predicates.ofLabel(label, language, triple).trust);
            if (trust > 0) {
                found.put(triple, trust);
            }
        }
        if (found.isEmpty() && predicate.isPresent() && !stored.value().label().isBlank()) {
            found.put(
                    new Triple(
                            question.subject(), predicate.get(), stored.value().label()),
                    1.0);
        }
        return found;
    }
}
