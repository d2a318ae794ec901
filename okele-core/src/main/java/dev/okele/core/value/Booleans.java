package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import java.util.Locale;
import java.util.Optional;

/** Reads yes and no. */
public final class Booleans {
    private static final String TICKS = "✓✔☑✅√";
    private static final String CROSSES = "✗✘✕✖×❌☒";

    private Booleans() {}

    /** What a text says that is a tick, a cross, or a word for yes or no, alone or before a remark: "Yes, on a lead". */
    public static Optional<Boolean> read(String text, Language language) {
        String opening = Splitter.on(CharMatcher.anyOf(",;:.!(–—，（\n"))
                .trimResults()
                .splitToList(text.replace(" - ", ","))
                .get(0)
                .toLowerCase(Locale.ROOT);
        boolean isYes = opening.equals("true")
                || opening.equals("1")
                || language.words(WordList.YES).contains(opening);
        boolean isNo = opening.equals("false")
                || opening.equals("0")
                || language.words(WordList.NO).contains(opening);
        return isYes == isNo
                        || (Characters.hasDigit(text)
                                && (Characters.hasDigit(opening)
                                        ? text.length() > 1
                                        : text.startsWith(".", opening.length())))
                ? ofMark(text)
                : Optional.of(isYes);
    }

    static Optional<Boolean> ofMark(String text) {
        char first = Characters.at(text, 0);
        return TICKS.indexOf(first) >= 0
                ? Optional.of(true)
                : CROSSES.indexOf(first) >= 0 ? Optional.of(false) : Optional.empty();
    }
}
