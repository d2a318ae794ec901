package dev.okele.extract.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Value;
import dev.okele.extract.name.ShortNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that the examples have as values. An example's own use of a name never counts for it: the knowledge base
 * holds the values of a popular entity because it is popular, and will not hold those of a long-tail one.
 */
final class KnownNames {
    private static final int LONGEST_NAME = 6;

    private final Tally<String> properties = new Tally<>();
    private final Tally<CoarseType> types = new Tally<>();
    private final Set<Integer> firstWords = new HashSet<>();
    private final Set<String> terms = new HashSet<>();
    private final NameTypes guesses = new NameTypes();
    private final List<String> examplesRead;

    /**
     * Collects the names.
     *
     * @param read the examples that have prose
     * @param all every example; the others only show what names of each type look like
     */
    KnownNames(List<Entity> read, List<Entity> all, KnowledgeBase kb) {
        examplesRead = read.stream().map(Entity::id).toList();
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
                    .forEach(entity -> guesses.add(entity.label(), typeOf.apply(entity)));
        }
        for (Entity example : read) {
            example.facts()
                    .forEach((property, values) -> values.forEach(value -> {
                        CoarseType type = linked(value, kb).map(typeOf).orElse(CoarseType.UNKNOWN);
                        namesOf(value, kb).forEach(name -> add(name, property, type, example.id()));
                    }));
        }
    }

    List<String> examplesRead() {
        return examplesRead;
    }

    /** The names of an entity or the words of a text; none for a date or a number. */
    static List<String> namesOf(Value value, KnowledgeBase kb) {
        return value.kind() == Value.Kind.ENTITY || value.kind() == Value.Kind.TEXT
                ? ShortNames.fullNames(value, kb)
                : List.of();
    }

    /** How many other examples have the name as a value, by property. */
    Map<String, Integer> uses(String key, Entity subject) {
        return properties.without(subject.id(), key);
    }

    /** The type of a name: the knowledge base's if another example has it, and else a guess. */
    CoarseType typeOf(List<Sighting> mentions, Entity subject) {
        return types.without(subject.id(), mentions.get(0).phrase().key()).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElseGet(() -> guesses.of(mentions));
    }

    /** The sentence's phrases, and the known names that the rules missed: in lower case, or run together with another. */
    List<Phrase> phrasesOf(Sentence sentence, Entity subject) {
        Tokens tokens = sentence.tokens();
        List<Phrase> phrases = new ArrayList<>(sentence.phrases());
        for (int from = 0; from < tokens.size(); from++) {
            if (firstWords.contains(tokens.hash(from))) {
                Phrase known = longestAt(tokens, from, subject);
                if (known != null && addIfNew(phrases, known) && known.kind() == Phrase.Kind.NAME) {
                    sentence.nameAt(from)
                            .filter(whole -> known.to() < whole.to() && tokens.isCapital(known.to()))
                            .ifPresent(whole -> addIfNew(
                                    phrases, Phrase.ofWords(tokens, known.to(), whole.to(), Phrase.Kind.NAME, false)));
                }
            }
        }
        return phrases;
    }

    private @Nullable Phrase longestAt(Tokens tokens, int from, Entity subject) {
        boolean isName = tokens.isCapital(from);
        for (int to = Math.min(tokens.size(), from + LONGEST_NAME); to > from; to--) {
            if (!tokens.isMark(to - 1) && !tokens.isFunctionWord(to - 1)) {
                Phrase phrase = Phrase.ofWords(tokens, from, to, isName ? Phrase.Kind.NAME : Phrase.Kind.TERM, !isName);
                if ((isName || terms.contains(phrase.key()))
                        && !uses(phrase.key(), subject).isEmpty()) {
                    return phrase;
                }
            }
        }
        return null;
    }

    private static boolean addIfNew(List<Phrase> phrases, Phrase phrase) {
        return phrases.stream().noneMatch(other -> other.from() == phrase.from() && other.to() == phrase.to())
                && phrases.add(phrase);
    }

    private void add(String name, String property, CoarseType type, String example) {
        String key = Phrase.keyOf(name);
        properties.add(key, property, example);
        if (type != CoarseType.UNKNOWN) {
            types.add(key, type, example);
        }
        // A person, place or organisation is never written in lower case: "turkey" is not Turkey.
        if (type.iri().isEmpty()) {
            terms.add(key);
        }
        Splitter.on(CharMatcher.anyOf(" ,"))
                .splitToStream(name.toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty() && !WordClass.isFunctionWord(WordClass.maskOf(word)))
                .findFirst()
                .filter(word -> Character.isLetter(word.charAt(0)) && !WordClass.CALENDAR.isIn(WordClass.maskOf(word)))
                .ifPresent(word -> firstWords.add(word.hashCode()));
    }

    private static Optional<Entity> linked(Value value, KnowledgeBase kb) {
        return value instanceof EntityValue link ? kb.find(link.id()) : Optional.empty();
    }
}
