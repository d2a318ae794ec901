package dev.okele.graph.rdf;

import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Picks, among texts in several languages, those that the user can read. */
final class LanguagePreference {
    static final int FOREIGN = 4;

    private final String tag;
    private final String primary;

    LanguagePreference(Locale language) {
        tag = language.toLanguageTag();
        primary = language.getLanguage();
    }

    /** The wanted language comes first, then its regional forms, {@code mul}, no tag, English and any other. */
    int rank(String language) {
        if (language.equalsIgnoreCase(tag)) {
            return 0;
        }
        if (isFormOf(primary, language)) {
            return 1;
        }
        if (language.equalsIgnoreCase("mul")) {
            return 2;
        }
        if (language.isEmpty()) {
            return 3;
        }
        return isFormOf("en", language) ? FOREIGN : FOREIGN + 1;
    }

    /** The tags to ask a store for, in lower case. */
    List<String> usualTags() {
        return Stream.of(tag.toLowerCase(Locale.ROOT), primary, "mul", "", "en")
                .distinct()
                .toList();
    }

    boolean isForeign(String language) {
        return rank(language) >= FOREIGN;
    }

    /** The values without their foreign texts, unless those are all there is. */
    List<Value> withoutTranslations(List<Value> values) {
        List<Value> readable = values.stream()
                .filter(value -> !(value instanceof TextValue text && isForeign(text.language())))
                .toList();
        return readable.isEmpty() ? values : readable;
    }

    private static boolean isFormOf(String primary, String language) {
        return language.regionMatches(true, 0, primary, 0, primary.length())
                && (language.length() == primary.length() || language.charAt(primary.length()) == '-');
    }
}
