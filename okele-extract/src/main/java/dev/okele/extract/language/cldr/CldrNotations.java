package dev.okele.extract.language.cldr;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.util.ULocale;
import dev.okele.core.value.DateWords;
import dev.okele.core.value.Names;
import dev.okele.core.value.NotationProvider;
import dev.okele.core.value.NumberWords;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The notations of all languages in the Unicode CLDR. */
public final class CldrNotations implements NotationProvider {
    private final Supplier<SetMultimap<String, Locale>> byMonth = Suppliers.memoize(CldrNotations::indexMonths);

    @Override
    public void addNumberWords(Locale locale, NumberWords words) {
        for (ULocale variant : variants(locale)) {
            new CldrNumbers(variant, words).addAll();
            new CldrCurrencies(words).addThoseOf(variant);
        }
    }

    @Override
    public void addDateWords(Locale locale, DateWords words) {
        variants(locale).forEach(variant -> new CldrDates(variant, words).addAll());
    }

    /** The locale, and then its language in other scripts, which a tag seldom tells; none for an unknown language. */
    private static List<ULocale> variants(Locale locale) {
        ULocale own = ULocale.createCanonical(ULocale.forLocale(locale));
        String script = ULocale.addLikelySubtags(own).getScript();
        Stream<ULocale> others = Arrays.stream(ULocale.getAvailableLocales())
                .filter(other -> other.getLanguage().equals(own.getLanguage())
                        && other.getCountry().isEmpty()
                        && !other.getScript().isEmpty()
                        && !other.getScript().equals(script));
        return Stream.concat(Stream.of(own), others)
                .filter(variant -> new CldrData(variant).isKnown())
                .toList();
    }

    @Override
    public void addAllCurrencies(NumberWords words) {
        new CldrCurrencies(words).addAll();
    }

    @Override
    public void addAllScales(NumberWords words) {
        Iterables.concat(languages(), List.of(new ULocale("en_IN")))
                .forEach(language -> new CldrNumbers(language, words).addScales());
    }

    private static List<ULocale> languages() {
        return Arrays.stream(ULocale.getAvailableLocales())
                .filter(locale -> locale.getCountry().isEmpty())
                .toList();
    }

    @Override
    public List<Locale> languagesWithMonth(Collection<String> words) {
        return words.stream()
                .flatMap(word -> byMonth.get().get(Names.key(word)).stream())
                .distinct()
                .toList();
    }

    private static SetMultimap<String, Locale> indexMonths() {
        ImmutableSetMultimap.Builder<String, Locale> index = ImmutableSetMultimap.builder();
        for (ULocale language : languages()) {
            CldrDates.months(DateFormatSymbols.getInstance(language.setKeywordValue("calendar", "gregorian")))
                    .values()
                    .forEach(name -> Names.words(name)
                            .forEach(word -> index.put(Names.key(word.replaceAll("\\d", "")), language.toLocale())));
        }
        return index.build();
    }

    @Override
    public Locale languageOfScript(char letter) {
        return Locale.forLanguageTag(
                ULocale.addLikelySubtags(new ULocale("und_" + UScript.getShortName(UScript.getScript(letter))))
                        .getLanguage());
    }
}
