package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * How one locale writes numbers and dates. English is built in, and a {@link NotationProvider} has the rest. Each table is
 * loaded when it is first needed. Immutable and thread-safe.
 */
public final class Notation {
    public static final Notation ENGLISH = new Notation(Locale.ENGLISH);

    /** With no words at all, for the symbols and names of the table of units alone. */
    static final Notation BARE = new Notation(Locale.ROOT, NumberWords::new, DateWords::new);

    private static final Supplier<Optional<NotationProvider>> PROVIDER =
            Suppliers.memoize(() -> ServiceLoader.load(NotationProvider.class, Notation.class.getClassLoader())
                    .findFirst());

    private static final Supplier<NumberWords> ALL_CURRENCIES = Suppliers.memoize(() -> {
        NumberWords words = new NumberWords();
        PROVIDER.get().ifPresent(provider -> provider.addAllCurrencies(words));
        return words;
    });

    private static final Supplier<NumberWords> ALL_SCALES = Suppliers.memoize(() -> {
        NumberWords words = new NumberWords();
        PROVIDER.get().ifPresent(provider -> provider.addAllScales(words));
        return words.withEnglish();
    });
    private static final LoadingCache<Locale, Notation> LOADED =
            CacheBuilder.newBuilder().maximumSize(200).build(CacheLoader.from(locale -> new Notation(locale)));

    private final Locale locale;
    private final Supplier<NumberWords> numbers;
    private final Supplier<DateWords> dates;

    private Notation(Locale locale) {
        this(
                locale,
                () -> {
                    NumberWords words = new NumberWords();
                    providerFor(locale).ifPresent(provider -> provider.addNumberWords(locale, words));
                    return words.withEnglish();
                },
                () -> {
                    DateWords words = new DateWords();
                    providerFor(locale).ifPresent(provider -> provider.addDateWords(locale, words));
                    words.hasUnlistedJoints = !isEnglish(locale);
                    return words.withEnglish();
                });
    }

    private Notation(Locale locale, Supplier<NumberWords> numbers, Supplier<DateWords> dates) {
        this.locale = locale;
        this.numbers = Suppliers.memoize(numbers::get);
        this.dates = Suppliers.memoize(dates::get);
    }

    public static Notation of(Locale locale) {
        return isEnglish(locale) ? ENGLISH : LOADED.getUnchecked(locale.stripExtensions());
    }

    /** That of a short text with no tag: English, unless it has letters of another script than the Latin. */
    public static Notation ofScript(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            // A Greek letter among Latin ones is a symbol.
            if (c >= '\u0400'
                    && Character.isLetter(c)
                    && !Character.UnicodeScript.of(c).equals(Character.UnicodeScript.LATIN)) {
                return PROVIDER.get()
                        .map(provider -> of(provider.languageOfScript(c)))
                        .orElse(ENGLISH);
            }
        }
        return ENGLISH;
    }

    /** The languages that name a month by one of these words. It loads the months of every language. */
    public static List<Locale> languagesWithMonth(Collection<String> words) {
        return PROVIDER.get()
                .map(provider -> provider.languagesWithMonth(words))
                .orElse(List.of());
    }

    /** The power of ten that a heading names in brackets or after a comma: "Einwohner (Mio.)", "人口（万人）". */
    public Optional<Mention<Integer>> scaleNamedIn(String heading) {
        String text = Characters.plain(heading);
        int from = CharMatcher.anyOf("([,").indexIn(text);
        for (int at = from + 1; from >= 0 && at < text.length(); at++) {
            Mention<List<Integer>> scale =
                    Characters.isBreak(text, at) ? numbers().scales.at(text, at) : null;
            boolean isWord = scale != null && (scale.end() > at + 2 || Characters.isUnspaced(text.charAt(at)));
            if (scale != null
                    && isWord
                    && !Characters.isDigit(text, Characters.beforeSpace(text, at) - 1)
                    && !text.substring(from, at).matches("(?i).*(?:/|\\bper |每).*")
                    && new UnitReader(this)
                            .at(text, at)
                            .filter(unit -> unit.end() >= scale.end())
                            .isEmpty()) {
                return Optional.of(new Mention<>(scale.value().get(0), at, scale.end()));
            }
        }
        return Optional.empty();
    }

    public Locale locale() {
        return locale;
    }

    NumberWords numbers() {
        return numbers.get();
    }

    DateWords dates() {
        return dates.get();
    }

    /** Whether some language scales a number by this word; true if only English is known. */
    static boolean isScaleInAnyLanguage(String word) {
        return PROVIDER.get().isEmpty() || ALL_SCALES.get().scales.at(word, 0) != null;
    }

    static NumberWords allCurrencies() {
        return ALL_CURRENCIES.get();
    }

    /** Whether the built-in words will do. India's English has short scale words of its own. */
    private static boolean isEnglish(Locale locale) {
        return locale.getLanguage().isEmpty()
                || (locale.getLanguage().equals("en") && !locale.getCountry().equals("IN"));
    }

    private static Optional<NotationProvider> providerFor(Locale locale) {
        return isEnglish(locale) ? Optional.empty() : PROVIDER.get();
    }

    @Override
    public String toString() {
        return locale.toLanguageTag();
    }
}
