package dev.okele.extract.text;

import com.google.common.base.Suppliers;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.KnowledgeBase;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.Grammar;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Lets a rule that reads inside a sentence ask whom the sentence speaks of, and whether it means what it says. It is for
 * one page and entity, and reads no further than it is asked.
 */
public final class Attribution {
    private final PageContent content;
    private final Supplier<AnalysedProse.Discourse> discourse;

    public Attribution(Page page, Entity entity, KnowledgeBase kb) {
        this.content = page.content();
        this.discourse = Suppliers.memoize(() -> Prose.of(page).about(entity, kb));
    }

    /**
     * Whether the words at an offset of the page's {@linkplain PageContent#text text} are prose that is denied, or is about
     * something other than the entity. False for whatever is not prose.
     */
    public boolean isDeniedOrForeign(int offset) {
        return discourse.get().isDeniedOrForeign(offset);
    }

    /** What the examples must have shown for a value in prose to be the entity's; empty elsewhere, and in a language with its own grammar. */
    public Optional<Set<String>> uninterpreted(Span value) {
        return content.language() instanceof Grammar
                ? Optional.empty()
                : discourse.get().uninterpreted(value);
    }
}
