package dev.okele.extract.language.english;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import dev.okele.extract.grammar.CoarseType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The classes of English words that the rules need, as {@code word-classes.properties} lists them. A word may be in
 * several; a set of them is a bit mask.
 */
enum WordClass {
    DETERMINER,
    COUNT,
    PREPOSITION,
    CONJUNCTION,
    SUBORDINATOR,
    RELATIVE,
    PRONOUN,
    POSSESSIVE,
    MINOR,
    AUXILIARY,
    /** Those that the ending "ed" does not show. */
    PAST_VERB,
    /** What follows is denied, doubted or only supposed. */
    DENIAL,
    /** Lower-case parts of a name. */
    PARTICLE,
    ABBREVIATION,
    CALENDAR,
    /** Stands before a person's name and is no part of it. */
    TITLE,
    /** Someone else, who has facts of the same kinds. */
    RELATIVE_PERSON,
    /** Something else, which has facts of the same kinds. */
    PEER,
    PERSON,
    PLACE,
    ORGANISATION;

    private static final Map<String, Integer> MASKS = masks();
    private static final int FUNCTION_WORDS = Stream.of(
                    DETERMINER, PREPOSITION, CONJUNCTION, SUBORDINATOR, RELATIVE, PRONOUN, POSSESSIVE, MINOR, AUXILIARY)
            .mapToInt(wordClass -> wordClass.bit())
            .sum();

    @SuppressWarnings("EnumOrdinal") // Masks are never stored outside a run.
    private final int bit = 1 << ordinal();

    /** The classes of a word in lower case. */
    static int maskOf(String word) {
        return MASKS.getOrDefault(word, 0);
    }

    static boolean isFunctionWord(int mask) {
        return (mask & FUNCTION_WORDS) != 0;
    }

    /** What a noun of these classes stands for. */
    static CoarseType typeOfNoun(int mask) {
        if (PERSON.isIn(mask) || RELATIVE_PERSON.isIn(mask)) {
            return CoarseType.PERSON;
        }
        if (PLACE.isIn(mask)) {
            return CoarseType.PLACE;
        }
        return ORGANISATION.isIn(mask) ? CoarseType.ORGANISATION : CoarseType.UNKNOWN;
    }

    boolean isIn(int mask) {
        return (mask & bit) != 0;
    }

    int bit() {
        return bit;
    }

    private static Map<String, Integer> masks() {
        Map<String, Integer> masks = new HashMap<>();
        Maps.fromProperties(readFile()).forEach((name, words) -> {
            int bit = valueOf(name).bit();
            Splitter.on(' ').split(words).forEach(word -> masks.merge(word, bit, (a, b) -> a | b));
        });
        return Map.copyOf(masks);
    }

    private static Properties readFile() {
        Properties file = new Properties();
        try (InputStream in = Resources.getResource(WordClass.class, "word-classes.properties")
                .openStream()) {
            file.load(in);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return file;
    }
}
