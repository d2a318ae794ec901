package dev.okele.extract.table;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import dev.okele.core.Secrets;
import dev.okele.core.kb.Entity;
import dev.okele.core.learn.Described;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Page;
import dev.okele.core.page.Region;
import dev.okele.core.page.Sites;
import dev.okele.core.value.Unit;
import dev.okele.extract.grid.Heading;
import dev.okele.extract.grid.Listing;
import dev.okele.extract.grid.Row;
import dev.okele.extract.grid.Tables;
import dev.okele.extract.read.PageLocale;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the examples' rows and infoboxes showed.
 *
 * @param ofLists a lesson for each column of the lists with enough examples
 * @param ofFields a lesson for each label of a site's infoboxes
 */
record Lessons(Map<ListKey, List<Lesson>> ofLists, Map<FieldKey, Lesson> ofFields) {
    private static final int MIN_ROWS = 3;
    private static final int MIN_PAGES = 2;
    private static final int MAX_WITNESSES = 200;

    /** How many pages show a site's decimal mark, unit and order of dates. */
    private static final int FOR_CONVENTIONS = 40;

    /** A finding is carried over to other tables when its log likelihood ratio is this high without any label. */
    private static final double CONVINCING = 8;

    /** Later columns of a list are not read. */
    static final int MAX_COLUMNS = 200;

    /** One list of one page. The headings guard against a page that has changed since. */
    record ListKey(String url, int number, List<String> headings) {
        /** A saved model may have the address with credentials, which a page no longer has. */
        ListKey {
            url = Secrets.strip(url);
        }

        static ListKey of(Page page, Listing listing) {
            return new ListKey(
                    page.url(),
                    Tables.of(page).listings().indexOf(listing),
                    listing.headings().stream()
                            .limit(MAX_COLUMNS)
                            .map(Heading::key)
                            .toList());
        }
    }

    /** One label of one site, by {@link Heading#key}. */
    record FieldKey(String site, String heading) {}

    /** The rows of known entities in one list. */
    record KnownRows(Page page, Listing listing, Map<Entity, Row> rows) {
        List<Lesson> examine(Examiner examiner) {
            PageLocale locale = PageLocale.of(page);
            return IntStream.range(0, Math.min(MAX_COLUMNS, listing.width()))
                    .mapToObj(column -> examiner.examine(
                            listing.headings().get(column),
                            rows.entrySet().stream()
                                    .map(row -> new Witness(
                                            row.getKey(),
                                            new CellText(
                                                    listing.headings().get(column),
                                                    row.getValue().text(column)),
                                            locale))
                                    .toList(),
                            () -> Column.of(listing, column, page)))
                    .toList();
        }
    }

    private record KnownFields(Heading heading, List<Witness> witnesses) {
        Lesson examine(Examiner examiner) {
            return examiner.examine(
                    heading,
                    witnesses,
                    () -> new Column(
                            heading,
                            witnesses.stream()
                                    .limit(FOR_CONVENTIONS)
                                    .map(Witness::text)
                                    .toList(),
                            witnesses.get(0).locale()));
        }
    }

    private record Sighted(Entity example, Region region, List<CellText> fields) {}

    static Lessons learn(Training training, Infoboxes infoboxes, Examiner examiner) {
        // A page that was let go and read again has new listings, so their identity is no key.
        Map<ListKey, KnownRows> lists = new LinkedHashMap<>();
        Map<FieldKey, KnownFields> fields = new LinkedHashMap<>();
        training.workers().forEach(training.examples(), example -> sight(example, training, infoboxes), all -> {
            Set<FieldKey> seen = new HashSet<>();
            all.forEach(sighted -> {
                addRow(sighted, lists);
                addFields(sighted, seen, fields);
            });
        });
        Map<ListKey, List<Lesson>> ofLists = new LinkedHashMap<>();
        training.workers()
                .forEach(
                        lists.entrySet().stream()
                                .filter(known -> known.getValue().rows().size() >= MIN_ROWS)
                                .toList(),
                        known -> Map.entry(known.getKey(), known.getValue().examine(examiner)),
                        learned -> ofLists.put(learned.getKey(), learned.getValue()));
        Map<FieldKey, Lesson> ofFields = new LinkedHashMap<>();
        training.workers()
                .forEach(
                        fields.entrySet().stream()
                                .filter(known -> known.getValue().witnesses().size() >= MIN_PAGES)
                                .toList(),
                        known -> Map.entry(known.getKey(), known.getValue().examine(examiner)),
                        learned -> ofFields.put(learned.getKey(), learned.getValue()));
        return new Lessons(ImmutableMap.copyOf(ofLists), ImmutableMap.copyOf(ofFields));
    }

    private static List<Sighted> sight(Entity example, Training training, Infoboxes infoboxes) {
        return training.regions().apply(example).stream()
                .map(region -> new Sighted(
                        example, region, region.isWholePage() ? infoboxes.of(region.page(), example) : List.of()))
                .toList();
    }

    private static void addRow(Sighted sighted, Map<ListKey, KnownRows> lists) {
        Page page = sighted.region().page();
        for (Listing listing : sighted.region().isWholePage()
                ? List.<Listing>of()
                : Tables.of(page).listings()) {
            listing.row(sighted.region()).ifPresent(row -> {
                KnownRows known = lists.computeIfAbsent(
                        ListKey.of(page, listing), unused -> new KnownRows(page, listing, new LinkedHashMap<>()));
                if (known.rows().size() < MAX_WITNESSES) {
                    known.rows().putIfAbsent(sighted.example(), row);
                }
            });
        }
    }

    private static void addFields(Sighted sighted, Set<FieldKey> seen, Map<FieldKey, KnownFields> fields) {
        Page page = sighted.region().page();
        for (CellText entry : sighted.fields()) {
            FieldKey key = new FieldKey(page.site(), entry.heading.key());
            KnownFields known =
                    fields.computeIfAbsent(key, unused -> new KnownFields(entry.heading, new ArrayList<>()));
            if (seen.add(key) && known.witnesses().size() < MAX_WITNESSES) {
                known.witnesses().add(new Witness(sighted.example(), entry, PageLocale.of(page)));
            }
        }
    }

    /** By {@link Heading#key}, the properties that a label had in most of the columns where they could be tested. */
    ImmutableSetMultimap<String, String> labels() {
        ListMultimap<String, Lesson> byLabel =
                MultimapBuilder.treeKeys().arrayListValues().build();
        forEach(byLabel::put);
        ImmutableSetMultimap.Builder<String, String> labels = ImmutableSetMultimap.builder();
        byLabel.asMap()
                .forEach((label, lessons) -> lessons.stream()
                        .flatMap(lesson -> lesson.findings().keySet().stream())
                        .distinct()
                        .filter(id -> lessons.stream()
                                        .filter(lesson ->
                                                isConvincing(lesson.findings().get(id)))
                                        .count()
                                > lessons.stream()
                                        .filter(lesson -> lesson.evidence(id, true) < 0)
                                        .count())
                        .forEach(id -> labels.put(label, id)));
        return labels.build();
    }

    /** By property id, the unit that its numbers turned out to be in, where all columns agree on one. */
    Map<String, Unit> units() {
        SetMultimap<String, Unit> units =
                MultimapBuilder.treeKeys().hashSetValues().build();
        forEach((label, lesson) -> lesson.findings().forEach((id, finding) -> {
            if (isConvincing(finding)
                    && finding.reading() instanceof Reading.Numbers numbers
                    && !numbers.conversion().target().isNone()) {
                units.put(id, numbers.conversion().target());
            }
        }));
        return units.entries().stream()
                .filter(found -> units.get(found.getKey()).size() == 1)
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    List<Described.Note> describe() {
        List<Described.Note> notes = new ArrayList<>();
        ofLists.forEach((list, lessons) -> IntStream.range(0, lessons.size())
                .forEach(column -> describe(
                        Sites.of(list.url()),
                        "column " + quoted(list.headings().get(column)) + " of " + list.url(),
                        lessons.get(column),
                        notes)));
        ofFields.forEach((field, lesson) -> describe(field.site(), "field " + quoted(field.heading()), lesson, notes));
        return notes;
    }

    /** The label that starts a {@link Heading#key}. */
    private static String quoted(String key) {
        return '"' + key.replaceFirst("\\|.*", "") + '"';
    }

    private static void describe(String site, String place, Lesson lesson, List<Described.Note> notes) {
        lesson.findings().forEach((property, finding) -> {
            if (isConvincing(finding)) {
                notes.add(Described.Note.of(site, property, "agreement of " + place, finding.agreement()));
            }
        });
    }

    private static boolean isConvincing(@Nullable Finding finding) {
        return finding != null && finding.evidence(false) >= CONVINCING;
    }

    private void forEach(BiConsumer<String, Lesson> action) {
        ofLists.forEach((list, lessons) -> IntStream.range(0, lessons.size())
                .forEach(column -> action.accept(list.headings().get(column), lessons.get(column))));
        ofFields.forEach((field, lesson) -> action.accept(field.heading(), lesson));
    }
}
