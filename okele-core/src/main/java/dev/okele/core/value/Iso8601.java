package dev.okele.core.value;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates and durations that programs write. */
final class Iso8601 {
    private static final Pattern DATE = Pattern.compile(
            "(-?\\d{4}(?:-\\d\\d){0,2})(?:(?<=-\\d\\d-\\d\\d)[T ]\\d\\d:\\S*)?|(\\d{4})(\\d\\d)(\\d\\d)(?:T\\d\\S*)?");

    /** What a program prints for a date that was never set. */
    private static final Pattern NO_DATE = Pattern.compile("000[01]\\b.*|9999\\b.*|1970-01-01[T ]00:00:00.*");

    private static final Pattern DURATION = Pattern.compile(
            "P(?:0+Y)?(?:0+M)?(?:(\\d{1,6})D)?(?:T(?:(\\d{1,6})H)?(?:(\\d{1,6})M)?(?:(\\d{1,9})(?:\\.\\d+)?S)?)?");

    private Iso8601() {}

    static boolean isUnsetDate(String text) {
        return NO_DATE.matcher(text).matches();
    }

    static Optional<DateValue> date(String text) {
        Matcher iso = DATE.matcher(text);
        if (!iso.matches()) {
            return Optional.empty();
        }
        return DateValue.parse(
                iso.group(1) != null ? iso.group(1) : String.join("-", iso.group(2), iso.group(3), iso.group(4)));
    }

    static Optional<Quantity> duration(String text) {
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        long seconds = 0;
        long[] factors = {0, 24, 60, 60};
        for (int part = 0; part < factors.length; part++) {
            String digits = parts.group(part + 1);
            seconds = seconds * factors[part] + (digits == null ? 0 : Long.parseLong(digits));
        }
        if (seconds == 0) {
            return Optional.empty();
        }
        return Optional.of(
                seconds % 60 == 0
                        ? Value.quantity(Long.toString(seconds / 60), "min")
                        : Value.quantity(Long.toString(seconds), "s"));
    }
}
