package dev.okele.extract.language.english;

import com.google.common.base.CharMatcher;
import dev.okele.extract.grammar.TokenSequence;
import java.util.Locale;

/** The words and marks of a sentence, as offsets into its page's text. An index outside them is an empty token. */
final class Tokens implements TokenSequence {
    static final int CAPITAL = 1 << 28;
    static final int DIGIT = 1 << 29;
    static final int MARK = 1 << 30;

    /** Each token takes this many numbers: its start, its end, the hash of its form, and its classes. */
    static final int WIDTH = 4;

    private static final CharMatcher QUOTES = CharMatcher.anyOf("\"“”„«»");
    private static final CharMatcher DASHES = CharMatcher.anyOf("–—");

    private final String text;
    private final int[] data;

    Tokens(String text, int[] data) {
        this.text = text;
        this.data = data;
    }

    @Override
    public int size() {
        return data.length / WIDTH;
    }

    @Override
    public int start(int token) {
        return data[token * WIDTH];
    }

    @Override
    public int end(int token) {
        return data[token * WIDTH + 1];
    }

    /** The {@link String#hashCode} of the token's {@link #form}. */
    int hash(int token) {
        return has(token) ? data[token * WIDTH + 2] : 0;
    }

    /** A hash of the token's first letters, which serves as its stem. */
    int prefixHash(int token, int letters) {
        int hash = 0;
        for (int i = 0; has(token) && i < Math.min(letters, end(token) - start(token)); i++) {
            hash = 31 * hash + Character.toLowerCase(text.charAt(start(token) + i));
        }
        return hash;
    }

    @Override
    public String text(int from, int to) {
        return text.substring(start(from), end(to - 1));
    }

    /** What the rules compare: a word in lower case without an abbreviation's point, or a mark in its plainest spelling. */
    String form(int token) {
        return has(token) ? form(text, start(token), end(token), isMark(token)) : "";
    }

    static String form(String text, int start, int end, boolean isMark) {
        if (!isMark) {
            return text.substring(start, text.charAt(end - 1) == '.' ? end - 1 : end)
                    .toLowerCase(Locale.ROOT);
        }
        if (end > start + 1) {
            return "'s";
        }
        char mark = text.charAt(start);
        return QUOTES.matches(mark) ? "\"" : DASHES.matches(mark) ? "-" : String.valueOf(mark);
    }

    /** As it is written, in lower case. */
    String word(int token) {
        return has(token) ? text(token, token + 1).toLowerCase(Locale.ROOT) : "";
    }

    boolean is(int token, String word) {
        return hash(token) == word.hashCode() && form(token).equals(word);
    }

    /** Whether a token has the form of one in another sentence. */
    boolean isSame(int token, Tokens others, int other) {
        return hash(token) == others.hash(other) && form(token).equals(others.form(other));
    }

    boolean isAny(int token, String... words) {
        for (String word : words) {
            if (is(token, word)) {
                return true;
            }
        }
        return false;
    }

    boolean is(int token, WordClass wordClass) {
        return wordClass.isIn(classes(token));
    }

    boolean isCapital(int token) {
        return (classes(token) & CAPITAL) != 0;
    }

    @Override
    public boolean isNumber(int token) {
        return (classes(token) & DIGIT) != 0;
    }

    /** Punctuation, or either end of the sentence. */
    boolean isMark(int token) {
        return (classes(token) & MARK) != 0;
    }

    boolean isFunctionWord(int token) {
        return WordClass.isFunctionWord(classes(token));
    }

    /** A word that is in lower case, or may have its capital only because it opens the sentence. */
    boolean isPlain(int token) {
        return !isMark(token) && !isNumber(token) && (token == 0 || !isCapital(token));
    }

    boolean isContentWord(int token) {
        return isPlain(token) && !isFunctionWord(token);
    }

    boolean isPastVerb(int token) {
        return isPlain(token) && (is(token, WordClass.PAST_VERB) || endsWith(token, "ed"));
    }

    /** Without a tagger, a present tense is told only by its "s" and by what stands around it. */
    boolean isVerb(int token) {
        if (!isPlain(token)) {
            return false;
        }
        boolean afterSubject = isCapital(token - 1) || is(token - 1, WordClass.PRONOUN) || isAny(token - 1, "and", ")");
        return is(token, WordClass.AUXILIARY)
                || isPastVerb(token)
                || (afterSubject && isContentWord(token) && endsWith(token, "s") && !isMark(token + 1));
    }

    @Override
    public boolean endsWith(int token, String ending) {
        return has(token)
                && end(token) - start(token) > ending.length() + 1
                && text.startsWith(ending, end(token) - ending.length());
    }

    int classes(int token) {
        return has(token) ? data[token * WIDTH + 3] : MARK;
    }

    private boolean has(int token) {
        return token >= 0 && token * WIDTH < data.length;
    }
}
