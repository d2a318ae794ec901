package dev.okele.extract.language;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Names;
import dev.okele.extract.language.neutral.SentenceBreaks;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A language that is known by its word lists, if it has any, and by what Lucene and ICU have for it. */
final class ListedLanguage implements Language {
    private static final Set<String> DECLINING = Set.of(
            "az", "be", "bs", "cs", "el", "et", "eu", "fi", "hr", "hu", "hy", "is", "ka", "kk", "lt", "lv", "pl", "ru",
            "sk", "sl", "sq", "sr", "ta", "te", "tr", "uk");
    private static final int STEMS_KEPT = 50_000;
    private static final int SHORTEST_STEM = 3;

    private final String code;
    private final Supplier<UnaryOperator<String>> stemmer;
    private final Map<String, String> stems = new ConcurrentHashMap<>();
    private final Map<WordList, Set<String>> lists;

    ListedLanguage(String code, Map<WordList, Set<String>> lists) {
        this.code = code;
        this.stemmer = Suppliers.memoize(() -> Stemmers.of(code));
        this.lists = Maps.immutableEnumMap(lists);
    }

    @Override
    public String code() {
        return code;
    }

    @Override
    public Set<String> words(WordList list) {
        return lists.getOrDefault(list, Set.of());
    }

    @Override
    public String stem(String word) {
        String known = stems.get(word);
        if (known != null) {
            return known;
        }
        // An ending tells codes apart, and an abbreviation has none.
        boolean isWord = word.chars().noneMatch(Character::isDigit)
                && word.chars().skip(1).noneMatch(Character::isUpperCase);
        String stem = Names.key(
                isWord ? stemmer.get().apply(word.toLowerCase(Locale.ROOT).replace('ё', 'е')) : word);
        if (stems.size() < STEMS_KEPT) {
            stems.put(word, stem);
        }
        return stem;
    }

    @Override
    public boolean shareStem(String first, String second) {
        return Language.super.shareStem(first, second)
                || (first.regionMatches(0, second, 0, SHORTEST_STEM)
                        && stem(first).equals(stem(second)));
    }

    @Override
    public boolean declinesNames() {
        return DECLINING.contains(code);
    }

    @Override
    public boolean capitalisesNouns() {
        return code.equals("de") || code.equals("lb");
    }

    @Override
    public List<Integer> sentenceEnds(String line) {
        return SentenceBreaks.ends(line, code);
    }
}
