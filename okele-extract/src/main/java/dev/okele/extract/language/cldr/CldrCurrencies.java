package dev.okele.extract.language.cldr;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.ibm.icu.text.CurrencyDisplayNames;
import com.ibm.icu.util.Currency;
import com.ibm.icu.util.ULocale;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Currencies;
import dev.okele.core.value.NumberWords;
import dev.okele.core.value.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gathers the signs and names of currencies. */
record CldrCurrencies(NumberWords words) {
    private static final int ABBREVIATED = 3;
    private static final Set<String> SCALES = Set.of("K", "M", "B", "T");
    private static final Pattern SIGN_AND_COUNTRY = Pattern.compile("\\p{Sc}[A-Z]{2}");
    private static final List<String> PLURALS = List.of("one", "few", "many", "other");

    /** A sign or name of a currency, in a country that uses it. */
    private record OwnName(String text, String code, boolean isSign) {}

    /** What a locale calls every currency in use, and its own by the noun alone. */
    void addThoseOf(ULocale locale) {
        ULocale full = ULocale.addLikelySubtags(locale);
        Set<String> inUse = Arrays.stream(ULocale.getISOCountries())
                .flatMap(country -> codeOf(country).stream())
                .collect(Collectors.toSet());
        CldrData data = new CldrData(locale);
        for (String table : List.of("Currencies", "Currencies%variant", "CurrencyPlurals")) {
            data.forEach("/curr", table, (keys, spelling) -> {
                boolean isSign = table.equals("Currencies") ? keys.get(1).equals("0") : keys.size() == 1;
                if (inUse.contains(keys.get(0)) && keys.size() <= 2) {
                    add(spelling, keys.get(0), isSign);
                }
            });
        }
        codeOf(full.getCountry()).ifPresent(code -> ownNames(locale, code).forEach(this::addOwn));
        addDollar(locale);
    }

    /** The word that the names of two dollars share is the language's "dollar", which follows the page as the sign does. */
    private void addDollar(ULocale locale) {
        for (String plural : PLURALS) {
            String first = nameOf(Currency.getInstance("USD"), locale, plural);
            String second = nameOf(Currency.getInstance("CAD"), locale, plural);
            Set<String> shared = first.contains(" ")
                    ? Sets.intersection(wordsOf(first), wordsOf(second))
                    : Set.of(Strings.commonSuffix(first, second));
            shared.stream()
                    .filter(word -> word.length() >= ABBREVIATED
                            || (word.length() > 1 && Characters.isUnspaced(word.charAt(0))))
                    .forEach(word -> words.unit(word, Currencies.sharedSign("$").orElseThrow()));
        }
    }

    private static Set<String> wordsOf(String name) {
        return ImmutableSet.copyOf(Splitter.on(' ').split(name));
    }

    private static String nameOf(Currency currency, ULocale locale, String plural) {
        return CldrData.words(currency.getName(locale, Currency.PLURAL_LONG_NAME, plural, null));
    }

    /** What each country calls its own currency, in each of its languages and in English. */
    void addAll() {
        Map<String, Optional<String>> codes = new HashMap<>();
        // Most locales repeat what another says.
        Set<OwnName> names = new LinkedHashSet<>();
        for (ULocale locale : ULocale.getAvailableLocales()) {
            codes.computeIfAbsent(locale.getCountry(), CldrCurrencies::codeOf)
                    .ifPresent(code -> names.addAll(ownNames(locale, code)));
        }
        for (String country : ULocale.getISOCountries()) {
            codes.computeIfAbsent(country, CldrCurrencies::codeOf).ifPresent(code -> {
                words.unit(code, Currencies.of(code));
                names.addAll(ownNames(ULocale.ENGLISH, code));
            });
        }
        names.forEach(this::addOwn);
    }

    private static List<OwnName> ownNames(ULocale locale, String code) {
        CurrencyDisplayNames shown = CurrencyDisplayNames.getInstance(locale);
        List<OwnName> names = new ArrayList<>();
        for (String sign : List.of(shown.getSymbol(code), shown.getNarrowSymbol(code), shown.getVariantSymbol(code))) {
            // A lone letter that is a scale elsewhere would make five million five.
            if (!SCALES.contains(sign)) {
                names.add(new OwnName(sign, code, true));
            }
        }
        PLURALS.forEach(plural -> names.add(new OwnName(shown.getPluralName(code, plural), code, false)));
        return names;
    }

    private void addOwn(OwnName own) {
        String code = own.code();
        if (own.isSign()) {
            add(own.text(), code, true);
            return;
        }
        String name = CldrData.words(own.text());
        for (String word :
                name.equals(code) ? List.<String>of() : Splitter.on(' ').splitToList(name)) {
            if (word.length() >= ABBREVIATED || !name.contains(" ")) {
                add(word, code, false);
            }
            // Shops shorten the noun: "руб.".
            if (word.length() > ABBREVIATED + 1
                    && !CharMatcher.ascii().matches(word.charAt(0))
                    && Character.isLowerCase(word.charAt(0))) {
                add(word.substring(0, ABBREVIATED) + ".", code, false);
            }
        }
    }

    private void add(String spelling, String code, boolean isSign) {
        String written = CldrData.words(spelling);
        Unit currency = Currencies.of(code);
        if (written.isEmpty() || written.equals(code)) {
            return;
        }
        if (isSign && SIGN_AND_COUNTRY.matcher(written).matches()) {
            words.unit(written.charAt(0) + " " + written.substring(1), currency);
        }
        if (isSign) {
            words.unitOnEitherSide(
                    written,
                    Currencies.sharedSign(written)
                            .map(sign -> Currencies.following(sign, List.of(currency)))
                            .orElse(currency));
        } else {
            words.unit(written, currency);
        }
    }

    private static Optional<String> codeOf(String country) {
        return Optional.ofNullable(
                        country.matches("[A-Z]{2}") ? Currency.getInstance(new ULocale("und_" + country)) : null)
                .map(Currency::getCurrencyCode)
                .filter(code -> !code.equals("XXX"));
    }
}
