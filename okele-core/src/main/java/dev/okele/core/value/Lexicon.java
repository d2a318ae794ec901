package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the longest known spelling at a place in a text, whatever its accents. It is filled once, and then only read. */
final class Lexicon<T> {
    private static final int LONGEST_SYMBOL = 2;

    /** {@code exact} is the spelling where letter case counts, and else empty. */
    private record Entry<T>(String exact, T meaning) {}

    private final Map<Character, Lexicon<T>> next = new HashMap<>(2);
    private final List<Entry<T>> entries = new ArrayList<>(0);

    /** In a spelling of one or two characters, letter case counts: it tells milli from mega. */
    void addSymbol(String spelling, T meaning) {
        for (String variant : variants(spelling)) {
            put(variant, new Entry<>(variant.length() <= LONGEST_SYMBOL ? variant : "", meaning));
        }
    }

    void addExactly(String spelling, T meaning) {
        put(spelling, new Entry<>(spelling, meaning));
    }

    void addWord(String spelling, T meaning) {
        variants(spelling).forEach(variant -> put(variant, new Entry<>("", meaning)));
    }

    /** Writers drop the points of an abbreviation, and the spaces after them. */
    private static Set<String> variants(String spelling) {
        String plain = Characters.plain(spelling).strip();
        if (plain.indexOf('.') < 0) {
            return plain.isEmpty() ? Set.of() : Set.of(plain);
        }
        return Stream.of(plain, plain.replace(". ", "."), plain.replace(".", ""))
                .flatMap(variant -> Stream.of(variant, CharMatcher.is('.').trimTrailingFrom(variant)))
                .filter(variant -> !variant.isEmpty())
                .collect(ImmutableSet.toImmutableSet());
    }

    private void put(String spelling, Entry<T> entry) {
        Lexicon<T> node = this;
        for (int at = 0; at < spelling.length(); at++) {
            char c = Characters.fold(spelling.charAt(at));
            node = c == 0 ? node : node.next.computeIfAbsent(c, unused -> new Lexicon<>());
        }
        if (!node.entries.contains(entry)) {
            node.entries.add(entry);
        }
    }

    /** The meanings, in the order added, of the longest spelling that starts here and ends with a word. */
    @Nullable
    Mention<List<T>> at(String text, int start) {
        Mention<List<T>> found = null;
        Lexicon<T> node = this;
        for (int end = start + 1; end <= text.length(); end++) {
            char c = Characters.fold(text.charAt(end - 1));
            node = c == 0 ? node : node.next.get(c);
            if (node == null) {
                break;
            }
            if (!node.entries.isEmpty()
                    && Characters.isBreak(text, end)
                    && !(Characters.isDigit(text, end - 1) && Characters.isDigit(text, end))) {
                List<T> meanings = new ArrayList<>(1);
                for (Entry<T> entry : node.entries) {
                    if (text.startsWith(entry.exact(), start) && !meanings.contains(entry.meaning())) {
                        meanings.add(entry.meaning());
                    }
                }
                found = meanings.isEmpty() ? found : new Mention<>(meanings, start, end);
            }
        }
        return found;
    }

    /** The same, for the longest spelling of at most {@code reach} characters that ends here. */
    @Nullable
    Mention<List<T>> before(String text, int end, int reach) {
        for (int start = Math.max(0, end - reach); start < end; start++) {
            Mention<List<T>> found = Characters.isBreak(text, start) ? at(text, start) : null;
            if (found != null && found.end() == end) {
                return found;
            }
        }
        return null;
    }
}
