package dev.okele.core.language;

import com.google.common.base.CharMatcher;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The start of a page's running text, by which its language is told. Menus, tables and names say little of that.
 *
 * @param text whole lines that have sentences; or else the start of the page
 * @param words those in lower case of the lines that have sentences
 * @param isTypical whether the sentences are a fair part of the page, and not a quotation or one comment
 */
record TextSample(String text, List<String> words, boolean isTypical) {
    private static final int CHARACTERS = 1500;
    private static final int SHORTEST_LINE = 12;
    private static final int PARTS_OF_PAGE = 4;
    private static final int LETTERS_PER_IDEOGRAPH = 3;
    private static final CharMatcher STOPS = CharMatcher.anyOf(".!?。！？।؟۔։።").precomputed();

    static TextSample of(String page) {
        StringBuilder sentences = new StringBuilder();
        for (int start = 0, end; start < page.length() && sentences.length() < CHARACTERS; start = end + 1) {
            int lineBreak = page.indexOf('\n', start);
            end = lineBreak < 0 ? page.length() : lineBreak;
            if (end - start >= SHORTEST_LINE && STOPS.matches(page.charAt(end - 1))) {
                sentences.append(page, start, Math.min(end, start + CHARACTERS)).append(' ');
            }
        }
        String text = sentences.toString();
        boolean isTypical = text.length() >= Math.min(CHARACTERS / 2, page.length() / PARTS_OF_PAGE);
        return new TextSample(
                isTypical && !text.isEmpty() ? text : page.substring(0, Math.min(page.length(), CHARACTERS)),
                lowerCaseWords(text),
                isTypical);
    }

    private static List<String> lowerCaseWords(String text) {
        List<String> words = new ArrayList<>();
        for (int at = 0, start = 0; at < text.length(); at++) {
            if (!Character.isLetterOrDigit(text.charAt(at))) {
                if (at > start && Character.isLowerCase(text.charAt(start))) {
                    words.add(text.substring(start, at));
                }
                start = at + 1;
            }
        }
        return words;
    }

    /** Whether it is mostly in another script than Latin. */
    boolean isInOtherScript() {
        int lead = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (Character.isLetter(c)) {
                lead += c < 0x80 || UnicodeScript.of(c) == UnicodeScript.LATIN
                        ? -1
                        : Scripts.isUnspaced(c) ? LETTERS_PER_IDEOGRAPH : 1;
            }
        }
        return lead > 0;
    }

    /** The share of its words that pass a test; 0 if it has none. */
    double share(Predicate<String> test) {
        int count = 0;
        for (String word : words) {
            count += test.test(word) ? 1 : 0;
        }
        return count / (double) Math.max(1, words.size());
    }
}
