package dev.okele.core.kb;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A name that a thing has only in other languages than that of its label.
 *
 * @param languages the codes of those that have it, without a region: {@code pt} for {@code pt-BR}
 * @param isLabel whether it is the main name in one of them, and not only an alias
 */
public record Translation(String text, Set<String> languages, boolean isLabel) {
    /** Three letters are a word or an abbreviation in many languages. An ideograph says as much as two. */
    private static final int MOST_LETTERS_OF_SHORT = 3;

    public Translation {
        checkArgument(!text.isBlank(), "a translation needs a text");
        languages = ImmutableSortedSet.copyOf(languages);
    }

    /** The main name in the language of a tag such as {@code pt-BR}. */
    public static Translation label(String text, String tag) {
        return new Translation(text, Set.of(code(tag)), true);
    }

    /** Another name in the language of a tag. */
    public static Translation alias(String text, String tag) {
        return new Translation(text, Set.of(code(tag)), false);
    }

    /** The language of a tag, as {@link #languages} has it. */
    public static String code(String tag) {
        int region = tag.indexOf('-');
        return Ascii.toLowerCase(region < 0 ? tag : tag.substring(0, region));
    }

    public boolean isIn(String language) {
        return languages.contains(language);
    }

    /** Whether it counts on a page in a language. Pages in all languages have English names. */
    boolean countsIn(String language) {
        return isIn(language) || (isIn("en") && isUniversal());
    }

    /** Whether it is so short that it is likely to mean something else in another language. */
    public boolean isShort() {
        int letters = 0;
        for (int at = 0; at < text.length() && letters <= MOST_LETTERS_OF_SHORT; at++) {
            char c = text.charAt(at);
            letters += Character.isIdeographic(c) ? 2 : Character.isLetterOrDigit(c) ? 1 : 0;
        }
        return letters <= MOST_LETTERS_OF_SHORT;
    }

    /** Whether it counts on a page in any language. A short alias counts only in its own. */
    public boolean isUniversal() {
        return isLabel || !isShort();
    }

    /** One for each text that is none of the thing's own names, in the order given. */
    static List<Translation> merged(List<Translation> translations, Predicate<String> isOwnName) {
        if (translations.isEmpty()) {
            return List.of();
        }
        Map<String, Translation> byText = new LinkedHashMap<>();
        for (Translation translation : translations) {
            if (!isOwnName.test(translation.text)) {
                byText.merge(
                        translation.text,
                        translation,
                        (first, other) -> new Translation(
                                first.text,
                                Sets.union(first.languages, other.languages),
                                first.isLabel || other.isLabel));
            }
        }
        return List.copyOf(byText.values());
    }

    /** A thing's own names, then the texts of the wanted translations. */
    static List<String> after(List<String> names, List<Translation> translations, Predicate<Translation> isWanted) {
        if (translations.isEmpty()) {
            return names;
        }
        ImmutableList.Builder<String> all = ImmutableList.<String>builder().addAll(names);
        for (Translation translation : translations) {
            if (isWanted.test(translation)) {
                all.add(translation.text);
            }
        }
        return all.build();
    }
}
