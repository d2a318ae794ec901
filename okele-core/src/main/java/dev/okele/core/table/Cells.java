package dev.okele.core.table;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.okele.core.InputException;
import dev.okele.core.value.Value;
import java.util.regex.Pattern;

/** One row of a table, wherever that lies, with its cells by the names of their columns in lower case. */
public abstract class Cells {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?");

    /** The cell of a column, without spaces around it; empty if the table has no such column. */
    public abstract String get(String column);

    /** The exception for a fault in this row. */
    public abstract InputException error(String cause);

    /** A cell from 0 to 1, with a decimal point or comma, or a percentage. An empty one is 1. */
    public double probability(String column) {
        String cell = get(column);
        if (cell.isEmpty()) {
            return 1;
        }
        String digits = CharMatcher.whitespace()
                .or(CharMatcher.is('%'))
                .trimTrailingFrom(cell)
                .replace(',', '.');
        double number = DECIMAL.matcher(digits).matches()
                ? Double.parseDouble(digits) / (cell.endsWith("%") ? 100 : 1)
                : Double.NaN;
        if (!(number >= 0 && number <= 1)) {
            throw error(column + " must be a number from 0 to 1, not '" + cell + "'");
        }
        return number;
    }

    /** A cell as its column types it. */
    public Value value(String column, ValueColumn typing) {
        try {
            return typing.read(get(column));
        } catch (InputException ambiguous) {
            throw error(requireNonNull(ambiguous.getMessage()));
        }
    }
}
