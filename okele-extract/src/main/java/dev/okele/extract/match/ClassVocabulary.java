package dev.okele.extract.match;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.okele.core.kb.Entity;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * For each class, the words that its examples' pages put around their names, and the nouns by which they say what they are.
 * Those are any site's and any language's, so they explain the headings of sites that have no example.
 */
record ClassVocabulary(Map<String, List<String>> byType) {
    static final ClassVocabulary NONE = new ClassVocabulary(Map.of());

    /** A word that one example alone has may be a part of its name. */
    static final int MIN_EXAMPLES = 2;

    /** Takes the ids of the examples that have each word, by class. */
    static ClassVocabulary of(Map<String, SetMultimap<String, String>> uses, int minExamples) {
        return new ClassVocabulary(ImmutableSortedMap.copyOf(Maps.transformValues(
                uses,
                words -> words.keySet().stream()
                        .filter(word -> words.get(word).size() >= minExamples)
                        .sorted()
                        .toList())));
    }

    /** Entities without a class are one class. */
    static Set<String> typesOf(Entity entity) {
        return entity.types().isEmpty() ? Set.of("") : entity.types();
    }

    Predicate<String> of(Entity entity) {
        return word -> typesOf(entity).stream()
                .anyMatch(type -> Collections.binarySearch(byType.getOrDefault(type, List.of()), word) >= 0);
    }
}
