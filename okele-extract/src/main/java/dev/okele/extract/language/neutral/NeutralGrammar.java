package dev.okele.extract.language.neutral;

import dev.okele.core.kb.StemIndex;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Passage;
import dev.okele.core.value.Names;
import dev.okele.extract.grammar.AnalysedProse;
import dev.okele.extract.grammar.Grammar;
import java.util.List;
import java.util.Optional;

/**
 * Reads prose without knowing its syntax. The candidates are dates, quantities, links, capitalised and quoted names, and the
 * knowledge base's names. It cannot tell what a word does to a value, so each mention lists the words that it
 * {@linkplain ProseMention#uninterpreted could not interpret}, for the examples to confirm.
 */
public record NeutralGrammar(Language language) implements Grammar {
    /** The language's own grammar if it has one, and else this one. */
    public static Grammar unlessOwn(Language language) {
        return language instanceof Grammar own ? own : new NeutralGrammar(language);
    }

    @Override
    public AnalysedProse analyse(PageContent page, List<Passage> passages) {
        return new NeutralProse(page, passages, this);
    }

    /** Where names are not declined, two that differ in their ending are two names. */
    @Override
    public String nameKey(String name) {
        return mayInflect(name) ? StemIndex.key(name, language) : Names.key(name);
    }

    @Override
    public Optional<String> indexWord(String name) {
        return StemIndex.stems(name, language).stream().findFirst();
    }

    boolean mayInflect(String name) {
        return language.declinesNames()
                || language.capitalisesNouns()
                || name.isEmpty()
                || !Character.isUpperCase(name.charAt(0));
    }

    /** Only a language that lists its negations can tell which of its words are harmless. */
    boolean knowsNegations() {
        return !language.words(WordList.NEGATIONS).isEmpty();
    }

    /** Whether a word in lower case is one that joins others, or stands for the topic. */
    boolean isFunctionWord(String word) {
        return language.words(WordList.FUNCTION_WORDS).contains(word)
                || language.words(WordList.PRONOUNS).contains(word);
    }
}
