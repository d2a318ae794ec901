package dev.okele.extract.grammar;

import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A page's sentences, with all that can be known of them without an entity. Thread-safe. */
public interface AnalysedProse {
    /** The same sentences, with whom each clause speaks of if the page is about one entity. Thread-safe. */
    interface Discourse {
        /** The candidate values, sentence by sentence, less the entity's own names and what is denied or a neighbour's. */
        List<ProseMention> mentions(Gazetteer known);

        /** Whether the words at an offset of the text are denied, or are about something else. False outside the prose. */
        boolean isDeniedOrForeign(int offset);

        /**
         * What {@link ProseMention#uninterpreted} would list for a value that something else found. Empty outside the prose, and
         * for a grammar that leaves nothing to the examples.
         */
        default Optional<Set<String>> uninterpreted(Span value) {
            return Optional.empty();
        }
    }

    /** The names that the knowledge base has as values, which a grammar's own rules may miss. */
    interface Gazetteer {
        /** Whether some name has this {@linkplain Grammar#indexWord index word}. */
        boolean hasIndexWord(String word);

        /** False only if no index word has this {@link String#hashCode}, which spares a grammar the making of most words. */
        default boolean mayHaveIndexWord(int hash) {
            return true;
        }

        boolean has(ValuePhrase phrase);
    }

    /** Whether it has no whole sentence. */
    boolean isEmpty();

    /** It reads no further than it is asked. The entity comes without its facts, so that all folds can share the result. */
    Discourse about(Entity entity, KnowledgeBase kb);

    /** The limits that left some of it unread. */
    List<String> faults();
}
