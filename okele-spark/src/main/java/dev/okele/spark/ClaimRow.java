package dev.okele.spark;

import dev.okele.core.InputException;
import dev.okele.core.table.Cells;
import dev.okele.core.table.TableReader;
import dev.okele.core.truth.ClaimConventions;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** One row of a table of claims, as it is shuffled. */
final class ClaimRow extends Cells implements Serializable {
    private static final List<String> COLUMNS =
            List.of("subject", "predicate", "object", "source", "confidence", "voice");
    private static final int REQUIRED = 4;

    private final String[] cells = new String[COLUMNS.size()];

    private ClaimRow(Row row) {
        Arrays.setAll(cells, at -> row.isNullAt(at) ? "" : TableReader.clean(row.getString(at)));
    }

    /**
     * The rows that are not blank. A row that lacks a cell fails its task.
     *
     * @throws InputException if a column is missing
     */
    static JavaRDD<ClaimRow> of(Dataset<Row> table) {
        List<String> names = Arrays.stream(table.columns())
                .map(name -> TableReader.clean(name).toLowerCase(Locale.ROOT))
                .toList();
        if (!names.containsAll(COLUMNS.subList(0, REQUIRED))) {
            throw new InputException("claims need the columns " + COLUMNS.subList(0, REQUIRED) + ", but have " + names);
        }
        for (String column : COLUMNS) {
            if (Collections.frequency(names, column) > 1) {
                throw new InputException("the claims have the column '" + column + "' twice");
            }
        }
        Column[] chosen = COLUMNS.stream()
                .map(name -> (names.contains(name) ? functions.col(name) : functions.lit("")).cast("string"))
                .toArray(Column[]::new);
        return table.toDF(names.toArray(String[]::new))
                .select(chosen)
                .toJavaRDD()
                .map(ClaimRow::new)
                .filter(row -> !String.join("", row.cells).isEmpty())
                .map(ClaimRow::checked);
    }

    private ClaimRow checked() {
        for (int at = 0; at < cells.length; at++) {
            if (at < REQUIRED && cells[at].isEmpty()) {
                throw error("'" + COLUMNS.get(at) + "' is empty");
            }
            if (cells[at].indexOf('\ufffd') >= 0) {
                throw error("it is not UTF-8; save the table in that encoding");
            }
        }
        return this;
    }

    String id(String column) {
        return ClaimConventions.id(get(column));
    }

    @Override
    public String get(String column) {
        return cells[COLUMNS.indexOf(column)];
    }

    @Override
    public InputException error(String cause) {
        return new InputException("the claim " + Arrays.asList(cells).subList(0, REQUIRED) + ": " + cause);
    }
}
