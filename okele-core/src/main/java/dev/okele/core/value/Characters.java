package dev.okele.core.value;

import java.text.Normalizer;

/** Evens out how scripts write the same digit, sign or letter. Every character keeps its place. */
public final class Characters {
    private static final String VARIANTS = "\u00a0\u202f\u2009\u3000٬٪؉‐‑―〜、､॰";
    private static final String PLAIN = "    ’%‰--—~,,.";
    private static final int FULL_WIDTH_SHIFT = '！' - '!';
    private static final char[] FOLDED = foldAscii();

    /** A text's start shows what it is. */
    private static final int REACH = 80;

    private Characters() {}

    /** The text with ASCII in place of other digits, spaces and full-width signs. */
    public static String plain(String text) {
        char[] plain = null;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c >= '\u00a0' && plain(c) != c) {
                plain = plain == null ? text.toCharArray() : plain;
                plain[at] = plain(c);
            }
        }
        return plain == null ? text : new String(plain);
    }

    private static char plain(char c) {
        if (Character.isDigit(c)) {
            return (char) ('0' + Character.digit(c, 10));
        }
        if (c >= '！' && c <= '～') {
            return (char) (c - FULL_WIDTH_SHIFT);
        }
        int variant = VARIANTS.indexOf(c);
        return variant < 0 ? c : PLAIN.charAt(variant);
    }

    public static boolean hasDigit(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isDigit(text.charAt(at))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the start of a text is mostly a number or a date. */
    public static boolean isFigure(String text) {
        int digits = 0;
        int letters = 0;
        for (int i = 0; i < Math.min(text.length(), REACH); i++) {
            digits += Character.isDigit(text.charAt(i)) ? 1 : 0;
            letters += Character.isLetter(text.charAt(i)) ? 1 : 0;
        }
        return digits > 0 && digits >= letters;
    }

    /** Whether a letter is of a script that sets no space around a number, a unit or a name. */
    public static boolean isUnspaced(char c) {
        return c >= '\u0e00'
                && (c == 'ー'
                        || switch (Character.UnicodeScript.of(c)) {
                            case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR, TIBETAN -> true;
                            default -> false;
                        });
    }

    /** Whether a word may start or end at an offset. A digit beside a letter is a break. */
    static boolean isBreak(String text, int at) {
        return !isSpacedLetter(text, at - 1) || !isSpacedLetter(text, at);
    }

    static boolean isSpacedLetter(String text, int at) {
        char c = at(text, at);
        return Names.isWordPart(c) && !Character.isDigit(c) && !isUnspaced(c);
    }

    static boolean isDigit(String text, int at) {
        char c = at(text, at);
        return c >= '0' && c <= '9';
    }

    /** A line break, beyond either end. */
    static char at(String text, int at) {
        return at < 0 || at >= text.length() ? '\n' : text.charAt(at);
    }

    static int afterDigits(String text, int at) {
        int end = at;
        while (isDigit(text, end)) {
            end++;
        }
        return end;
    }

    static int afterSpace(String text, int at) {
        return at(text, at) == ' ' ? at + 1 : at;
    }

    static int beforeSpace(String text, int at) {
        return at(text, at - 1) == ' ' ? at - 1 : at;
    }

    /** A letter without its case and accent; 0 for a mark that writers may leave out. */
    static char fold(char c) {
        return c < FOLDED.length ? FOLDED[c] : foldOne(c);
    }

    private static char[] foldAscii() {
        char[] folded = new char[0xc0];
        for (char c = 0; c < folded.length; c++) {
            folded[c] = Character.toLowerCase(c);
        }
        return folded;
    }

    private static char foldOne(char c) {
        boolean isOptional = (c >= '\u0300' && c <= '\u036f')
                || (c >= '\u064b' && c <= '\u0652')
                || c == '\u093c'
                || Character.getType(c) == Character.FORMAT;
        if (isOptional) {
            return 0;
        }

        char base = isUnspaced(c)
                ? c
                : Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0);
        return Character.toLowerCase(Character.toUpperCase(base));
    }
}
