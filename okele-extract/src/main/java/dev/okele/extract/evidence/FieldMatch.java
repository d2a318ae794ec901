package dev.okele.extract.evidence;

import dev.okele.core.verify.Triple;
import java.util.List;
import java.util.Optional;

/**
 * A value of one of the subject's fields, held against a question.
 *
 * @param named the objects that it names
 * @param rival the value as a triple, if it is the first of the subject's own field that is called like a predicate
 */
record FieldMatch(FieldValue value, PageRelevance relevance, List<NamedObject> named, Optional<Triple> rival) {
    /** How the value names an object, and how the field's label names its predicate. */
    record NamedObject(Triple triple, ObjectMatcher.ObjectFit object, PredicateMatcher.PredicateFit label) {}

    /** The predicate's triples whose object it is word for word, whatever the label. */
    List<Triple> literal(String predicate) {
        return named.stream()
                .filter(one -> one.object() == ObjectMatcher.ObjectFit.SAME
                        && one.triple().predicate().equals(predicate))
                .map(NamedObject::triple)
                .toList();
    }
}
