package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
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

/**
 * Reads numbers and dates as one page writes them, for every extractor and for verification. It gives no bound, such as
 * "up to 500 m" or "before 1900", and no placeholder. Immutable and thread-safe.
 */
public record ValueParser(Language language, QuantityReader quantityReader, DateReader dateReader) {
    private static final int NUMBERS_SAMPLED = 200;

    /** How many more proofs it takes to overrule the language; one "3,4" may be a list, and one "2.1" a section. */
    private static final int PROOFS_NEEDED = 2;

    private static final int LONGEST_PLACEHOLDER = 100;
    /** Which of a line's numbers or dates is the value, from the strictest choice to the loosest. */
    public enum Pick {
        /** The one that opens the line, and does not run on into a code or a time. */
        WHOLE,
        /** The same, whatever words stand before it, for a field that is declared to be the value. */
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

    /**
     * Reads as the text's own unambiguous numbers show, or else as the declared locale does.
     *
     * @param country that of the page's site, or empty
     */
    public static ValueParser of(Language language, String tag, String country, String text) {
        Locale declared = Locale.forLanguageTag(tag.replace('_', '-'));
        Locale locale =
                declared.getLanguage().equals(language.code()) ? declared : Locale.forLanguageTag(language.code());
        int lead = DecimalMark.leadOfComma(separatedNumbers(text).stream());
        QuantityReader ofLocale = QuantityReader.of(locale);
        // Templates leave "en-US" on pages from everywhere, so the site's country comes first.
        List<String> countries = List.of(country, locale.getCountry());
        QuantityReader quantities = new QuantityReader(
                Math.abs(lead) >= PROOFS_NEEDED ? lead > 0 : ofLocale.decimalComma(),
                ofLocale.units(),
                Suppliers.memoize(() -> Currencies.ofPage(text, countries)));
        return new ValueParser(language, quantities, DateReader.of(locale).withOrder(orderIn(locale)));
    }

    /** Of a text's first numbers, those with a point or a comma inside. */
    private static List<String> separatedNumbers(String text) {
        List<String> numbers = new ArrayList<>();
        for (int at = 0, met = 0; at < text.length() && met < NUMBERS_SAMPLED; at++) {
            if (Characters.isDigit(text, at)) {
                int start = at;
                int end = at;
                for (; Characters.isDigit(text, at) || ".,".indexOf(Characters.at(text, at)) >= 0; at++) {
                    end = Characters.isDigit(text, at) ? at + 1 : end;
                }
                if (end > Characters.afterDigits(text, start)) {
                    numbers.add(text.substring(start, end));
                }
                met++;
            }
        }
        return numbers;
    }

    public Notation notation() {
        return quantityReader.units().notation();
    }

    public ValueParser expecting(Expected expected) {
        return new ValueParser(language, quantityReader.expecting(expected), dateReader);
    }

    public DecimalMark decimalMark() {
        return quantityReader.decimalComma() ? DecimalMark.COMMA : DecimalMark.POINT;
    }

    public ValueParser with(DecimalMark mark) {
        return new ValueParser(language, quantityReader.with(mark), dateReader);
    }

    /** An unknown order leaves the page's own. */
    public ValueParser with(DateReader.Order order) {
        return order == DateReader.Order.UNKNOWN
                ? this
                : new ValueParser(language, quantityReader, dateReader.withOrder(order));
    }

    /** Whether a text only says that there is no value: it is empty, a dash, "n/a" or the like. */
    public boolean isPlaceholder(String text) {
        if (!hasWordOrNumber(text)) {
            return Booleans.ofMark(text).isEmpty();
        }
        if (text.length() > LONGEST_PLACEHOLDER || Character.isDigit(text.charAt(0))) {
            return false;
        }
        String plain = text.toLowerCase(Locale.ROOT);
        for (String listed : PhraseIndex.of(language, WordList.PLACEHOLDERS).startingWith(plain.charAt(0))) {
            // A star stands for any further words.
            int end = listed.length() - 1;
            if (listed.equals(plain)
                    || (end > 0
                            && listed.charAt(end) == '*'
                            && plain.regionMatches(0, listed, 0, end)
                            && !Character.isLetterOrDigit(Characters.at(plain, end)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasWordOrNumber(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isLetterOrDigit(text.charAt(at)) || Numeral.isVulgar(text.charAt(at))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the remark on a name takes it back, as "(never built)" does, or puts it in another time, if that counts. */
    public boolean retracts(String remark, boolean mustBePresent) {
        ListedWords listed = new ListedWords(language);
        return !remark.isEmpty()
                && (listed.after(WordList.DENIALS, remark, 0) >= 0
                        || (mustBePresent
                                && (listed.after(WordList.OTHER_TIMES, remark, 0) == remark.length()
                                        || listed.after(WordList.UNTIL, remark, 0) >= 0)));
    }

    /** Every quantity in a text that is no bound, in order. */
    public List<Mention<Quantity>> quantities(String text) {
        return values(text, quantityReader.findAll(text));
    }

    /** Every date in a text that is no bound, in order. */
    public List<Mention<DateValue>> dates(String text) {
        return values(text, dateReader.findAll(text));
    }

    /**
     * Every way to read a number from a line, in the order of the text. None is a bound, or a date that says when the number
     * held.
     */
    public List<Parse<Quantity>> parseQuantities(String line, Pick pick) {
        return new NumberLine(this, line).parses(pick);
    }

    /** The first of them that is picked, without the words that it leaves over. */
    public Optional<Parse<Quantity>> pickedQuantity(String line, Pick pick) {
        return new NumberLine(this, line).picked(pick);
    }

    /** Every way to read a date from a text, in its order. None is a bound. */
    public List<Parse<DateValue>> parseDates(String text, Pick pick) {
        if (Iso8601.isUnsetDate(text)) {
            return List.of();
        }
        Optional<DateValue> iso = pick == Pick.ONLY ? Iso8601.date(text) : Optional.empty();
        return iso.isPresent()
                ? List.of(Parse.whole(iso.get(), text.length()))
                : new DateParser(this, text).parses(pick);
    }

    /** The picked quantity of a line, whatever is left over, unless it is an end of a range. */
    public Optional<Parse<Quantity>> quantity(String line, Pick pick) {
        return picked(new NumberLine(this, line).parses(pick, QuantityParser.Extent.PICKED_PARSE));
    }

    /** The same, for a date. */
    public Optional<Parse<DateValue>> date(String text, Pick pick) {
        return picked(parseDates(text, pick));
    }

    private static <T> Optional<Parse<T>> picked(List<Parse<T>> parses) {
        return parses.stream()
                .filter(parse -> parse.isPicked() && !parse.has(Leftover.Place.RANGE))
                .findFirst();
    }

    private <T> List<Mention<T>> values(String text, List<Mention<T>> found) {
        return found.isEmpty()
                ? found
                : found.stream().filter(mention -> !isBound(text, mention)).toList();
    }

    /** Whether the words or signs beside a number or date make it a bound: "up to 500 m", "4,000+". */
    public boolean isBound(String text, Mention<?> found) {
        ListedWords listed = new ListedWords(language);
        int other = listed.before(WordList.CONJUNCTIONS, text, found.start());
        int first = CharMatcher.anyOf("0123456789,. ").negate().lastIndexIn(text.substring(0, Math.max(0, other))) + 1;
        // Both ends of "between 1900 and 1910" are bounds.
        return listed.isBound(text, found.start(), found.end())
                || (first + 1 < other && listed.before(WordList.BOUNDS, text, first) >= 0);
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
