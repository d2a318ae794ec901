package dev.okele.extract.grammar;

import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import java.util.List;
import java.util.Optional;

/** Analyses the prose of one language. A {@link Language} that has its own implements this too. Immutable and thread-safe. */
public interface Grammar {
    /** Some passages of a page. The result must not hold the page, since learning keeps the prose of many. */
    AnalysedProse analyse(PageContent page, List<Passage> passages);

    /** The {@linkplain ValuePhrase#key key} that a name has in prose. */
    String nameKey(String name);

    /** The word by which a {@link AnalysedProse.Gazetteer} is asked for a name; empty if it cannot be looked for. */
    Optional<String> indexWord(String name);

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
