package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds dates in text, each at the precision that it is written with. Immutable and thread-safe. */
public final class DateReader {
    /** How {@code 01/02/2024} is read. */
    public enum Order {
        DAY_FIRST,
        MONTH_FIRST,
        /** A date that reads both ways is left out. */
        UNKNOWN
    }

    /** English month names, and no reading of a date that could be either way round. */
    public static final DateReader ENGLISH = of(Locale.ENGLISH);

    private final Notation notation;
    private final Order order;

    private DateReader(Notation notation, Order order) {
        this.notation = notation;
        this.order = order;
    }

    /**
     * Knows the months, eras and calendars of English and, with {@code okele-extract}, of the locale. The order of day and month
     * is {@link Order#UNKNOWN}.
     */
    public static DateReader of(Locale locale) {
        return new DateReader(Notation.of(locale), Order.UNKNOWN);
    }

    public DateReader withOrder(Order newOrder) {
        return new DateReader(notation, newOrder);
    }

    /** The order that some of these texts prove, such as by {@code 25/05/1979}, and that none of them contradicts. */
    public static Order orderOf(Iterable<String> texts) {
        boolean dayFirst = false;
        boolean monthFirst = false;
        for (String text : Iterables.filter(texts, Characters::hasDigit)) {
            for (Matcher date = DateScanner.NUMERIC.matcher(Characters.plain(text)); date.find(); ) {
                int first = Integer.parseInt(date.group(1));
                int second = Integer.parseInt(date.group(3));
                dayFirst |= first > 12 && second <= 12;
                monthFirst |= second > 12 && first <= 12;
            }
        }
        if (dayFirst == monthFirst) {
            return Order.UNKNOWN;
        }
        return dayFirst ? Order.DAY_FIRST : Order.MONTH_FIRST;
    }

    /** The date that the whole text is, if it is one. A number of three or four digits is a year. */
    public Optional<DateValue> read(String text) {
        String trimmed = text.strip();
        return findAll(trimmed).stream()
                .filter(date -> date.start() == 0 && CharMatcher.is('.').matchesAllOf(trimmed.substring(date.end())))
                .map(Mention::value)
                .findFirst();
    }

    /** Every date in a text, in order. */
    public List<Mention<DateValue>> findAll(String text) {
        List<Mention<DateValue>> found = new ArrayList<>();
        for (Mention<Optional<DateValue>> date :
                new DateScanner(Characters.plain(text), notation.dates(), order).scan()) {
            date.value().ifPresent(value -> found.add(new Mention<>(value, date.start(), date.end())));
        }
        return found;
    }

    /** Blanks what only adds to a day, in {@linkplain Characters#plain plain} text: its weekday and the time. */
    void blankDetails(DateValue date, StringBuilder text) {
        String plain = text.toString();
        DateWords words = notation.dates();
        List<String> weekday = words.weekdays.get(
                LocalDate.of(date.year(), date.month(), date.day()).getDayOfWeek());
        for (Matcher detail = DETAIL.matcher(plain); detail.find(); ) {
            String word = Names.key(detail.group());
            if (detail.group(1) != null || weekday.stream().anyMatch(name -> abbreviates(word, name))) {
                Surroundings.blank(text, detail.start(), detail.end());
            }
        }
        for (int at = 0; at < plain.length(); at++) {
            Mention<List<DateWords.Meaning>> joint = Characters.isBreak(plain, at) ? words.words.at(plain, at) : null;
            if (joint != null
                    && (joint.value().contains(DateWords.Filler.JOINT)
                            || joint.value().contains(DateWords.Filler.WEEKDAY))) {
                Surroundings.blank(text, at, joint.end());
            }
        }
    }

    private static final Pattern DETAIL = Pattern.compile("(" + DateScanner.TIME
            + "|\\d\\d?\\.\\d\\d(?![\\d.])|\\d\\d?[時时点시] ?\\d\\d?[分분])|[\\p{L}\\p{M}]++(?:-[\\p{L}\\p{M}]++)?");

    /** Sites shorten weekdays in their own ways. The date tells which day is meant, so any of its letters will do. */
    private static boolean abbreviates(String word, String name) {
        int at = 0;
        for (int i = 0; i < word.length() && at >= 0; i++) {
            at = name.indexOf(word.charAt(i), at);
            at = at < 0 ? at : at + 1;
        }
        return at > 0 && word.charAt(0) == name.charAt(0) && (word.length() > 1 || name.length() == 1);
    }
}
