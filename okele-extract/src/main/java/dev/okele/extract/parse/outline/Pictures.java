package dev.okele.extract.parse.outline;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.okele.core.BoundedMemo;
import dev.okele.core.language.Languages;
import dev.okele.core.value.Booleans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;

/**
 * Reads pictures and icons that stand for a value. Most only illustrate, as a flag does beside its country's name, so one
 * counts where there is no text: alone in a cell, or as a tick or a cross alone in any block.
 */
final class Pictures {
    /** An icon font's glyph is an empty {@code i} or {@code span}. */
    static final Set<String> TAGS = Set.of("img", "svg", "i", "span", "input");

    private static final int LONGEST_TEXT = 60;
    private static final int MOST_WORDS = 4;
    private static final int LONGEST_ANSWER = 5;
    private static final int MOST_IN_CELL = 10;
    private static final Set<String> TICKS = Set.of("check", "checkmark", "tick", "yes", "done");
    private static final Set<String> CROSSES = Set.of("cross", "xmark", "times", "x", "no");

    /** What else an icon's name may have. With any other word it is another icon, as "check in" and "no photo" are. */
    private static final Set<String> STYLES = Set.of(
            "fa",
            "fas",
            "far",
            "bi",
            "mdi",
            "glyphicon",
            "icon",
            "icons",
            "ico",
            "lucide",
            "feather",
            "mark",
            "circle",
            "square",
            "fill",
            "solid",
            "lg",
            "sm",
            "small",
            "green",
            "red",
            "svg",
            "png",
            "gif");

    private static final Pattern NO_VALUE = Pattern.compile(
            "(?i)\\b(?:image|img|icon|photo|picture|logo|spacer|bullet|button|thumbnail|jpe?g|png|gif|svg|webp)s?\\b");
    private static final Splitter WORDS =
            Splitter.on(CharMatcher.anyOf(" -_.#")).omitEmptyStrings();

    /** A site has the same icons on every page. */
    private static final BoundedMemo<String, String> MARKS = new BoundedMemo<>(10_000, Pictures::markNamed);

    private final String languageTag;
    private final List<Element> waiting = new ArrayList<>();

    Pictures(String languageTag) {
        this.languageTag = languageTag;
    }

    int count() {
        return waiting.size();
    }

    void add(Element picture) {
        if (picture.attributesSize() > 0 || picture.childNodeSize() > 0) {
            waiting.add(picture);
        }
    }

    void forget(int from) {
        waiting.subList(from, waiting.size()).clear();
    }

    /** The values of the pictures met since {@code from}, in a block without text. Others wait for a cell around it. */
    List<String> take(int from, boolean isCell) {
        List<Element> met = waiting.subList(from, waiting.size());
        List<String> values = isCell && met.size() <= MOST_IN_CELL
                ? met.stream()
                        .map(Pictures::value)
                        .filter(value -> !value.isEmpty())
                        .distinct()
                        .toList()
                : met.size() == 1
                        ? Stream.of(mark(met.get(0)))
                                .filter(mark -> !mark.isEmpty())
                                .toList()
                        : List.of();
        if (isCell || !values.isEmpty()) {
            met.clear();
        }
        return values;
    }

    /** Its alternative text if that is a word for yes or no; else empty. */
    String answer(Element picture) {
        String text = alternative(picture);
        boolean isWord = text.length() <= LONGEST_ANSWER
                && text.codePoints().allMatch(Character::isLetter)
                && (text.length() > 1 || (!text.isEmpty() && Character.isIdeographic(text.charAt(0))));
        return isWord
                        && (Booleans.read(text, Languages.usual()).isPresent()
                                || Booleans.read(text, Languages.of(languageTag))
                                        .isPresent())
                ? text
                : "";
    }

    /** A tick or a cross, or else its alternative text; or empty. A longer text describes the picture. */
    static String value(Element picture) {
        String text = alternative(picture);
        String mark = mark(picture);
        return !mark.isEmpty()
                ? mark
                : isControl(picture)
                                || text.length() > LONGEST_TEXT
                                || CharMatcher.is(' ').countIn(text) >= MOST_WORDS
                                || NO_VALUE.matcher(text).find()
                        ? ""
                        : text;
    }

    private static String alternative(Element picture) {
        Element title = picture.nameIs("svg") ? picture.firstElementChild() : null;
        String text = picture.attr("alt");
        text = text.isBlank() ? picture.attr("aria-label") : text;
        text = text.isBlank() ? picture.attr("title") : text;
        return picture.nameIs("input")
                ? ""
                : text.isBlank() && title != null && title.nameIs("title") ? title.text() : text.strip();
    }

    /** By its text, its classes, its file or its symbol. On a link or a button, a cross closes something. */
    private static String mark(Element picture) {
        if (picture.nameIs("input")) {
            boolean isShown = picture.attr("type").equals("checkbox")
                    && (picture.hasAttr("disabled") || picture.hasAttr("readonly"));
            return !isShown ? "" : picture.hasAttr("checked") ? "✓" : "✗";
        }
        if (isControl(picture)) {
            return "";
        }
        Element use = picture.nameIs("svg") ? picture.firstElementChild() : null;
        String file = use == null ? picture.attr("src") : use.attr("href") + use.attr("xlink:href");
        List<String> names = Lists.newArrayList(
                alternative(picture), file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('#')) + 1));
        names.addAll(picture.classNames());
        for (String name : names) {
            String mark = name.length() > LONGEST_TEXT ? "" : MARKS.get(name);
            if (!mark.isEmpty()) {
                return mark;
            }
        }
        return "";
    }

    /** Its text then says what a click does. */
    private static boolean isControl(Element picture) {
        Element parent = picture.parent();
        return parent != null && (parent.nameIs("a") || parent.nameIs("button"));
    }

    private static String markNamed(String name) {
        List<String> words = WORDS.splitToStream(Ascii.toLowerCase(name))
                .filter(word -> !STYLES.contains(word))
                .toList();
        return words.size() != 1 ? "" : TICKS.contains(words.get(0)) ? "✓" : CROSSES.contains(words.get(0)) ? "✗" : "";
    }
}
