package dev.okele.spark.job;

import dev.okele.core.InputException;
import dev.okele.core.table.TableReader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Reads claims from .tsv or .csv files with Spark, and cleans or refuses their rows as the command line does. */
final class ClaimsText implements Serializable {
    /** The command line's TSV, which has no quoting. */
    private static final Map<String, String> TSV = Map.of("sep", "\t", "quote", "");

    private static final Map<String, String> CSV = Map.of("escape", "\"", "multiLine", "true");
    private static final List<String> REQUIRED = List.of("subject", "predicate", "object", "source");

    /** Spark drops the cells that a row has too many, unless it has columns for them. */
    private static final int SPARE_COLUMNS = 8;

    private final List<String> header;
    private final boolean isTabbed;

    private ClaimsText(List<String> header, boolean isTabbed) {
        this.header = header;
        this.isTabbed = isTabbed;
    }

    static Dataset<Row> read(SparkSession spark, String location, boolean isTabbed) {
        Map<String, String> format = isTabbed ? TSV : CSV;
        List<Row> first = spark.read().options(format).csv(location).takeAsList(1);
        List<String> header = first.isEmpty() ? List.of() : names(cells(first.get(0), isTabbed));
        Dataset<Row> rows = spark.read()
                .options(format)
                .schema(texts(header.size() + SPARE_COLUMNS))
                .csv(location);
        return spark.createDataFrame(
                        rows.toJavaRDD().flatMap(new ClaimsText(header, isTabbed)::cleaned), texts(header.size()))
                .toDF(header.toArray(String[]::new));
    }

    private static StructType texts(int columns) {
        return DataTypes.createStructType(IntStream.range(0, columns)
                .mapToObj(at -> DataTypes.createStructField("cell" + at, DataTypes.StringType, true))
                .toList());
    }

    private static List<String> cells(Row row, boolean isTabbed) {
        List<String> cells = new ArrayList<>();
        for (int at = 0; at < row.length(); at++) {
            String cell = row.isNullAt(at) ? "" : row.getString(at);
            cells.add(isTabbed ? TableReader.withoutSpreadsheetQuotes(cell) : cell);
        }
        return cells;
    }

    private Iterator<Row> cleaned(Row row) {
        List<String> cells = cells(row, isTabbed);
        List<String> named = cells.subList(0, header.size());
        if (cells.subList(header.size(), cells.size()).stream()
                .anyMatch(cell -> !TableReader.clean(cell).isEmpty())) {
            throw new InputException("the row that starts " + named
                    + " has more cells than the header; a cell that holds the separator needs quotes");
        }
        return isHeader(names(named))
                ? Collections.emptyIterator()
                : List.of(RowFactory.create(named.toArray())).iterator();
    }

    /** Every file has one, and files that were joined end to end repeat it. */
    private boolean isHeader(List<String> row) {
        boolean isHeader = row.containsAll(REQUIRED);
        if (isHeader && !row.equals(header)) {
            throw new InputException(
                    "the claims have two headers, " + header + " and " + row + "; give all files the same columns");
        }
        return isHeader;
    }

    private static List<String> names(List<String> cells) {
        return cells.stream()
                .map(cell -> TableReader.clean(cell).toLowerCase(Locale.ROOT))
                .toList();
    }
}
