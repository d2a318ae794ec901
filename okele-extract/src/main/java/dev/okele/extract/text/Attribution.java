package dev.okele.extract.text;

import com.google.common.base.Suppliers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.extract.grammar.AnalysedProse;
import java.util.function.Supplier;

/**
 * Lets a rule that reads inside a sentence ask whom the sentence speaks of, and whether it means what it says. It is for
 * one page and entity, and reads no further than it is asked.
 */
public final class Attribution {
    private final Supplier<AnalysedProse.Discourse> discourse;

    public Attribution(Page page, Entity entity, KnowledgeBase kb) {
        this.discourse = Suppliers.memoize(() -> Prose.of(page).about(entity, kb));
    }

    /**
     * Whether the words at an offset of the page's {@linkplain PageContent#text text} are prose that is denied, or is about
     * something other than the entity. False for whatever is not prose.
     */
    public boolean isDeniedOrForeign(int offset) {
        return discourse.get().isDeniedOrForeign(offset);
    }
}
