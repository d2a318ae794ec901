package dev.okele.extract.parse;

import com.google.common.collect.ImmutableList;
import dev.okele.extract.field.Texts;
import dev.okele.extract.parse.outline.TableSource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Lays the cells of one table out in rows and columns, as their spans ask. */
final class GridBuilder {
    /** A browser takes a larger {@code colspan} for this. */
    private static final int WIDEST_SPAN = 1000;

    /** A longer cell that is no list is a part of the page's layout, not a value. */
    static final int LONGEST_CELL = 2000;

    /** A cell that reaches down into later rows of its group. */
    private record Reach(Cell cell, int lastRow) {}

    private final String text;
    private final int limit;
    private final List<GridRow> ragged = new ArrayList<>();
    private final BitSet startingColumns = new BitSet();
    private long used;
    private int cells;

    /** {@code text} is that of the page's outline, and {@code limit} is the most slots to fill. */
    GridBuilder(String text, int limit) {
        this.text = text;
        this.limit = limit;
    }

    /** The rows, all of one width; empty if they pass the limit. */
    Optional<List<GridRow>> build(TableSource table) {
        for (TableSource.Group group : table.groups()) {
            if (used <= limit) {
                addGroup(group, append(table.path(), group.index()));
            }
        }
        // A column in which no cell starts is only the tail of some span.
        int[] columns = startingColumns.stream().toArray();
        used = Math.max(used, (long) columns.length * ragged.size());
        if (used > limit) {
            return Optional.empty();
        }
        List<GridRow> rows = new ArrayList<>(ragged.size());
        for (GridRow row : ragged) {
            List<Cell> all = row.cells();
            if (all.size() == columns.length && startingColumns.length() == columns.length) {
                rows.add(row);
            } else {
                Cell[] laidOut = new Cell[columns.length];
                for (int i = 0; i < columns.length; i++) {
                    laidOut[i] = columns[i] < all.size() ? all.get(columns[i]) : Cell.EMPTY;
                }
                rows.add(new GridRow(row.group(), row.index(), List.of(laidOut)));
            }
        }
        return Optional.of(rows);
    }

    /** The work that was done, in slots. */
    long used() {
        return Math.min(used, limit);
    }

    private void addGroup(TableSource.Group group, List<Integer> path) {
        List<Reach> reaching = new ArrayList<>();
        // A path takes as much memory as so many cells.
        used += path.size();
        for (TableSource.Row row : group.rows()) {
            if (used <= limit) {
                ragged.add(new GridRow(path, row.index(), layOut(row, reaching, group.isHead())));
            }
        }
    }

    private List<Cell> layOut(TableSource.Row row, List<Reach> reaching, boolean inHead) {
        int number = ragged.size();
        int column = 0;
        for (TableSource.Cell source : row.cells()) {
            if (used + column <= limit) {
                while (column < reaching.size() && reaching.get(column).lastRow() >= number) {
                    column++;
                }
                int height = source.rowspan();
                // A rowspan of 0 runs to the end of the group.
                Reach reach = new Reach(cell(source, inHead), height == 0 ? Integer.MAX_VALUE : number + height - 1);
                startingColumns.set(column);
                int width = Math.max(1, Math.min(WIDEST_SPAN, source.colspan()));
                for (int end = column + width; column < end; column++) {
                    if (column == reaching.size()) {
                        reaching.add(reach);
                    } else if (reaching.get(column).lastRow() < number) {
                        reaching.set(column, reach);
                    }
                }
            }
        }
        while (!reaching.isEmpty() && reaching.get(reaching.size() - 1).lastRow() < number) {
            reaching.remove(reaching.size() - 1);
        }
        used += reaching.size();
        Cell[] slots = new Cell[reaching.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = reaching.get(i).lastRow() >= number ? reaching.get(i).cell() : Cell.EMPTY;
        }
        return List.of(slots);
    }

    private Cell cell(TableSource.Cell source, boolean inHead) {
        String shown = text.substring(source.start(), source.end());
        return new Cell(
                cells++,
                Texts.isProse(shown, LONGEST_CELL) ? "" : Cell.withoutFootnotes(shown),
                source.start(),
                source.end(),
                inHead || source.isHeader());
    }

    static List<Integer> append(List<Integer> path, int step) {
        return ImmutableList.<Integer>builderWithExpectedSize(path.size() + 1)
                .addAll(path)
                .add(step)
                .build();
    }
}
