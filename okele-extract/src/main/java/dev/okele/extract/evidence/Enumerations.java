package dev.okele.extract.evidence;

import dev.okele.core.language.WordList;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The lists inside a sentence: runs of short items between commas. Each item continues the words before the list. */
final class Enumerations {
    private static final int MAX_ITEM_WORDS = 6;

    /** Fewer short parts in a row may be clauses. */
    private static final int MIN_ITEMS = 4;

    private static final Pattern SEPARATOR = Pattern.compile("[,;] |、");

    private final Stems words;

    /** The word that opens each part of the sentence after the first. */
    private final int[] starts;

    /** For each of those parts, the first of the short ones that lead up to it. */
    private final int[] firstOfRun;

    /** For each part that is the first of a run, the last. */
    private final int[] lastOfRun;

    Enumerations(Stems words) {
        this.words = words;
        starts = SEPARATOR
                .matcher(words.text())
                .results()
                .mapToInt(separator -> words.countBefore(separator.start()))
                .distinct()
                .toArray();
        firstOfRun = new int[starts.length];
        lastOfRun = new int[starts.length];
        for (int part = 1; part < starts.length; part++) {
            firstOfRun[part] = starts[part] - starts[part - 1] <= MAX_ITEM_WORDS ? firstOfRun[part - 1] : part;
            lastOfRun[firstOfRun[part]] = part;
        }
    }

    /** If a word opens a later item of a list that begins after word {@code from}, where its first item ends; else the word. */
    int endOfFirstItem(int from, int word) {
        int part = Arrays.binarySearch(starts, word);
        if (part < 0 && word > 0 && words.is(word - 1, WordList.CONJUNCTIONS)) {
            part = partOf(word - 1);
        }
        if (part < 0 || word - starts[part] > MAX_ITEM_WORDS + 1) {
            return word;
        }
        int first = Math.max(firstOfRun[part], partOf(from) + 1);
        return first <= part && lastOfRun[firstOfRun[part]] - first >= MIN_ITEMS ? starts[first] : word;
    }

    private int partOf(int word) {
        int at = Arrays.binarySearch(starts, word);
        return at < 0 ? -at - 2 : at;
    }
}
