package dev.okele.extract.language;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.io.Resources;
import dev.okele.core.language.Language;
import dev.okele.core.language.LanguageProvider;
import dev.okele.core.language.WordList;
import dev.okele.core.value.Names;
import dev.okele.extract.language.english.English;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** English, and the languages that have a file of word lists beside this class. */
public final class BuiltInLanguages implements LanguageProvider {
    private static final List<String> OTHERS = List.of("de", "es", "fr", "it", "pt", "ru", "zh");

    /** Software leaves "unknown" and "up to" on pages in every language, so these English lists hold for all. */
    private static final Set<WordList> WORLDWIDE = EnumSet.of(
            WordList.PLACEHOLDERS,
            WordList.BOUNDS,
            WordList.APPROXIMATIONS,
            WordList.TRAILING_BOUNDS,
            WordList.TIME_WORDS,
            WordList.MONEY_WORDS,
            WordList.AGE_WORDS,
            WordList.CONJUNCTIONS,
            WordList.OPEN_ENDS,
            WordList.RANGE_WORDS,
            WordList.NAME_SUFFIXES,
            WordList.VARIANT_MARKS,
            WordList.ERROR_HEADINGS,
            WordList.NAME_HEADINGS,
            WordList.RELATED_HEADINGS,
            WordList.RELATED_THINGS);

    private static final Splitter ENTRIES = Splitter.on(',').trimResults().omitEmptyStrings();

    private final Map<WordList, Set<String>> english = read("en");
    private final Supplier<LanguageDetector> detector = Suppliers.memoize(() ->
            new LanguageDetector(Stream.concat(Stream.of("en"), OTHERS.stream()).toList()));

    /** One for each code, so that its stemmer is loaded once. Pages may declare any code. */
    private final LoadingCache<String, Language> unlisted = CacheBuilder.newBuilder()
            .maximumSize(500)
            .build(CacheLoader.from(code -> listed(code, placeholders(code))));

    @Override
    public List<Language> languages() {
        return Stream.concat(Stream.of(new English(english)), OTHERS.stream().map(code -> listed(code, read(code))))
                .toList();
    }

    @Override
    public Optional<Language> unlisted(String code) {
        return Optional.of(unlisted.getUnchecked(code));
    }

    @Override
    public Optional<String> detect(String text, String declared) {
        return detector.get().detect(text, declared);
    }

    private Language listed(String code, Map<WordList, Set<String>> lists) {
        for (WordList list : WORLDWIDE) {
            lists.merge(
                    list,
                    requireNonNull(english.get(list)),
                    (own, shared) -> Sets.union(own, shared).immutableCopy());
        }
        return new ListedLanguage(code, lists);
    }

    private static Map<WordList, Set<String>> read(String code) {
        Properties file = load(code);
        Map<WordList, Set<String>> lists = new EnumMap<>(WordList.class);
        file.stringPropertyNames().forEach(name -> lists.put(WordList.valueOf(name), entries(file.getProperty(name))));
        return lists;
    }

    private static Map<WordList, Set<String>> placeholders(String code) {
        return new EnumMap<>(
                Map.of(WordList.PLACEHOLDERS, entries(load("placeholders").getProperty(code, ""))));
    }

    private static Properties load(String name) {
        Properties file = new Properties();
        try (Reader in = Resources.asCharSource(
                        Resources.getResource(BuiltInLanguages.class, name + ".properties"), StandardCharsets.UTF_8)
                .openStream()) {
            file.load(in);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return file;
    }

    private static Set<String> entries(String list) {
        return ENTRIES.splitToStream(list).flatMap(BuiltInLanguages::spellings).collect(ImmutableSet.toImmutableSet());
    }

    /** With its accents, as a page has it, and without, as {@link Names#words} gives it. */
    private static Stream<String> spellings(String entry) {
        return CharMatcher.ascii().matchesAllOf(entry) ? Stream.of(entry) : Stream.of(entry, Names.phrase(entry));
    }
}
