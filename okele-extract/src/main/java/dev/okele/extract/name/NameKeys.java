package dev.okele.extract.name;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The normal forms of names, under which their spellings meet. Names bear no language tag, so the usual language's words count. */
public final class NameKeys {

    private static final Pattern FILE_ENDING = Pattern.compile("(?i)(?:/index)?(?:\\.(?:[sx]?html?|php|aspx?|gz))*/*$");
    private static final Pattern QUERY = Pattern.compile("[?#].*");
    private static final Pattern NUMBERING = Pattern.compile("^\\d+[._-](?=\\p{L})");
    private static final CharMatcher JOINERS = CharMatcher.anyOf("_-");
    private static final Set<String> FILLERS = Languages.usual().words(WordList.NAME_FILLERS);
    private static final Map<String, String> ABBREVIATIONS = Splitter.on(',')
            .withKeyValueSeparator(' ')
            .split(String.join(",", Languages.usual().words(WordList.NAME_ABBREVIATIONS)));

    private static final int SHORTEST_VARIABLE = 6;

    private NameKeys() {}

    /** The words that tell a name from others: articles and conjunctions go, and "St" is "saint". */
    public static List<String> distinctive(List<String> words) {
        List<String> distinctive = new ArrayList<>(words.size());
        for (String word : words) {
            if (!FILLERS.contains(word)) {
                distinctive.add(ABBREVIATIONS.getOrDefault(word, word));
            }
        }
        return distinctive.isEmpty() ? words : distinctive;
    }

    /** A {@linkplain #distinctive distinctive} word, and its abbreviation if it has one. */
    public static List<String> withAbbreviation(String word) {
        return Stream.concat(
                        Stream.of(word),
                        ABBREVIATIONS.keySet().stream().filter(brief -> word.equals(ABBREVIATIONS.get(brief))))
                .toList();
    }

    /** One key for "The Gambia" and "Gambia, The", or "St. Kitts &amp; Nevis" and "Saint Kitts and Nevis". */
    public static String key(String name) {
        String upright = Names.upright(name);
        List<String> words = Names.words(upright);
        // Signs such as the + of C++ are in no word.
        String key = Names.key(upright);
        List<String> distinctive = distinctive(words);
        return !distinctive.equals(words) && String.join("", words).equals(key) ? String.join("", distinctive) : key;
    }

    /** One key for a name with and without a qualifier in brackets. */
    public static String bareKey(String name) {
        return key(Brackets.without(name));
    }

    /** The {@link #distinctive} words of a name without its qualifier. */
    public static List<String> words(String name) {
        return distinctive(Names.words(Brackets.without(name)));
    }

    /** The name that an address ends in: "Cold Nab" for {@code /lights/12.Cold_Nab.html}. */
    public static String inAddress(String url) {
        String path = FILE_ENDING.matcher(QUERY.matcher(url).replaceFirst("")).replaceFirst("");
        String last = path.substring(path.lastIndexOf('/') + 1);
        try {
            last = URLDecoder.decode(last.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            // A saved file's name may hold a bare percent sign.
        }
        return JOINERS.collapseFrom(NUMBERING.matcher(last).replaceFirst(""), ' ');
    }

    /** A word without its inner vowels, under which its {@linkplain #areVariants variants} can be looked up. */
    public static String skeleton(String word) {
        String plain = word.replace("ph", "f");
        if (plain.length() < SHORTEST_VARIABLE) {
            return plain;
        }
        char[] letters = plain.toCharArray();
        int kept = 1;
        for (int i = 1; i < letters.length; i++) {
            if (!isVowel(letters[i])) {
                letters[kept++] = letters[i];
            }
        }
        return new String(letters, 0, kept);
    }

    /**
     * Whether two keys differ only as national spellings do: by "ph" for "f", or by one more vowel beside another. Any
     * looser test would join different names, which are often one letter apart.
     */
    static boolean areVariants(String firstKey, String secondKey) {
        String first = firstKey.replace("ph", "f");
        String second = secondKey.replace("ph", "f");
        String shorter = first.length() <= second.length() ? first : second;
        String longer = first.length() <= second.length() ? second : first;
        if (shorter.length() < SHORTEST_VARIABLE || longer.length() - shorter.length() != 1) {
            return shorter.length() >= SHORTEST_VARIABLE && first.equals(second);
        }
        int at = Strings.commonPrefix(shorter, longer).length();
        return at > 0
                && at < shorter.length() - 1
                && longer.substring(at + 1).equals(shorter.substring(at))
                && isVowel(longer.charAt(at))
                && (isVowel(longer.charAt(at - 1)) || isVowel(longer.charAt(at + 1)));
    }

    private static boolean isVowel(char c) {
        return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
    }
}
