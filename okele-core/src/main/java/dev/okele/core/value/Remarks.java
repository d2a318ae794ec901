package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import dev.okele.core.language.WordList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells whether the words that are set apart from a value, as in brackets, may change it. */
record Remarks(ValueParser parser) {
    /** No unit, scale or era in brackets is longer. */
    private static final int LONGEST_PART = 24;

    /** Whether they deny or bound it, or name a unit, scale or era of their own. Unknown words may do any of that. */
    boolean isCaveat(String remark) {
        ListedWords listed = new ListedWords(parser.language());
        if (parser.language().words(WordList.OTHER_TIMES).isEmpty()) {
            return Names.hasLetter(remark);
        }
        if (listed.anywhere(WordList.DENIALS, remark) || listed.after(WordList.UNTIL, remark, 0) >= 0) {
            return true;
        }
        // A remark with a number of its own, such as "formerly 1929", speaks of that number.
        return !Characters.hasDigit(remark)
                && (namesPartOfValue(remark)
                        || Stream.of(WordList.OTHER_TIMES, WordList.TRAILING_BOUNDS, WordList.LIMITS)
                                .anyMatch(list -> listed.anywhere(list, remark)));
    }

    /** Whether it ends in a unit, a scale or an era. */
    private boolean namesPartOfValue(String remark) {
        String text = remark.strip();
        int last = text.lastIndexOf(' ') + 1;
        if (text.isEmpty()
                || text.charAt(0) == '/'
                || new ListedWords(parser.language()).after(WordList.QUALIFIERS, text, 0) > 2) {
            return false;
        }
        Mention<List<DateWords.Meaning>> word = parser.notation().dates().words.at(text, last);
        return parser.quantityReader().units().at(text, last).isPresent()
                || parser.notation().numbers().scales.at(CharMatcher.is('s').trimTrailingFrom(text), last) != null
                || (word != null && word.value().stream().anyMatch(DateWords.Era.class::isInstance));
    }

    /**
     * The line with "250 (ft)" as "250 ft", at the same length, if the reader takes the words for a part of the value.
     *
     * @param ends where the values of a line end
     */
    static String opened(String line, Function<String, IntStream> ends) {
        int open = line.indexOf(" (");
        int close = line.indexOf(')', open + 1);
        if (open <= 0
                || close <= open + 2
                || close - open > LONGEST_PART
                || Characters.hasDigit(line.substring(open, close))) {
            return line;
        }
        String bare = line.substring(0, open + 1) + line.substring(open + 2, close) + "  " + line.substring(close + 1);
        return ends.apply(bare).anyMatch(end -> end == close - 1) ? bare : line;
    }
}
