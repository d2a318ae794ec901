package dev.okele.extract.template;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys that a template may have: a page's own labels and paths, and the words before a value in its text. */
final class TemplateKeys {
    private static final int MAX_WORDS = 3;
    private static final int REACH = 200;
    private static final int LONGEST_LABEL = 60;
    private static final int MAX_WORDS_AFTER_OPENING = 8;
    private static final Pattern OPENING = Pattern.compile("\\p{L}+ \\p{L}+ ");
    /** The point after an initial, as in "U.S.", is part of the value. */
    private static final Pattern FULL_STOP = Pattern.compile("(?<!\\b\\p{Lu})[.!?。！？]$");

    private static final Pattern POWER = Pattern.compile("(?<=\\p{L})[23]");
    private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

    private TemplateKeys() {}

    /** Every key whose field would hold this text. */
    static List<Key> at(PageContent page, Span value) {
        return ImmutableList.copyOf(Iterables.concat(page.keysAt(value), phrasesBefore(page, value)));
    }

    /** The stretches of text that a key finds. */
    static List<Span> find(PageContent page, Key key) {
        return key instanceof Key.Phrase phrase ? afterPhrase(page, phrase.words()) : page.find(key);
    }

    /** Those stretches as one field, or none. The words before it are its label, which may name a unit. */
    static List<Field> field(PageContent page, Key key, List<Span> found) {
        if (found.isEmpty()) {
            return List.of();
        }
        Span first = found.get(0);
        String text = String.join("\n", Lists.transform(found, page::text));
        Span all = new Span(
                first.start(), Math.max(first.end(), found.get(found.size() - 1).end()));
        return text.isEmpty()
                ? List.of()
                : List.of(Field.shown(key, FieldLabel.of(labelBefore(page, first)), text, all));
    }

    /** The words before a field on its line, or else the line above, unless that has a value of its own. */
    private static String labelBefore(PageContent page, Span field) {
        String before = page.text()
                .substring(Math.max(0, field.start() - LONGEST_LABEL), field.start())
                .stripTrailing();
        String line = before.substring(before.lastIndexOf('\n') + 1);
        return DIGITS.matchesAnyOf(line)
                        && DIGITS.matchesAnyOf(POWER.matcher(line).replaceAll(""))
                ? ""
                : line;
    }

    private static List<Key> phrasesBefore(PageContent page, Span value) {
        String before = page.text()
                .substring(Math.max(page.lineAt(value.start()).start(), value.start() - REACH), value.start());
        List<Key> found = new ArrayList<>();
        int start = before.length() - 1;
        for (int words = 0; words < MAX_WORDS && start > 0; words++) {
            start = before.lastIndexOf(' ', start - 1);
            String phrase = CharMatcher.is('(').trimLeadingFrom(before.substring(start + 1));
            if (DIGITS.matchesAnyOf(phrase)) {
                break;
            }
            if (phrase.length() > 3) {
                found.add(new Key.Phrase(phrase));
            }
        }
        Matcher opening = OPENING.matcher(before);
        if (opening.lookingAt() && CharMatcher.is(' ').countIn(before) <= MAX_WORDS_AFTER_OPENING) {
            found.add(new Key.Phrase(opening.group()));
        }
        return found;
    }

    private static List<Span> afterPhrase(PageContent page, String phrase) {
        String text = page.text();
        int at = text.indexOf(phrase);
        while (at > 0 && Character.isLetterOrDigit(text.charAt(at - 1))) {
            at = text.indexOf(phrase, at + 1);
        }
        if (at < 0) {
            return List.of();
        }
        int start = at + phrase.length();
        String rest =
                text.substring(start, Math.max(start, Math.min(page.lineAt(at).end(), start + REACH)));
        return List.of(new Span(start, start + firstSentence(page, rest).length()));
    }

    /** Without its full stop. The point of a date, as in "3. Mai 1964", ends none. */
    private static String firstSentence(PageContent page, String text) {
        int end = page.language().sentenceEnds(text).stream()
                .filter(after -> after == text.length() || !isInDate(page, text, after))
                .findFirst()
                .orElse(text.length());
        return FULL_STOP.matcher(text.substring(0, end).stripTrailing()).replaceFirst("");
    }

    private static boolean isInDate(PageContent page, String text, int at) {
        return page.values().dates(text).stream().anyMatch(date -> date.start() < at && at < date.end());
    }
}
