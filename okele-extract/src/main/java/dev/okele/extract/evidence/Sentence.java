package dev.okele.extract.evidence;

import com.google.common.base.Splitter;
import dev.okele.core.page.Page;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** A sentence of a page, or a line that is none. */
record Sentence(String text, Words words) {
    private static final Page.View<List<Sentence>> VIEW = Sentence::split;
    private static final Splitter ENDS =
            Splitter.onPattern("\\n|(?<=[\\p{L}\\d)]{3}[.!?]) (?=\\p{Lu})").omitEmptyStrings();
    private static final Set<String> DENIALS =
            Set.of("not", "no", "never", "without", "neither", "nor", "t", "unlike", "instead");
    private static final int DENIAL_REACH = 4;
    private static final int MAX_SENTENCES = 5000;
    private static final int LONGEST = 1000;

    static List<Sentence> on(Page page) {
        return page.view(VIEW);
    }

    private static List<Sentence> split(Page page) {
        return ENDS.splitToStream(page.content().text())
                .filter(text -> text.length() <= LONGEST)
                .limit(MAX_SENTENCES)
                .map(text -> new Sentence(text, Words.of(text)))
                .toList();
    }

    /** Whether a word such as "not" comes shortly before this one. */
    boolean denies(int word) {
        return !Collections.disjoint(words.slice(word - DENIAL_REACH, word).stems(), DENIALS);
    }
}
