package dev.okele.extract.parse;

import com.google.common.base.Suppliers;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.page.Key;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The rows of data under one header. */
record GridTable(String title, List<GridRow> header, List<GridRow> rows) {
    /** A table may have half a million cells, so each becomes a field only when it is read. */
    RecordTable toRecords(int number) {
        int width = rows.get(0).cells().size();
        Supplier<List<FieldLabel>> columns = Suppliers.memoize(
                () -> IntStream.range(0, width).mapToObj(this::label).toList());
        List<PageRecord.Row> records = rows.stream()
                .map(row -> new PageRecord.Row(number, new Fields(row.cells(), columns), row::path))
                .toList();
        return new RecordTable(title, columns, records);
    }

    private FieldLabel label(int column) {
        List<String> lines = header.stream()
                .map(row -> row.text(column))
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
        return new FieldLabel(lines, title, "");
    }

    private static final class Fields extends AbstractList<Field> {
        /** A name's second word has a capital, or is a short particle before one. */
        private static final Pattern PHRASE = Pattern.compile("\\p{L}++ (?:\\p{Ll}{4}|\\p{Ll}++ [\\p{Ll}\\d])");

        private final List<Cell> cells;
        private final Supplier<List<FieldLabel>> columns;

        Fields(List<Cell> cells, Supplier<List<FieldLabel>> columns) {
            this.cells = cells;
            this.columns = columns;
        }

        @Override
        public Field get(int column) {
            Cell cell = isRemark(column - 1) || isRemark(column) ? Cell.EMPTY : cells.get(column);
            return new Field(
                    new Key.Column(column),
                    columns.get().get(column),
                    cell.text(),
                    cell.span(),
                    cell.isHeader() ? Field.Form.HEADER : Field.Form.CELL,
                    List.of(),
                    List.of(),
                    "");
        }

        /** Whether a phrase spans this column and the next, under two headings, as "Closed for repairs" may. */
        private boolean isRemark(int column) {
            if (column < 0
                    || column + 1 == cells.size()
                    || cells.get(column).number() != cells.get(column + 1).number()) {
                return false;
            }
            FieldLabel label = columns.get().get(column);
            FieldLabel next = columns.get().get(column + 1);
            return !label.equals(next)
                    && !label.lines().isEmpty()
                    && !next.lines().isEmpty()
                    && PHRASE.matcher(cells.get(column).text()).lookingAt();
        }

        @Override
        public int size() {
            return cells.size();
        }
    }
}
