package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormatSymbols;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds numbers in text, with their signs, exponents, scale words and units. Immutable and thread-safe.
 *
 * @param decimalComma how {@code 1,234} and {@code 1.234} are read; every other spelling tells its own separators
 */
public record QuantityReader(boolean decimalComma) {
    /** Reads {@code 1,234} as a thousand and more. */
    public static final QuantityReader DECIMAL_POINT = new QuantityReader(false);

    private static final int MAX_DIGITS = 60;
    private static final CharMatcher GROUP_SPACES =
            CharMatcher.anyOf(" \u00a0\u202f\u2009'’").precomputed();
    private static final int LONGEST_GAP = " and ".length();
    private static final Pattern DIGITS = Pattern.compile(
            "\\d{1,3}(?:[ \u00a0\u202f\u2009'’]\\d{3}(?!\\d)){1,20}(?:[.,]\\d++)?|\\.?\\d++(?:[.,]\\d++){0,20}");
    private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}(,\\d{2})*(,\\d{3})+(\\.\\d+)?");
    private static final Pattern POINT_GROUPS = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+(,\\d+)?");

    private static final Pattern EXPONENT = Pattern.compile(
            "[eE]([+-]?\\d{1,3})\\b| ?[×x*] ?10(?:\\^|(?=[-−⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))([+\\-−⁻]?[\\d⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})");
    private static final Pattern SCALE_WORD = Pattern.compile(
            "(?iu) ?(?:(thousand|tausend|tsd\\.)|(lakhs?)|(millions?|millionen|millones|milioni|milhões|mio\\.?|mln|mn)"
                    + "|(crores?)|(billion|bn|milliard(?:s|en)?|miliardi|mrd\\.?)|(trillion))(?!\\p{L})");
    private static final List<Integer> SCALE_POWERS = List.of(3, 5, 6, 7, 9, 12);
    private static final Set<String> PART_GAPS = Set.of("", " ", ",", ", ", " and ", ". ", "., ");
    private static final Set<String> RANGE_GAPS = Stream.concat(
                    Stream.of("-", " to ", " - "),
                    Stream.of("–", "—", "~").flatMap(dash -> Stream.of(dash, " " + dash, dash + " ", " " + dash + " ")))
            .collect(Collectors.toUnmodifiableSet());
    private static final Pattern INCH_AS_WORD = Pattern.compile("in [\\p{L}\\d]");
    private static final Map<String, Set<String>> SMALLER_PARTS = Map.of(
            "ft", Set.of("in"),
            "lb", Set.of("oz"),
            "stone", Set.of("lb"),
            "h", Set.of("min", "s"),
            "min", Set.of("s"));

    public static QuantityReader of(Locale locale) {
        return new QuantityReader(DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',');
    }

    /** The quantity that the whole text is, if it is one. */
    public Optional<Quantity> read(String text) {
        String trimmed = text.strip();
        return Mention.covering(findAll(trimmed), trimmed.length());
    }

    /**
     * Every quantity in a text, in order. The parts of {@code 6 ft 7 in} are one quantity. A range such as {@code 10–20
     * m} is its midpoint, with its width as the resolution. Digits inside a word are no number.
     */
    public List<Mention<Quantity>> findAll(String text) {
        List<Mention<Quantity>> found = new ArrayList<>();
        Matcher digits = DIGITS.matcher(text);
        int position = 0;
        while (position < text.length() && digits.find(beforeNextDigit(text, position))) {
            int start = digits.start();
            char before = start == 0 ? ' ' : text.charAt(start - 1);
            if (text.charAt(start) == '.' && (Character.isLetterOrDigit(before) || before == '.')) {
                position = start + 1;
                continue;
            }
            Mention<Quantity> previous = found.isEmpty() ? null : found.get(found.size() - 1);
            boolean inWord = Character.isLetter(before) && (previous == null || previous.end() != start);
            Mention<Quantity> next = inWord ? null : quantityAt(text, digits, previous);
            position = next == null ? digits.end() : next.end();
            if (next != null) {
                Mention<Quantity> joined = previous == null ? null : join(text, previous, next);
                if (joined == null) {
                    found.add(next);
                } else {
                    found.set(found.size() - 1, joined);
                }
            }
        }
        return found;
    }

    /** Scanning with the pattern itself takes many times as long. A number may start with the point before its digit. */
    private static int beforeNextDigit(String text, int from) {
        int at = from;
        while (at < text.length() && (text.charAt(at) < '0' || text.charAt(at) > '9')) {
            at++;
        }
        return Math.max(from, at - 1);
    }

    private @Nullable Mention<Quantity> quantityAt(String text, Matcher digits, @Nullable Mention<Quantity> previous) {
        BigDecimal amount = amount(digits.group());
        if (amount == null) {
            return null;
        }
        int start = digits.start();
        int end = digits.end();
        if (hasSign(text, start) && (previous == null || previous.end() < start - 1)) {
            start--;
            amount = text.charAt(start) == '+' ? amount : amount.negate();
        }
        Matcher exponent = after(end, text, EXPONENT, "eE×x*");
        if (exponent != null) {
            String power = exponent.group(exponent.group(1) != null ? 1 : 2);
            amount = amount.scaleByPowerOfTen(Integer.parseInt(
                    Normalizer.normalize(power, Normalizer.Form.NFKC).replace('−', '-')));
            end = exponent.end();
        }
        Matcher scale = after(end, text, SCALE_WORD, "tlmcbTLMCB");
        if (scale != null) {
            for (int word = 0; word < SCALE_POWERS.size(); word++) {
                amount = scale.group(word + 1) == null ? amount : amount.scaleByPowerOfTen(SCALE_POWERS.get(word));
            }
            end = scale.end();
        }
        if (!Quantity.isInRange(amount)) {
            return null;
        }
        boolean afterFeet = previous != null && previous.value().unit().symbol().equals("ft");
        Mention<Unit> unit = unitAfter(text, end, afterFeet);
        return new Mention<>(Quantity.of(amount, unit.value()), start, unit.end());
    }

    /** The match that starts here, if any. Its initial, after any space, rules out most places much faster than the pattern. */
    private static @Nullable Matcher after(int end, String text, Pattern pattern, String initials) {
        int at = text.startsWith(" ", end) ? end + 1 : end;
        if (at >= text.length() || initials.indexOf(text.charAt(at)) < 0) {
            return null;
        }
        Matcher match = pattern.matcher(text).region(end, text.length());
        return match.lookingAt() ? match : null;
    }

    private static boolean hasSign(String text, int start) {
        return start > 0
                && "-−–+".indexOf(text.charAt(start - 1)) >= 0
                && (start == 1 || !Character.isLetterOrDigit(text.charAt(start - 2)));
    }

    private static Mention<Unit> unitAfter(String text, int end, boolean afterFeet) {
        boolean spaced = end < text.length() && " \u00a0\u202f\u2009".indexOf(text.charAt(end)) >= 0;
        int start = spaced ? end + 1 : end;
        boolean isWord = start == text.length()
                || (spaced && "\"'”’".indexOf(text.charAt(start)) >= 0)
                || (!afterFeet && after(start, text, INCH_AS_WORD, "i") != null);
        Mention<Unit> none = new Mention<>(Unit.NONE, end, end);
        return isWord ? none : UnitReader.at(text, start).orElse(none);
    }

    private @Nullable BigDecimal amount(String written) {
        if (written.length() > MAX_DIGITS) {
            return null;
        }
        String digits = GROUP_SPACES.removeFrom(written);
        if (digits.indexOf(',') < 0 && digits.indexOf('.') < 0) {
            return new BigDecimal(digits);
        }
        // Only three digits after a separator can be a group.
        int last = Math.max(digits.lastIndexOf(','), digits.lastIndexOf('.'));
        boolean ungrouped = digits.lastIndexOf(',', last - 1) < 0 && digits.lastIndexOf('.', last - 1) < 0;
        if (ungrouped && digits.length() - last != 4) {
            return new BigDecimal(digits.replace(',', '.'));
        }
        if (COMMA_GROUPS.matcher(digits).matches() && !(ungrouped && decimalComma)) {
            return new BigDecimal(digits.replace(",", ""));
        }
        if (POINT_GROUPS.matcher(digits).matches() && !(ungrouped && !decimalComma)) {
            return new BigDecimal(digits.replace(".", "").replace(',', '.'));
        }
        return ungrouped ? new BigDecimal(digits.replace(',', '.')) : null;
    }

    /** The one quantity that two neighbours make together, if they do. */
    private static @Nullable Mention<Quantity> join(String text, Mention<Quantity> first, Mention<Quantity> second) {
        if (second.start() - first.end() > LONGEST_GAP) {
            return null;
        }
        String gap = text.substring(first.end(), second.start());
        Quantity a = first.value();
        Quantity b = second.value();
        Quantity joined = null;
        if (PART_GAPS.contains(gap)) {
            joined = sumOfParts(a, b.unit().isNone() && gap.isEmpty() ? b.relabelled(UnitTable.symbol("in")) : b);
        } else if (RANGE_GAPS.contains(gap)
                && (a.unit().isNone() || a.unit().equals(b.unit()))
                && a.amount().compareTo(b.amount()) < 0) {
            BigDecimal middle = a.amount().add(b.amount()).divide(BigDecimal.valueOf(2), MathContext.DECIMAL64);
            joined = Quantity.isInRange(middle)
                    ? new Quantity(
                            middle, b.unit(), b.amount().subtract(a.amount()).doubleValue())
                    : null;
        }
        return joined == null ? null : new Mention<>(joined, first.start(), second.end());
    }

    private static @Nullable Quantity sumOfParts(Quantity large, Quantity small) {
        if (!SMALLER_PARTS
                .getOrDefault(large.unit().symbol(), Set.of())
                .contains(small.unit().symbol())) {
            return null;
        }
        BigDecimal parts = BigDecimal.valueOf(
                Math.round(large.unit().factor() / small.unit().factor()));
        BigDecimal whole = large.amount().multiply(parts);
        BigDecimal sum = whole.signum() < 0 ? whole.subtract(small.amount()) : whole.add(small.amount());
        return small.amount().compareTo(parts) < 0 && Quantity.isInRange(sum)
                ? new Quantity(sum, small.unit(), small.resolution())
                : null;
    }
}
