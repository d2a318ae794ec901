package dev.okele.extract.grammar;

import dev.okele.core.language.Language;
import dev.okele.core.page.Passage;
import dev.okele.core.value.Names;
import dev.okele.core.value.ValueParser;
import java.util.List;
import java.util.Optional;

/**
 * What a {@link Language} also implements if it can analyse prose. The defaults are those of a language without a
 * grammar, whose prose is not read, since its negations would be missed. Immutable and thread-safe.
 */
public interface Grammar {
    static Grammar of(Language language) {
        return language instanceof Grammar grammar ? grammar : new Grammar() {};
    }

    /** Some passages of a page's text. The result must not hold the page, since learning keeps the prose of many. */
    default Optional<AnalysedProse> analyse(String text, List<Passage> passages, ValueParser values) {
        return Optional.empty();
    }

    /** The {@linkplain ValuePhrase#key key} that a name has in prose. */
    default String nameKey(String name) {
        return Names.key(name);
    }

    /** The word by which a {@link AnalysedProse.Gazetteer} is asked for a name; empty if it cannot be looked for. */
    default Optional<String> indexWord(String name) {
        return Optional.empty();
    }

    /** What a noun in lower case stands for. */
    default CoarseType typeOfNoun(String noun) {
        return CoarseType.UNKNOWN;
    }

    /** How the noun that some words end in stands to the noun for a class. It may load a dictionary. */
    default Kinship kinship(List<String> words, String classNoun) {
        return Kinship.UNKNOWN;
    }

    /** The first of some words in lower case, up to the end of the noun phrase that they open with. */
    default List<String> nounPhrase(List<String> words) {
        return words;
    }
}
