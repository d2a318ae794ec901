package dev.okele.extract.parse;

import static java.util.function.Predicate.not;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeRangeSet;
import dev.okele.core.language.Language;
import dev.okele.core.page.Field;
import dev.okele.core.page.RecordTable;
import dev.okele.core.page.Span;
import dev.okele.core.value.Names;
import dev.okele.extract.field.RelatedSections;
import dev.okele.extract.parse.outline.Outline;
import dev.okele.extract.parse.outline.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The data in a page's tables, grids and lists of cards. Tables that only lay the page out give nothing. Immutable, and free of the DOM.
 *
 * @param lists the tables that may have an entity in each row
 * @param fields the labels and values of the tables that may describe one thing
 * @param ofOthers the text that describes other things than the topic, with labels that the topic may have too
 * @param faults the tables that were skipped, in words
 */
record HtmlTables(
        List<RecordTable> lists, List<Field> fields, ImmutableRangeSet<Integer> ofOthers, List<String> faults) {
    /** A table with more cells after spans is skipped. */
    static final int MAX_CELLS = 500_000;

    /** When a page's tables have had this many cells together, the rest are skipped. */
    static final int MAX_CELLS_ON_PAGE = 4 * MAX_CELLS;

    HtmlTables {
        lists = List.copyOf(lists);
        fields = List.copyOf(fields);
        faults = List.copyOf(faults);
    }

    static HtmlTables of(Outline outline, Language language) {
        List<Span> related = new ArrayList<>();
        TableSource.All sources = outline.tables();
        List<GridTable> compared = new ArrayList<>();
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
                related.addAll(shape.under(banner -> RelatedSections.isHeading(banner, language)));
                shape.columns(ColumnRecords.CellPaths.IN_ROW).ifPresent(compared::add);
            } else {
                faults.add("skipped a table with more than " + MAX_CELLS + " cells after spans");
            }
        }

        // A saved model knows a table by its number, so those of other kinds come last.
        RepeatedBlocks blocks = new RepeatedBlocks(outline);
        for (RepeatedBlocks.Grid grid : blocks.grids) {
            TableShape shape = new TableShape(grid.rows(), grid.title());
            shape.tables().forEach(table -> lists.add(table.toRecords(lists.size())));
            fields.addAll(grid.isDeclared() ? shape.fields() : List.of());
            shape.columns(grid.paths()).ifPresent(compared::add);
        }
        Iterables.concat(compared, blocks.cardTables).forEach(table -> lists.add(table.toRecords(lists.size())));
        RangeSet<Integer> ofOthers = TreeRangeSet.create();
        Streams.concat(
                        related.stream(),
                        blocks.ofOthers.stream(),
                        compared.stream().flatMap(table -> rivals(table, outline.heading())))
                .forEach(span -> ofOthers.add(Range.closedOpen(span.start(), span.end())));
        return new HtmlTables(lists, fields, ImmutableRangeSet.copyOf(ofOthers), faults);
    }

    boolean isOfOthers(Span span) {
        return !ofOthers.isEmpty() && ofOthers.contains(span.start());
    }

    /** Where a page compares its topic with other things, the cells of those. */
    private static Stream<Span> rivals(GridTable table, String topic) {
        String key = Names.key(topic);
        Predicate<GridRow> isTopic = column -> column.cells().stream()
                .limit(TableShape.MAX_HEADER_ROWS)
                .anyMatch(cell ->
                        !key.isEmpty() && cell.text().lines().map(Names::key).anyMatch(key::equals));
        List<GridRow> own = table.rows().stream().filter(isTopic).toList();
        // A cell that spans columns is the topic's too.
        return own.size() != 1
                ? Stream.empty()
                : table.rows().stream()
                        .flatMap(column -> column.cells().stream())
                        .filter(not(Set.copyOf(own.get(0).cells())::contains))
                        .map(Cell::span);
    }
}
