package dev.okele.extract.parse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.page.Field;
import dev.okele.core.page.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells what a grid is. A table of two columns may be an infobox as well as a list, and is offered as both: only its
 * words can tell, since the first column of one names properties and that of the other names entities.
 */
final class TableShape {
    static final int MAX_HEADER_ROWS = 4;
    private static final int ROWS_SAMPLED = 20;
    private static final Pattern YEAR = Pattern.compile("[12]\\d{3}(?:[-–/]\\d{2,4})?");
    private static final CharMatcher BULLETS = CharMatcher.anyOf("•·-–— ");

    private record Entry(String label, List<Cell> values) {
        void add(Cell value) {
            if (values.isEmpty() || values.get(values.size() - 1).number() != value.number()) {
                values.add(value);
            }
        }
    }

    private final List<GridRow> rows;
    private final List<GridRow> body = new ArrayList<>();
    private final String title;
    private final int width;

    TableShape(List<GridRow> rows, String title) {
        this.rows = rows;
        this.width = rows.isEmpty() ? 0 : rows.get(0).cells().size();
        boolean hasBanner = width > 1
                && rows.get(0).isBanner()
                && rows.get(0).cells().get(0).mayBeLabel();
        this.title = hasBanner ? rows.get(0).text(0) : title;
        for (GridRow row : rows) {
            if (width > 1 && !row.isBanner()) {
                body.add(row);
            }
        }
    }

    /** A list for each header: a long table may start afresh with other columns. */
    List<GridTable> tables() {

        List<GridTable> tables = new ArrayList<>();
        int start = 0;
        while (start < body.size()) {
            int first = start + headerRows(body.subList(start, body.size()));
            List<GridRow> header = body.subList(start, first);
            List<GridRow> data = new ArrayList<>();
            // Without header cells, the first row may be the first entity's just as well.
            if (start == 0 && header.size() == 1 && !isMarkedHeader(header.get(0))) {
                data.add(header.get(0));
            }
            int end = first;
            for (; end < body.size(); end++) {
                GridRow row = body.get(end);
                if (!repeats(row, header)) {
                    if (end > first && isMarkedHeader(row)) {
                        break;
                    }
                    data.add(row);
                }
            }
            if (end > first && !data.isEmpty() && (hasMarkedHeader(header) || !isInfobox(data))) {
                tables.add(new GridTable(title, List.copyOf(header), data));
            }
            start = end;
        }
        return tables;
    }

    /** The list that it is if it has an entity in each column. */
    Optional<GridTable> columns(ColumnRecords.CellPaths paths) {
        return isInfobox(body) ? Optional.empty() : ColumnRecords.of(rows, title, paths);
    }

    /** The labels and values, if the table describes one thing. */
    List<Field> fields() {

        if (width > 2 && body.size() == 2 && isMarkedHeader(body.get(0)) && !isMarkedHeader(body.get(1))) {
            // A row with a name near its start is about what it names, and is read as a list's.
            return IntStream.range(0, body.get(1).filled().stream().limit(2).allMatch(Cell::isFigure) ? width : 0)
                    .mapToObj(column -> field(
                            body.get(0).text(column),
                            body.get(1).text(column),
                            body.get(1).cells().get(column).span()))
                    .filter(field ->
                            !field.label().text().isEmpty() && !field.text().isEmpty())
                    .toList();
        }
        if (body.isEmpty() || (width > 2 && (isMarkedHeader(body.get(0)) || !isInfobox(body)))) {
            return List.of();
        }
        Map<Integer, Entry> byLabel = new LinkedHashMap<>();
        String section = "";
        for (GridRow row : rows) {
            if (row.isBanner()) {
                section = row.cells().get(0).mayBeLabel() ? row.text(0) : "";
            } else if (!isMarkedHeader(row)) {
                addFields(row, section, byLabel);
            }
        }
        return byLabel.values().stream().map(this::field).toList();
    }

    /** The cells under some of the banners that follow the first row. */
    List<Span> under(Predicate<String> isWanted) {
        List<Span> cells = new ArrayList<>();
        boolean isUnder = false;
        for (GridRow row : Iterables.skip(rows, width > 1 ? 1 : rows.size())) {
            if (row.isBanner()) {
                isUnder = row.cells().get(0).isLabel() && isWanted.test(row.text(0));
            } else if (isUnder) {
                row.filled().forEach(cell -> cells.add(cell.span()));
            }
        }
        return cells;
    }

    private void addFields(GridRow row, String section, Map<Integer, Entry> byLabel) {
        List<Cell> cells = row.filled();
        cells.removeIf(cell -> cell.text().length() == 1 && LabelColons.endsIn(cell.text()));
        if (cells.size() == 3 && cells.get(0).isLabel() && cells.get(1).isLabel()) {
            add(cells.get(1), cells.get(0).text() + " " + cells.get(1).text(), cells.get(2), byLabel);
            return;
        }
        for (int i = 0; i + 1 < cells.size() && cells.size() % 2 == 0; i += 2) {
            Cell label = cells.get(i);
            if (label.isLabel() ? !cells.get(i + 1).isLabel() : cells.size() == 2 && label.mayBeLabel()) {
                String text = BULLETS.trimLeadingFrom(label.text());
                boolean leansOnSection = !text.equals(label.text()) || text.equalsIgnoreCase("total");
                add(label, leansOnSection ? (section + " " + text).strip() : text, cells.get(i + 1), byLabel);
            }
        }
    }

    /** A label that spans rows has a value in each. */
    private void add(Cell label, String name, Cell value, Map<Integer, Entry> byLabel) {
        byLabel.computeIfAbsent(label.number(), unused -> new Entry(name, new ArrayList<>()))
                .add(value);
    }

    private Field field(Entry entry) {
        return field(
                entry.label(),
                String.join("\n", Lists.transform(entry.values(), Cell::text)),
                new Span(
                        entry.values().get(0).start(),
                        Math.max(
                                entry.values().get(0).end(),
                                entry.values().get(entry.values().size() - 1).end())));
    }

    private Field field(String label, String text, Span span) {
        return LabelledFields.field(label, title, text, span).withForm(Field.Form.CELL);
    }

    private static boolean isInfobox(List<GridRow> rows) {
        int labelled = 0;
        for (GridRow row : rows) {
            labelled += hasLabelsAndValues(row) ? 1 : 0;
        }
        return 2 * labelled > rows.size();
    }

    private static boolean hasLabelsAndValues(GridRow row) {
        List<Cell> cells = row.filled();
        if (cells.size() == 3) {
            return cells.get(1).text().equals(":")
                    || (cells.get(0).isLabel() && cells.get(1).isLabel());
        }
        boolean alternate = cells.size() % 2 == 0;
        for (int i = 0; alternate && i < cells.size(); i++) {
            alternate = cells.get(i).isLabel() == (i % 2 == 0);
        }
        return alternate;
    }

    private static int headerRows(List<GridRow> body) {
        int count = 0;
        while (count < Math.min(MAX_HEADER_ROWS, body.size() - 1) && continuesHeader(body, count)) {
            count++;
        }
        return count;
    }

    private static boolean continuesHeader(List<GridRow> body, int index) {
        GridRow row = body.get(index);
        if (isMarkedHeader(row)) {
            return index == 0 || hasSpans(body.get(index - 1)) || hasFiguresBelow(body, index);
        }
        boolean isWords = row.filled().stream().allMatch(cell -> cell.mayBeLabel() && !cell.isFigure());
        return isWords && (index == 0 || (hasSpans(body.get(index - 1)) && hasFiguresBelow(body, index)));
    }

    private static boolean hasSpans(GridRow row) {
        return row.filled().size() < row.cells().size();
    }

    private static boolean hasFiguresBelow(List<GridRow> body, int index) {
        GridRow row = body.get(index);
        List<GridRow> below = body.subList(index + 1, Math.min(body.size(), index + 1 + ROWS_SAMPLED));
        return IntStream.range(0, row.cells().size())
                .filter(column -> !row.cells().get(column).isBlank())
                .anyMatch(column -> 2
                                * below.stream()
                                        .filter(data -> data.cells().get(column).isFigure())
                                        .count()
                        > below.size());
    }

    private static boolean hasMarkedHeader(List<GridRow> header) {
        return !header.isEmpty() && isMarkedHeader(header.get(0));
    }

    /** Some sites make header cells of whatever comes first, so a row with a plain number other than a year is data. */
    private static boolean isMarkedHeader(GridRow row) {
        for (Cell cell : row.cells()) {
            if (!cell.text().isEmpty() && (!cell.isHeader() || isPlainNumber(cell))) {
                return false;
            }
        }
        int filled = row.filled().size();
        return filled > 1 || (filled == 1 && !row.cells().get(0).isLabel());
    }

    private static boolean isPlainNumber(Cell cell) {
        return !cell.mayBeLabel()
                && cell.isFigure()
                && cell.text().length() > 2
                && !YEAR.matcher(cell.text()).matches();
    }

    private static boolean repeats(GridRow row, List<GridRow> header) {
        for (GridRow above : header) {
            int same = 0;
            while (same < row.cells().size() && above.text(same).equals(row.text(same))) {
                same++;
            }
            if (same == row.cells().size()) {
                return true;
            }
        }
        return false;
    }
}
