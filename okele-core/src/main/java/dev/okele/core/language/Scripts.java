package dev.okele.core.language;

import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/** What the script of a text says about its words, whatever its language. */
public final class Scripts {
    /** No letter of a script without spaces comes before the Thai block. */
    private static final int FIRST_UNSPACED = 0x0e00;

    /** Korean has spaces, but writes its particles onto the name. */
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR,
            UnicodeScript.TIBETAN);

    private Scripts() {}

    /** Whether a character is of a script in which no space marks the end of a name. */
    public static boolean isUnspaced(int codePoint) {
        // The mark that lengthens a kana belongs to no script.
        return codePoint >= FIRST_UNSPACED
                && ((codePoint >= '\u4e00' && codePoint <= '\u9fa5')
                        || codePoint == 'ー'
                        || UNSPACED.contains(UnicodeScript.of(codePoint)));
    }

    /** Whether a character is of a script that ends its sentences with no mark: Thai or Lao. */
    public static boolean isUnstopped(int codePoint) {
        return codePoint >= FIRST_UNSPACED && codePoint < FIRST_UNSPACED + 0x100;
    }

    /** Whether some character of a text {@linkplain #isUnspaced is unspaced}. */
    public static boolean hasUnspaced(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isUnspaced(text.codePointAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** The script of a text's first letter; {@link UnicodeScript#COMMON} if it has none. */
    public static UnicodeScript of(String text) {
        return text.codePoints()
                .filter(Character::isLetter)
                .mapToObj(UnicodeScript::of)
                .findFirst()
                .orElse(UnicodeScript.COMMON);
    }

    /** The scripts of a text's letters. */
    public static Set<UnicodeScript> allOf(String text) {
        return text.codePoints()
                .filter(Character::isLetter)
                .mapToObj(UnicodeScript::of)
                .collect(Collectors.toSet());
    }
}
