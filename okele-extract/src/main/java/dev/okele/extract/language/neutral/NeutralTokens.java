package dev.okele.extract.language.neutral;

import com.google.common.base.CharMatcher;
import com.ibm.icu.text.BreakIterator;
import dev.okele.core.BoundedMemo;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import dev.okele.extract.grammar.TokenSequence;
import java.util.BitSet;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A sentence, cut at ICU's word breaks and at apostrophes. In a script without spaces each character is a token, since a dictionary
 * knows few names and units; the breaks still say where its words start. Thread-safe.
 */
final class NeutralTokens implements TokenSequence {
    private static final CharMatcher APOSTROPHES = CharMatcher.anyOf("'’");

    /** Learning keeps every word of its pages, and they share one text for each. */
    private static final BoundedMemo<String, String> LOWER_CASE =
            new BoundedMemo<>(5_000_000, (word, lower) -> 50 + word.length(), word -> word.toLowerCase(Locale.ROOT));

    private final String text;
    private final int[] starts;
    private final int[] ends;
    private final BitSet insideWord = new BitSet();
    private final Language language;

    NeutralTokens(String text, Span sentence, BreakIterator words, Language language) {
        this.text = text;
        this.language = language;
        IntStream.Builder starts = IntStream.builder();
        IntStream.Builder ends = IntStream.builder();
        int size = 0;
        words.setText(text.substring(sentence.start(), sentence.end()));
        for (int from = words.first(), to = words.next(); to != BreakIterator.DONE; from = to, to = words.next()) {
            int wordStart = sentence.start() + from;
            int wordEnd = sentence.start() + to;
            for (int start = wordStart, end; start < wordEnd; start = end) {
                end = tokenEnd(start, wordEnd);
                if (!CharMatcher.whitespace().matches(text.charAt(start))) {
                    insideWord.set(
                            size++,
                            start > wordStart
                                    && Scripts.isUnspaced(text.codePointAt(start))
                                    && Scripts.isUnspaced(text.codePointBefore(start)));
                    starts.add(start);
                    ends.add(end);
                }
            }
        }
        this.starts = starts.build().toArray();
        this.ends = ends.build().toArray();
    }

    private int tokenEnd(int start, int wordEnd) {
        int end = text.offsetByCodePoints(start, 1);
        while (!standsAlone(start) && end < wordEnd && !standsAlone(end)) {
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    private boolean standsAlone(int at) {
        int c = text.codePointAt(at);
        return (Scripts.isUnspaced(c) && !Character.isDigit(c))
                || (APOSTROPHES.matches(text.charAt(at))
                        && !(at + 1 < text.length() && Character.isDigit(text.charAt(at + 1))));
    }

    @Override
    public int size() {
        return starts.length;
    }

    @Override
    public int start(int token) {
        return starts[token];
    }

    @Override
    public int end(int token) {
        return ends[token];
    }

    @Override
    public String text(int from, int to) {
        return text.substring(starts[from], ends[to - 1]);
    }

    @Override
    public boolean isNumber(int token) {
        return Character.isDigit(first(token));
    }

    @Override
    public boolean endsWith(int token, String ending) {
        return text.startsWith(ending, ends[token] - ending.length());
    }

    /** Its first character; a space for an index outside the sentence. */
    char first(int token) {
        return token >= 0 && token < size() ? text.charAt(starts[token]) : ' ';
    }

    boolean isMark(int token) {
        return !Names.isWordPart(first(token));
    }

    boolean isCapital(int token) {
        return Character.isUpperCase(first(token)) || Character.isTitleCase(first(token));
    }

    /** Whether it is a letter of a script that has no capitals. */
    boolean isCaseless(int token) {
        return !isMark(token) && !isNumber(token) && !isCapital(token) && !Character.isLowerCase(first(token));
    }

    /** Whether it goes on with the word of the token before. */
    boolean isInsideWord(int token) {
        return insideWord.get(token);
    }

    /** Whether no space stands before it. */
    boolean isAttached(int token) {
        return token > 0 && token < size() && ends[token - 1] == starts[token];
    }

    String lowerCase(int from, int to) {
        return LOWER_CASE.get(text(from, to));
    }

    /** As {@link StemIndex#stems} gives it. */
    String stem(int token) {
        String word = text(token, token + 1);
        return Scripts.hasUnspaced(word) ? String.join("", Names.tokens(word)) : language.stem(word);
    }
}
