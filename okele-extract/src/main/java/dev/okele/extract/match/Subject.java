package dev.okele.extract.match;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Quantity;
import dev.okele.extract.field.KnownValues;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An entity, with what matching works out from it once for all its pages. Thread-safe. */
final class Subject {
    private static final int MAX_VALUES = 5;

    final Entity entity;
    final NameMatcher names;

    /** The {@linkplain NameKeys#qualifier qualifier} of its label, or empty. */
    final String qualifier;

    /** Its classes and their superclasses. */
    final Set<String> types;

    /** The last word of each of their names. */
    final Set<String> classWords;

    /** Those, and the words that many names of its class have, such as "mount". */
    final Set<String> commonWords;

    /** Its known values, for each of its first properties. */
    final Supplier<Map<Property, KnownValues>> facts;

    /** The {@linkplain NameMatcher#indexKeys keys} of its names, which rows are found by. */
    final Supplier<Set<String>> indexKeys;

    /** The words of its known values, by their keys. A heading may have its maker or its year. */
    final Supplier<Set<String>> factWords;

    /** The words of its names. */
    final Supplier<Set<String>> nameWords;

    final Supplier<KnownIdentifiers> identifiers;

    Subject(
            Entity entity,
            Set<String> classWords,
            Set<String> commonWords,
            PageFacts known,
            List<Property> identifying) {
        NameMatcher matcher = new NameMatcher(entity);
        this.entity = entity;
        this.names = matcher;
        this.qualifier = NameKeys.qualifier(entity.label());
        this.types = known.kb().allTypes(entity);
        this.classWords = classWords;
        this.commonWords = Sets.union(classWords, commonWords);
        this.facts = Suppliers.memoize(() -> Maps.toMap(
                known.properties(entity).iterator(), property -> new KnownValues(entity, property, known.kb())));
        this.identifiers = Suppliers.memoize(() -> new KnownIdentifiers(entity, matcher, known.kb(), identifying));
        this.factWords = Suppliers.memoize(() -> entity.facts().values().stream()
                .flatMap(values -> values.stream().limit(MAX_VALUES))
                .flatMap(value -> value instanceof DateValue date
                        ? Stream.of(Integer.toString(date.year()))
                        : value instanceof Quantity
                                ? Stream.of(value.lexical())
                                        .filter(number -> !NameMatcher.years(List.of(number))
                                                .isEmpty())
                                : Names.words(value.label()).stream()
                                        .filter(word -> word.length() > 2 && Names.hasLetter(word))
                                        .limit(MAX_VALUES))
                .collect(Collectors.toSet()));
        this.nameWords = Suppliers.memoize(() -> matcher.bareNames().stream()
                .flatMap(name -> NameKeys.parts(name).stream())
                .collect(Collectors.toSet()));
        this.indexKeys = Suppliers.memoize(() -> Stream.concat(entity.names().stream(), matcher.bareNames().stream())
                .flatMap(name -> NameMatcher.indexKeys(name).stream())
                .collect(Collectors.toSet()));
    }

    /** Whether a name is one word that the entity has only in another language, where it may be a common noun in this one. */
    boolean isForeignWord(String name, Language language) {
        if (entity.translations().isEmpty()
                || language.code().isEmpty()
                || !CharMatcher.ascii().matchesAllOf(name)) {
            return false;
        }
        String key = NameKeys.bareKey(name);
        return NameKeys.length(Brackets.without(name)) == 1
                && entity.names(language.code()).stream()
                        .noneMatch(own -> NameKeys.bareKey(own).equals(key))
                && entity.translations().stream()
                        .anyMatch(other -> NameKeys.bareKey(other.text()).equals(key));
    }
}
