package dev.okele.core.value;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.okele.core.BoundedMemo;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The phrases of one of a language's word lists, by their first and last characters. Immutable. */
final class PhraseIndex {
    private static final BoundedMemo<Language, Map<WordList, PhraseIndex>> BY_LANGUAGE =
            new BoundedMemo<>(500, language -> new ConcurrentHashMap<>());

    private final ImmutableListMultimap<Character, String> byFirst;
    private final ImmutableListMultimap<Character, String> byLast;

    private PhraseIndex(Set<String> listed) {
        Set<String> phrases = Sets.difference(listed, Set.of(""));
        byFirst = Multimaps.index(phrases, phrase -> phrase.charAt(0));
        byLast = Multimaps.index(phrases, phrase -> withoutCase(phrase.charAt(phrase.length() - 1)));
    }

    static PhraseIndex of(Language language, WordList list) {
        Map<WordList, PhraseIndex> lists = BY_LANGUAGE.get(language);
        PhraseIndex known = lists.get(list);
        return known != null ? known : lists.computeIfAbsent(list, unused -> new PhraseIndex(language.words(list)));
    }

    List<String> startingWith(char first) {
        return byFirst.get(first);
    }

    /** In either case. */
    List<String> endingWith(char last) {
        return byLast.get(withoutCase(last));
    }

    private static char withoutCase(char c) {
        return Character.toLowerCase(Character.toUpperCase(c));
    }
}
