package dev.okele.extract.language;

import com.google.common.collect.Maps;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import java.util.Map;
import java.util.Set;

/** A language that is known by its word lists alone. */
final class ListedLanguage implements Language {
    private final String code;
    private final Map<WordList, Set<String>> lists;

    ListedLanguage(String code, Map<WordList, Set<String>> lists) {
        this.code = code;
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
}
