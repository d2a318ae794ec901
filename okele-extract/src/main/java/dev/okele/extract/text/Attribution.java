package dev.okele.extract.text;

import com.google.common.base.Suppliers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import java.util.List;
import java.util.function.Supplier;

/**
 * Lets a rule that reads inside a sentence ask whom the sentence speaks of, and whether it means what it says. It is for
 * one page and entity, and reads no further than it is asked. Not thread-safe.
 */
public final class Attribution {
    private final Page page;
    private final Supplier<Discourse> discourse;

    public Attribution(Page page, Entity entity, KnowledgeBase kb) {
        this.page = page;
        this.discourse = Suppliers.memoize(() -> new Discourse(Prose.of(page), new Topic(entity, Prose.of(page), kb)));
    }

    /**
     * Whether the words at an offset of the page's {@linkplain PageContent#text text} are prose that is denied, or is about something other
     * than the entity. False for whatever is not prose.
     */
    public boolean isDeniedOrForeign(int offset) {
        List<Sentence> sentences = Prose.of(page).upTo(offset);
        for (int index = sentences.size() - 1; index >= 0; index--) {
            Sentence sentence = sentences.get(index);
            Tokens tokens = sentence.tokens();
            if (tokens.start(0) <= offset && offset < tokens.end(tokens.size() - 1)) {
                int token = tokens.at(offset);
                return sentence.denied().get(token)
                        || discourse.get().follow(sentences).get(index)[token] == Role.NEIGHBOUR;
            }
        }
        return false;
    }
}
