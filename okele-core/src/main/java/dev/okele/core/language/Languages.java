package dev.okele.core.language;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/** Finds the {@link Language} of a text among those on the class path. */
public final class Languages {
    /** The web's commonest language, which is taken where a text shows no other. */
    private static final String USUAL = "en";

    private static final int CHARACTERS_SAMPLED = 4000;

    /** Fewer function words may be names or codes. */
    private static final int MIN_FUNCTION_WORDS = 8;

    private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf(" \n")).omitEmptyStrings();

    private static final List<LanguageProvider> PROVIDERS =
            ImmutableList.copyOf(ServiceLoader.load(LanguageProvider.class, Languages.class.getClassLoader()));
    private static final ImmutableMap<String, Language> BY_CODE = PROVIDERS.stream()
            .flatMap(provider -> provider.languages().stream())
            .collect(ImmutableMap.toImmutableMap(Language::code, language -> language, (first, later) -> first));
    private static final ImmutableListMultimap<String, Language> BY_FUNCTION_WORD = indexFunctionWords();

    private record Unknown(String code) implements Language {
        @Override
        public Set<String> words(WordList list) {
            return Set.of();
        }
    }

    private Languages() {}

    /** The language of a tag such as {@code pt-BR}. One that no provider knows has no words. */
    public static Language of(String tag) {
        String code = Locale.forLanguageTag(tag.replace('_', '-')).getLanguage();
        return Optional.ofNullable(BY_CODE.get(code))
                .or(() -> PROVIDERS.stream()
                        .flatMap(provider -> provider.unlisted(code).stream())
                        .findFirst())
                .orElseGet(() -> new Unknown(code));
    }

    /** The language of texts that bear no tag and are too short to tell, such as a knowledge base's names. */
    public static Language usual() {
        return BY_CODE.containsKey(USUAL) ? requireNonNull(BY_CODE.get(USUAL)) : of(USUAL);
    }

    /** The language that a page declares; or else the one that has clearly the most function words in its text. */
    public static Language of(String tag, String text) {
        if (!tag.isEmpty()) {
            return of(tag);
        }
        Multiset<Language> found = LinkedHashMultiset.create();
        Set<String> seen = new HashSet<>();
        for (String word : WORDS.split(text.substring(0, Math.min(text.length(), CHARACTERS_SAMPLED)))) {
            if (BY_FUNCTION_WORD.containsKey(word) && seen.add(word)) {
                found.addAll(BY_FUNCTION_WORD.get(word));
            }
        }
        Language usual = usual();
        return found.elementSet().stream()
                .max(Comparator.comparingInt(found::count))
                .filter(best -> found.count(best) >= Math.max(MIN_FUNCTION_WORDS, 2 * found.count(usual)))
                .orElse(usual);
    }

    /** Whether some language lists one of these words. */
    public static boolean anyHas(WordList list, List<String> words) {
        return BY_CODE.values().stream()
                .anyMatch(language ->
                        words.stream().anyMatch(word -> language.words(list).contains(language.singular(word))));
    }

    private static ImmutableListMultimap<String, Language> indexFunctionWords() {
        ImmutableListMultimap.Builder<String, Language> index = ImmutableListMultimap.builder();
        BY_CODE.values()
                .forEach(
                        language -> language.words(WordList.FUNCTION_WORDS).forEach(word -> index.put(word, language)));
        return index.build();
    }
}
