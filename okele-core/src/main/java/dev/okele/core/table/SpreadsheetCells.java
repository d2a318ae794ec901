package dev.okele.core.table;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a cell as a formula, by an apostrophe that {@link TableReader} takes off again. */
final class SpreadsheetCells {
    /** Opened under another separator, a cell also starts after a semicolon, a tab or a line break. */
    private static final SpreadsheetCells BETWEEN_COMMAS = new SpreadsheetCells(";");

    /** Quotes do not protect a comma in a table that has another separator. */
    private static final SpreadsheetCells BETWEEN_OTHERS = new SpreadsheetCells(";,");

    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]*");

    private final Pattern formula;
    private final Pattern guarded;

    private SpreadsheetCells(String separators) {
        String start = "((?:^|[" + separators + "\\t\\r\\n])[\\h\"]*+)";
        formula = Pattern.compile(start + "(?='*+[-=+@＝＋－＠])");
        guarded = Pattern.compile(start + "'(?='*+[-=+@＝＋－＠])");
    }

    static String guard(String cell, char separator) {
        return NUMBER.matcher(cell).matches()
                ? cell
                : between(separator).formula.matcher(cell).replaceAll("$1'");
    }

    static String unguard(String cell, char separator) {
        return cell.indexOf('\'') < 0
                ? cell
                : between(separator).guarded.matcher(cell).replaceAll("$1");
    }

    private static SpreadsheetCells between(char separator) {
        return separator == ',' ? BETWEEN_COMMAS : BETWEEN_OTHERS;
    }
}
