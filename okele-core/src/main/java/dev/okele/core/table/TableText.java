package dev.okele.core.table;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.CharMatcher;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/**
 * A table as its author wrote it, to be written again with some cells set. A parser drops spaces, quotes and empty rows,
 * and formulas refer to rows by number, so all else is copied character by character. Immutable.
 */
public final class TableText {
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

    private final String text;
    private final TableHeader header;
    private final char separator;
    private final CSVFormat quoting;

    /** A cell with its quotes and padding, and what ends it, as the header's format parts them. */
    private final Pattern cell;

    TableText(String text, TableHeader header) {
        this.text = CharMatcher.is('\ufeff').trimLeadingFrom(text);
        this.header = header;
        separator = header.format().getDelimiterString().charAt(0);
        quoting = CSVFormat.EXCEL.builder().setDelimiter(separator).get();
        String padding = header.format().getIgnoreSurroundingSpaces() ? "[\\p{javaWhitespace}&&[^\r\n]]*+" : "";
        String quoted = header.format().isQuoteCharacterSet() ? "(?:" + padding + "\"(?:[^\"]++|\"\")*+\")?" : "";
        cell = Pattern.compile("(" + quoted + "[^" + separator + "\r\n]*+)(" + separator + "|\r\n?|\n|\\z)");
    }

    /**
     * Writes the table in UTF-8, with the mark that Excel needs. New text is guarded as by {@link CsvWriter}.
     *
     * @param moreHeadings columns to add at the right
     * @param rows the new cells by column, for each row by its {@linkplain TableReader.Row#line line}. These rows are made as
     *     wide as the table, if it or they change
     */
    public void write(OutputStream out, List<String> moreHeadings, Map<Long, Map<Integer, String>> rows)
            throws IOException {
        Map<Integer, String> headings = new HashMap<>();
        moreHeadings.forEach(heading -> headings.put(header.headings().size() + headings.size(), heading));
        int width = header.headings().size() + headings.size();

        int at = startOfHeader();
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        writer.append('\ufeff').append(text, 0, at);
        Matcher next = cell.matcher(text).region(at, text.length());
        long line = header.firstLine();
        while (at < text.length()) {
            List<String> cells = new ArrayList<>();
            do {
                checkState(next.find(), "every text is a cell");
                cells.add(next.group(1));
            } while (next.group(2).indexOf(separator) == 0);
            Map<Integer, String> changes = line == header.firstLine() ? headings : rows.get(line);
            if (changes != null && !(changes.isEmpty() && headings.isEmpty())) {
                cells.addAll(Collections.nCopies(Math.max(0, width - cells.size()), ""));
                changes.forEach((column, value) -> cells.set(column, encode(value)));
            }
            writer.append(String.join(String.valueOf(separator), cells)).append(next.group(2));
            line += LINE_BREAK.matcher(text).region(at, next.end()).results().count();
            at = next.end();
        }
        writer.flush();
    }

    /** The lines above it are free text, whose quotes need not pair. */
    private int startOfHeader() {
        return LINE_BREAK
                .matcher(text)
                .results()
                .limit(header.firstLine() - 1L)
                .mapToInt(MatchResult::end)
                .max()
                .orElse(0);
    }

    private String encode(String value) {
        return value.isEmpty() ? "" : quoting.format(SpreadsheetCells.guard(value, separator));
    }
}
