package dev.okele.core.value;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The mark before a number's decimals. */
public enum DecimalMark {
    POINT,
    COMMA;

    /** The two readers agree on all other numbers. */
    private static final Pattern MAY_BE_EITHER = Pattern.compile("[.,]\\d{3}(?!\\d)|^\\s*,");

    /** The mark that a number's digits and separators prove, as {@code 1,5} and {@code 1.234.567} prove a comma. */
    public static Optional<DecimalMark> provenBy(String number) {
        int last = lastSeparator(number);
        if (last < 0
                || isAmbiguous(number)
                || QuantityReader.DECIMAL_POINT.read(number).isEmpty()) {
            return Optional.empty();
        }
        char separator = number.charAt(last);
        boolean groups = number.indexOf(separator) < last;
        return Optional.of((separator == ',') != groups ? COMMA : POINT);
    }

    /** Whether a text has a point or a comma between digits. No other text proves a mark, or leaves one open. */
    public static boolean standsIn(String text) {
        return lastSeparator(text) >= 0;
    }

    /** Whether a number has two readings, as {@code 1,234} does. */
    public static boolean isAmbiguous(String number) {
        return lastSeparator(number) >= 0
                && MAY_BE_EITHER.matcher(Characters.plain(number)).find()
                && !POINT.reader().read(number).equals(COMMA.reader().read(number));
    }

    /** How many more of the numbers prove a comma than a point. */
    public static int leadOfComma(Stream<String> numbers) {
        return numbers.flatMap(number -> provenBy(number).stream())
                .mapToInt(mark -> mark == COMMA ? 1 : -1)
                .sum();
    }

    public QuantityReader reader() {
        return new QuantityReader(this == COMMA);
    }

    public DecimalMark other() {
        return this == COMMA ? POINT : COMMA;
    }

    private static int lastSeparator(String number) {
        for (int i = number.length() - 2; i > 0; i--) {
            if ((number.charAt(i) == '.' || number.charAt(i) == ',')
                    && Character.isDigit(number.charAt(i - 1))
                    && Character.isDigit(number.charAt(i + 1))) {
                return i;
            }
        }
        return -1;
    }
}
