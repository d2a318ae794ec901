package dev.okele.core.value;

import com.google.common.base.CharMatcher;

/** Separates a text from its notes in round or square brackets. */
public final class Brackets {
    private Brackets() {}

    /** The text without what it has in brackets, unless that is all that it has. */
    public static String without(String text) {
        if (hasNone(text)) {
            return text;
        }
        String bare = side(side(text, false), false).strip();
        return bare.isEmpty() ? text : bare;
    }

    /** What the text has in brackets. */
    public static String inside(String text) {
        return hasNone(text) ? "" : side(text, true);
    }

    /** The same, without the outermost signs. */
    public static String note(String text) {
        return CharMatcher.anyOf(" ()").trimFrom(inside(text));
    }

    private static boolean hasNone(String text) {
        return text.indexOf('(') < 0 && text.indexOf('[') < 0;
    }

    /** The innermost brackets, each with any space before it; or else the rest of the text. */
    private static String side(String text, boolean isInside) {
        StringBuilder side = new StringBuilder();
        int copied = 0;
        for (int open = 0; open < text.length(); open++) {
            int close = closing(text, open);
            if (close > 0) {
                int start = open > 0 && text.charAt(open - 1) == ' ' ? open - 1 : open;
                side.append(text, isInside ? start : copied, isInside ? close + 1 : start);
                copied = close + 1;
                open = close;
            }
        }
        return side.append(text, isInside ? text.length() : copied, text.length())
                .toString();
    }

    /** Where the bracket that opens here closes, with none of its kind between; or -1. */
    private static int closing(String text, int open) {
        char opener = text.charAt(open);
        if (opener != '(' && opener != '[') {
            return -1;
        }
        char closer = opener == '(' ? ')' : ']';
        for (int at = open + 1; at < text.length() && text.charAt(at) != opener; at++) {
            if (text.charAt(at) == closer) {
                return at;
            }
        }
        return -1;
    }
}
