package dev.okele.extract.parse;

import dev.okele.core.page.Field;
import dev.okele.core.page.RecordTable;
import dev.okele.extract.parse.outline.Outline;
import dev.okele.extract.parse.outline.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The data in a page's tables. HtmlTables that only lay the page out give nothing. Immutable, and free of the DOM.
 *
 * @param lists the tables that may have an entity in each row
 * @param fields the labels and values of the tables that may describe one thing
 * @param faults the tables that were skipped, in words
 */
record HtmlTables(List<RecordTable> lists, List<Field> fields, List<String> faults) {
    /** A table with more cells after spans is skipped. */
    static final int MAX_CELLS = 500_000;

    /** When a page's tables have had this many cells together, the rest are skipped. */
    static final int MAX_CELLS_ON_PAGE = 4 * MAX_CELLS;

    private static final HtmlTables NONE = new HtmlTables(List.of(), List.of(), List.of());

    HtmlTables {
        lists = List.copyOf(lists);
        fields = List.copyOf(fields);
        faults = List.copyOf(faults);
    }

    static HtmlTables of(Outline outline) {
        TableSource.All sources = outline.tables();
        if (sources.kept().isEmpty()) {
            return NONE;
        }
        List<RecordTable> lists = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        if (sources.hasMore()) {
            faults.add("skipped the tables after the first " + TableSource.MAX_TABLES);
        }
        long left = MAX_CELLS_ON_PAGE;
        for (TableSource source : sources.kept()) {
            if (left < MAX_CELLS) {
                faults.add("skipped the last tables, near the page's limit of " + MAX_CELLS_ON_PAGE + " cells");
                break;
            }
            GridBuilder builder = new GridBuilder(outline.text(), MAX_CELLS);
            Optional<List<GridRow>> rows = builder.build(source);
            left -= builder.used();
            if (rows.isPresent()) {
                TableShape shape = new TableShape(rows.get(), outline.text(source.title()));
                shape.tables().forEach(table -> lists.add(table.toRecords(lists.size())));
                fields.addAll(shape.fields());
            } else {
                faults.add("skipped a table with more than " + MAX_CELLS + " cells after spans");
            }
        }

        return new HtmlTables(lists, fields, faults);
    }
}
