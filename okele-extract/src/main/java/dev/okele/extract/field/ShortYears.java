package dev.okele.extract.field;

import dev.okele.core.value.DateValue;
import dev.okele.core.value.Leftover;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates such as {@code 5/25/79}, whose century and order only known values can confirm. */
final class ShortYears {
    static final Leftover ASSUMED = new Leftover(Leftover.Place.CONVENTION, "a date without its century");

    private static final Pattern DATE = Pattern.compile("(\\d\\d?([-/.])\\d\\d?\\2)(\\d\\d)");
    private static final int CENTURY = 100;
    private static final int STRAYS_ONE_IN = 50;

    private ShortYears() {}

    /** Whether the whole text is such a date. */
    static boolean isIn(String text) {
        return DATE.matcher(text).matches();
    }

    /** Such a date with the year in full that is nearest to a typical one; any other text as it is. */
    static String inFull(String text, int typicalYear) {
        Matcher date = DATE.matcher(text);
        int first = typicalYear - CENTURY / 2;
        return date.matches()
                ? date.group(1) + (first + Math.floorMod(Integer.parseInt(date.group(3)) - first, CENTURY))
                : text;
    }

    /** The middle of some dates' years, if nearly all lie within one century. */
    static Optional<Integer> centre(List<Value> dates) {
        int[] years = dates.stream()
                .filter(DateValue.class::isInstance)
                .mapToInt(date -> ((DateValue) date).year())
                .sorted()
                .toArray();
        if (years.length == 0) {
            return Optional.empty();
        }
        int first = years[years.length / STRAYS_ONE_IN];
        int last = years[years.length - 1 - years.length / STRAYS_ONE_IN];
        return last - first < CENTURY ? Optional.of((first + last + 1) / 2) : Optional.empty();
    }
}
