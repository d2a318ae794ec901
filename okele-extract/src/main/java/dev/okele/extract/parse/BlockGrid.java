package dev.okele.extract.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.okele.core.page.Span;
import dev.okele.core.statistics.Commonest;
import dev.okele.core.value.Names;
import dev.okele.extract.parse.outline.Box;
import dev.okele.extract.parse.outline.Outline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays out blocks that a style sheet or ARIA roles make a table of. */
final class BlockGrid {
    /** For the rows of {@link #unwrapped}, whose cells are numbered as the children of the grid. */
    static final ColumnRecords.CellPaths IN_GRID = (row, cell) -> GridBuilder.append(row.group(), cell.number());

    private static final Set<String> TABLE_ROLES = Set.of("table", "grid", "treegrid");
    private static final Set<String> HEADER_ROLES = Set.of("columnheader", "rowheader");
    private static final int MAX_COLUMNS = 100;
    private static final int MAX_UNWRAPPED_COLUMNS = 12;
    private static final int FEWEST_UNWRAPPED_ROWS = 3;
    private static final int ROWS_SAMPLED = 20;

    private final Outline outline;
    private int cells;

    BlockGrid(Outline outline) {
        this.outline = outline;
    }

    static boolean isDeclared(Box box) {
        return TABLE_ROLES.contains(box.kind().role()) && !box.tag().equals("table");
    }

    /** The rows of a table that ARIA roles declare. */
    List<GridRow> declared(Box table) {
        List<Box> rows = new ArrayList<>();
        addRows(table, rows);
        List<Box> holders = rows.stream().map(row -> unwrap(row, depth(row))).toList();
        int width = commonest(holders);
        return width < 2 || width > MAX_COLUMNS ? List.of() : layOut(holders, width, List.of());
    }

    private static void addRows(Box outer, List<Box> rows) {
        for (Box child : outer.children()) {
            if (child.kind().role().equals("row")) {
                rows.add(child);
            } else {
                addRows(child, rows);
            }
        }
    }

    /**
     * The rows of like blocks under a header, which is the first of them or stands just before them. None if there is no
     * header: then nothing says that the blocks are a table.
     */
    List<GridRow> undeclared(List<Box> blocks, @Nullable Box before) {
        int depth = leastDepth(blocks.subList(1, Math.min(blocks.size(), 1 + ROWS_SAMPLED)));
        int width = commonest(
                Lists.transform(blocks.subList(0, Math.min(blocks.size(), ROWS_SAMPLED)), row -> unwrap(row, depth)));
        if (width < 2 || width > MAX_COLUMNS) {
            return List.of();
        }
        // A caption or a toolbar may come first.
        int start =
                Iterables.indexOf(blocks, block -> unwrap(block, depth(block)).elements() == width);
        for (boolean isOutside : List.of(true, false)) {
            Box top = isOutside ? before : blocks.get(Math.max(0, start));
            List<Box> rows = blocks.subList(isOutside ? 0 : start + 1, blocks.size());
            if (top == null || rows.size() < 2) {
                continue;
            }
            List<Cell> header = cellsOf(unwrap(top, depth(top)), width, List.of());
            if (isWords(header)) {
                List<GridRow> body =
                        layOut(rows.stream().map(row -> unwrap(row, depth)).toList(), width, header);
                boolean isSetApart = Ascii.toLowerCase(top.kind().cssClass()
                                + unwrap(top, depth(top))
                                        .children()
                                        .get(0)
                                        .kind()
                                        .cssClass())
                        .contains("head");
                // Two rows of two blocks are found on any page.
                boolean isLarge = body.size() > 1 && body.size() + width > 4;
                if (isLarge
                        && 2 * body.size() > rows.size()
                        && ((isSetApart && width > 2) || hasFigures(body, width))) {
                    return ImmutableList.<GridRow>builder()
                            .add(row(unwrap(top, depth(top)), asHeader(header)))
                            .addAll(body)
                            .build();
                }
            }
        }
        return List.of();
    }

    /** The rows of a CSS grid, whose cells have no elements around their rows. Its width is the one at which columns of numbers appear. */
    List<GridRow> unwrapped(Box grid, List<Box> children) {
        if (grid.elements() < FEWEST_UNWRAPPED_ROWS * 2) {
            return List.of();
        }
        // The header ends before the first number.
        int words = MAX_UNWRAPPED_COLUMNS;
        for (Box child : children.subList(0, Math.min(children.size(), MAX_UNWRAPPED_COLUMNS + 2))) {
            if (cell(child, "").isFigure()) {
                words = child.index();
                break;
            }
        }
        for (int width = 2;
                width <= Math.min(words, MAX_UNWRAPPED_COLUMNS) && FEWEST_UNWRAPPED_ROWS * width <= grid.elements();
                width++) {
            if (grid.elements() % width == 0
                    && isWords(cut(grid, children, width, 1).get(0).cells())) {
                List<GridRow> sample = cut(grid, children, width, ROWS_SAMPLED);
                List<GridRow> body = sample.subList(1, sample.size());
                if (hasPureColumns(body, width) || hasPureRows(body, width)) {
                    return cut(grid, children, width, Integer.MAX_VALUE);
                }
            }
        }
        return List.of();
    }

    private List<GridRow> cut(Box grid, List<Box> children, int width, int mostRows) {
        Cell[] all = new Cell[width * Math.min(mostRows, grid.elements() / width)];
        Arrays.setAll(all, Cell.EMPTY::numbered);
        children.stream()
                .takeWhile(child -> child.index() < all.length)
                .forEach(child -> all[child.index()] = cell(child, "").numbered(child.index()));
        List<Integer> path = grid.path();
        List<GridRow> rows = new ArrayList<>();
        for (List<Cell> row : Lists.partition(Arrays.asList(all), width)) {
            rows.add(new GridRow(path, rows.size() * width, rows.isEmpty() ? asHeader(row) : row));
        }
        return rows;
    }

    private static boolean hasPureColumns(List<GridRow> body, int width) {
        return body.size() > 2
                && hasFigures(body, width)
                && IntStream.range(0, width)
                        .mapToDouble(column -> figures(body, column))
                        .allMatch(share -> share < 0.2 || share > 0.7);
    }

    /** In a comparison, each row has a label, and then only numbers or none. */
    private static boolean hasPureRows(List<GridRow> body, int width) {
        List<Set<Boolean>> kinds = body.stream()
                .map(row -> row.cells().stream()
                        .skip(1)
                        .filter(cell -> !cell.isBlank())
                        .map(Cell::isFigure)
                        .collect(Collectors.toSet()))
                .toList();
        return width > 2
                && figures(body, 0) == 0
                && kinds.stream().allMatch(kind -> kind.size() < 2)
                && Collections.frequency(kinds, Set.of(true)) > 1;
    }

    /** A row that leaves cells out is placed by their classes, if those differ. Else its values could be any column's. */
    private List<GridRow> layOut(List<Box> holders, int width, List<Cell> header) {
        List<String> selectors = holders.stream()
                .filter(holder -> holder.elements() == width)
                .map(holder -> holder.children().stream()
                        .map(cell -> cell.kind().selector())
                        .distinct()
                        .toList())
                .filter(distinct -> distinct.size() == width)
                .findFirst()
                .orElse(List.of());
        List<GridRow> laidOut = new ArrayList<>();
        for (Box holder : holders) {
            List<Cell> found = cellsOf(holder, width, selectors, header);
            if (!found.isEmpty()) {
                laidOut.add(row(holder, found));
            }
        }
        return laidOut;
    }

    private List<Cell> cellsOf(Box holder, int width, List<String> selectors) {
        return cellsOf(holder, width, selectors, List.of());
    }

    private List<Cell> cellsOf(Box holder, int width, List<String> selectors, List<Cell> header) {
        Cell[] row = new Cell[width];
        Arrays.fill(row, Cell.EMPTY);
        int end = holder.span().start();
        for (Box child : holder.children()) {
            int column = holder.elements() == width
                    ? child.index()
                    : selectors.indexOf(child.kind().selector());
            // Text between the elements shows them to be a sentence's.
            if (column < 0 || child.span().start() > end + 1 || child.tag().equals("table")) {
                return List.of();
            }
            row[column] = cell(child, header.isEmpty() ? "" : header.get(column).text());
            end = child.span().end();
        }
        int first = cells;
        cells += width;
        if (end < holder.end()) {
            return List.of();
        }
        Arrays.setAll(row, column -> row[column].numbered(first + column));
        return List.of(row);
    }

    /** For narrow screens, a cell may repeat its column's heading. */
    private Cell cell(Box box, String heading) {
        Span span = box.span();
        Box lead = box.firstChild();
        if (lead != null
                && !heading.isEmpty()
                && lead.span().start() == span.start()
                && lead.span().length() <= heading.length() + 2
                && Names.key(outline.text(lead.span())).equals(Names.key(heading))) {
            span = new Span(lead.span().end(), span.end());
        }
        String text = span.length() > GridBuilder.LONGEST_CELL
                ? ""
                : Cell.withoutFootnotes(outline.text(span).strip());
        return new Cell(
                0,
                text,
                span.start(),
                span.end(),
                HEADER_ROLES.contains(box.kind().role()));
    }

    static GridRow row(Box box, List<Cell> cells) {
        return new GridRow(requireNonNull(box.parent()).path(), box.index(), cells);
    }

    private static List<Cell> asHeader(List<Cell> cells) {
        return cells.stream()
                .map(cell -> new Cell(cell.number(), cell.text(), cell.start(), cell.end(), true))
                .toList();
    }

    /** A corner, or a column of pictures, may have no heading. */
    private static boolean isWords(List<Cell> cells) {
        int filled = 0;
        for (Cell cell : cells) {
            if (!cell.text().isEmpty()) {
                if (!cell.mayBeLabel() || cell.isFigure() || LabelColons.endsIn(cell.text())) {
                    return false;
                }
                filled++;
            }
        }
        return filled >= Math.max(2, cells.size() - 2);
    }

    /** Two columns are labels and values, unless nearly all of the second are numbers. */
    private static boolean hasFigures(List<GridRow> body, int width) {
        return IntStream.range(0, width).anyMatch(column -> figures(body, column) > (width == 2 ? 0.9 : 0.5));
    }

    private static double figures(List<GridRow> body, int column) {
        List<Cell> filled = body.stream()
                .limit(ROWS_SAMPLED)
                .map(row -> row.cells().get(column))
                .filter(cell -> !cell.isBlank())
                .toList();
        return (double) filled.stream().filter(Cell::isFigure).count() / Math.max(1, filled.size());
    }

    private static int commonest(List<Box> holders) {
        return Commonest.of(Lists.transform(holders, Box::elements), 0);
    }

    private static int leastDepth(List<Box> rows) {
        int least = Integer.MAX_VALUE;
        for (Box row : rows) {
            least = Math.min(least, depth(row));
        }
        return least;
    }

    /** How many elements, such as a link, only wrap a row's cells. */
    private static int depth(Box row) {
        int depth = 0;
        for (Box box = row, inner = box.firstChild();
                inner != null && box.elements() == 1 && inner.span().equals(box.span());
                box = inner, inner = box.firstChild()) {
            depth++;
        }
        return depth;
    }

    private static Box unwrap(Box row, int depth) {
        Box inner = row.firstChild();
        return depth == 0 || inner == null || row.elements() > 1 ? row : unwrap(inner, depth - 1);
    }
}
