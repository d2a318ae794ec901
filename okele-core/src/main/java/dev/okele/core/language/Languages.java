package dev.okele.core.language;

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

    /** Of the words in lower case. Fewer prove nothing, and many prove a language by what they lack. */
    private static final int FEW_WORDS = 5;

    private static final int MANY_WORDS = 25;

    /** Prose has about twice these shares of its language's marker words, and of its function words. */
    private static final double SHARE_OF_MARKERS = 0.08;

    private static final double SHARE_OF_COMMON = 0.15;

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

    private static final Language UNTOLD = new Unknown("");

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
        Language usual = BY_CODE.get(USUAL);
        return usual != null ? usual : of(USUAL);
    }

    /**
     * The language of a page. Templates leave wrong tags, so a tag counts only while the text does not contradict it. Where the words
     * of the text leave it open, a provider {@linkplain LanguageProvider#detect detects} it.
     *
     * @param tag what the page declares, or empty
     */
    public static Language of(String tag, String text) {
        Language usual = usual();
        Language declared = tag.isEmpty() ? UNTOLD : of(tag);
        TextSample sample = TextSample.of(text);
        boolean isUsual = declared.code().equals(USUAL);
        if (sample.isInOtherScript()) {
            return detect(sample, declared).orElse(isUsual || tag.isEmpty() ? of("") : declared);
        }
        if (isUsual || declared.code().isEmpty()) {
            return (isUnlikeUsual(sample, isUsual) ? detect(sample, declared) : Optional.<Language>empty())
                    .orElseGet(() -> isUsual ? usual : byFunctionWords(text));
        }
        if (!sample.isTypical() || sample.words().size() < MANY_WORDS) {
            return declared;
        }
        Set<String> own = declared.words(WordList.FUNCTION_WORDS);
        double ownShare = sample.share(own::contains);
        if (sample.share(usual.words(WordList.MARKER_WORDS)::contains) >= Math.max(SHARE_OF_MARKERS, ownShare)) {
            // An English review on a page with Chinese labels leaves it Chinese.
            return isPlain(text) ? usual : declared;
        }
        return ownShare >= SHARE_OF_COMMON ? declared : detect(sample, declared).orElse(declared);
    }

    /** A detector is slow to load, so it takes a positive sign to ask one: accents, or sentences without the usual words. */
    private static boolean isUnlikeUsual(TextSample sample, boolean isDeclaredUsual) {
        if (sample.share(usual().words(WordList.MARKER_WORDS)::contains) >= SHARE_OF_MARKERS / 4
                || (isDeclaredUsual && !sample.isTypical())) {
            return false;
        }
        int size = Set.copyOf(sample.words()).size();
        if (size < FEW_WORDS) {
            return false;
        }
        if (sample.share(word -> !CharMatcher.ascii().matchesAllOf(word)) >= SHARE_OF_MARKERS) {
            return true;
        }
        // Dutch and Danish share some of them.
        double most = size >= MANY_WORDS ? 2 * SHARE_OF_COMMON : SHARE_OF_COMMON;
        return sample.isTypical() && sample.share(usual().words(WordList.COMMON_WORDS)::contains) < most;
    }

    /** Whether it has no more letters outside ASCII than a few names would bring. */
    private static boolean isPlain(String text) {
        return text.chars()
                        .limit(CHARACTERS_SAMPLED)
                        .filter(c -> c >= 0x80 && Character.isLetter(c))
                        .count()
                < MANY_WORDS;
    }

    private static Optional<Language> detect(TextSample sample, Language declared) {
        return PROVIDERS.stream()
                .flatMap(provider -> provider.detect(sample.text(), declared.code()).stream())
                .findFirst()
                .map(Languages::of);
    }

    /** The language that has clearly the most function words in a text, or else the usual one. */
    private static Language byFunctionWords(String text) {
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
