package dev.okele.extract.language.english;

import com.google.common.base.CharMatcher;
import dev.okele.core.page.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a line into sentences and tokens, by rule and in one pass. */
final class Tokeniser {
    private static final CharMatcher APOSTROPHES = CharMatcher.anyOf("'’");

    private final String text;
    private final int limit;
    private final int[] data;
    private int filled;

    private Tokeniser(String text, Span line) {
        this.text = text;
        this.limit = line.end();
        this.data = new int[line.length() * Tokens.WIDTH];
    }

    /** The sentences of a line; the last may lack its full stop. */
    static List<Tokens> sentences(String text, Span line) {
        Tokeniser tokeniser = new Tokeniser(text, line);
        for (int at = line.start(); at < line.end(); ) {
            at = tokeniser.readToken(at);
        }
        return tokeniser.split();
    }

    /** False for most lines of a page, which then need not be cut into tokens to be one sentence. */
    static boolean mayHaveSeveralSentences(String line) {
        int last = line.length() - 2;
        return line.lastIndexOf('.', last) >= 0 || line.lastIndexOf('!', last) >= 0 || line.lastIndexOf('?', last) >= 0;
    }

    private int readToken(int start) {
        char first = text.charAt(start);
        if (first == ' ' || (first == '-' && isLetter(start - 1) && isLetter(start + 1))) {
            return start + 1;
        }
        if (!isWordPart(start)) {
            int end = start + (isPossessive(start) ? 2 : 1);
            return add(start, end, Tokens.form(text, start, end, true), Tokens.MARK);
        }
        int end = start + 1;
        while (isWordPart(end) || joins(start, end)) {
            end++;
        }
        String word = Tokens.form(text, start, end, false);
        int classes = word.endsWith("n't") || word.endsWith("n’t")
                ? WordClass.DENIAL.bit() | WordClass.AUXILIARY.bit()
                : WordClass.maskOf(word);
        boolean isInitial = Character.isUpperCase(first) && end == start + 1;
        boolean isDotted = word.length() > 2 && word.charAt(word.length() - 2) == '.' && isLetter(end - 1);
        boolean takesPoint = charAt(end) == '.' && (isInitial || isDotted || WordClass.ABBREVIATION.isIn(classes));
        if (takesPoint || (end > start + 1 && Character.isUpperCase(first) && Character.isUpperCase(charAt(end - 1)))) {
            // "No. 1", "A. Smith" and "US" are not the words that they spell.
            classes = WordClass.isFunctionWord(classes) ? 0 : classes;
        }
        if (Character.isUpperCase(first) && (word.equals("may") || word.equals("will"))) {
            classes &= WordClass.CALENDAR.bit();
        }
        boolean capital = Character.isUpperCase(first)
                || (end > start + 2
                        && Character.isUpperCase(charAt(start + (APOSTROPHES.matches(charAt(start + 1)) ? 2 : 1))));
        int shape = Character.isDigit(first) ? Tokens.DIGIT : capital ? Tokens.CAPITAL : 0;
        return add(start, takesPoint ? end + 1 : end, word, classes | shape);
    }

    /** Whether a mark lies inside a word, as in "O'Neill", "U.S", "1,200", "AT&amp;T" and "Baden-Baden". */
    private boolean joins(int start, int at) {
        if (!isWordPart(at + 1)) {
            return false;
        }
        char next = charAt(at + 1);
        boolean digits = Character.isDigit(charAt(at - 1)) && Character.isDigit(next);
        return switch (charAt(at)) {
            case '\'', '’' -> !isPossessive(at);
            case ',' -> digits;
            case '.' -> digits || at == start + 1 || charAt(at - 2) == '.' || Character.isLowerCase(next);
            case '&' -> true;
            case '-' -> Character.isUpperCase(charAt(start)) && !Character.isLowerCase(next);
            default -> false;
        };
    }

    private boolean isPossessive(int at) {
        return APOSTROPHES.matches(charAt(at)) && charAt(at + 1) == 's' && !isWordPart(at + 2);
    }

    private int add(int start, int end, String word, int classes) {
        data[filled++] = start;
        data[filled++] = end;
        data[filled++] = word.hashCode();
        data[filled++] = classes;
        return end;
    }

    private List<Tokens> split() {
        Tokens all = new Tokens(text, Arrays.copyOf(data, filled));
        List<Tokens> sentences = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= all.size(); next++) {
            if (next == all.size() || opensSentence(all, next)) {
                sentences.add(new Tokens(text, Arrays.copyOfRange(data, first * Tokens.WIDTH, next * Tokens.WIDTH)));
                first = next;
            }
        }
        return sentences;
    }

    private boolean opensSentence(Tokens all, int next) {
        if (Character.isLetterOrDigit(charAt(all.end(next - 1) - 1))
                || all.start(next) == all.end(next - 1)
                || !(all.isCapital(next) || all.isNumber(next) || all.is(next, "\""))) {
            return false;
        }
        int last = all.isAny(next - 1, "\"", ")") ? next - 2 : next - 1;
        if (all.isMark(last)) {
            return all.is(last, ".") || (all.isAny(last, "!", "?") && all.isFunctionWord(next));
        }
        // An abbreviation's point may also end the sentence, which only the next word shows.
        return charAt(all.end(last) - 1) == '.' && all.isFunctionWord(next);
    }

    private boolean isLetter(int at) {
        return Character.isLetter(charAt(at));
    }

    private boolean isWordPart(int at) {
        char c = charAt(at);
        return (c >= 'a' && c <= 'z')
                || Character.isLetterOrDigit(c)
                || (c >= 0x300 && Character.getType(c) == Character.NON_SPACING_MARK);
    }

    private char charAt(int at) {
        return at >= 0 && at < limit ? text.charAt(at) : ' ';
    }
}
