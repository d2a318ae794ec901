package dev.okele.extract.parse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import dev.okele.core.language.Language;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import dev.okele.extract.field.RelatedSections;
import dev.okele.extract.field.Texts;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Kind;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds the labels and values of a page: in its infoboxes, its definition lists and its "Label: value" lines. */
final class LabelledFields {
    private static final int LONGEST_LABEL = 50;
    private static final int MAX_LABEL_WORDS = 6;
    private static final int LONGEST_TITLE = 200;
    private static final CharMatcher PROSE_MARKS = CharMatcher.anyOf(";!?\"“”");

    private final Outline outline;
    private final List<Field> fields;
    /** The text that no line is read from. */
    private final BitSet taken = new BitSet();

    private final BitSet frame = new BitSet();

    private final NavigableMap<Integer, String> headings = new TreeMap<>();

    private final Language language;

    /** Nested definition lists repeat their text, so long values may take only so much of it in all. */
    private long charactersLeft;

    private LabelledFields(Outline outline, Language language, List<Field> ofTables) {
        this.outline = outline;
        this.language = language;
        this.fields = new ArrayList<>(ofTables);
        this.charactersLeft = 4L * outline.text().length();
    }

    /** Those of tables first, then of definition lists, then of lines. */
    static List<Field> of(Outline outline, Language language, List<Field> ofTables) {
        LabelledFields found = new LabelledFields(outline, language, ofTables);
        found.readBoxes();
        found.readLines();
        Set<String> others = found.titlesOfOthers();
        found.fields.removeIf(field -> others.contains(field.label().section())
                || found.frame.get(field.span().start()));
        return List.copyOf(found.fields);
    }

    static Field field(String label, String section, String text, Span span) {
        return Field.shown(Key.Label.of(label), new FieldLabel(List.of(label), section, ""), text, span);
    }

    /** The headings inside a section such as "Related", each of which names another thing. */
    private Set<String> titlesOfOthers() {
        Set<String> inside = new HashSet<>();
        Set<String> outside = new HashSet<>();
        String section = "";
        for (Box box : outline.boxes(Kind::isHeading)) {
            if (box.span().length() <= LONGEST_TITLE) {
                String title = outline.text(box.span());
                if (!section.isEmpty() && box.tag().compareTo(section) > 0) {
                    inside.add(title);
                } else {
                    outside.add(title);
                    section = !box.tag().equals("h1") && RelatedSections.isHeading(title, language) ? box.tag() : "";
                }
            }
        }
        return Sets.difference(inside, outside);
    }

    private void readBoxes() {
        for (Box box : outline.boxes(kind -> kind.isHeading() || kind.tag().equals("dt") || kind.isFrame())) {
            Span span = box.span();
            if (taken.get(span.start())) {
                continue;
            }
            if (box.kind().isFrame()) {
                taken.set(span.start(), span.end());
                frame.set(span.start(), span.end());
            } else if (box.kind().isHeading()) {
                headings.put(span.end(), span.length() > LONGEST_TITLE ? "" : outline.text(span));
            } else if (span.length() <= 2 * LONGEST_LABEL) {
                readDefinition(box);
            }
        }
    }

    private void readDefinition(Box term) {
        Box first = term.next();
        if (first == null || !first.tag().equals("dd")) {
            return;
        }
        int end = first.span().end();
        for (Box next = first.next(); next != null && next.tag().equals("dd"); next = next.next()) {
            end = next.span().end();
        }
        taken.set(term.span().start(), term.span().end());
        add(term.span(), new Span(first.span().start(), end));
    }

    private void readLines() {
        String text = outline.text();
        // Most lines have no colon, and are not looked at.
        int plain = text.indexOf(':');
        int wide = text.indexOf('：');
        while (plain >= 0 || wide >= 0) {
            Span line = outline.lineAt(plain < 0 || wide < 0 ? Math.max(plain, wide) : Math.min(plain, wide));
            int start = line.start();
            int colon = start + LabelColons.in(text.substring(start, Math.min(line.end(), start + LONGEST_LABEL + 2)));
            Span label = new Span(start, colon);
            if (!taken.get(start) && isLabel(label)) {
                if (colon + 1 == line.end()) {
                    valueAfter(line).ifPresent(value -> add(label, value));
                } else if (text.charAt(colon) != ':'
                        || text.charAt(colon + 1) == ' '
                        || Character.isLetter(text.charAt(colon - 1))) {
                    readParts(label, line);
                }
            }
            plain = plain >= 0 && plain < line.end() ? text.indexOf(':', line.end()) : plain;
            wide = wide >= 0 && wide < line.end() ? text.indexOf('：', line.end()) : wide;
        }
    }

    private void readParts(Span first, Span line) {
        for (Span label = first; !label.isEmpty(); ) {
            SharedLines.Part part = SharedLines.first(outline, label, new Span(label.end() + 1, line.end()));
            if (!part.value().isEmpty()) {
                add(label, part.value());
            }
            label = part.next();
        }
    }

    /** The list or the line that follows a label on a line of its own, unless it is the next label. */
    private Optional<Span> valueAfter(Span label) {
        if (label.end() + 1 >= outline.text().length()) {
            return Optional.empty();
        }
        Span line = outline.lineAt(label.end() + 1);
        Box own = outline.around(label);
        Box next = outline.around(line);
        // A label in a cell has been read with its table, and the next line may be another row's.
        if (outline.text(line).chars().anyMatch(c -> LabelColons.isColon((char) c))
                || next.kind().isHeading()
                || isWholeCell(own, label)) {
            return Optional.empty();
        }
        for (Box outer = next; outer != null && outer.span().start() == line.start(); outer = outer.parent()) {
            if (outer.tag().equals("ul") || outer.tag().equals("ol")) {
                return Optional.of(outer.span());
            }
        }
        return Optional.of(line);
    }

    private static boolean isWholeCell(Box box, Span line) {
        for (Box outer = box; outer != null && line.contains(outer.span()); outer = outer.parent()) {
            if (outer.tag().equals("td") || outer.tag().equals("th")) {
                return true;
            }
        }
        return false;
    }

    private boolean isLabel(Span span) {
        return !span.isEmpty() && span.length() <= LONGEST_LABEL && isLabel(outline.text(span));
    }

    static boolean isLabel(String text) {
        return text.length() <= LONGEST_LABEL
                && Names.hasLetter(text)
                && CharMatcher.is(' ').countIn(text) < MAX_LABEL_WORDS
                && PROSE_MARKS.matchesNoneOf(text);
    }

    private void add(Span label, Span value) {
        if (value.length() > GridBuilder.LONGEST_CELL) {
            charactersLeft -= value.length();
            if (charactersLeft < 0 || Texts.isProse(outline.text(value), GridBuilder.LONGEST_CELL)) {
                return;
            }
        }
        Map.Entry<Integer, String> above = headings.floorEntry(label.start());
        fields.add(field(
                Cell.withoutFootnotes(outline.text(label)),
                above == null ? "" : above.getValue(),
                Cell.withoutFootnotes(outline.text(value).strip()),
                value));
    }
}
