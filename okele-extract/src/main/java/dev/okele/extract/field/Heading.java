package dev.okele.extract.field;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.okele.core.BoundedMemo;
import dev.okele.core.kb.Property;
import dev.okele.core.language.Language;
import dev.okele.core.language.WordList;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.PageContent;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Mention;
import dev.okele.core.value.Names;
import dev.okele.core.value.Notation;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.UnitReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The label of a column or field, taken apart.
 *
 * @param text all of it, with stacked headers joined from the top down
 * @param name what is left without the unit, the scale, a year and notes in brackets
 * @param lastName the same of the lowest header alone
 * @param unit the unit that it names for its numbers, if any
 * @param power the power of ten that it says the numbers leave out, as in "Population (thousands)"
 * @param year the year that it names, or 0
 * @param key equal for headings that differ only in case, punctuation and year
 */
public record Heading(String text, String name, String lastName, Unit unit, int power, int year, String key) {
    private static final int LONGEST = 200;
    private static final int CHARACTERS_KEPT = 4_000_000;
    private static final Pattern SCALE =
            Pattern.compile("(?i)(?:\\bin )?(?:\\b(thousands?|[x×] ?1,?000|1,?000s)\\b|(?<![\\d,.])['’]?(000s?)\\b"
                    + "|\\b(millions?|mio|mln|mn)\\b|\\b(?:billions?|bn)\\b)(?: of\\b)?");
    private static final Pattern YEAR = Pattern.compile("(?i)(?:\\b(?:in|as of) )?\\b([12]\\d{3})\\b");
    private static final Pattern ESTIMATE = Pattern.compile("(?i)\\b(?:est|estimated?|approx|census)\\b\\.?");
    private static final Pattern TRAILING_IN = Pattern.compile("(?i) in$");
    private static final CharMatcher EDGES = CharMatcher.anyOf(" :.,?*•-–—()[]");

    /** A site repeats its labels on every page. */
    private static final BoundedMemo<List<String>, Heading> KNOWN =
            new BoundedMemo<>(CHARACTERS_KEPT, (stack, heading) -> weight(stack), Heading::read);

    private static final BoundedMemo<Map.Entry<List<String>, Notation>, Heading> IN_NOTATION = new BoundedMemo<>(
            CHARACTERS_KEPT,
            (label, heading) -> weight(label.getKey()),
            label -> KNOWN.get(label.getKey()).in(label.getValue()));

    private static int weight(List<String> stack) {
        return LONGEST + String.join("", stack).length();
    }

    /** The heading that a label makes. */
    public static Heading of(FieldLabel label) {
        return KNOWN.get(label.lines());
    }

    /** The same, with any currency, and any unit or scale in the page's language. Its key stays that of {@link #of(FieldLabel)}. */
    public static Heading of(FieldLabel label, PageContent page) {
        return IN_NOTATION.get(Map.entry(label.lines(), page.values().notation()));
    }

    private Heading in(Notation notation) {
        Mention<Integer> scale = power != 0 ? null : notation.scaleNamedIn(text).orElse(null);
        String unscaled = SCALE.matcher(
                        scale == null
                                ? text
                                : text.substring(0, scale.start())
                                        + text.substring(scale.end()).stripLeading())
                .replaceAll("");
        UnitReader units = new UnitReader(notation);
        Unit named = !unit.isNone()
                ? unit
                : units.namedIn(unscaled)
                        .or(() -> Splitter.on(CharMatcher.anyOf(" ,()[]:"))
                                .splitToStream(unscaled)
                                .flatMap(word -> units.parse(word).stream())
                                .filter(Unit::isMoney)
                                .findFirst())
                        .orElse(Unit.NONE);
        return new Heading(text, name, lastName, named, scale == null ? power : scale.value(), year, key);
    }

    /** Whether it has a short note in brackets that is no year and no word of the property, and so may be an unknown unit. */
    boolean hasUnknownNote(Property property, Language language) {
        List<String> own = Names.words(String.join(" ", property.names()));
        List<String> note = Names.words(ESTIMATE.matcher(
                        YEAR.matcher(SCALE.matcher(Brackets.inside(text)).replaceAll(""))
                                .replaceAll(""))
                .replaceAll(""));
        return note.size() <= 2
                && note.stream()
                        .anyMatch(word -> word.length() > 1
                                && Names.hasLetter(word)
                                && !own.contains(word)
                                && !language.words(WordList.FUNCTION_WORDS).contains(word));
    }

    /** Whether a note in brackets may make it the label of a part or a variant, as in "Capacity (away end)". */
    boolean isNarrowed(Property property, Language language) {
        return text.indexOf('(') >= 0 && unit.isNone() && hasUnknownNote(property, language);
    }

    /** A number with the scale and, if it has none, the unit that this heading names; empty if that is out of range. */
    public Optional<Quantity> applyTo(Quantity number) {
        // "2.5 million" under "in millions" is scaled once.
        Quantity measure = number.unit().isNone() && !unit.isNone() ? number.relabelled(unit) : number;
        return power == 0 || number.amount().scale() < 0 ? Optional.of(measure) : measure.scaled(power);
    }

    /** The key under which what a label means is learned, on its own site and for all others. */
    public Key.Label asKey() {
        return new Key.Label(key, "", "");
    }

    private static Heading read(List<String> stack) {
        String text = Ascii.truncate(String.join(" ", stack).replace('\n', ' '), LONGEST, "");
        text = CharMatcher.anyOf(" :：").trimFrom(text);
        Matcher scale = SCALE.matcher(text);
        int power = !scale.find()
                ? 0
                : scale.group(1) != null || scale.group(2) != null ? 3 : scale.group(3) != null ? 6 : 9;
        String unscaled = scale.replaceAll("");
        Matcher year = YEAR.matcher(unscaled);
        String plain = plain(unscaled);
        Optional<Mention<Unit>> closing = closingUnit(plain);
        Unit unit = UnitReader.PHYSICAL
                .namedIn(unscaled)
                .or(() -> closingUnit(EDGES.trimFrom(Brackets.inside(unscaled))).map(Mention::value))
                .or(() -> closing.map(Mention::value))
                .orElse(Unit.NONE);
        // A unit alone stays, since "Year" and "Feet" are all the name there is.
        String name = closing.filter(found -> found.start() > 0)
                .map(found -> TRAILING_IN
                        .matcher(EDGES.trimFrom(plain.substring(0, found.start())))
                        .replaceFirst(""))
                .orElse(plain);
        String lastName =
                stack.size() > 1 ? read(List.of(Iterables.getLast(stack))).name() : name;
        String notes = CharMatcher.inRange('0', '9').removeFrom(Brackets.inside(text));
        String key = Names.key(name) + '|' + unit + '|' + power + '|' + String.join("", Names.words(notes));
        return new Heading(text, name, lastName, unit, power, year.find() ? Integer.parseInt(year.group(1)) : 0, key);
    }

    private static String plain(String text) {
        String bare = ESTIMATE.matcher(YEAR.matcher(Brackets.without(text)).replaceAll(""))
                .replaceAll("");
        return CharMatcher.is(' ')
                .trimAndCollapseFrom(CharMatcher.anyOf(" :,?*•-–—").trimFrom(bare), ' ');
    }

    /** The unit that ends "Area sq.km." or "Height in feet". Words for times end too many names, as in "Birth year". */
    private static Optional<Mention<Unit>> closingUnit(String text) {
        for (int start = 0; start < text.length(); start++) {
            if (start == 0 || text.charAt(start - 1) == ' ') {
                String tail = EDGES.trimFrom(text.substring(start));
                boolean afterIn = text.regionMatches(true, start - 3, "in ", 0, 3);
                Optional<Unit> unit = UnitReader.PHYSICAL
                        .parse(tail)
                        .filter(found -> !tail.equalsIgnoreCase("in"))
                        .filter(found -> afterIn || !found.isConvertibleTo(Unit.of("s")))
                        .filter(found -> afterIn || tail.length() > 1 || tail.equals("m") || tail.equals("%"));
                if (unit.isPresent()) {
                    return Optional.of(new Mention<>(unit.get(), start, text.length()));
                }
            }
        }
        return Optional.empty();
    }
}
