package dev.okele.extract.name;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Comparators;
import dev.okele.core.language.Scripts;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.List;

/**
 * A name or a heading, cut wherever its spellings may differ in spacing: at punctuation, between letters and digits, and
 * around each character of a script without spaces. Articles are left out. Immutable.
 */
public final class NameTokens {
    /** What stands before a token, from what binds most to what parts most. */
    public enum Gap {
        NONE,
        /** A hyphen, a point or the like, with no space. */
        JOINER,
        SPACE,
        COMMA,
        COLON,
        DASH,
        /** What stands between two names of one thing. */
        SLASH,
        /** A bracket opens or closes. */
        BRACKET,
        BAR;

        public boolean isAtMost(Gap other) {
            return compareTo(other) <= 0;
        }
    }

    /**
     * A run of letters, a number, or a sign such as the + of "C++".
     *
     * @param key without case and accents
     */
    public record Token(String key, int start, int end, Gap gap, boolean isInBrackets) {
        public boolean isNumber() {
            return Character.isDigit(key.charAt(0));
        }

        boolean isUnspaced() {
            return Scripts.isUnspaced(key.codePointAt(0));
        }
    }

    private static final int LONGEST = 400;
    private static final String OPENING = "([（【［";
    private static final String CLOSING = ")]）】］";

    private final String text;
    private final List<Token> tokens;
    private final String joined;

    private NameTokens(String text, List<Token> tokens) {
        this.text = text;
        this.tokens = tokens;
        this.joined = key(0, tokens.size());
    }

    public static NameTokens of(String whole) {
        String text = Ascii.truncate(whole, LONGEST, "");
        List<Token> tokens = new ArrayList<>();
        int depth = 0;
        int last = 0;
        for (int at = 0; at < text.length(); ) {
            int end = endOfToken(text, at);
            if (end == at) {
                char c = text.charAt(at++);
                depth = Math.max(0, depth + (OPENING.indexOf(c) >= 0 ? 1 : CLOSING.indexOf(c) >= 0 ? -1 : 0));
                continue;
            }
            String key = Names.key(text.substring(at, end));
            if (!key.isEmpty()) {
                tokens.add(
                        new Token(key, at, end, tokens.isEmpty() ? Gap.BAR : gap(text.substring(last, at)), depth > 0));
            }
            last = end;
            at = end;
        }
        return new NameTokens(text, withoutFillers(tokens));
    }

    public String text() {
        return text;
    }

    public int size() {
        return tokens.size();
    }

    public Token get(int index) {
        return tokens.get(index);
    }

    /** What stands before a token; the end of the text parts as a bar does. */
    public Gap gapBefore(int index) {
        return index < tokens.size() ? tokens.get(index).gap() : Gap.BAR;
    }

    /** The text of some tokens, as it is written. */
    public String text(int from, int to) {
        return text.substring(tokens.get(from).start(), tokens.get(to - 1).end());
    }

    /** One key for some tokens, however they are spaced. Two numbers stay apart. */
    public String key(int from, int to) {
        StringBuilder key = new StringBuilder();
        for (int i = from; i < to; i++) {
            key.append(i > from && isBetweenNumbers(i) ? "." : "")
                    .append(tokens.get(i).key());
        }
        return key.toString();
    }

    /** The token after the word that a token is in. */
    public int endOfWord(int index) {
        int end = index + 1;
        while (gapBefore(end).isAtMost(Gap.JOINER)
                && tokens.get(end).isUnspaced() == tokens.get(index).isUnspaced()) {
            end++;
        }
        return end;
    }

    public boolean hasNumber(int from, int to) {
        return tokens.subList(from, to).stream().anyMatch(Token::isNumber);
    }

    /** The token after the run that starts at one and spells a {@link #key}, or -1. */
    int endOf(String key, int from) {
        int matched = 0;
        int at = from;
        for (; at < tokens.size() && matched < key.length(); at++) {
            if (at > from && (gapBefore(at) == Gap.BAR || (isBetweenNumbers(at) && key.charAt(matched++) != '.'))) {
                return -1;
            }
            if (!key.startsWith(tokens.get(at).key(), matched)) {
                return -1;
            }
            matched += tokens.get(at).key().length();
        }
        return matched == key.length() && at > from ? at : -1;
    }

    /** The first token of the first run that spells a key and starts a word, or -1. */
    int indexOf(String key) {
        for (int at = joined.contains(key) ? 0 : tokens.size(); at < tokens.size(); at++) {
            boolean startsWord = gapBefore(at) != Gap.NONE
                    || tokens.get(at).isUnspaced()
                    || tokens.get(at - 1).isUnspaced();
            if (startsWord && endOf(key, at) > 0) {
                return at;
            }
        }
        return -1;
    }

    private boolean isBetweenNumbers(int index) {
        return tokens.get(index).isNumber() && tokens.get(index - 1).isNumber();
    }

    /** The end of the token that starts here; the start itself if none does. */
    private static int endOfToken(String text, int start) {
        int first = text.codePointAt(start);
        if (first == '+' || first == '#') {
            boolean closesWord = start > 0
                    && text.charAt(start - 1) != ' '
                    && (start + 1 == text.length() || !Names.isWordPart(text.charAt(start + 1)));
            return closesWord ? start + 1 : start;
        }
        int end = start;
        for (int previous = first; end < text.length(); ) {
            int next = text.codePointAt(end);
            boolean isPoint = (next == '.' || next == ',')
                    && end > start
                    && Character.isDigit(previous)
                    && end + 1 < text.length()
                    && Character.isDigit(text.charAt(end + 1));
            if (!isPoint) {
                if (!Names.isWordPart(text.charAt(end))
                        || (end > start && Character.isLetterOrDigit(next) && isBreak(previous, next))) {
                    break;
                }
                previous = Character.isLetterOrDigit(next) ? next : previous;
            }
            end += Character.charCount(next);
        }
        return end;
    }

    /** A capital in a word often shows where two elements' texts ran together. */
    private static boolean isBreak(int previous, int next) {
        return Character.isDigit(previous) != Character.isDigit(next)
                || Scripts.isUnspaced(previous)
                || Scripts.isUnspaced(next)
                || (Character.isLowerCase(previous) && Character.isUpperCase(next));
    }

    private static Gap gap(String between) {
        boolean isSpaced = CharMatcher.whitespace().matchesAnyOf(between);
        Gap widest = between.isEmpty() ? Gap.NONE : isSpaced ? Gap.SPACE : Gap.JOINER;
        for (int i = 0; i < between.length(); i++) {
            char c = between.charAt(i);
            widest = Comparators.max(
                    widest,
                    switch (c) {
                        case ',', ';', '，', '、', '،' -> Gap.COMMA;
                        case ':', '：' -> between.contains("::") ? Gap.BAR : Gap.COLON;
                        case '-', '–' -> isSpaced ? Gap.DASH : Gap.JOINER;
                        case '—' -> Gap.DASH;
                        case '/', '／' -> isSpaced || c != '/' ? Gap.SLASH : Gap.JOINER;
                        case '·', '•', '・' -> isSpaced ? Gap.BAR : Gap.JOINER;
                        case '|', '｜', '»', '›', '>', '\n', '_' ->
                            c == '_' || (c == '»' && between.charAt(0) == c) ? Gap.SPACE : Gap.BAR;
                        default -> OPENING.indexOf(c) >= 0 || CLOSING.indexOf(c) >= 0 ? Gap.BRACKET : Gap.NONE;
                    });
        }
        return widest;
    }

    private static List<Token> withoutFillers(List<Token> tokens) {
        List<Token> kept = new ArrayList<>(tokens.size());
        Gap carried = Gap.NONE;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean isWord = token.gap() != Gap.NONE
                    && (i + 1 == tokens.size() || tokens.get(i + 1).gap() != Gap.NONE);
            carried = Comparators.max(carried, token.gap());
            if (!isWord || !NameKeys.isFiller(token.key())) {
                kept.add(new Token(
                        isWord ? NameKeys.inFull(token.key()) : token.key(),
                        token.start(),
                        token.end(),
                        carried,
                        token.isInBrackets()));
                carried = Gap.NONE;
            }
        }
        return kept.isEmpty() ? tokens : kept;
    }
}
