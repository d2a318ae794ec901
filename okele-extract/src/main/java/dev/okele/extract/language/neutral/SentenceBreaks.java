package dev.okele.extract.language.neutral;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import dev.okele.core.BoundedMemo;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ICU's sentence breaks, with the abbreviations that CLDR lists for a language. */
public final class SentenceBreaks {
    /** An initial, or a title of two letters. */
    private static final Pattern INITIAL = Pattern.compile("(?<![\\p{L}\\p{N}°])\\p{Lu}\\p{Ll}?\\. ?$");

    /** Copied text often loses the space after a stop. */
    private static final Pattern RUN_ON = Pattern.compile("(?<=\\p{Ll}{3})\\.(?=\\p{Lu}\\p{Ll})");

    private static final int INITIAL_LENGTH = 4;

    /** To be copied. ICU keeps only that of the last language. */
    private static final BoundedMemo<String, BreakIterator> BY_LANGUAGE = new BoundedMemo<>(
            200,
            language -> BreakIterator.getSentenceInstance(new ULocale(language).setKeywordValue("ss", "standard")));

    private SentenceBreaks() {}

    /** The offset after each sentence of a line. */
    public static List<Integer> ends(String line, String language) {
        BreakIterator breaks = BY_LANGUAGE.get(language).clone();
        breaks.setText(line);
        Matcher initial = INITIAL.matcher(line).useTransparentBounds(true);
        SortedSet<Integer> ends = new TreeSet<>();
        for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
            if (end == line.length()
                    || !initial.region(Math.max(0, end - INITIAL_LENGTH), end).find()) {
                ends.add(end);
            }
        }
        Matcher runOn = RUN_ON.matcher(line).useTransparentBounds(true);
        for (int stop = line.indexOf('.'); stop >= 0; stop = line.indexOf('.', stop + 1)) {
            if (runOn.region(stop, line.length()).lookingAt()) {
                ends.add(stop + 1);
            }
        }
        return List.copyOf(ends);
    }
}
