package dev.okele.core.verify;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import dev.okele.core.value.DateReader;
import dev.okele.core.value.QuantityReader;
import dev.okele.core.value.Value;
import java.util.regex.Pattern;

/** A statement to check. Its parts are plain words, or ids of the knowledge base. */
public record Triple(String subject, String predicate, String object) {
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
    private static final Pattern CODE = Pattern.compile("0\\d.*|\\d{4}-\\d\\d");

    public Triple {
        checkArgument(
                !subject.isBlank() && !predicate.isBlank() && !object.isBlank(),
                "a triple needs a subject, a predicate and an object");
    }

    /** The object as a date, a quantity or else a text. A bare year is a number, which agrees with its dates. */
    public Value value() {
        return valueOf(object);
    }

    /** As {@link #value}, for any object. */
    public static Value valueOf(String object) {
        if (DIGITS.matchesNoneOf(object)) {
            return Value.text(object);
        }
        // A leading zero makes a code of digits.
        return QuantityReader.DECIMAL_POINT
                .read(object)
                .filter(number -> !CODE.matcher(object).matches())
                .map(Value.class::cast)
                .or(() ->
                        DateReader.ENGLISH.read(object).filter(date -> !object.startsWith("0") || object.length() > 4))
                .orElse(Value.text(object));
    }
}
