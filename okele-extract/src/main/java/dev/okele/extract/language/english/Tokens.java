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
    private final int size;

    Tokens(String text, int[] data) {
        this.text = text;
        this.data = data;
        this.size = data.length / WIDTH;
    }

    @Override
    public int size() {
        return size;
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
        if (has(token)) {
            for (int at = start(token), end = Math.min(end(token), at + letters); at < end; at++) {
                hash = 31 * hash + Character.toLowerCase(text.charAt(at));
            }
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
        return hash(token) == word.hashCode() && spells(token, word);
    }

    /** Whether a token has the form of one in another sentence. */
    boolean isSame(int token, Tokens others, int other) {
        return hash(token) == others.hash(other) && form(token).equals(others.form(other));
    }

    boolean isAny(int token, String... words) {
        int hash = hash(token);
        for (String word : words) {
            if (hash == word.hashCode() && spells(token, word)) {
                return true;
            }
        }
        return false;
    }

    /** For a token with the word's hash. Most are written as they are compared, and need no form made. */
    private boolean spells(int token, String word) {
        return (has(token) && end(token) - start(token) == word.length() && text.startsWith(word, start(token)))
                || form(token).equals(word);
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
        return (classes(token) & (token == 0 ? MARK | DIGIT : MARK | DIGIT | CAPITAL)) == 0;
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
        return is(token, WordClass.AUXILIARY)
                || isPastVerb(token)
                || (endsWith(token, "s")
                        && isContentWord(token)
                        && !isMark(token + 1)
                        && (isCapital(token - 1) || is(token - 1, WordClass.PRONOUN) || isAny(token - 1, "and", ")")));
    }

    @Override
    public boolean endsWith(int token, String ending) {
        if (!has(token)) {
            return false;
        }
        int from = end(token) - ending.length();
        return from > start(token) + 1 && text.startsWith(ending, from);
    }

    int classes(int token) {
        return has(token) ? data[token * WIDTH + 3] : MARK;
    }

    private boolean has(int token) {
        return token >= 0 && token < size;
    }
}
