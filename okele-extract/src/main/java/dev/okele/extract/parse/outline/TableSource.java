package dev.okele.extract.parse.outline;

import dev.okele.core.page.Region;
import dev.okele.core.page.Span;
import java.util.List;
import java.util.Set;

/**
 * A table's cells as its HTML lists them, before their spans are laid out.
 *
 * @param path as a {@link Region} has it
 * @param title its caption, or else the heading above it; or empty
 * @param groups its heads and bodies. A footer has totals and notes, which are no entity's.
 */
public record TableSource(List<Integer> path, Span title, List<Group> groups) {
    /** Later tables of a page are not kept. */
    public static final int MAX_TABLES = 10_000;

    /** The parts of a page that are about the site, not about the page's topic. Their tables are not kept. */
    public static final Set<String> FRAME = Set.of("nav", "footer");

    private static final int BYTES_PER_CELL = 50;

    /** The tables of a page, in its order, less those that say that they only lay it out. */
    public record All(List<TableSource> kept, boolean hasMore, int cells) {
        int bytes() {
            return BYTES_PER_CELL * cells;
        }
    }

    /** {@code index} is its place among the table's child elements. */
    public record Group(int index, boolean isHead, List<Row> rows) {}

    /** {@code index} is its place among its group's child elements. */
    public record Row(int index, List<Cell> cells) {}

    /** A cell that is hidden, or holds a table, has no text. The spans are as given, and 1 if none is. */
    public record Cell(int start, int end, boolean isHeader, int rowspan, int colspan) {}
}
