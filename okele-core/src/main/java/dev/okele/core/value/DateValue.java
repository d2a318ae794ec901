package dev.okele.core.value;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Strings;
import java.time.YearMonth;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date that is known to the year, the month or the day.
 *
 * @param year as ISO 8601 counts, where 0 is 1 BC
 * @param month 1 to 12, or 0 if unknown
 * @param day the day of the month, or 0 if unknown
 */
public record DateValue(int year, int month, int day) implements Value {
    private static final Pattern ISO =
            Pattern.compile("([+-]?\\d{1,8})(?:-(\\d\\d)(?:-(\\d\\d)(?:T[\\d:.]+)?)?)??(?:Z|[+-]\\d\\d:\\d\\d)?");

    /** How much of a date is known, from coarse to fine. */
    public enum Precision {
        YEAR,
        MONTH,
        DAY
    }

    public DateValue {
        checkArgument(exists(year, month, day), "no such date: %s-%s-%s", year, month, day);
    }

    /** Reads the forms of {@code xsd:gYear}, {@code gYearMonth}, {@code date} and {@code dateTime}, less the time. */
    public static Optional<DateValue> parse(String iso) {
        Matcher parts = ISO.matcher(iso.strip());
        return parts.matches()
                ? ifExists(Integer.parseInt(parts.group(1)), orZero(parts.group(2)), orZero(parts.group(3)))
                : Optional.empty();
    }

    /** Empty if there is no such date. */
    public static Optional<DateValue> ifExists(int year, int month, int day) {
        return exists(year, month, day) ? Optional.of(new DateValue(year, month, day)) : Optional.empty();
    }

    private static boolean exists(int year, int month, int day) {
        if (month == 0) {
            return day == 0;
        }
        return month >= 1
                && month <= 12
                && (day == 0 || YearMonth.of(year, month).isValidDay(day));
    }

    private static int orZero(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    public Precision precision() {
        if (month == 0) {
            return Precision.YEAR;
        }
        return day == 0 ? Precision.MONTH : Precision.DAY;
    }

    /** This date with no more than the given precision. */
    public DateValue truncatedTo(Precision limit) {
        return switch (limit) {
            case YEAR -> new DateValue(year, 0, 0);
            case MONTH -> new DateValue(year, month, 0);
            case DAY -> this;
        };
    }

    @Override
    public Kind kind() {
        return Kind.DATE;
    }

    @Override
    public String lexical() {
        return (year < 0 ? "-" : "")
                + Strings.padStart(Integer.toString(Math.abs(year)), 4, '0')
                + part(month)
                + part(day);
    }

    private static String part(int number) {
        return number == 0 ? "" : (number < 10 ? "-0" : "-") + number;
    }

    @Override
    public String toString() {
        return lexical();
    }
}
