package dev.okele.extract.name;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import dev.okele.core.BoundedMemo;
import dev.okele.core.language.Languages;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Names;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The normal forms of names, under which their spellings meet. Names bear no language tag, so the usual language's words count. */
public final class NameKeys {

    private static final Pattern FILE_ENDING = Pattern.compile(
            "(?i)(?:/index)?(?:\\.(?:[sx]?html?|php|aspx?|gz|pdf|md|markdown|te?xt|(?:nd)?jsonl?|[ct]sv|xlsx))*$");
    private static final CharMatcher QUERY = CharMatcher.anyOf("?#");
    private static final CharMatcher SLASH = CharMatcher.is('/');
    private static final Pattern NUMBERING = Pattern.compile("^\\d+[._-](?=\\p{L})");
    private static final CharMatcher JOINERS = CharMatcher.anyOf("_-");
    private static final Set<String> FILLERS = Languages.usual().words(WordList.NAME_FILLERS);
    private static final Map<String, String> ABBREVIATIONS = Splitter.on(',')
            .withKeyValueSeparator(' ')
            .split(String.join(",", Languages.usual().words(WordList.NAME_ABBREVIATIONS)));

    private static final ListMultimap<String, String> ABBREVIATED =
            Multimaps.index(ABBREVIATIONS.keySet(), NameKeys::inFull);

    /** A word is common when one in so many names have it, and at least five. */
    private static final int COMMON_ONE_IN = 12;

    public static final int COMMON_COUNT = 5;

    /** With fewer letters for each that is lost, too little is left of a name. */
    private static final int LETTERS_PER_LOST = 4;

    private static final Pattern HUMP = Pattern.compile("(?<=\\p{Ll}{2})(?=\\p{Lu})");
    private static final Map<String, String> ROMAN =
            Map.of("ii", "2", "iii", "3", "iv", "4", "vi", "6", "vii", "7", "viii", "8", "ix", "9");

    private static final Pattern NUMBERED_PART = Pattern.compile(
            "(?:\\p{L}{2,12}\\.? )?(?:[2-9]|1\\d|I{2,3}|IV|VI{1,3})|[2-9](?:nd|rd|th|e|[.ªº]) \\p{L}++|第.{1,3}|[上中下]");

    private static final BoundedMemo<String, String> KEYS =
            new BoundedMemo<>(2_000_000, (name, key) -> 50 + name.length(), NameKeys::findKey);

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
        return ABBREVIATED.containsKey(word)
                ? ImmutableList.<String>builder()
                        .add(word)
                        .addAll(ABBREVIATED.get(word))
                        .build()
                : List.of(word);
    }

    /** One key for "The Gambia" and "Gambia, The", or "St. Kitts &amp; Nevis" and "Saint Kitts and Nevis". */
    public static String key(String name) {
        return KEYS.get(name);
    }

    private static String findKey(String name) {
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

    /** The {@link #words} of a name, with each character of a script without spaces as one. */
    public static List<String> parts(String name) {
        return distinctive(Names.tokens(Brackets.without(name)));
    }

    /** A name without its {@link #qualifier}. */
    public static String unqualified(String name) {
        String bare = Brackets.without(withPlainBrackets(name));
        return bare.substring(0, qualifierStart(bare));
    }

    /** What tells a name from its namesakes': the text in brackets, or after a comma, as in "Orm, Velmia". */
    public static String qualifier(String name) {
        String plain = withPlainBrackets(name);
        String bare = Brackets.without(plain);
        return CharMatcher.anyOf(", ").trimFrom(bare.substring(qualifierStart(bare)) + ", " + Brackets.inside(plain));
    }

    private static String withPlainBrackets(String name) {
        return name.replace('（', '(').replace('）', ')');
    }

    /** A comma before a small letter goes on with a title, and an article or a legal form after it tells nothing apart. */
    private static int qualifierStart(String bare) {
        int comma = bare.indexOf(", ");
        String tail = comma <= 0 ? "" : bare.substring(comma + 2);
        return tail.isEmpty()
                        || Character.isLowerCase(tail.charAt(0))
                        || isFiller(Names.key(tail))
                        || LegalForms.isOne(Names.key(tail))
                ? bare.length()
                : comma;
    }

    /** A name in Latin letters as a wrong encoding leaves it: "Sk?rn" for "Skärn". Any other name stays as it is. */
    public static String withLostLetters(String name) {
        int lost = name.length() - CharMatcher.ascii().countIn(name);
        return lost > 0 && LETTERS_PER_LOST * lost <= name.length()
                ? CharMatcher.ascii().negate().replaceFrom(name, '?')
                : name;
    }

    static boolean mayHaveLostLetters(String text) {
        return text.indexOf('?') >= 0 || text.indexOf('\uFFFD') >= 0;
    }

    /** Other forms under which a table may have a name: without its qualifier, subtitle, legal form or accented letters, or spelt otherwise. */
    public static List<String> cellForms(String name) {
        String bare = Brackets.without(name);
        int colon = bare.indexOf(": ");
        return Stream.of(
                        LegalForms.without(unqualified(name)),
                        colon > 0 ? bare.substring(0, colon) : bare,
                        withLostLetters(unqualified(name)),
                        respelt(bare))
                .filter(form -> !form.equals(bare))
                .distinct()
                .toList();
    }

    /** With words that are written together apart, without apostrophes, and with Roman numerals in digits. */
    private static String respelt(String name) {
        String spaced = HUMP.matcher(CharMatcher.anyOf("'’").removeFrom(name)).replaceAll(" ");
        return Splitter.on(' ').splitToStream(spaced).map(NameKeys::inDigits).collect(Collectors.joining(" "));
    }

    /** Whether a word is a small number, in digits or Roman, as that of a sequel or a part is. */
    public static boolean isOrdinal(String word) {
        return inDigits(word).length() == 1 && Character.isDigit(inDigits(word).charAt(0));
    }

    /** "3" for "III". A single letter is as often a variant's mark, and stays as any other word does. */
    static String inDigits(String word) {
        return ROMAN.getOrDefault(Ascii.toLowerCase(word), word);
    }

    /** The words that many of these names have, such as "mount" among peaks. A number is never one: it tells a sequel. */
    public static Set<String> commonWords(Collection<String> names) {
        Multiset<String> counts = HashMultiset.create();
        names.forEach(name -> counts.addAll(Set.copyOf(parts(name))));
        return counts.elementSet().stream()
                .filter(word -> counts.count(word) >= COMMON_COUNT
                        && COMMON_ONE_IN * counts.count(word) >= names.size()
                        && !Characters.hasDigit(word))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The name that an address ends in: "Cold Nab" for {@code /lights/12.Cold_Nab.html}. */
    public static String inAddress(String url) {
        int query = QUERY.indexIn(url);
        String path = SLASH.trimTrailingFrom(query < 0 ? url : url.substring(0, query));
        String last = path.substring(path.lastIndexOf('/') + 1);
        if (last.indexOf('.') >= 0 || last.equalsIgnoreCase("index")) {
            path = FILE_ENDING
                    .matcher(path.substring(path.lastIndexOf('/', path.length() - last.length() - 2) + 1))
                    .replaceFirst("");
            last = path.substring(path.lastIndexOf('/') + 1);
        }
        try {
            last = URLDecoder.decode(last.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            // A saved file's name may hold a bare percent sign.
        }
        return JOINERS.collapseFrom(NUMBERING.matcher(last).replaceFirst(""), ' ');
    }

    static boolean isFiller(String word) {
        return FILLERS.contains(word);
    }

    static String inFull(String word) {
        return ABBREVIATIONS.getOrDefault(word, word);
    }

    /** Shorter forms under which a heading may have a name: without its legal form, or as its code in any spacing. */
    public static List<String> shortForms(String name) {
        String bare = Brackets.without(name);
        String plain = LegalForms.without(bare);
        Stream<String> codes =
                Characters.hasDigit(plain) ? new NamePattern(plain).codeSpellings().stream() : Stream.empty();
        return Stream.concat(Stream.of(plain), codes)
                .filter(form -> !form.equals(bare))
                .toList();
    }

    /** How many words a name has. Two characters of a script without spaces count as one, and so does each part of a code. */
    public static int length(String name) {
        NameTokens tokens = NameTokens.of(Brackets.without(name));
        int unspaced = (int) IntStream.range(0, tokens.size())
                .filter(at -> tokens.get(at).isUnspaced())
                .count();
        return Math.max(1, tokens.size() - (unspaced + 1) / 2);
    }

    /** Whether a qualifier or a subtitle numbers a part of a series: "2", "II", "Part 2", "2nd generation". */
    public static boolean numbersPart(String words) {
        return NUMBERED_PART.matcher(CharMatcher.anyOf(" ()[]").trimFrom(words)).matches();
    }
}
