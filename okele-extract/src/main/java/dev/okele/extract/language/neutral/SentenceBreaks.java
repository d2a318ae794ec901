package dev.okele.extract.language.neutral;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.DateFormatSymbols;
import com.ibm.icu.util.ULocale;
import dev.okele.core.BoundedMemo;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** ICU's sentence breaks, with the abbreviations that CLDR lists for a language. */
public final class SentenceBreaks {
    /** An initial, or a title of two letters. */
    private static final Pattern INITIAL = Pattern.compile("(?<![\\p{L}\\p{N}°])\\p{Lu}\\p{Ll}?\\. ?$");

    /** Copied text often loses the space after a stop. */
    private static final Pattern RUN_ON = Pattern.compile("(?<=\\p{Ll}{3})\\.(?=\\p{Lu}\\p{Ll})");

    /** A number of two digits at most, whose stop may make it an ordinal. */
    private static final Pattern DAY = Pattern.compile("(?<![\\p{N}.,])\\d{1,2}\\.\\h$");

    private static final BoundedMemo<String, Pattern> MONTHS = new BoundedMemo<>(200, SentenceBreaks::months);

    private static final int INITIAL_LENGTH = 4;

    private SentenceBreaks() {}

    /** The offset after each sentence of a line. */
    public static List<Integer> ends(String line, String language) {
        BreakIterator breaks = BreakIterators.ofSentences(language);
        breaks.setText(line);
        Matcher initial = INITIAL.matcher(line).useTransparentBounds(true);
        SortedSet<Integer> ends = new TreeSet<>();
        for (int end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
            if (end == line.length()
                    || !(initial.region(Math.max(0, end - INITIAL_LENGTH), end).find()
                            || isInsideDate(line, end, language))) {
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

    /** Where months have capitals, ICU breaks "19. März". */
    private static boolean isInsideDate(String line, int end, String language) {
        return DAY.matcher(line)
                        .useTransparentBounds(true)
                        .region(Math.max(0, end - INITIAL_LENGTH), end)
                        .find()
                && MONTHS.get(language).matcher(line).region(end, line.length()).lookingAt();
    }

    private static Pattern months(String language) {
        DateFormatSymbols symbols = new DateFormatSymbols(new ULocale(language));
        return Pattern.compile(Stream.concat(Stream.of(symbols.getMonths()), Stream.of(symbols.getShortMonths()))
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?:", ")(?!\\p{L})")));
    }
}
