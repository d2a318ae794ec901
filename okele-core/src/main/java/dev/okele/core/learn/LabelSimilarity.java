package dev.okele.core.learn;

import java.io.UncheckedIOException;
import java.util.Collection;

/**
 * How near in meaning a label is to the name of a property or predicate, as an embedding model tells. It is one more feature,
 * for labels whose words name nothing. An implementation must be thread-safe, and always give one pair the same figure.
 */
@FunctionalInterface
public interface LabelSimilarity {
    /** The default, which is never asked. */
    LabelSimilarity NONE = (label, name) -> 0;

    /**
     * About 0 for unrelated texts, and 1 for equal ones.
     *
     * @throws UncheckedIOException if a service fails; the entity is then reported as failed
     */
    double between(String label, String name);

    /** Names the texts that are about to be compared, so that a service can get them in one request. */
    default void expect(Collection<String> texts) {}
}
