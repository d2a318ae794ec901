package dev.okele.core.language;

import java.util.List;
import java.util.Optional;

/** Offers languages through {@link java.util.ServiceLoader}. */
public interface LanguageProvider {
    /** Its languages. Of all providers' languages with one code, the first counts. */
    List<Language> languages();

    /**
     * The code of the language that some running text is in, if this provider can tell. It is asked only where a page's tag and
     * function words leave that open.
     *
     * @param declared the code that the page declares, or empty
     */
    default Optional<String> detect(String text, String declared) {
        return Optional.empty();
    }

    /** A language for a code that no provider lists, if this provider can make one. */
    default Optional<Language> unlisted(String code) {
        return Optional.empty();
    }
}
