package dev.okele.extract.evidence;

import dev.okele.core.claim.Evidence;
import dev.okele.core.page.Page;
import dev.okele.core.page.Span;
import dev.okele.core.verify.Finding;
import dev.okele.core.verify.Triple;
import java.util.Optional;

/**
 * An object in a sentence that either names the subject or stands on its page.
 *
 * @param place how it stands to the subject's name
 * @param relation how a short phrase between the subject and the object fits the predicate, if there is one
 */
record ObjectMention(
        Page page,
        PageRelevance relevance,
        PageSentences.Located sentence,
        ObjectMatcher.Occurrence occurrence,
        Proximity place,
        Optional<PredicateMatcher.PredicateFit> relation) {
    /** Of a longer sentence, only the words around the object are quoted. */
    private static final int LONGEST_QUOTE = 1000;

    private static final int WORDS_QUOTED = 10;

    enum Proximity {
        /** Its words are part of the subject's name. */
        IN_NAME,
        NEAR,
        /** Anywhere else on the subject's own page. */
        FAR
    }

    Triple triple() {
        return occurrence.triple();
    }

    Finding finding(String system, String pattern, String detail, double prior) {
        Stems words = sentence.words();
        Span quote = words.text().length() <= LONGEST_QUOTE
                ? new Span(0, words.text().length())
                : words.span(occurrence.start() - WORDS_QUOTED, occurrence.end() + WORDS_QUOTED);
        Evidence evidence = Evidence.on(page, system, pattern, words.text().substring(quote.start(), quote.end()))
                .at(new Span(sentence.start() + quote.start(), sentence.start() + quote.end()));
        return new Finding(triple(), evidence, detail, prior);
    }
}
