package dev.okele.extract.table;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Field;
import dev.okele.core.page.Key;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.page.Region;
import dev.okele.core.value.Names;
import dev.okele.extract.field.Column;
import dev.okele.extract.field.Heading;
import dev.okele.extract.match.KnownEntities;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Internal: the labelled fields, cells and terms of a region, under keys that find them again on the site's other pages. Thread-safe. */
public final class KeyedFields {
    /**
     * The values under one key, for one entity.
     *
     * @param column those that show the key's conventions
     */
    public record Entry(Key key, String label, List<Field> fields, Column column) {}

    private final TopicFields topicFields;

    public KeyedFields(Training training) {
        topicFields = new TopicFields(new KnownEntities(training), training.schema());
    }

    public List<Entry> of(Region region, Entity entity) {
        PageContent page = region.page().content();
        List<Entry> entries = new ArrayList<>();
        for (PageRecord record : region.records()) {
            if (record instanceof PageRecord.Row row) {
                addCells(row, page, entries);
            } else {
                boolean isTopic = record instanceof PageRecord.Topic;
                List<Field> fields = isTopic ? topicFields.of(region.page(), entity) : record.fields();
                Multimaps.asMap(Multimaps.index(
                                fields,
                                field -> isTopic ? Heading.of(field.label()).asKey() : field.key()))
                        .forEach((key, own) -> {
                            List<Field> latest = isTopic
                                    ? List.of(Collections.max(
                                            own,
                                            Comparator.comparingInt(field ->
                                                    Heading.of(field.label()).year())))
                                    : own;
                            String label =
                                    isTopic ? Heading.of(latest.get(0).label()).text() : key.words();
                            entries.add(new Entry(key, label, latest, Column.of(latest, page)));
                        });
            }
        }
        entries.removeIf(entry -> !Names.hasLetter(entry.label())
                || page.values().isPlaceholder(entry.fields().get(0).text()));
        return entries;
    }

    /** A heading such as "Total" means one thing only among the same other headings. */
    private static void addCells(PageRecord.Row row, PageContent page, List<Entry> entries) {
        RecordTable table = page.tables().get(row.table());
        List<Heading> headings = table.columns().stream()
                .limit(TableModel.MAX_COLUMNS)
                .map(Heading::of)
                .toList();
        String layout = TableModel.tableId("", 0, Lists.transform(headings, Heading::key));
        for (int column = 0; column < headings.size(); column++) {
            if (column != row.nameColumn().orElse(-1)) {
                Heading heading = headings.get(column);
                entries.add(new Entry(
                        new Key.Label(heading.key() + heading.year(), "", layout),
                        heading.text(),
                        List.of(row.fields().get(column)),
                        Column.of(table, column, page)));
            }
        }
    }
}
