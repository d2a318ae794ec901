package dev.okele.core.table;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;

/** Tab-separated rows in UTF-8, with a header and no quoting: a tab or line break in a cell becomes a space. */
public final class TsvWriter implements Flushable {
    private static final CharMatcher BREAKS = CharMatcher.anyOf("\t\r\n\u000b\f\u0085\u2028\u2029");

    private final Writer out;
    private final int width;

    public TsvWriter(OutputStream out, String... header) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        this.width = header.length;
        row(header);
    }

    /** A score to six significant digits, never in scientific notation. */
    public static String number(double score) {
        return BigDecimal.valueOf(score)
                .round(new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }

    /**
     * Writes one cell for each column.
     *
     * @throws UncheckedIOException if the stream fails
     */
    public void row(String... cells) {
        checkArgument(cells.length == width, "expected %s cells, not %s", width, cells.length);
        try {
            out.write(line(cells));
            out.write('\n');
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A row as text, without its line break. */
    public static String line(String... cells) {
        StringJoiner line = new StringJoiner("\t");
        for (String cell : cells) {
            line.add(BREAKS.replaceFrom(cell, ' '));
        }
        return line.toString();
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
