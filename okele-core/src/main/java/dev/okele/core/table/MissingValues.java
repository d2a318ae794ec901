package dev.okele.core.table;

import com.google.common.base.CharMatcher;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What programs and people write in a table where they have no value. */
public final class MissingValues {
    private static final Pattern ALWAYS = Pattern.compile("(?i)#?n/a|#(?:div/0|value|ref|num|name|null)[!?]");

    /** Among words, "NA" may be Namibia. */
    private static final Pattern AMONG_NUMBERS = Pattern.compile(
            "(?i)n\\.?a\\.?|nan|null|nil|none|tb[ad]|unknown|n\\.?d\\.?|not (?:available|applicable|known|given)");

    private static final CharMatcher MARKS = CharMatcher.anyOf("-–—?._");

    private static final int LONGEST = 30;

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
                && (AMONG_NUMBERS.matcher(cell).matches()
                        || (cell.length() < LONGEST
                                && Languages.anyHas(WordList.PLACEHOLDERS, List.of(cell.toLowerCase(Locale.ROOT)))));
    }

    /** Dashes or question marks. */
    static boolean isMark(String cell) {
        return MARKS.matchesAllOf(cell);
    }
}
