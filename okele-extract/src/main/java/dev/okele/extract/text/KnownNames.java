package dev.okele.extract.text;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.language.Language;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.CoarseType;
import dev.okele.extract.grammar.Grammar;
import dev.okele.extract.grammar.ProseMention;
import dev.okele.extract.grammar.ValuePhrase;
import dev.okele.extract.grammar.WordFilter;
import dev.okele.extract.language.neutral.NeutralGrammar;
import dev.okele.extract.name.ShortNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The names that the examples have as values, in one language. An example's own use of a name never counts for it: the knowledge base
 * holds the values of a popular entity because it is popular, and will not hold those of a long-tail one.
 */
final class KnownNames {

    private final Grammar grammar;
    private final Map<String, String> spellings = new HashMap<>();

    private final LeaveOneOutCounts<String> properties = new LeaveOneOutCounts<>();
    private final LeaveOneOutCounts<CoarseType> types = new LeaveOneOutCounts<>();
    private final Set<String> indexWords = new HashSet<>();
    private final WordFilter indexHashes = new WordFilter();
    private final Set<String> terms = new HashSet<>();
    private final NameTypes guesses = new NameTypes();

    /**
     * Collects the names.
     *
     * @param read the examples that have prose
     * @param all every example; the others only show what names of each type look like
     */
    KnownNames(List<Entity> read, List<Entity> all, KnowledgeBase kb, Language language) {
        grammar = NeutralGrammar.unlessOwn(language);
        Map<Set<String>, CoarseType> byClasses = new HashMap<>();
        Function<Entity, CoarseType> typeOf =
                entity -> byClasses.computeIfAbsent(entity.types(), classes -> CoarseType.ofClasses(classes, kb));
        Set<String> seen = new HashSet<>();
        for (Entity example : read.isEmpty() ? read : all) {
            Stream.concat(
                            Stream.of(example),
                            example.facts().values().stream()
                                    .flatMap(List::stream)
                                    .flatMap(value -> linked(value, kb).stream()))
                    .filter(entity -> seen.add(entity.id()))
                    .forEach(entity ->
                            guesses.add(entity.label(), grammar.nameKey(entity.label()), typeOf.apply(entity)));
        }
        for (Entity example : read) {
            example.facts()
                    .forEach((property, values) -> values.forEach(value -> {
                        CoarseType type = linked(value, kb).map(typeOf).orElse(CoarseType.UNKNOWN);
                        namesOf(value, kb, language).forEach(name -> add(name, property, type, example.id()));
                    }));
        }
    }

    /** The examples' spelling of the name with a key. */
    Optional<String> spelling(String key) {
        return Optional.ofNullable(spellings.get(key));
    }

    /** The names of an entity or the words of a text; none for a date or a number. */
    static List<String> namesOf(Value value, KnowledgeBase kb, Language language) {
        return value.kind() == Value.Kind.ENTITY || value.kind() == Value.Kind.TEXT
                ? ShortNames.fullNames(value, kb, language)
                : List.of();
    }

    /** How many other examples have the name as a value, by property. */
    Map<String, Integer> uses(String key, Entity subject) {
        return properties.without(subject.id(), key);
    }

    /** The type of a name: the knowledge base's if another example has it, and else a guess. */
    CoarseType typeOf(List<ProseMention> mentions, Entity subject) {
        return types.without(subject.id(), mentions.get(0).phrase().key()).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElseGet(() -> guesses.of(mentions));
    }

    /** The names that examples other than this subject have. */
    AnalysedProse.Gazetteer gazetteerFor(Entity subject) {
        return new AnalysedProse.Gazetteer() {
            @Override
            public boolean hasIndexWord(String word) {
                return indexWords.contains(word);
            }

            @Override
            public boolean mayHaveIndexWord(int hash) {
                return indexHashes.mayHave(hash);
            }

            @Override
            public boolean has(ValuePhrase phrase) {
                return (phrase.kind() == ValuePhrase.Kind.NAME || terms.contains(phrase.key()))
                        && !uses(phrase.key(), subject).isEmpty();
            }
        };
    }

    private void add(String name, String property, CoarseType type, String example) {
        String key = grammar.nameKey(name);
        spellings.putIfAbsent(key, name);
        properties.add(key, property, example);
        if (type != CoarseType.UNKNOWN) {
            types.add(key, type, example);
        }
        // A person, place or organisation is never written in lower case: "turkey" is not Turkey.
        if (type.iri().isEmpty()) {
            terms.add(key);
        }
        grammar.indexWord(name).ifPresent(word -> {
            indexWords.add(word);
            indexHashes.add(word.hashCode());
        });
    }

    private static Optional<Entity> linked(Value value, KnowledgeBase kb) {
        return value instanceof EntityValue link ? kb.find(link.id()) : Optional.empty();
    }
}
