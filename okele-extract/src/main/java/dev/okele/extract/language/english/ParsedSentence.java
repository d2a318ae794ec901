package dev.okele.extract.language.english;

import dev.okele.extract.grammar.ValuePhrase;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * A sentence of prose, with all that can be known of it without an entity.
 *
 * @param phrases in order of their first token
 * @param denied the tokens that it does not assert; never changed
 * @param heading the text of the last heading above it, or empty
 */
record ParsedSentence(Tokens tokens, List<ValuePhrase> phrases, BitSet denied, String heading) {
    /** The name, date or quantity that the rules see starting at a token. */
    Optional<ValuePhrase> mainAt(int token) {
        for (int i = 0; i < phrases.size() && phrases.get(i).from() <= token; i++) {
            ValuePhrase phrase = phrases.get(i);
            if (phrase.from() == token && phrase.isMain()) {
                return Optional.of(phrase);
            }
        }
        return Optional.empty();
    }

    Optional<ValuePhrase> nameAt(int token) {
        return tokens.isCapital(token)
                ? mainAt(token).filter(phrase -> phrase.kind() == ValuePhrase.Kind.NAME)
                : Optional.empty();
    }
}
