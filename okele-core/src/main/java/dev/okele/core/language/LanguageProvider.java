package dev.okele.core.language;

import java.util.List;
import java.util.Optional;

/** Offers languages through {@link java.util.ServiceLoader}. */
public interface LanguageProvider {
    /** Its languages. Of all providers' languages with one code, the first counts. */
    List<Language> languages();

    /** A language for a code that no provider lists, if this provider can make one. */
    default Optional<Language> unlisted(String code) {
        return Optional.empty();
    }
}
