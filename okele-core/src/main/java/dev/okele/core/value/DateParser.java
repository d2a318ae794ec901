package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.okele.core.language.WordList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives every way to read the dates of one text, each with what it leaves over on its line. */
record DateParser(ValueParser parser, String text) {
    /** Later dates of a text are not read. */
    private static final int MAX_VALUES = 6;

    /** The other end of a period, or an alternative, however little of it is written; not a time of day. */
    private static final Pattern SECOND_END =
            Pattern.compile("( ?(?:[-–—/~]|\\p{L}{1,5}) ?)(?!\\d\\d?[:h]\\d\\d)\\d++");

    /** The first day of "3–5 May 1979". */
    private static final Pattern FIRST_END = Pattern.compile("\\d\\.?( ?(?:[-–—/~]|\\p{L}{1,5}) ?)$");

    /** A later one is of some other calendar. */
    private static final int LATEST_YEAR = 2200;

    /** "1901-02" is February, or two years. */
    private static final Pattern YEAR_AND_NEXT = Pattern.compile("\\d{4}-\\d\\d");

    private static final Pattern AGE =
            Pattern.compile("\\((?:\\p{L}{1,8} )?\\d{1,3}(?:[-–]\\d{1,3})?(?: ?\\p{L}{1,8})?\\)");

    DateParser {
        text = Remarks.opened(
                Characters.plain(text),
                bare -> parser.dateReader().findAll(bare).stream().mapToInt(Mention::end));
    }

    List<Parse<DateValue>> parses(ValueParser.Pick pick) {
        List<Mention<DateValue>> all = parser.dateReader().findAll(text);
        List<Mention<DateValue>> dates = all.subList(0, Math.min(all.size(), MAX_VALUES));
        List<Parse<DateValue>> parses = new ArrayList<>();
        for (int i = 0; i < dates.size(); i++) {
            boolean endsPeriod = i > 0 && isPeriod(dates.get(i - 1), dates.get(i));
            boolean isPicked = pick == ValueParser.Pick.SECOND ? i == 1 : i == 0 || (i == 1 && endsPeriod);
            Mention<DateValue> first = dates.get(endsPeriod ? i - 1 : i);
            read(dates, i, first).ifPresent(parse -> parses.add(parse.picked(isPicked && fits(pick, first, parse))));
        }
        return parses;
    }

    private boolean fits(ValueParser.Pick pick, Mention<DateValue> date, Parse<DateValue> parse) {
        return switch (pick) {
            // A bare number is a year only where it opens its part of the text, and has no unit.
            case WHOLE, ONLY ->
                date.value().precision() != DateValue.Precision.YEAR
                        || ((pick == ValueParser.Pick.ONLY || !parse.has(Leftover.Place.BEFORE)) && !isMeasure(date));
            case LEADING -> !parse.has(Leftover.Place.BEFORE);
            case FIRST, SECOND -> true;
        };
    }

    private boolean isMeasure(Mention<DateValue> year) {
        return CharMatcher.inRange('0', '9').matchesAllOf(text.substring(year.start(), year.end()))
                && year.end() < text.length()
                && parser.quantityReader()
                        .units()
                        .at(text, Characters.afterSpace(text, year.end()))
                        .filter(unit -> !unit.value().symbol().equals("in"))
                        .isPresent();
    }

    boolean isPeriod(Mention<DateValue> first, Mention<DateValue> second) {
        return joins(text.substring(first.end(), second.start()));
    }

    /** Where a period that starts with this date ends, if its other end is no date by itself; else -1. */
    int shortEnd(Mention<DateValue> date) {
        Matcher second = SECOND_END.matcher(text).region(date.end(), text.length());
        return second.lookingAt() && joins(second.group(1)) ? second.end() : -1;
    }

    private boolean joins(String gap) {
        return gap.strip().equals("/") || new ListedWords(parser.language()).joinsEnds(gap);
    }

    private Optional<Parse<DateValue>> read(List<Mention<DateValue>> dates, int index, Mention<DateValue> first) {
        Mention<DateValue> date = dates.get(index);
        List<Leftover> assumed = new ArrayList<>();
        int end = date.end();
        if (!first.equals(date) || endsShortPeriod(date)) {
            assumed.add(Leftover.UPPER_END);
        } else if (index + 1 < dates.size() && isPeriod(date, dates.get(index + 1))) {
            assumed.add(Leftover.LOWER_END);
            end = dates.get(index + 1).end();
        } else if (shortEnd(date) >= 0) {
            assumed.add(Leftover.LOWER_END);
            end = shortEnd(date);
        }
        if (date.value().year() > LATEST_YEAR) {
            assumed.add(new Leftover(Leftover.Place.CONVENTION, "a year far ahead"));
        }
        if (date.value().month() == (date.value().year() + 1) % 100
                && YEAR_AND_NEXT.matcher(text).region(date.start(), date.end()).matches()) {
            assumed.add(new Leftover(Leftover.Place.RANGE, "a month that may be the next year"));
        }
        int lineStart = text.lastIndexOf('\n', first.start()) + 1;
        int lineEnd = text.indexOf('\n', end) < 0 ? text.length() : text.indexOf('\n', end);
        StringBuilder rest = new StringBuilder(text.substring(0, lineEnd));
        Surroundings.blank(rest, 0, lineStart);
        if (first.start() > lineStart || end < lineEnd) {
            for (Mention<DateValue> other : dates) {
                if (other.end() <= lineEnd
                        && !other.equals(date)
                        && Agreement.between(other.value(), date.value()).isCompatible()) {
                    Surroundings.blank(rest, other.start(), other.end());
                }
            }
            AGE.matcher(text)
                    .region(end, lineEnd)
                    .results()
                    .filter(age -> new ListedWords(parser.language()).anywhere(WordList.AGE_WORDS, age.group()))
                    .forEach(age -> Surroundings.blank(rest, age.start(), age.end()));
        }
        ListedWords listed = new ListedWords(parser.language());
        // As in "1979 года".
        Surroundings.blank(rest, end, Math.min(lineEnd, listed.after(WordList.DATE_WORDS, text, end)));
        if (listed.isBound(rest.toString(), first.start(), end)) {
            return Optional.empty();
        }
        boolean isDay = date.value().precision() == DateValue.Precision.DAY;
        if (isDay && (first.start() > lineStart || end < lineEnd)) {
            String following = rest.substring(end);
            parser.dateReader().blankDetails(date.value(), rest);
            // The "in" before a place is no joint of the date.
            if (listed.after(WordList.QUALIFIERS, following, 0) >= 0 && !Characters.hasDigit(following)) {
                rest.replace(end, rest.length(), following);
            }
        }
        for (Mention<DateValue> other : dates) {
            if ((other.end() <= first.start() || other.start() >= end)
                    && !Surroundings.isInBrackets(text, other.start())
                    && (!isDay || other.value().precision() != DateValue.Precision.YEAR)
                    && !Agreement.between(other.value(), date.value()).isCompatible()) {
                assumed.add(other.start() < date.start() ? Leftover.AFTER_RIVAL : Leftover.BEFORE_RIVAL);
            }
        }
        return new Surroundings(parser)
                .of(new Mention<>(date.value(), first.start(), end), rest.toString())
                .map(parse -> parse.withLeftovers(ImmutableSet.copyOf(Iterables.concat(assumed, parse.leftovers()))
                        .asList()));
    }

    private boolean endsShortPeriod(Mention<DateValue> date) {
        Matcher first = FIRST_END.matcher(text).region(Math.max(0, date.start() - 10), date.start());
        return date.start() > 0 && first.find() && joins(first.group(1));
    }
}
