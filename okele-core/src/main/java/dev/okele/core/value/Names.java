package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import dev.okele.core.language.Scripts;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one way in which names and other short texts are normalised. No result depends on the default locale. */
public final class Names {
    private static final Map<Character, String> UNDECOMPOSED = Map.of(
            'ß', "ss", 'æ', "ae", 'œ', "oe", 'ø', "o", 'ł', "l", 'đ', "d", 'ð', "d", 'þ', "th", 'ı', "i", 'ς', "σ");

    private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[_.-]+");

    private static final boolean[] ASCII_WORD_PARTS = asciiWordParts();

    /** By character, what it folds to; filled as they are met, which threads may do at once. */
    private static final @Nullable String[] FOLDED_ALONE = new String[Character.MAX_VALUE + 1];

    /** For a character with a mark that stays. No text folds to a capital. */
    private static final String NOT_ALONE = "A";

    private Names() {}

    /**
     * What stays of a text without letter case, accents, spaces and punctuation. Marks that tell values apart stay: a
     * closing {@code +}, {@code #} or {@code -} ({@code C++}, {@code A-}), a leading minus, currency signs, and a break
     * between two digits. A text of nothing but punctuation is its own key.
     */
    public static String key(String text) {
        String plain = plainKey(text);
        return plain != null ? plain : anyKey(text);
    }

    /** The key of ASCII letters and spaces, as most names are, in one pass. Null for any other text. */
    private static @Nullable String plainKey(String text) {
        byte[] key = new byte[text.length()];
        int length = 0;
        for (int i = 0; i < key.length; i++) {
            char c = text.charAt(i);
            if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) {
                key[length++] = (byte) (c | 0x20);
            } else if (c != ' ') {
                return null;
            }
        }
        return new String(key, 0, length, StandardCharsets.ISO_8859_1);
    }

    private static String anyKey(String text) {
        String folded = fold(text).strip();
        char[] key = folded.toCharArray();
        int length = 0;
        boolean afterBreak = false;
        for (int i = 0; i < key.length; i++) {
            char c = key[i];
            if (isWordPart(c) || (c != ' ' && isTellingMark(folded, i))) {
                if (afterBreak && length > 0 && Character.isDigit(c) && Character.isDigit(key[length - 1])) {
                    key[length++] = '.';
                }
                key[length++] = c;
                afterBreak = false;
            } else {
                afterBreak = true;
            }
        }
        return length == 0 ? folded : new String(key, 0, length);
    }

    /** The runs of letters and digits in a text, in lower case and without accents. */
    public static List<String> words(String text) {
        String folded = fold(text);
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= folded.length(); i++) {
            if (i == folded.length() || !isWordPart(folded.charAt(i))) {
                if (i > start) {
                    words.add(folded.substring(start, i));
                }
                start = i + 1;
            }
        }
        return words;
    }

    /** The {@link #words}, with one space between them. */
    public static String phrase(String text) {
        char[] chars = fold(text).toCharArray();
        int length = 0;
        boolean afterBreak = false;
        for (char c : chars) {
            if (!isWordPart(c)) {
                afterBreak = length > 0;
            } else {
                if (afterBreak) {
                    chars[length++] = ' ';
                    afterBreak = false;
                }
                chars[length++] = c;
            }
        }
        return new String(chars, 0, length);
    }

    /** "Anna Tarrow" for "Tarrow, Anna". A name with no comma, or with several, stays as it is. */
    public static String upright(String name) {
        int comma = name.indexOf(", ");
        return comma < 0 || comma != name.lastIndexOf(", ")
                ? name
                : name.substring(comma + 2) + " " + name.substring(0, comma);
    }

    public static boolean hasLetter(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isLetter(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** A readable name for an id that has no label: {@code birth date} for {@code http://example.org/birthDate}. */
    public static String fromId(String id) {
        String trimmed = CharMatcher.anyOf("/#").trimTrailingFrom(id);
        String local = trimmed.substring(CharMatcher.anyOf("/#:").lastIndexIn(trimmed) + 1);
        return WORD_BREAK.matcher(local).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    }

    private static boolean isTellingMark(String text, int at) {
        char c = text.charAt(at);
        boolean attached = at > 0 && text.charAt(at - 1) != ' ';
        boolean closing = at + 1 == text.length();
        return switch (c) {
            case '+', '#', '♯', '♭' -> attached && (closing || !isWordPart(text.charAt(at + 1)));
            case '-' -> closing ? attached : at == 0 && Character.isDigit(text.charAt(1));
            default -> Character.getType(c) == Character.CURRENCY_SYMBOL;
        };
    }

    /** Whether a character is a letter, a digit, or a mark on one. */
    public static boolean isWordPart(char c) {
        return c < 0x80 ? ASCII_WORD_PARTS[c] : isOtherWordPart(c);
    }

    private static boolean[] asciiWordParts() {
        boolean[] parts = new boolean[0x80];
        for (char c = 0; c < parts.length; c++) {
            parts[c] = Character.isLetterOrDigit(c);
        }
        return parts;
    }

    private static boolean isOtherWordPart(char c) {
        if (Character.isLetterOrDigit(c)) {
            return true;
        }
        int type = Character.getType(c);
        return type == Character.SURROGATE
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    /** A plain loop, as most texts are in ASCII. */
    private static String fold(String text) {
        byte[] lower = new byte[text.length()];
        for (int i = 0; i < lower.length; i++) {
            char c = text.charAt(i);
            if (c >= 0x80) {
                return foldUnicode(text);
            }
            lower[i] = (byte) (c >= 'A' && c <= 'Z' ? c | 0x20 : c);
        }
        return new String(lower, StandardCharsets.ISO_8859_1);
    }

    /** Normalising is slow, and only the marks on a letter must be taken together. */
    private static String foldUnicode(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            String own = FOLDED_ALONE[c];
            if (own == null) {
                own = foldAlone(c);
                FOLDED_ALONE[c] = own;
            }
            if (own.equals(NOT_ALONE)) {
                return normalise(text);
            }
            folded.append(own);
        }
        return folded.toString();
    }

    private static String foldAlone(char c) {
        String folded = Character.isSurrogate(c) ? NOT_ALONE : normalise(String.valueOf(c));
        return folded.chars().allMatch(part -> !isWordPart((char) part) || Character.isLetterOrDigit(part))
                ? folded
                : NOT_ALONE;
    }

    private static String normalise(String text) {
        String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
        StringBuilder folded = new StringBuilder(decomposed.length());
        for (int i = 0; i < decomposed.length(); i++) {
            char c = decomposed.charAt(i);
            // Only the accents of European scripts go: in others, the marks are the vowels.
            if (c < 0x300 || c > 0x36f) {
                String plain = c < 0x80 ? null : UNDECOMPOSED.get(c);
                if (plain == null) {
                    folded.append(c);
                } else {
                    folded.append(plain);
                }
            }
        }
        return folded.toString();
    }

    /**
     * The {@link #words}, where each character of a script without spaces is a word. A text contains a name if it has the
     * name's tokens in a row.
     */
    public static List<String> tokens(String text) {
        List<String> words = words(text);
        if (!Scripts.hasUnspaced(text)) {
            return words;
        }
        List<String> tokens = new ArrayList<>();
        // Folding took Korean syllables and voiced kana apart.
        words.forEach(word -> splitUnspaced(Normalizer.normalize(word, Normalizer.Form.NFC), tokens));
        return tokens;
    }

    private static void splitUnspaced(String word, List<String> tokens) {
        int start = 0;
        boolean afterUnspaced = false;
        for (int at = 0; at < word.length(); at = word.offsetByCodePoints(at, 1)) {
            boolean unspaced = Scripts.isUnspaced(word.codePointAt(at));
            if (at > start && (unspaced || afterUnspaced)) {
                tokens.add(word.substring(start, at));
                start = at;
            }
            afterUnspaced = unspaced;
        }
        tokens.add(word.substring(start));
    }
}
