package dev.okele.core.page;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Records with the same columns, each of which may be an entity. Immutable; equal only to itself. */
public final class RecordTable {
    private final String title;
    private final Supplier<List<FieldLabel>> columns;
    private final List<PageRecord.Row> rows;

    /**
     * A table of at least one row.
     *
     * @param title its caption, or else the heading above it; or empty
     */
    public RecordTable(String title, Supplier<List<FieldLabel>> columns, List<PageRecord.Row> rows) {
        checkArgument(!rows.isEmpty(), "a table needs a row");
        this.title = title;
        this.columns = columns;
        this.rows = List.copyOf(rows);
    }

    public String title() {
        return title;
    }

    public List<FieldLabel> columns() {
        return columns.get();
    }

    public int width() {
        return rows.get(0).fields().size();
    }

    public List<PageRecord.Row> rows() {
        return rows;
    }

    /** At most {@code count} rows, evenly spread. */
    public List<PageRecord.Row> sample(int count) {
        return count >= rows.size()
                ? rows
                : IntStream.range(0, count)
                        .mapToObj(i -> rows.get((int) ((long) i * rows.size() / count)))
                        .toList();
    }
}
