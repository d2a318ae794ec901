package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads yes and no. */
public final class Booleans {
    private static final String TICKS = "✓✔☑✅√";
    private static final String CROSSES = "✗✘✕✖×❌☒";

    /** The point of "No. of rooms" ends no sentence. */
    private static final Pattern SENTENCE_END = Pattern.compile(" - |\\. (?=\\p{Lu})");

    private Booleans() {}

    /** What a text says that is a tick, a cross, or a word for yes or no, alone or before a remark: "Yes, on a lead". */
    public static Optional<Boolean> read(String text, Language language) {
        String opening = Splitter.on(CharMatcher.anyOf(",;:!(–—，（\n"))
                .trimResults(CharMatcher.anyOf(" ."))
                .splitToList(SENTENCE_END.matcher(text).replaceFirst(","))
                .get(0)
                .toLowerCase(Locale.ROOT);
        ListedWords listed = new ListedWords(language);
        String rest = text.substring(
                Math.min(text.length(), opening.isEmpty() || ofMark(text).isPresent() ? 1 : opening.length()));
        boolean isTakenBack =
                Stream.of(WordList.OTHER_TIMES, WordList.UNTIL).anyMatch(list -> listed.anywhere(list, rest));
        if (isTakenBack) {
            return Optional.empty();
        }
        boolean isYes = opening.equals("true")
                || opening.equals("1")
                || language.words(WordList.YES).contains(opening);
        boolean isNo = opening.equals("false")
                || opening.equals("0")
                || language.words(WordList.NO).contains(opening);
        return isYes == isNo || (Characters.hasDigit(opening) && text.length() > 1) ? ofMark(text) : Optional.of(isYes);
    }

    static Optional<Boolean> ofMark(String text) {
        // A cross before a number is "times".
        char first = Characters.isDigit(text, Characters.afterSpace(text, 1)) ? ' ' : Characters.at(text, 0);
        return TICKS.indexOf(first) >= 0
                ? Optional.of(true)
                : CROSSES.indexOf(first) >= 0 ? Optional.of(false) : Optional.empty();
    }
}
