package dev.okele.extract.parse.outline;

import dev.okele.core.page.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Notes the tables of a page while its outline is built. */
final class TableCollector {
    private static final Set<String> PARTS = Set.of("table", "caption", "thead", "tbody", "tr", "td", "th");
    private static final Set<String> LAYOUT_ROLES = Set.of("presentation", "none", "navigation");
    private static final Span NO_TEXT = new Span(0, 0);
    private static final int MAX_SPAN_DIGITS = 6;

    private final List<Draft> drafts = new ArrayList<>();
    private final Deque<Draft> open = new ArrayDeque<>();
    private boolean hasMore;
    private int cells;
    private int framesOpen;

    /** Shows whether an element held a table: it has changed by the element's end. */
    private int tablesMet;

    private @Nullable Element heading;
    private int tablesBeforeHeading;
    private Span headingText = NO_TEXT;

    private static final class Draft {
        final Element table;
        final List<Integer> path;
        final List<TableSource.Group> groups = new ArrayList<>();
        Span title;

        @Nullable
        Element group;

        @Nullable
        Element row;

        List<TableSource.Row> rows = List.of();
        List<TableSource.Cell> cells = List.of();
        int tablesBeforePart;

        Draft(Element table, List<Integer> path, Span title) {
            this.table = table;
            this.path = path;
            this.title = title;
        }
    }

    static boolean watches(String tag) {
        return PARTS.contains(tag) || TableSource.FRAME.contains(tag) || Kind.isHeading(tag);
    }

    void enter(Element element, OpenElement parent) {
        String tag = element.normalName();
        Draft draft = open.peek();
        switch (tag) {
            case "table" -> enterTable(element, parent);
            case "td", "th", "caption" -> {
                if (draft != null && (parent.element.equals(draft.row) || parent.element.equals(draft.table))) {
                    draft.tablesBeforePart = tablesMet;
                }
            }
            case "tr" -> {
                if (draft != null && parent.element.equals(draft.group)) {
                    draft.row = element;
                    draft.cells = new ArrayList<>();
                    draft.rows.add(new TableSource.Row(parent.elementsMet - 1, draft.cells));
                }
            }
            case "thead", "tbody" -> {
                if (draft != null && parent.element.equals(draft.table)) {
                    draft.group = element;
                    draft.rows = new ArrayList<>();
                    draft.groups.add(new TableSource.Group(parent.elementsMet - 1, tag.equals("thead"), draft.rows));
                }
            }
            default -> {
                if (TableSource.FRAME.contains(tag)) {
                    framesOpen++;
                } else if (framesOpen == 0) {
                    heading = element;
                    headingText = NO_TEXT;
                    tablesBeforeHeading = tablesMet;
                }
            }
        }
    }

    private void enterTable(Element table, OpenElement parent) {
        if (framesOpen > 0) {
            return;
        }
        tablesMet++;
        if (drafts.size() == TableSource.MAX_TABLES) {
            hasMore = true;
        } else if (!LAYOUT_ROLES.contains(table.attr("role"))) {
            Draft draft = new Draft(table, parent.pathOfChild(), headingText);
            drafts.add(draft);
            open.push(draft);
        }
    }

    /** The element's text runs from {@code start} to {@code end}. */
    void leave(Element element, int start, int end) {
        String tag = element.normalName();
        Draft draft = open.peek();
        if (draft != null
                && draft.row != null
                && draft.row.equals(element.parent())
                && (tag.equals("td") || tag.equals("th"))) {
            // Passing over the cells that hold tables keeps nested ones from being read again at every level.
            int last = tablesMet == draft.tablesBeforePart ? end : start;
            draft.cells.add(new TableSource.Cell(
                    start, last, tag.equals("th"), span(element, "rowspan"), span(element, "colspan")));
            cells++;
        } else if (draft != null && element.equals(draft.table)) {
            open.pop();
        } else if (draft != null && tag.equals("caption") && element.equals(draft.table.firstElementChild())) {
            draft.title = tablesMet == draft.tablesBeforePart ? new Span(start, end) : NO_TEXT;
        } else if (element.equals(heading)) {
            // An unclosed heading holds the rest of the page.
            headingText = tablesMet == tablesBeforeHeading ? new Span(start, end) : NO_TEXT;
        } else if (TableSource.FRAME.contains(tag)) {
            framesOpen--;
        }
    }

    TableSource.All all() {
        return new TableSource.All(
                drafts.stream()
                        .map(draft -> new TableSource(draft.path, draft.title, draft.groups))
                        .toList(),
                hasMore,
                cells);
    }

    /** As in a browser, the leading digits count and the rest does not. */
    private static int span(Element cell, String attribute) {
        String value = cell.attributesSize() == 0
                ? ""
                : cell.attributes().get(attribute).strip();
        int digits = 0;
        while (digits < value.length() && value.charAt(digits) >= '0' && value.charAt(digits) <= '9') {
            digits++;
        }
        return digits == 0 ? 1 : digits > MAX_SPAN_DIGITS ? 1_000_000 : Integer.parseInt(value, 0, digits, 10);
    }
}
