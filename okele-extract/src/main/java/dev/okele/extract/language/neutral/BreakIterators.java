package dev.okele.extract.language.neutral;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dev.okele.core.BoundedMemo;

/** A new iterator for each use, copied from the language's first. ICU itself keeps only that of the last language. */
final class BreakIterators {
    private static final BoundedMemo<String, BreakIterator> WORDS =
            new BoundedMemo<>(200, language -> BreakIterator.getWordInstance(new ULocale(language)));
    private static final BoundedMemo<String, BreakIterator> SENTENCES = new BoundedMemo<>(
            200,
            language -> BreakIterator.getSentenceInstance(new ULocale(language).setKeywordValue("ss", "standard")));

    private BreakIterators() {}

    static BreakIterator ofWords(String language) {
        return copy(WORDS.get(language));
    }

    static BreakIterator ofSentences(String language) {
        return copy(SENTENCES.get(language));
    }

    /** By reflection, since the method has another return type in the older ICU that Spark puts first. */
    private static BreakIterator copy(BreakIterator first) {
        try {
            return (BreakIterator) BreakIterator.class.getMethod("clone").invoke(first);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot copy ICU's BreakIterator", e);
        }
    }
}
