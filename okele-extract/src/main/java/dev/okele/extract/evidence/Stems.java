package dev.okele.extract.evidence;

import com.google.common.collect.Sets;
import dev.okele.core.BoundedMemo;
import dev.okele.core.language.Language;
import dev.okele.core.language.Scripts;
import dev.okele.core.language.WordList;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A text's words in their singular form, or without their case where names have one, each with its place in the text. Immutable. */
final class Stems {
    /** The paper's threshold on the Jaccard similarity of two names. */
    static final double SIMILAR = 0.35;

    /** A word keeps the marks that tell "C++" from "C" and "A-" from "A", and a currency sign is a word. */
    private static final Pattern WORD =
            Pattern.compile("[\\p{L}\\p{N}\\p{M}]++(?:(?<=\\p{L})(?:[+#♯♭]{1,3}+(?![\\p{L}\\d])|-$))?|\\p{Sc}");

    /** The same objects, labels and values come with every question. */
    private static final BoundedMemo<Map.Entry<String, Language>, Stems> KNOWN = new BoundedMemo<>(
            500_000,
            (asked, stems) -> 30 + asked.getKey().length(),
            asked -> new Stems(asked.getKey(), asked.getValue(), new HashMap<>()));

    private final String text;
    private final Language language;
    private final List<String> stems;

    /** The start and the end of each word in turn. */
    private final int[] offsets;

    /** A bit for each stem, by which most texts show at once that they lack a name. */
    private final long signature;

    /** @param known the stems of words that were met before, so that many texts share them; it is added to */
    Stems(String text, Language language, Map<String, String> known) {
        this.text = text;
        this.language = language;
        Function<String, String> stemmer = this::stem;
        List<String> found = new ArrayList<>();
        IntStream.Builder places = IntStream.builder();
        Matcher word = WORD.matcher(text);
        for (int at = 0; at < text.length(); ) {
            int limit = endOfPlainWord(text, at);
            if (limit == at) {
                char c = text.charAt(at);
                if (c < 0x80 && c != '$' && !Names.isWordPart(c)) {
                    at++;
                    continue;
                }
                if (!word.find(at)) {
                    break;
                }
                at = word.start();
                limit = word.end();
            }
            while (at < limit) {
                int end = endOfPart(text, at, limit);
                found.add(known.computeIfAbsent(text.substring(at, end), stemmer));
                places.add(at).add(end);
                at = end;
            }
        }
        this.stems = List.copyOf(found);
        this.offsets = places.build().toArray();
        long bits = 0;
        for (String stem : found) {
            bits |= bit(stem);
        }
        this.signature = bits;
    }

    /** The end of a word of ASCII letters and digits that no mark can be a part of, as most are; else its start. */
    private static int endOfPlainWord(String text, int start) {
        for (int end = start; end < text.length(); end++) {
            char c = text.charAt(end);
            if (c >= 0x80 || c == '+' || c == '#' || c == '-') {
                return start;
            }
            if (!Names.isWordPart(c)) {
                return end;
            }
        }
        return text.length();
    }

    private static long bit(String stem) {
        return 1L << stem.hashCode();
    }

    /** In a script without spaces, each character counts as a word. */
    private static int endOfPart(String text, int start, int limit) {
        int end = start;
        while (end < limit && !Scripts.isUnspaced(text.codePointAt(end))) {
            end++;
        }
        return end == start ? start + Character.charCount(text.codePointAt(start)) : end;
    }

    private String stem(String written) {
        return language.declinesNames() ? Names.key(language.stem(written)) : language.singular(Names.key(written));
    }

    static Stems of(String text, Language language) {
        return KNOWN.get(Map.entry(text, language));
    }

    String text() {
        return text;
    }

    Language language() {
        return language;
    }

    List<String> all() {
        return stems;
    }

    int size() {
        return stems.size();
    }

    /** Those from word {@code from} up to word {@code to}, as far as there are any. */
    List<String> slice(int from, int to) {
        int start = Math.min(size(), Math.max(0, from));
        return stems.subList(start, Math.min(size(), Math.max(start, to)));
    }

    /** Where the words from {@code from} up to {@code to} stand in the text. There must be one. */
    Span span(int from, int to) {
        return new Span(offsets[2 * Math.max(0, from)], offsets[2 * Math.min(size(), to) - 1]);
    }

    /** How many words start before an offset in the text. */
    int countBefore(int offset) {
        int at = Arrays.binarySearch(offsets, offset);
        return ((at < 0 ? -at - 1 : at) + 1) / 2;
    }

    /** Where some stems first stand in a row here, or -1. */
    int indexOf(List<String> others) {
        for (int i = 0; i < others.size(); i++) {
            if ((signature & bit(others.get(i))) == 0) {
                return -1;
            }
        }
        int first = others.isEmpty() ? -1 : stems.indexOf(others.get(0));
        int after = first < 0 ? -1 : Collections.indexOfSubList(stems.subList(first, stems.size()), others);
        return after < 0 ? -1 : first + after;
    }

    /** Whether a word, as it is written, is on one of the language's lists. */
    boolean is(int word, WordList list) {
        return isAny(word, List.of(list));
    }

    boolean isAny(int word, List<WordList> lists) {
        String written = written(word, word + 1);
        String lower = written.toLowerCase(Locale.ROOT);
        String key = Names.key(written);
        boolean differs = !key.equals(lower);
        for (WordList list : lists) {
            Set<String> listed = language.words(list);
            if (listed.contains(lower) || (differs && listed.contains(key))) {
                return true;
            }
        }
        return false;
    }

    /** The text of the words from {@code from} up to {@code to}. There must be one. */
    String written(int from, int to) {
        return text.substring(offsets[2 * from], offsets[2 * to - 1]);
    }

    /** The spaces and marks between a word and the one before it; for {@link #size}, those after the last. */
    String gapBefore(int word) {
        return text.substring(
                word == 0 ? 0 : offsets[2 * word - 1], word == size() ? text.length() : offsets[2 * word]);
    }

    /** The same, for any of the words from {@code from} up to {@code to}. */
    boolean hasAny(WordList list, int from, int to) {
        for (int word = Math.max(0, from); word < Math.min(size(), to); word++) {
            if (is(word, list)) {
                return true;
            }
        }
        return false;
    }

    /** Equal also where one text has as one word what the other has as two. */
    String key() {
        return String.join("", stems);
    }

    double jaccard(List<String> others) {
        Set<String> own = new HashSet<>(stems);
        Set<String> theirs = new HashSet<>(others);
        int shared = Sets.intersection(own, theirs).size();
        return (double) shared / Math.max(1, own.size() + theirs.size() - shared);
    }
}
