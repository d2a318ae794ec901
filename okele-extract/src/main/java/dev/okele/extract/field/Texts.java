package dev.okele.extract.field;

import com.google.common.base.CharMatcher;

/** Tells what kind of thing a field's text is. */
public final class Texts {
    /** A text's start shows what it is. */
    private static final int REACH = 80;

    /** The mean length of a list's items is below this, and that of prose's clauses above. */
    private static final int LONGEST_MEAN_ITEM = 40;

    private static final CharMatcher SEPARATORS = CharMatcher.anyOf("\n,;|•·、").precomputed();

    private Texts() {}

    /** Whether it has no letter and no digit. */
    public static boolean isBlank(String text) {
        for (int i = 0; i < Math.min(text.length(), REACH); i++) {
            if (Character.isLetterOrDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a text is longer than a value of its kind can be, and no list of values either. */
    public static boolean isProse(CharSequence text, int longestValue) {
        return text.length() > longestValue && text.length() > LONGEST_MEAN_ITEM * (long) SEPARATORS.countIn(text);
    }

    public static String firstLine(String text) {
        int end = text.indexOf('\n');
        return end < 0 ? text : text.substring(0, end);
    }
}
