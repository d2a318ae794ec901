package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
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

    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th|er|\\.)?";
    private static final String MONTH = "(\\p{L}{3,12})\\.?";
    private static final String START = "(?<![\\p{L}\\d])";
    private static final String YEAR = "(\\d{3,4})(?!\\d|,\\d{3})";
    private static final String TIME = "(?:[T ]\\d\\d:\\d\\d[\\d:.]*(?:Z|[+-]\\d\\d:?\\d\\d)?)?";
    private static final Pattern YEAR_FIRST =
            Pattern.compile(START + "(\\d{4})(?:([-/.])(\\d{1,2})\\2(\\d{1,2})" + TIME + "|-(\\d\\d))(?!\\d)");
    private static final Pattern NUMERIC = Pattern.compile(START + "(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4})(?!\\d)");
    private static final Pattern DAY_MONTH =
            Pattern.compile(START + DAY + "(?:[ -]| of | de )?" + MONTH + "(?:,? |[-,]| de )" + YEAR);
    private static final Pattern MONTH_DAY = Pattern.compile(START + MONTH + " " + DAY + "(?:,? |,)" + YEAR);
    private static final Pattern MONTH_ONLY = Pattern.compile(START + MONTH + "(?:,? |-| of | de )" + YEAR);
    private static final Pattern YEAR_ONLY = Pattern.compile(START
            + "(?<!\\d[.,])(?:(\\d{1,4}) ?B\\.?C\\.?(?:E\\.?)?(?!\\p{L})|A\\.?D\\.? (\\d{1,4})(?!\\d)"
            + "|(\\d{1,4}) ?(?:A\\.?D|C\\.?E)\\b|(\\d{3,4})(?![\\p{L}\\d]|[.,]\\d))");
    private static final Pattern BEFORE_CHRIST = Pattern.compile(" ?B\\.?C\\.?(?:E\\.?)?(?!\\p{L})");

    /** English month names, and no reading of a date that could be either way round. */
    public static final DateReader ENGLISH = of(Locale.ENGLISH);

    private final Map<String, Integer> months;
    private final Order order;

    private DateReader(Map<String, Integer> months, Order order) {
        this.months = months;
        this.order = order;
    }

    /** Knows the month names of the locale and of English. The order of day and month is {@link Order#UNKNOWN}. */
    public static DateReader of(Locale locale) {
        Map<String, Integer> months = new HashMap<>(Map.of("sept", 9));
        for (Locale language : List.of(Locale.ENGLISH, locale)) {
            for (Month month : Month.values()) {
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT)) {
                    months.put(Names.key(month.getDisplayName(style, language)), month.getValue());
                }
            }
        }
        return new DateReader(Map.copyOf(months), Order.UNKNOWN);
    }

    public DateReader withOrder(Order newOrder) {
        return new DateReader(months, newOrder);
    }

    /** The order that some of these texts prove, such as by {@code 25/05/1979}, and that none of them contradicts. */
    public static Order orderOf(Iterable<String> texts) {
        boolean dayFirst = false;
        boolean monthFirst = false;
        for (String text : texts) {
            for (Matcher date = NUMERIC.matcher(text); date.find(); ) {
                dayFirst |= number(date, 1) > 12 && number(date, 3) <= 12;
                monthFirst |= number(date, 3) > 12 && number(date, 1) <= 12;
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
        return Mention.covering(findAll(trimmed), trimmed.length());
    }

    /** Every date in a text, in order. */
    public List<Mention<DateValue>> findAll(String text) {
        if (CharMatcher.inRange('0', '9').matchesNoneOf(text)) {
            return List.of();
        }
        Scan scan = new Scan(text.replace('\u00a0', ' '));
        scan.take(
                YEAR_FIRST,
                date -> date.group(5) == null
                        ? DateValue.ifExists(number(date, 1), number(date, 3), number(date, 4))
                        : DateValue.ifExists(number(date, 1), number(date, 5), 0));
        scan.take(NUMERIC, this::numeric);
        // The year of an ambiguous date must not pass for the whole of it.
        scan.skip(NUMERIC);
        scan.take(DAY_MONTH, date -> named(number(date, 3), date.group(2), number(date, 1)));
        scan.take(MONTH_DAY, date -> named(number(date, 3), date.group(1), number(date, 2)));
        scan.take(MONTH_ONLY, date -> named(number(date, 2), date.group(1), 0));
        scan.take(YEAR_ONLY, DateReader::year);
        scan.found.sort(Comparator.comparingInt(Mention::start));
        return scan.found;
    }

    private Optional<DateValue> numeric(MatchResult date) {
        int first = number(date, 1);
        int second = number(date, 3);
        if (first == 0 || second == 0) {
            return Optional.empty();
        }
        // Points go with the day first, unless the other dates say otherwise.
        boolean usual = order == Order.DAY_FIRST
                || (order == Order.UNKNOWN && date.group(2).equals("."));
        if ((first > 12 || first == second || usual) && second <= 12) {
            return DateValue.ifExists(number(date, 4), second, first);
        }
        return second > 12 || order == Order.MONTH_FIRST
                ? DateValue.ifExists(number(date, 4), first, second)
                : Optional.empty();
    }

    private Optional<DateValue> named(int year, String monthName, int day) {
        Integer month = months.get(Names.key(monthName));
        return month == null ? Optional.empty() : DateValue.ifExists(year, month, day);
    }

    private static Optional<DateValue> year(MatchResult date) {
        int group = 1;
        while (date.group(group) == null) {
            group++;
        }
        return Optional.of(new DateValue(group == 1 ? 1 - number(date, 1) : number(date, group), 0, 0));
    }

    private static int number(MatchResult match, int group) {
        return Integer.parseInt(match.group(group));
    }

    /** One text's dates; a spelling that is tried earlier keeps its characters. */
    private static final class Scan {
        /** Between a word and its number, as in "Sept. of 1979". */
        private static final int LONGEST_GAP = 5;

        private final String text;
        private final BitSet taken = new BitSet();
        private final List<Mention<DateValue>> found = new ArrayList<>();

        /** Where a date may start: at a number, or at a word shortly before one. Trying every place takes many times as long. */
        private final BitSet starts = new BitSet();

        Scan(String text) {
            this.text = text;
            for (int at = 0; at < text.length(); at++) {
                if (isDigit(at) && (at == 0 || !isDigit(at - 1))) {
                    starts.set(at);
                    for (int end = Math.max(1, at - LONGEST_GAP); end < at; end++) {
                        markWordEndingAt(end);
                    }
                }
            }
        }

        private void markWordEndingAt(int end) {
            if (Character.isLetter(text.charAt(end - 1)) && !Character.isLetter(text.charAt(end))) {
                int start = end - 1;
                while (start > 0 && Character.isLetter(text.charAt(start - 1))) {
                    start--;
                }
                starts.set(start);
            }
        }

        private boolean isDigit(int at) {
            return text.charAt(at) >= '0' && text.charAt(at) <= '9';
        }

        void take(Pattern spelling, Function<MatchResult, Optional<DateValue>> reading) {
            for (MatchResult match : matches(spelling)) {
                if (taken.get(match.start(), match.end()).isEmpty()) {
                    reading.apply(match).ifPresent(date -> add(date, match.start(), match.end()));
                }
            }
        }

        void skip(Pattern spelling) {
            matches(spelling).forEach(match -> taken.set(match.start(), match.end()));
        }

        private List<MatchResult> matches(Pattern spelling) {
            List<MatchResult> matches = new ArrayList<>();
            Matcher match = spelling.matcher(text).useTransparentBounds(true);
            for (int start = starts.nextSetBit(0); start >= 0; ) {
                boolean isMatch = match.region(start, text.length()).lookingAt();
                if (isMatch) {
                    matches.add(match.toMatchResult());
                }
                start = starts.nextSetBit(isMatch ? match.end() : start + 1);
            }
            return matches;
        }

        private void add(DateValue date, int start, int end) {
            Matcher era = BEFORE_CHRIST.matcher(text).region(end, text.length());
            boolean early = era.lookingAt();
            int last = early ? era.end() : end;
            taken.set(start, last);
            DateValue.ifExists(early ? 1 - date.year() : date.year(), date.month(), date.day())
                    .ifPresent(value -> found.add(new Mention<>(value, start, last)));
        }
    }
}
