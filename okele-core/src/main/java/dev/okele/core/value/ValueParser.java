package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import dev.okele.core.language.Language;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads numbers and dates as one page writes them, for every extractor and for verification. It gives no bound, such as
 * "up to 500 m" or "before 1900", and no placeholder. Immutable and thread-safe.
 */
public record ValueParser(Language language, QuantityReader quantityReader, DateReader dateReader) {
    private static final int NUMBERS_SAMPLED = 200;

    /** How many more proofs it takes to overrule the language; one "3,4" may be a list, and one "2.1" a section. */
    private static final int PROOFS_NEEDED = 2;

    /** A value that opens a line ends within this many characters. */
    private static final int REACH = 200;

    private static final int LONGEST_PLACEHOLDER = 100;
    private static final CharMatcher BOUND_SIGNS = CharMatcher.anyOf("<>≤≥");

    /** As in "4,000+", but not in a sum or before a time zone. */
    private static final Pattern OR_MORE = Pattern.compile("\\+(?! ?\\d)");

    private static final Pattern NUMBER = Pattern.compile("\\d[\\d.,]*+");
    private static final Pattern SIGNS_BEFORE = Pattern.compile("(?i)[~≈]|(?:us ?)?\\p{Sc}");

    /** Tables put an estimate in square brackets: "[40] m". */
    private static final Pattern ESTIMATE = Pattern.compile("\\[(\\d[\\d.,]*+)]");

    /** What shows the digits to be a part of a date, a time, a code or a bound. */
    private static final Pattern RUN_ON = Pattern.compile("[-/:.]\\d|: \\d|\\p{L}|[°+]");

    /** The other end of a period, or an alternative; not a time of day. */
    private static final Pattern SECOND_END = Pattern.compile(" ?([-–—/]|\\p{L}{1,5}) ?(?!\\d\\d?[:h]\\d\\d)\\d");

    /** The most characters that {@link #SECOND_END} allows between the two ends. */
    private static final int LONGEST_JOINT = 7;

    /** Databases write 0000-00-00 for a date that is not set. */
    private static final Pattern ZEROS = Pattern.compile("00++(?:[-/]0++)*+");

    /** Which of a line's numbers or dates is the value, from the strictest choice to the loosest. */
    public enum Pick {
        /** The one that opens the line, and does not run on into a code, a time or a period. */
        WHOLE,
        /** That one, or else the only one outside brackets. */
        ONLY,
        /** The one that opens the line, whatever follows it. */
        LEADING,
        FIRST,
        SECOND
    }

    /** For text that no page stands behind, such as a query. */
    public static ValueParser plain() {
        return new ValueParser(Languages.usual(), QuantityReader.DECIMAL_POINT, DateReader.ENGLISH);
    }

    /** Reads as the text's own unambiguous numbers show, or else as the declared locale does. */
    public static ValueParser of(Language language, String tag, String text) {
        Locale locale = Locale.forLanguageTag(tag.isEmpty() ? language.code() : tag.replace('_', '-'));
        int lead = DecimalMark.leadOfComma(NUMBER.matcher(text)
                .results()
                .limit(NUMBERS_SAMPLED)
                .map(number -> CharMatcher.anyOf(".,").trimTrailingFrom(number.group())));
        QuantityReader quantities =
                Math.abs(lead) >= PROOFS_NEEDED ? new QuantityReader(lead > 0) : QuantityReader.of(locale);
        DateReader dates = locale.getLanguage().equals("en") ? DateReader.ENGLISH : DateReader.of(locale);
        return new ValueParser(language, quantities, dates.withOrder(orderIn(locale)));
    }

    public DecimalMark decimalMark() {
        return quantityReader.decimalComma() ? DecimalMark.COMMA : DecimalMark.POINT;
    }

    public ValueParser with(DecimalMark mark) {
        return new ValueParser(language, mark.reader(), dateReader);
    }

    /** An unknown order leaves the page's own. */
    public ValueParser with(DateReader.Order order) {
        return order == DateReader.Order.UNKNOWN
                ? this
                : new ValueParser(language, quantityReader, dateReader.withOrder(order));
    }

    /** Whether a text only says that there is no value: it is empty, a dash, "n/a" or the like. */
    public boolean isPlaceholder(String text) {
        if (text.chars().noneMatch(Character::isLetterOrDigit)) {
            return true;
        }
        if (text.length() > LONGEST_PLACEHOLDER || Character.isDigit(text.charAt(0))) {
            return false;
        }
        String plain = text.toLowerCase(Locale.ROOT);
        Set<String> placeholders = language.words(WordList.PLACEHOLDERS);
        for (int end = 1; end <= plain.length(); end++) {
            boolean endsWord = end == plain.length() || !Character.isLetterOrDigit(plain.charAt(end));
            if (endsWord && placeholders.contains(plain.substring(0, end) + "*")) {
                return true;
            }
        }
        return placeholders.contains(plain);
    }

    /** Every quantity in a text that is no bound, in order. */
    public List<Mention<Quantity>> quantities(String text) {
        return values(text, quantityReader.findAll(text));
    }

    /** Every date in a text that is no bound, in order. */
    public List<Mention<DateValue>> dates(String text) {
        return values(text, dateReader.findAll(text));
    }

    /** Those of {@link #dates} that are no end of a period. */
    public List<Mention<DateValue>> singleDates(String text) {
        List<Mention<DateValue>> single = new ArrayList<>();
        int secondEndBy = -1;
        for (Mention<DateValue> date : dates(text)) {
            if (startsPeriod(text, date)) {
                secondEndBy = date.end() + LONGEST_JOINT;
            } else if (date.start() > secondEndBy) {
                single.add(date);
            }
        }
        return single;
    }

    /** One quantity of a line. */
    public Optional<Mention<Quantity>> quantity(String line, Pick pick) {
        Optional<Quantity> duration = line.startsWith("P") ? Iso8601.duration(line) : Optional.empty();
        if (duration.isPresent()) {
            return duration.filter(unused -> pick != Pick.SECOND).map(found -> new Mention<>(found, 0, line.length()));
        }
        Matcher estimate = ESTIMATE.matcher(line);
        if (pick != Pick.SECOND && estimate.lookingAt()) {
            // Without a unit, it may be a footnote's mark.
            Optional<Mention<Quantity>> measure = quantity(
                            estimate.group(1) + line.substring(estimate.end()), Pick.WHOLE)
                    .filter(found -> !found.value().unit().isNone());
            if (measure.isPresent()) {
                return measure.map(found -> new Mention<>(found.value(), 0, found.end() + 2));
            }
        }
        return choose(line, quantityReader.findAll(within(line, pick)), pick, found -> isWholeQuantity(line, found));
    }

    /** One date of a text. */
    public Optional<Mention<DateValue>> date(String text, Pick pick) {
        if (Iso8601.isUnsetDate(text)) {
            return Optional.empty();
        }
        Optional<DateValue> iso = pick == Pick.ONLY ? Iso8601.date(text) : Optional.empty();
        return iso.map(found -> new Mention<>(found, 0, text.length()))
                .or(() ->
                        choose(text, dateReader.findAll(within(text, pick)), pick, found -> isWholeDate(text, found)));
    }

    private static String within(String line, Pick pick) {
        return pick == Pick.WHOLE || pick == Pick.LEADING ? line.substring(0, Math.min(REACH, line.length())) : line;
    }

    private <T> Optional<Mention<T>> choose(
            String line, List<Mention<T>> all, Pick pick, Predicate<Mention<T>> isWhole) {
        Optional<Mention<T>> first = all.stream().findFirst();
        Optional<Mention<T>> chosen = switch (pick) {
            case WHOLE -> first.filter(isWhole);
            case ONLY -> first.filter(found -> isWhole.test(found) || isAlone(line, all));
            // One character may stand before it, such as a bracket or a tilde.
            case LEADING -> first.filter(found -> found.start() <= 1);
            case FIRST -> first;
            case SECOND -> all.stream().skip(1).findFirst();
        };
        return chosen.filter(found -> isValue(line, found));
    }

    private static boolean isAlone(String line, List<? extends Mention<?>> all) {
        return all.stream().skip(1).allMatch(other -> isInBrackets(line, other.start()));
    }

    private static boolean isInBrackets(String line, int at) {
        return line.lastIndexOf('(', at) > line.lastIndexOf(')', at);
    }

    private boolean isWholeQuantity(String line, Mention<Quantity> number) {
        String before = line.substring(0, number.start()).strip();
        boolean startsDate = number.end() <= 2
                && line.length() > number.end()
                && dateReader.findAll(within(line, Pick.WHOLE)).stream().anyMatch(date -> date.start() == 0);
        return (isApproximation(before) || SIGNS_BEFORE.matcher(before).matches())
                && !RUN_ON.matcher(line).region(number.end(), line.length()).lookingAt()
                && !startsDate;
    }

    /** Not an end of a period, or a number that only looks like a year. */
    private boolean isWholeDate(String text, Mention<DateValue> date) {
        if (startsPeriod(text, date)) {
            return false;
        }
        if (date.value().precision() != DateValue.Precision.YEAR) {
            return true;
        }
        String before = text.substring(0, date.start());
        return isApproximation(before.substring(CharMatcher.anyOf("\n(,").lastIndexIn(before) + 1)
                        .strip())
                && quantity(text.substring(date.start()), Pick.WHOLE).stream()
                        .allMatch(number -> number.value().unit().isNone());
    }

    private boolean startsPeriod(String text, Mention<DateValue> date) {
        Matcher second = SECOND_END.matcher(text).region(date.end(), text.length());
        return second.lookingAt()
                && (!Names.hasLetter(second.group(1))
                        || language.words(WordList.RANGE_WORDS).contains(second.group(1)));
    }

    private boolean isApproximation(String words) {
        return words.isEmpty()
                || language.words(WordList.APPROXIMATIONS)
                        .contains(CharMatcher.is('.').trimTrailingFrom(words.toLowerCase(Locale.ROOT)));
    }

    private <T> List<Mention<T>> values(String text, List<Mention<T>> found) {
        return found.isEmpty()
                ? found
                : found.stream().filter(mention -> isValue(text, mention)).toList();
    }

    /** Whether a number or date that a reader found in a text is neither a bound nor a blank of zeros. */
    public boolean isValue(String text, Mention<?> found) {
        return !isBound(text, found)
                && !ZEROS.matcher(text).region(found.start(), found.end()).matches();
    }

    /** Whether the words or signs beside a value make it a bound: "up to 500 m", "4,000+". */
    private boolean isBound(String text, Mention<?> value) {
        if (OR_MORE.matcher(text).region(value.end(), text.length()).lookingAt()) {
            return true;
        }
        int after = text.startsWith(" ", value.end()) ? value.end() + 1 : value.end();
        for (String bound : language.words(WordList.TRAILING_BOUNDS)) {
            int next = after + bound.length();
            if (text.regionMatches(true, after, bound, 0, bound.length())
                    && (next == text.length()
                            || !Character.isLetter(text.charAt(next))
                            || Character.isIdeographic(bound.charAt(0)))) {
                return true;
            }
        }
        int end = value.start();
        while (end > 0
                && (text.charAt(end - 1) == ' '
                        || Character.getType(text.charAt(end - 1)) == Character.CURRENCY_SYMBOL)) {
            end--;
        }
        if (end == 0 || !Character.isLetter(text.charAt(end - 1))) {
            return end > 0 && BOUND_SIGNS.matches(text.charAt(end - 1));
        }
        for (String bound : language.words(WordList.BOUNDS)) {
            int start = end - bound.length();
            if (text.regionMatches(true, start, bound, 0, bound.length())
                    && (start == 0
                            || !Character.isLetter(text.charAt(start - 1))
                            || Character.isIdeographic(bound.charAt(0)))) {
                return true;
            }
        }
        return false;
    }

    /** Templates leave "en" and "en-US" on pages from everywhere, so English proves no order. */
    private static DateReader.Order orderIn(Locale locale) {
        if (locale.getLanguage().isEmpty()
                || (locale.getLanguage().equals("en") && Set.of("", "US").contains(locale.getCountry()))) {
            return DateReader.Order.UNKNOWN;
        }
        String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
        return pattern.startsWith("d") ? DateReader.Order.DAY_FIRST : DateReader.Order.UNKNOWN;
    }
}
