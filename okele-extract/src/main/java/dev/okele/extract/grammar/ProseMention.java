package dev.okele.extract.grammar;

import dev.okele.core.kb.Property;
import dev.okele.core.page.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One mention of a candidate value, in a sentence that may be about the page's topic. */
public interface ProseMention {
    /**
     * The words that introduce a mention as a label does: "founded" in "founded in 1964".
     *
     * @param labels one word in lower case, and then that word with more and more of its modifiers
     * @param admits whether the construction suits a property: "founded by" suits a founder, and "founded in" does not
     */
    record Cue(List<String> labels, Predicate<Property> admits) {}

    ValuePhrase phrase();

    /** Its sentence's place in the prose, from 0. */
    int sentence();

    /** Where it stands in the page's text. */
    Span span();

    /** Its own text. */
    String text();

    /** Whether it is in a remark that may be about another name. */
    boolean isAside();

    /** Its place in words, such as {@code founded … by <name>}. Saved models hold these, so no release rewords them. */
    String pattern();

    /**
     * What its grammar could not interpret, and what might yet deny it or make it another thing's. It states a property only if the
     * examples stated that with each of these. Saved models hold them, so no release rewords them.
     */
    default Set<String> uninterpreted() {
        return Set.of();
    }

    Optional<Cue> cue();

    /** The keys by which the page may go on to call it, such as a surname. */
    List<String> shortForms();

    /** What its own words and those around it say of a name's type, as {@linkplain CoarseType#elected votes}. */
    Map<CoarseType, Double> typeVotes();

    /** Adds the features of its words and their context. */
    void addFeatures(FeatureHasher features);
}
