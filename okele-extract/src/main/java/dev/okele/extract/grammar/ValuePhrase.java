package dev.okele.extract.grammar;

import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import java.util.Optional;

/**
 * Some tokens of a sentence that may state a value.
 *
 * @param to the token after its last
 * @param isMain whether the rules take it for a whole; the others are different guesses at where a name begins and ends
 * @param key equal for spellings of one name or value
 * @param value the date or quantity; for the other kinds, the text
 * @param quantity what it is as a number. A year is one too, unless it is an end of a range
 */
public record ValuePhrase(
        int from, int to, Kind kind, boolean isMain, String key, Value value, Optional<Quantity> quantity) {
    /** What a phrase looks like. */
    public enum Kind {
        NAME,
        /** Words in lower case that the knowledge base has as a value. */
        TERM,
        DATE,
        /** A bare number that may be a year. */
        YEAR,
        NUMBER;

        public boolean isWords() {
            return this == NAME || this == TERM;
        }
    }

    public int length() {
        return to - from;
    }

    public boolean overlaps(ValuePhrase other) {
        return from < other.to && other.from < to;
    }
}
