package dev.okele.core.table;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** What programs and people write in a table where they have no value. */
public final class MissingValues {
    private static final Pattern ALWAYS = Pattern.compile("(?i)#?n/a|#(?:div/0|value|ref|num|name|null)[!?]");

    /** Among words, "NA" may be Namibia. */
    private static final Pattern AMONG_NUMBERS = Pattern.compile("(?i)n\\.?a\\.?|nan|null|nil|none|tb[ad]|unknown");

    private static final CharMatcher MARKS = CharMatcher.anyOf("-–—?._");

    private MissingValues() {}

    /** "n/a" or a spreadsheet's error, which is a value in no column. */
    public static boolean isAlwaysMissing(String cell) {
        return (cell.length() == 3 || cell.startsWith("#"))
                && ALWAYS.matcher(cell).matches();
    }

    /** A word such as "NA" or "null", which is no value in a column of numbers or dates. */
    public static boolean isMissingAmongNumbers(String cell) {
        return !cell.isEmpty()
                && Character.isLetter(cell.charAt(0))
                && AMONG_NUMBERS.matcher(cell).matches();
    }

    /** Dashes or question marks. */
    static boolean isMark(String cell) {
        return MARKS.matchesAllOf(cell);
    }
}
