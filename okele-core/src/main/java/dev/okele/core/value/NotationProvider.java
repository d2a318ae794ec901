package dev.okele.core.value;

import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Tells how languages other than English write values. It is found through {@link java.util.ServiceLoader}. */
public interface NotationProvider {
    /** Adds the scale words, units and currencies of a locale. */
    void addNumberWords(Locale locale, NumberWords words);

    /** Adds its months, eras and the small words of its dates. */
    void addDateWords(Locale locale, DateWords words);

    /** Adds what every country calls its own currency. */
    void addAllCurrencies(NumberWords words);

    /** Adds the scale words of every language. */
    void addAllScales(NumberWords words);

    /** The languages that name a month by one of these words. */
    List<Locale> languagesWithMonth(Collection<String> words);

    /** The commonest language of the script that a letter is in. */
    Locale languageOfScript(char letter);
}
