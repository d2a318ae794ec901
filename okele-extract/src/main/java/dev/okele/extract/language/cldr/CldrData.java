package dev.okele.extract.language.cldr;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.ibm.icu.util.ULocale;
import com.ibm.icu.util.UResourceBundle;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Walks ICU's tables for one locale. Its formatters give one form of a word at a time, and reading needs all. */
record CldrData(ULocale locale) {
    private static final String BASE = "com/ibm/icu/impl/data/icudata";

    private static final Pattern NO_WORDS = Pattern.compile("\\{\\d}|\\p{Cf}");

    /** Shows each text under a path, with the keys that lead to it from there: the locale's own, then its parents'. */
    void forEach(String tree, String path, BiConsumer<List<String>, String> action) {
        Set<String> seen = new HashSet<>();
        for (ULocale next : List.of(locale, ULocale.addLikelySubtags(locale), new ULocale(locale.getLanguage()))) {
            for (ULocale level = next; level != null && !level.getLanguage().isEmpty(); level = level.getFallback()) {
                UResourceBundle bundle = UResourceBundle.getBundleInstance(BASE + tree, level);
                // For a language that it lacks, ICU gives the tables of the machine's own.
                if (bundle.getULocale().getLanguage().equals(level.getLanguage())
                        && seen.add(bundle.getULocale().getName())) {
                    find(bundle, Splitter.on('/').splitToList(path)).ifPresent(found -> walk(found, List.of(), action));
                }
            }
        }
    }

    /** Whether ICU has tables for the language. */
    boolean isKnown() {
        return UResourceBundle.getBundleInstance(BASE, locale)
                .getULocale()
                .getLanguage()
                .equals(locale.getLanguage());
    }

    private static Optional<UResourceBundle> find(UResourceBundle table, List<String> keys) {
        if (keys.isEmpty()) {
            return Optional.of(table);
        }
        for (int i = 0; table.getType() == UResourceBundle.TABLE && i < table.getSize(); i++) {
            UResourceBundle child = table.get(i);
            if (keys.get(0).equals(child.getKey())) {
                return find(child, keys.subList(1, keys.size()));
            }
        }
        return Optional.empty();
    }

    private static void walk(UResourceBundle node, List<String> keys, BiConsumer<List<String>, String> action) {
        if (node.getType() == UResourceBundle.STRING) {
            action.accept(keys, node.getString());
        } else if (node.getType() == UResourceBundle.TABLE || node.getType() == UResourceBundle.ARRAY) {
            for (int i = 0; i < node.getSize(); i++) {
                UResourceBundle child = node.get(i);
                String key = node.getType() == UResourceBundle.ARRAY ? Integer.toString(i) : child.getKey();
                walk(
                        child,
                        ImmutableList.<String>builder().addAll(keys).add(key).build(),
                        action);
            }
        }
    }

    /** A pattern's words, without its places for numbers, its quotes and its marks of direction. */
    static String words(String pattern) {
        return CharMatcher.whitespace()
                .trimAndCollapseFrom(NO_WORDS.matcher(pattern).replaceAll(""), ' ');
    }
}
