package dev.okele.extract.parse;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Span;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Heading;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a field by its label, wherever on the page that has moved. Any short line may be a label, since examples must confirm it: "Capital: Lima" on one line, or a label with its value in the next element. A line is
 * taken apart only when a label that starts like it is asked for. Thread-safe.
 */
final class LabelIndex {
    private static final int LONGEST_LABEL = 60;
    private static final int FIELDS_SEARCHED_BACK = 40;
    private static final char ANY_OPENING = 0;
    private static final Pattern DASHED = Pattern.compile("\\p{L}[\\p{L} ]{1,40}?(?: [-–=]| ?=|-)");

    /** A label on a line. A page has one for nearly every short line, so it is kept small. */
    private final class Labelled {
        final String label;
        final Span line;

        /** Where the value starts on that line, or the line's end if it is in the next element. */
        final int valueStart;

        private volatile @Nullable List<Span> value;

        Labelled(String label, Span line, int valueStart) {
            this.label = label;
            this.line = line;
            this.valueStart = valueStart;
        }

        List<Span> value() {
            List<Span> found = value;
            if (found == null) {
                found = layout.value(line, valueStart);
                value = found;
            }
            return found;
        }
    }

    private final Outline outline;
    private final LabelLayout layout;
    private final Predicate<Span> isOfOthers;
    private final Supplier<ValueParser> values;
    private final int[] lineStarts;

    /** For each line, the {@link #opening} of its labels. */
    private final char[] openings;

    private final AtomicReferenceArray<@Nullable List<Labelled>> byLine;
    private final Supplier<BitSet> sectionLines = Suppliers.memoize(this::findSections);

    /** The lines that {@code isOfOthers} tells have no labels. */
    LabelIndex(Outline outline, Predicate<Span> isOfOthers, Supplier<ValueParser> values) {
        this.values = values;
        this.outline = outline;
        this.isOfOthers = isOfOthers;
        this.layout = new LabelLayout(outline, line -> LabelColons.in(head(line)) > 0);
        String text = outline.text();
        int[] starts = new int[64];
        int lines = 0;
        for (int start = 0; start < text.length(); lines++) {
            starts = Ints.ensureCapacity(starts, lines + 1, lines);
            starts[lines] = start;
            int end = text.indexOf('\n', start);
            start = end < 0 ? text.length() : end + 1;
        }
        lineStarts = Arrays.copyOf(starts, lines);
        openings = new char[lines];
        for (int line = 0; line < lines; line++) {
            openings[line] = opening(text, lineStarts[line]);
        }
        byLine = new AtomicReferenceArray<>(lines);
    }

    List<Key> keys() {
        Set<Key> keys = new LinkedHashSet<>();
        for (int line = 0; line < lineStarts.length; line++) {
            for (Labelled field : on(line)) {
                Key key = new Key.Label(field.label, "", "");
                // Only examples can show that a caption's value follows it.
                if (!keys.contains(key) && (field.valueStart < field.line.end() || !layout.closesPair(field.line))) {
                    keys.add(key);
                }
            }
        }
        return List.copyOf(keys);
    }

    /** Each label whose value holds the span, alone and with what may tell it from others of its words. */
    List<Key> keysAt(Span value) {
        Set<Key> found = new LinkedHashSet<>();
        for (Labelled field : covering(value)) {
            found.add(new Key.Label(field.label, "", ""));
            found.add(new Key.Label(field.label, "", selector(field)));
            found.add(new Key.Label(field.label, section(field), ""));
            found.add(new Key.Label(field.label, "", enclosingId(field)));
        }
        return List.copyOf(found);
    }

    /** A label with a note, such as "Capacity (away end)", gives way to a plain one beside it, and "(former)" always does. */
    List<Span> find(Key.Label key) {
        Predicate<Labelled> fits = field ->
                isInScope(key, field) && (note(field).isEmpty() || !values.get().retracts(note(field), true));
        return first(key.name(), fits)
                .map(found -> note(found).isEmpty()
                                || !Heading.of(FieldLabel.of(written(found)))
                                        .unit()
                                        .isNone()
                        ? found
                        : first(
                                        key.name(),
                                        field -> note(field).isEmpty()
                                                && fits.test(field)
                                                && areNeighbours(field, found))
                                .orElse(found))
                .map(Labelled::value)
                .orElse(List.of());
    }

    /** Whether they are rows of one table or list. */
    private boolean areNeighbours(Labelled one, Labelled other) {
        Box first = layout.block(one.line);
        Box second = layout.block(other.line);
        Box common =
                outline.around(new Span(Math.min(first.start(), second.start()), Math.max(first.end(), second.end())));
        Box parent = first.parent();
        return first.kind().hasSelectorOf(second.kind())
                && parent != null
                && (common.equals(parent) || common.equals(parent.parent()));
    }

    private String written(Labelled field) {
        return outline.text(new Span(field.line.start(), field.valueStart));
    }

    private String note(Labelled field) {
        return Brackets.note(written(field));
    }

    private boolean isInScope(Key.Label key, Labelled field) {
        if (key.section().isEmpty() && key.element().isEmpty()) {
            return !isInFrame(field);
        }
        return (key.section().isEmpty() || key.section().equals(section(field)))
                && (key.element().isEmpty()
                        || key.element().equals(selector(field))
                        || key.element().equals(enclosingId(field)));
    }

    /** A menu or a footer has the words of labels too. */
    private boolean isInFrame(Labelled field) {
        Box box = layout.block(field.line);
        while (box != null && !box.kind().isFrame()) {
            box = box.parent();
        }
        return box != null;
    }

    private String selector(Labelled field) {
        return layout.block(field.line).kind().selector();
    }

    private String enclosingId(Labelled field) {
        return PathIndex.nearestWithId(layout.block(field.line))
                .map(box -> "#" + box.kind().id())
                .orElse("");
    }

    /** The first field with this label that passes the test. */
    private Optional<Labelled> first(String label, Predicate<Labelled> test) {
        char opening = opening(label, 0);
        for (int line = 0; line < openings.length; line++) {
            if (openings[line] == opening || openings[line] == ANY_OPENING || opening == ANY_OPENING) {
                for (Labelled field : on(line)) {
                    if (field.label.equals(label) && test.test(field)) {
                        return Optional.of(field);
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** The fields whose value holds the span. */
    private List<Labelled> covering(Span value) {
        List<Labelled> found = new ArrayList<>();
        int searched = 0;
        for (int line = lineOf(value.start()); line >= 0 && searched < FIELDS_SEARCHED_BACK; line--) {
            List<Labelled> fields = on(line);
            for (int i = fields.size() - 1; i >= 0; i--, searched++) {
                if (fields.get(i).valueStart <= value.start() && holds(fields.get(i), value)) {
                    found.add(0, fields.get(i));
                }
            }
        }
        return found;
    }

    private static boolean holds(Labelled field, Span value) {
        for (Span line : field.value()) {
            if (line.contains(value)) {
                return true;
            }
        }
        return false;
    }

    /** The last heading or lone label before a field; or empty. */
    private String section(Labelled field) {
        int line = sectionLines.get().previousSetBit(lineOf(field.line.start()) - 1);
        return line < 0 ? "" : Key.Label.of(head(line(line))).name();
    }

    private BitSet findSections() {
        BitSet sections = new BitSet();
        for (int number = 0; number < lineStarts.length; number++) {
            Span line = line(number);
            char last = outline.text().charAt(line.end() - 1);
            if (line.length() <= LONGEST_LABEL
                    && ((LabelColons.isColon(last)
                                    && (line.length() == 1 || LabelColons.in(head(line)) == line.length() - 1))
                            || LabelLayout.isLabel(layout.block(line)))) {
                sections.set(number);
            }
        }
        return sections;
    }

    private List<Labelled> on(int line) {
        List<Labelled> fields = byLine.get(line);
        if (fields == null) {
            fields = isOfOthers.test(line(line)) ? List.of() : read(line(line));
            byLine.lazySet(line, fields);
        }
        return fields;
    }

    private List<Labelled> read(Span line) {
        String head = head(line);
        List<Labelled> fields = new ArrayList<>(2);
        int colon = LabelColons.in(head);
        if (colon > 0) {
            add(head.substring(0, colon), line, line.start() + colon + 1, fields);
        } else {
            int leadEnd = endOfLead(line, head);
            if (leadEnd < line.end()) {
                add(outline.text(new Span(line.start(), leadEnd)), line, leadEnd, fields);
            }
            if (line.length() <= LONGEST_LABEL) {
                add(head, line, line.end(), fields);
            }
        }
        return List.copyOf(fields);
    }

    /** Where a label ends that a dash or an element parts from the rest of its line; else the line's end. */
    private int endOfLead(Span line, String head) {
        if (head.indexOf('-') >= 0 || head.indexOf('–') >= 0 || head.indexOf('=') >= 0) {
            Matcher dashed = DASHED.matcher(head);
            if (dashed.lookingAt()) {
                return line.start() + dashed.end();
            }
        }
        int end = layout.endOfLeadingElement(line);
        return end - line.start() <= LONGEST_LABEL ? end : line.end();
    }

    private void add(String text, Span line, int valueStart, List<Labelled> fields) {
        String label = Key.Label.of(text).name();
        if (Names.hasLetter(label)) {
            fields.add(new Labelled(label, line, valueStart));
        }
    }

    private Span line(int number) {
        return new Span(
                lineStarts[number],
                number + 1 < lineStarts.length
                        ? lineStarts[number + 1] - 1
                        : outline.text().length());
    }

    private int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found : -found - 2;
    }

    private String head(Span line) {
        return outline.text().substring(line.start(), Math.min(line.end(), line.start() + LONGEST_LABEL + 1));
    }

    /** A text's first two characters in lower case, if they are plain ones, with which its {@linkplain Key.Label#of key} starts too. */
    private static char opening(String text, int start) {
        boolean isPlain = start + 1 < text.length() && isPlain(text.charAt(start)) && isPlain(text.charAt(start + 1));
        return isPlain
                ? (char) (Ascii.toLowerCase(text.charAt(start)) << 8 | Ascii.toLowerCase(text.charAt(start + 1)))
                : ANY_OPENING;
    }

    private static boolean isPlain(char c) {
        return c < 0x80 && Character.isLetterOrDigit(c);
    }
}
