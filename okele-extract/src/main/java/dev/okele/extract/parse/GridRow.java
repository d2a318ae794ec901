package dev.okele.extract.parse;

import com.google.common.collect.ImmutableList;
import dev.okele.core.page.Region;
import java.util.ArrayList;
import java.util.List;

/**
 * A row of a table, with its spans expanded.
 *
 * @param group the path of its row group, which all its rows share
 * @param index its place among that element's children
 * @param cells one for each of the table's columns
 */
record GridRow(List<Integer> group, int index, List<Cell> cells) {
    GridRow {
        group = ImmutableList.copyOf(group);
        cells = List.copyOf(cells);
    }

    /** As a {@link Region} has it. */
    List<Integer> path() {
        return GridBuilder.append(group, index);
    }

    String text(int column) {
        return cells.get(column).text();
    }

    /** Each cell that shows something, once. */
    List<Cell> filled() {
        List<Cell> filled = new ArrayList<>();
        for (Cell cell : cells) {
            if (!cell.text().isEmpty()
                    && (filled.isEmpty() || filled.get(filled.size() - 1).number() != cell.number())) {
                filled.add(cell);
            }
        }
        return filled;
    }

    /** Whether one cell takes up the row, as a title or the heading of a section does. */
    boolean isBanner() {
        boolean isEmpty = true;
        for (int i = 0; isEmpty && i < cells.size(); i++) {
            isEmpty = text(i).isEmpty();
        }
        return isEmpty || cells.get(0).number() == cells.get(cells.size() - 1).number();
    }
}
