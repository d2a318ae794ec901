package dev.okele.core.table;

import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/**
 * Rows for a spreadsheet, in UTF-8 with the mark that Excel needs. A cell that would be taken for a formula gets a leading
 * apostrophe, which makes it text, and which {@link TableReader} takes off again.
 */
public final class CsvWriter implements Flushable {

    private final CSVPrinter printer;
    private final char separator;

    public CsvWriter(OutputStream out, char separator, List<String> header) throws IOException {
        this.separator = separator;
        Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        text.write('\ufeff');
        printer = CSVFormat.EXCEL.builder().setDelimiter(separator).get().print(text);
        row(header);
    }

    public void row(List<String> cells) throws IOException {
        printer.printRecord(cells.stream().map(cell -> SpreadsheetCells.guard(cell, separator)));
    }

    @Override
    public void flush() throws IOException {
        printer.flush();
    }
}
