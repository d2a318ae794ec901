package dev.okele.extract.match;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.okele.core.value.Names;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises the codes that identify a thing, such as an ISBN, a GTIN or "xy0012345", in any spacing. */
final class Codes {
    /** The shape of every valid ISBN and GTIN. */
    static final String TRADE_ITEM = "GTIN";

    private static final Pattern CODE = Pattern.compile(
            "(?<![A-Za-z\\d])(?:[A-Za-z]{1,4}-?\\d{5,20}|\\d{1,5}(?: \\d{1,7}){2,4}(?: [Xx])?|\\d[\\d-]{4,24}[\\dXx])(?![A-Za-z\\d])");
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
    private static final int FEWEST_DIGITS = 5;
    private static final int ISBN_10 = 10;
    private static final int GTIN_14 = 14;
    private static final Set<Integer> GTIN_LENGTHS = Set.of(8, 12, 13, GTIN_14);

    /** @param key equal for all spellings of one code, and for a book's two ISBNs
     *  @param shape equal for the codes of one scheme */
    record Code(String key, String shape) {
        boolean hasPrefix() {
            return !shape.equals(TRADE_ITEM) && Names.hasLetter(shape);
        }
    }

    private Codes() {}

    /** The code that all of a text is. */
    static Optional<Code> of(String text) {
        return CODE.matcher(text).matches() ? read(text) : Optional.empty();
    }

    static Stream<Code> in(String text) {
        return DIGITS.countIn(text) < FEWEST_DIGITS
                ? Stream.empty()
                : CODE.matcher(text).results().flatMap(found -> read(found.group()).stream());
    }

    private static Optional<Code> read(String text) {
        String key = Ascii.toLowerCase(CharMatcher.anyOf(" -").removeFrom(text)).replaceFirst("^isbn", "");
        if (DIGITS.countIn(key) < FEWEST_DIGITS) {
            return Optional.empty();
        }
        if (isIsbn10(key)) {
            String start = "978" + key.substring(0, ISBN_10 - 1);
            key = start + checkDigit(start);
        }
        boolean isTradeItem = GTIN_LENGTHS.contains(key.length())
                && DIGITS.matchesAllOf(key)
                && key.endsWith(Integer.toString(checkDigit(key.substring(0, key.length() - 1))));
        return Optional.of(
                isTradeItem
                        ? new Code(Strings.padStart(key, GTIN_14, '0'), TRADE_ITEM)
                        : new Code(key, DIGITS.collapseFrom(key, '#')));
    }

    private static boolean isIsbn10(String key) {
        return key.length() == ISBN_10
                && DIGITS.matchesAllOf(key.substring(0, ISBN_10 - 1))
                && IntStream.range(0, ISBN_10)
                                        .map(at -> (ISBN_10 - at)
                                                * (key.charAt(at) == 'x' ? ISBN_10 : key.charAt(at) - '0'))
                                        .sum()
                                % 11
                        == 0;
    }

    /** GS1's: the digits are weighted 3 and 1 in turn from the right. */
    private static int checkDigit(String digits) {
        int sum = IntStream.range(0, digits.length())
                .map(at -> ((digits.length() - at) % 2 == 1 ? 3 : 1) * (digits.charAt(at) - '0'))
                .sum();
        return (10 - sum % 10) % 10;
    }
}
