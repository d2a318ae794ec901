package dev.okele.extract.match;

import dev.okele.core.page.PageRecord;
import java.util.Optional;
import java.util.function.Function;

/**
 * A record that bears an entity's name.
 *
 * @param name as the record has it
 * @param features of the record as an entity, which may also be a rival for it
 * @param leastFeatures features that are quicker to find, and score no more than the others
 */
record RecordCandidate(
        PageRecord record,
        String name,
        Function<Subject, RecordFeatures> features,
        Optional<Function<Subject, RecordFeatures>> leastFeatures) {
    RecordCandidate(PageRecord record, String name, Function<Subject, RecordFeatures> features) {
        this(record, name, features, Optional.empty());
    }
}
