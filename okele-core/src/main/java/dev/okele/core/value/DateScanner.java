package dev.okele.core.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the dates of one {@linkplain Characters#plain plain} text. */
final class DateScanner {
    /** A month or an era starts within so many characters of a number of its date. */
    private static final int REACH = 30;

    /** The most signs and small words between two parts of a date: "4th of July". */
    private static final int MAX_JOINTS = 3;

    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(\\d{4})(?:([-/]|\\. ?)(\\d{1,2})\\2(\\d{1,2})(?:[T ]\\d\\d:\\d\\d[\\d:.]*(?:Z|[+-]\\d\\d:?\\d\\d)?)?|-(\\d\\d))(?!\\d)");
    static final Pattern NUMERIC = Pattern.compile("(?<![\\d.])(\\d{1,2})([-/]|\\. ?)(\\d{1,2})\\2(\\d{4})(?!\\d)");
    private static final Pattern MONTH_AND_YEAR = Pattern.compile("(0?[1-9]|1[0-2])/(\\d{4})(?![\\d/])");
    static final Pattern TIME = Pattern.compile("\\d\\d?[:h]\\d\\d(?::\\d\\d(?:\\.\\d++)?)?(?: ?[+-]\\d\\d:?\\d\\d)?");
    /** CLDR has one joint where writers have several. After a day and its month, a short word can only lead to their year. */
    private static final Pattern WORD_BEFORE_LAST_YEAR = Pattern.compile("\\p{Ll}{1,3} (?=\\d{4}(?:$|[.,;)](?!\\d)))");

    private static final Pattern GROUPED_YEAR = Pattern.compile("[1-9]\\d?[,. ]\\d{3}(?!\\d)");

    /** The orders of year, month and day, the fullest first. */
    private static final List<String> LAYOUTS = List.of("dmy", "mdy", "ymd", "ydm", "my", "ym", "y");

    private final String text;
    private final DateWords words;
    private final DateReader.Order order;

    DateScanner(String text, DateWords words, DateReader.Order order) {
        this.text = text;
        this.words = words;
        this.order = order;
    }

    /** In order. A date that does not exist or reads two ways has no value, so that its year does not pass for it. */
    List<Mention<Optional<DateValue>>> scan() {
        List<Mention<Optional<DateValue>>> found = new ArrayList<>();
        int tried = 0;
        for (int digit = 0; digit < text.length(); digit++) {
            char c = text.charAt(digit);
            if ((c >= '0' && c <= '9') || c == '元') {
                for (int start = Math.max(tried, digit - REACH); start <= digit; start++) {
                    Mention<Optional<DateValue>> date = mayStart(start) ? at(start) : null;
                    tried = date == null ? start + 1 : date.end();
                    if (date != null) {
                        found.add(date);
                        start = date.end() - 1;
                    }
                }
                digit = Math.max(digit, tried - 1);
            }
        }
        return found;
    }

    private boolean mayStart(int at) {
        if (Characters.isDigit(text, at)) {
            return !Characters.isDigit(text, at - 1)
                    && !Characters.isSpacedLetter(text, at - 1)
                    && !(".,’".indexOf(Characters.at(text, at - 1)) >= 0 && Characters.isDigit(text, at - 2));
        }
        return Character.isLetter(text.charAt(at)) && Characters.isBreak(text, at) && words.words.at(text, at) != null;
    }

    private @Nullable Mention<Optional<DateValue>> at(int start) {
        Mention<Optional<DateValue>> numeric = Characters.isDigit(text, start) ? numeric(start) : null;
        if (numeric != null) {
            return numeric;
        }
        for (String layout : LAYOUTS) {
            Parts parts = new Parts(start);
            if (parts.read(layout)) {
                return new Mention<>(parts.value(), start, parts.end);
            }
        }
        return null;
    }

    private @Nullable Mention<Optional<DateValue>> numeric(int start) {
        int digits = digitsAt(start);
        if ("-/.".indexOf(Characters.at(text, start + digits)) < 0) {
            return null;
        }
        Matcher date = (digits == 4 ? YEAR_FIRST : NUMERIC).matcher(text).region(start, text.length());
        if (!date.lookingAt()) {
            return date.usePattern(MONTH_AND_YEAR).lookingAt() && Characters.at(text, start - 1) != '/'
                    ? dated(date, number(date, 2), number(date, 1), 0)
                    : null;
        }
        if (digits == 4) {
            // "1990-95" is a period, whose first year is a date by itself.
            return date.group(5) == null
                    ? dated(date, number(date, 1), number(date, 3), number(date, 4))
                    : number(date, 5) > 12 ? null : dated(date, number(date, 1), number(date, 5), 0);
        }
        int first = number(date, 1);
        int second = number(date, 3);
        // Points go with the day first, unless the other dates say otherwise.
        boolean isUsual = order == DateReader.Order.DAY_FIRST
                || (order == DateReader.Order.UNKNOWN && date.group(2).startsWith("."));
        if (first > 0 && second > 0 && (first > 12 || first == second || isUsual) && second <= 12) {
            return dated(date, number(date, 4), second, first);
        }
        return first > 0 && second > 0 && (second > 12 || order == DateReader.Order.MONTH_FIRST)
                ? dated(date, number(date, 4), first, second)
                : new Mention<>(Optional.empty(), start, date.end());
    }

    private Mention<Optional<DateValue>> dated(Matcher date, int year, int month, int day) {
        Parts parts = new Parts(date.end());
        parts.year = year;
        parts.month = month;
        parts.day = day;
        parts.readEraAfter();
        return new Mention<>(year == 0 ? Optional.empty() : parts.value(), date.start(), parts.end);
    }

    private static int number(Matcher match, int group) {
        return Integer.parseInt(match.group(group));
    }

    private int digitsAt(int start) {
        return Characters.afterDigits(text, start) - start;
    }

    private <T> @Nullable Mention<T> word(int start, Class<T> kind) {
        Mention<List<DateWords.Meaning>> found = words.words.at(text, start);
        for (DateWords.Meaning meaning : found == null ? List.<DateWords.Meaning>of() : found.value()) {
            if (kind.isInstance(meaning)) {
                return new Mention<>(
                        kind.cast(meaning), start, requireNonNull(found).end());
            }
        }
        return null;
    }

    /** Where a small word of this kind that starts here ends; -1 if there is none. */
    private int endOf(DateWords.Filler filler, int start) {
        Mention<List<DateWords.Meaning>> found = words.words.at(text, start);
        return found != null && found.value().contains(filler) ? found.end() : -1;
    }

    /** One attempt to read a date in one layout. */
    private final class Parts {
        int end;
        int year;
        int month;
        int day;

        @Nullable
        CalendarSystem era;

        @Nullable
        CalendarSystem calendar;

        boolean hasGregorianMonth;

        Parts(int start) {
            end = start;
        }

        boolean read(String layout) {
            for (int i = 0; i < layout.length(); i++) {
                char part = layout.charAt(i);
                if (i > 0) {
                    skipJoints(part);
                }
                if (!(part == 'y' ? readYear(layout) : part == 'm' ? readMonth() : readDay())) {
                    return false;
                }
            }
            if (layout.endsWith("d") && !Characters.isSpacedLetter(text, end - 1)) {
                end = Math.max(end, endOf(DateWords.Filler.JOINT, end));
            }
            // In English, a month after a year opens another date, unless a hyphen ties them.
            return !layout.startsWith("y")
                    || layout.length() == 1
                    || words.isYearFirst
                    || (day > 0 && layout.equals("ymd") && !goesOn());
        }

        private boolean goesOn() {
            return Characters.isDigit(
                            text, Characters.afterSpace(text, Characters.at(text, end) == ',' ? end + 1 : end))
                    && !TIME.matcher(text)
                            .region(Math.min(text.length(), end + 1), text.length())
                            .lookingAt();
        }

        private void skipJoints(char next) {
            for (int joints = 0; joints < MAX_JOINTS; joints++) {
                end = Characters.afterSpace(text, end);
                Matcher time = next == 'y' && day > 0 && Characters.isDigit(text, end)
                        ? TIME.matcher(text).region(end, text.length())
                        : null;
                if (time != null && time.lookingAt()) {
                    end = time.end();
                } else if (next == 'y' && text.startsWith(" -", end - 1) && Characters.isDigit(text, end + 1)) {
                    // A minus is no joint.
                    return;
                } else if (",.-/،".indexOf(Characters.at(text, end)) >= 0) {
                    end++;
                } else if (!(next == 'm' && word(end, DateWords.Month.class) != null)
                        && !(next == 'y' && word(end, DateWords.Era.class) != null)) {
                    end = Math.max(
                            end, Math.max(endOf(DateWords.Filler.JOINT, end), endOf(DateWords.Filler.YEAR, end)));
                }
            }
            end = Characters.afterSpace(text, end);
            Matcher unknown = next == 'y' && day > 0 && words.hasUnlistedJoints
                    ? WORD_BEFORE_LAST_YEAR.matcher(text).region(end, text.length())
                    : null;
            if (unknown != null && unknown.lookingAt() && word(end, DateWords.Era.class) == null) {
                end = unknown.end();
            }
        }

        private boolean readDay() {
            int digits = digitsAt(end);
            // The number of "3月" is a month's, and that of "10:30" an hour's.
            if (digits < 1
                    || digits > 2
                    || word(end, DateWords.Month.class) != null
                    || (Characters.at(text, end + digits) == ':' && Characters.isDigit(text, end + digits + 1))) {
                return false;
            }
            day = Integer.parseInt(text, end, end + digits, 10);
            end += digits;
            return day >= 1 && day <= 31;
        }

        private boolean readMonth() {
            Mention<DateWords.Month> name = word(end, DateWords.Month.class);
            if (name == null) {
                return false;
            }
            month = name.value().number();
            calendar = name.value().calendar() == CalendarSystem.COMMON_ERA
                    ? null
                    : name.value().calendar();
            hasGregorianMonth = calendar == null;
            end = name.end();
            return true;
        }

        private boolean readYear(String layout) {
            Mention<DateWords.Era> before = word(end, DateWords.Era.class);
            if (before != null) {
                era = before.value().calendar();
                end = Characters.afterSpace(text, before.end());
            }
            int digits = digitsAt(end);
            Matcher grouped =
                    digits > 0 && digits <= 2 ? GROUPED_YEAR.matcher(text).region(end, text.length()) : null;
            if (grouped != null
                    && grouped.lookingAt()
                    && word(Characters.afterSpace(text, grouped.end()), DateWords.Era.class) != null) {
                year = Integer.parseInt(CharMatcher.inRange('0', '9').retainFrom(grouped.group()));
                end = grouped.end();
            } else if (digits >= 1 && digits <= 4) {
                year = Integer.parseInt(text, end, end + digits, 10);
                end += digits;
            } else if (era != null && endOf(DateWords.Filler.FIRST_YEAR, end) > 0) {
                year = 1;
                end = endOf(DateWords.Filler.FIRST_YEAR, end);
            } else {
                return false;
            }
            int afterDigits = end;
            readEraAfter();
            boolean isInNumber =
                    ".,’".indexOf(Characters.at(text, afterDigits)) >= 0 && Characters.isDigit(text, afterDigits + 1);
            boolean isInWord = end == afterDigits && Characters.isSpacedLetter(text, end);
            return !isInNumber
                    && !isInWord
                    && (era != null || digits >= (layout.startsWith("y") && layout.length() > 1 ? 4 : 3))
                    && (year > 0 || digits == 4);
        }

        void readEraAfter() {
            end = Math.max(end, endOf(DateWords.Filler.YEAR, Characters.afterSpace(text, end)));
            Mention<DateWords.Era> after =
                    era == null ? word(Characters.afterSpace(text, end), DateWords.Era.class) : null;
            if (after != null) {
                era = after.value().calendar();
                end = after.end();
            }
        }

        Optional<DateValue> value() {
            if (year == 0) {
                return Optional.empty();
            }
            CalendarSystem named = calendar != null ? calendar : era;
            if (named == null && !hasGregorianMonth && day > 0 && words.doubtfulYears.contains(year)) {
                return Optional.empty();
            }
            return (named != null
                            ? named
                            : hasGregorianMonth && words.usualHasOwnMonths ? CalendarSystem.COMMON_ERA : words.usual)
                    .toIso(year, month, day);
        }
    }
}
