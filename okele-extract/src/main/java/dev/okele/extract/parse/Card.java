package dev.okele.extract.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.okele.core.BoundedMemo;
import dev.okele.core.page.Span;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Names;
import dev.okele.core.value.UnitReader;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Kind;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One block of a list of like blocks, cut into pieces of text: at its elements, its lines, and the colons of its labels. */
final class Card {
    private static final int LONGEST_LABEL = 40;
    private static final int LONGEST_TITLE = 150;
    private static final int LONGEST_UNLABELLED = 100;
    private static final Pattern NAMING_CLASS = Pattern.compile("(?i)name|(?<!sub)title");
    private static final BoundedMemo<String, Boolean> NAMES_TITLE = new BoundedMemo<>(
            500_000,
            (cssClass, names) -> 50 + cssClass.length(),
            cssClass -> NAMING_CLASS.matcher(cssClass).find());
    private static final Pattern BETWEEN_FIELDS = Pattern.compile(" [·•|/] |[;,] (?=[^:;,]{2,25}: )");
    private static final CharMatcher EDGES = CharMatcher.anyOf(" \n:：·•|,;/").precomputed();

    /** {@code isLabel} says that a colon or its element makes it one. */
    private record Piece(Span span, String text, Box box, boolean isLabel) {}

    /** A value under its label; or, if it has none, under the selector of its element. */
    record Entry(String key, boolean isLabelled, Span value) {}

    private final Outline outline;
    private final Box first;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<Box> headings = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private @Nullable Span title;

    /** Most cards are one element. A heading with the elements after it is one too. */
    Card(Outline outline, List<Box> boxes) {
        this.outline = outline;
        this.first = boxes.get(0);
        for (Box box : boxes) {
            cut(box);
        }
    }

    Box element() {
        return first;
    }

    /** Its element without those that only wrap it. */
    Box core() {
        Box core = first;
        for (Box inner = core.firstChild();
                inner != null && inner.span().equals(core.span());
                inner = core.firstChild()) {
            core = inner;
        }
        return core;
    }

    Span span() {
        return new Span(
                first.span().start(),
                pieces.isEmpty()
                        ? first.span().end()
                        : pieces.get(pieces.size() - 1).span().end());
    }

    /** Whether it holds several cards, by its headings or its labels. */
    boolean isGroup() {
        if (headings.size() > 1 && headings.stream().map(Box::tag).distinct().count() < headings.size()) {
            return true;
        }
        return labels.size() > 1 && 2 * Set.copyOf(labels).size() <= labels.size();
    }

    boolean hasLabel() {
        return !labels.isEmpty();
    }

    /** Those of its short pieces, each once. One is a label if other cards have it too. */
    Set<String> texts() {
        Set<String> texts = new HashSet<>();
        for (Piece piece : pieces) {
            if (piece.text().length() <= LONGEST_LABEL) {
                texts.add(piece.text());
            }
        }
        return texts;
    }

    /** Its heading, or the element whose class says that it is the name. */
    Optional<Span> title() {
        if (title == null) {
            Box box = titleBox();
            title = box != null && box.span().length() <= LONGEST_TITLE ? box.span() : Span.NONE;
        }
        return title.isEmpty() ? Optional.empty() : Optional.of(title);
    }

    private @Nullable Box titleBox() {
        if (!headings.isEmpty()) {
            return Collections.min(headings, Comparator.comparing(Box::tag));
        }
        for (Piece piece : pieces) {
            if (!piece.isLabel() && NAMES_TITLE.get(holder(piece).kind().cssClass())) {
                return holder(piece);
            }
        }
        return null;
    }

    /** Its values, less the title. {@code recurring} are the texts that most cards have. */
    List<Entry> entries(Set<String> recurring) {
        Span title = title().orElse(Span.NONE);
        List<Entry> entries = new ArrayList<>();
        int end = -1;
        boolean followsPair = false;
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            if (piece.span().start() < end || title.contains(piece.span())) {
                continue;
            }
            Piece next =
                    i + 1 < pieces.size() && !title.contains(pieces.get(i + 1).span()) ? pieces.get(i + 1) : null;
            Span pair = next == null
                    ? piece.span()
                    : outline.around(new Span(piece.span().start(), next.span().end()))
                            .span();
            boolean isLabel = piece.isLabel()
                    || (recurring.contains(piece.text())
                            && (followsPair || pair.start() == piece.span().start() || startsLine(piece, next)));
            followsPair = isLabel;
            Entry entry;
            if (isLabel) {
                entry = new Entry(piece.text(), true, valueAfter(i, title, recurring));
            } else if (next != null
                    && recurring.contains(next.text())
                    && !next.isLabel()
                    && Characters.isFigure(piece.text())
                    && pair.length() == next.span().end() - piece.span().start()
                    && UnitReader.PHYSICAL.parse(next.text()).isEmpty()) {
                // A figure may stand above its caption.
                entries.add(new Entry(next.text(), true, piece.span()));
                end = pair.end();
                continue;
            } else {
                entry = new Entry(holder(piece).kind().selector(), false, unlabelled(i, title));
            }
            end = entry.value().end();
            if (!entry.value().isEmpty() && (isLabel || entry.value().length() <= LONGEST_UNLABELLED)) {
                entries.add(entry);
            }
        }
        return entries;
    }

    /** Whether it opens a line that goes on with the next piece. */
    private boolean startsLine(Piece piece, @Nullable Piece next) {
        Span line = outline.lineAt(piece.span().start());
        return next != null && line.start() == piece.span().start() && line.contains(next.span());
    }

    /** It ends with its line or its element, and before the next label. It is empty if what follows is another field. */
    private Span valueAfter(int at, Span title, Set<String> recurring) {
        Piece label = pieces.get(at);
        Piece next = at + 1 < pieces.size() ? pieces.get(at + 1) : null;
        if (next == null || next.isLabel() || title.contains(next.span())) {
            return Span.NONE;
        }
        Box common = outline.around(new Span(label.span().start(), next.span().end()));
        Box own = childOf(common, label.box());
        Box value = childOf(common, next.box());
        boolean skipsElement = own != null
                && value != null
                && own.kind().hasSelectorOf(value.kind())
                && value.index() > own.index() + 1;
        // An element that holds the label and an empty one, or more before it, is the whole field.
        if (skipsElement
                || (own != null
                        && value != null
                        && (own.elements() > 1
                                || (!label.isLabel() && recurring.contains(next.text()) && value.elements() > 1)))) {
            return Span.NONE;
        }
        int limit = outline.lineAt(next.span().start()).end();
        if (value != null
                && (value.kind().isBlock() || own == null || own.kind().hasSelectorOf(value.kind()))) {
            limit = value.kind().isBlock() || own != null ? value.span().end() : limit;
            for (Box more = value.next(); more != null && more.tag().equals("dd"); more = more.next()) {
                limit = more.span().end();
            }
        } else if (value != null) {
            // Links of one kind have a line each.
            for (Box more = value.next(); more != null && more.kind().hasSelectorOf(value.kind()); more = more.next()) {
                limit = Math.max(limit, more.span().end());
            }
        }
        return upTo(at + 1, Math.min(limit, common.span().end()), title);
    }

    private Span unlabelled(int at, Span title) {
        Piece piece = pieces.get(at);
        return upTo(
                at,
                Math.min(
                        holder(piece).span().end(),
                        outline.lineAt(piece.span().start()).end()),
                title,
                holder(piece));
    }

    private Span upTo(int from, int limit, Span title) {
        return upTo(from, limit, title, null);
    }

    /** The pieces from one on, up to a limit, a label or the title; and if one is given, while they have that holder. */
    private Span upTo(int from, int limit, Span title, @Nullable Box holder) {
        int last = from;
        while (last + 1 < pieces.size()) {
            Piece next = pieces.get(last + 1);
            if (next.span().end() > limit
                    || next.isLabel()
                    || title.contains(next.span())
                    || (holder != null && !holder(next).equals(holder))) {
                break;
            }
            last++;
        }
        return new Span(pieces.get(from).span().start(), pieces.get(last).span().end());
    }

    /** The nearest element around it that is a block or has a class. */
    private Box holder(Piece piece) {
        Box box = piece.box();
        while (!box.kind().isBlock() && box.kind().cssClass().isEmpty() && !box.equals(first)) {
            box = requireNonNull(box.parent());
        }
        return box;
    }

    private static @Nullable Box childOf(Box ancestor, Box inner) {
        Box box = inner.span().contains(ancestor.span()) ? null : inner;
        while (box != null && !ancestor.equals(box.parent())) {
            box = box.parent();
        }
        return box;
    }

    private void cut(Box box) {
        Kind kind = box.kind();
        if (kind.tag().equals("button")) {
            return;
        }
        if (kind.isHeading()) {
            headings.add(box);
        }
        if ((kind.tag().equals("dt") || kind.tag().equals("th")) && box.span().length() <= 2 * LONGEST_LABEL) {
            add(box.span().start(), box.span().end(), box, true);
            return;
        }
        int at = box.start();
        for (Box child = box.firstChild(); child != null; child = child.next()) {
            cutText(at, child.start(), box);
            cut(child);
            at = child.end();
        }
        cutText(at, box.end(), box);
    }

    private void cutText(int from, int to, Box box) {
        String text = outline.text();
        for (int start = from, end; start < to; start = end + 1) {
            boolean hasColon = false;
            for (end = start; end < to; end++) {
                char c = text.charAt(end);
                if (c == '\n') {
                    break;
                }
                hasColon |= LabelColons.isColon(c);
            }
            if (hasColon || (end < text.length() && LabelColons.isColon(text.charAt(end)))) {
                cutLine(start, text.substring(start, end), box);
            } else {
                add(start, end, box, false);
            }
        }
    }

    private void cutLine(int start, String line, Box box) {
        int at = 0;
        if (LabelColons.in(line) > 0) {
            for (Matcher between = BETWEEN_FIELDS.matcher(line); between.find(); at = between.end()) {
                cutField(start + at, start + between.start(), box);
            }
        }
        cutField(start + at, start + line.length(), box);
    }

    private void cutField(int start, int end, Box box) {
        String text = outline.text();
        // The colon may stand just after the label's element.
        int colon = LabelColons.in(
                text.substring(start, Math.min(text.length(), Math.min(end + 1, start + LONGEST_LABEL))));
        boolean isLabelled = colon > 0
                && Names.hasLetter(text.substring(start, start + colon))
                && (headings.isEmpty()
                        || headings.get(headings.size() - 1).span().end() < end);
        if (isLabelled) {
            add(start, start + colon, box, true);
        }
        add(isLabelled ? start + colon : start, end, box, false);
    }

    private void add(int from, int to, Box box, boolean isLabel) {
        int start = from;
        int end = to;
        while (start < end && EDGES.matches(outline.text().charAt(start))) {
            start++;
        }
        while (end > start && EDGES.matches(outline.text().charAt(end - 1))) {
            end--;
        }
        if (start < end) {
            String text = outline.text().substring(start, end);
            pieces.add(new Piece(new Span(start, end), text, box, isLabel));
            if (isLabel) {
                labels.add(text);
            }
        }
    }

    static boolean mayBeLabel(String text) {
        return text.length() <= LONGEST_LABEL && Names.hasLetter(text) && !Characters.isFigure(text);
    }
}
