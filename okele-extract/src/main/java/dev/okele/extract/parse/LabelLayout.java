package dev.okele.extract.parse;

import dev.okele.core.page.Span;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a page's elements where a label ends, and how far its value reaches.
 *
 * @param hasColon whether a line starts with a label and a colon
 */
record LabelLayout(Outline outline, Predicate<Span> hasColon) {

    private static final Set<String> LABEL_TAGS = Set.of("th", "dt", "legend", "summary", "caption");

    static boolean isLabel(Box block) {
        return block.kind().isHeading() || LABEL_TAGS.contains(block.tag());
    }

    /** The element of a line. */
    Box block(Span line) {
        Box box = outline.around(line);
        for (Box parent = box.parent(); parent != null && !box.kind().isBlock(); parent = box.parent()) {
            box = parent;
        }
        return box;
    }

    /** The line's end if no element that opens it ends earlier. */
    int endOfLeadingElement(Span line) {
        Box lead = outline.around(new Span(line.start(), line.start() + 1));
        int end = line.end();
        for (; lead != null && !lead.kind().isBlock() && lead.span().end() < line.end(); lead = lead.parent()) {
            end = lead.span().end();
        }
        return end;
    }

    /** The lines of a field's value. They end at the next label, so that an empty field does not take its neighbour's. */
    List<Span> value(Span line, int afterLabel) {
        int start = afterLabel;
        while (start < line.end() && outline.text().charAt(start) == ' ') {
            start++;
        }
        if (start < line.end()) {
            Span value = new Span(start, line.end());
            value = LabelColons.isColon(outline.text().charAt(afterLabel - 1))
                    ? SharedLines.first(outline, new Span(line.start(), afterLabel - 1), value)
                            .value()
                    : value;
            return value.isEmpty() ? List.of() : List.of(value);
        }
        if (line.end() == outline.text().length()) {
            return List.of();
        }
        Span next = outline.lineAt(line.end() + 1);
        if (areParallel(block(line), block(next)) || block(next).kind().isHeading()) {
            return List.of();
        }
        List<Span> lines = new ArrayList<>();
        for (int at = next.start(), end = endOfValue(line, next); at < end; ) {
            Span item = outline.lineAt(at);
            if (hasColon.test(item)) {
                break;
            }
            lines.add(item);
            at = item.end() + 1;
        }
        return List.copyOf(lines);
    }

    /** Whether a bare label shares an element with just the line before it, as a caption below its value does. */
    boolean closesPair(Span label) {
        if (label.start() == 0 || LabelColons.isColon(outline.text().charAt(label.end() - 1))) {
            return false;
        }
        Span pair = new Span(outline.lineAt(label.start() - 1).start(), label.end());
        return outline.around(pair).span().equals(pair) && !isLabel(block(label));
    }

    private static boolean areParallel(Box label, Box next) {
        return label.kind().hasSelectorOf(next.kind())
                && !label.equals(next)
                && (isLabel(label)
                        || (label.position() == next.position() && !Objects.equals(label.parent(), next.parent())));
    }

    /** The value is the largest element after the label, with any siblings of its kind unless the label is one too. */
    private int endOfValue(Span label, Span next) {
        Box common = outline.around(new Span(label.start(), next.end()));
        Box value = childHolding(common, next);
        Box labelBox = childHolding(common, label);
        if (value == null) {
            return labelBox == null ? common.span().end() : next.end();
        }
        if (labelBox == null || !labelBox.kind().hasSelectorOf(value.kind())) {
            Box sibling = value.next();
            while (sibling != null && sibling.kind().hasSelectorOf(value.kind())) {
                value = sibling;
                sibling = sibling.next();
            }
        }
        return value.span().end();
    }

    private @Nullable Box childHolding(Box ancestor, Span line) {
        Box box = outline.around(line);
        while (box != null && !ancestor.equals(box.parent())) {
            box = box.parent();
        }
        return box;
    }
}
