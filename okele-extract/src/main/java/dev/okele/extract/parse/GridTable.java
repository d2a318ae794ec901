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
        private final List<Cell> cells;
        private final Supplier<List<FieldLabel>> columns;

        Fields(List<Cell> cells, Supplier<List<FieldLabel>> columns) {
            this.cells = cells;
            this.columns = columns;
        }

        @Override
        public Field get(int column) {
            Cell cell = cells.get(column);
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

        @Override
        public int size() {
            return cells.size();
        }
    }
}
