package dev.okele.extract.match;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import dev.okele.core.kb.Entity;
import dev.okele.core.language.Language;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageContent;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.field.Heading;
import dev.okele.extract.name.NameMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a table that bear an entity's name, and what speaks for their being about it. Thread-safe. */
final class RowCandidates {
    /** A part of a name that more rows have leads to none of them. */
    private static final int MAX_ROWS_PER_KEY = 30;

    private static final int ROWS_KEPT = 500_000;

    /** What is worked out once for a table. It must not hold the table, which is its weak key. */
    private static final class Index {
        final int nameColumn;
        final Map<String, List<Integer>> rowsByKey = new HashMap<>();

        /** Worked out when a row first names an entity. */
        private @Nullable Context context;

        Index(RecordTable table, int nameColumn) {
            this.nameColumn = nameColumn;
            for (int row = 0; row < table.rows().size(); row++) {
                for (String key : NameMatcher.indexKeys(nameIn(table.rows().get(row), nameColumn))) {
                    rowsByKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(row);
                }
            }
        }

        synchronized Context context(Supplier<Context> maker) {
            context = context == null ? maker.get() : context;
            return context;
        }
    }

    /** What a table's headings and known rows say of any of its rows. */
    private record Context(
            int nameColumn,
            List<String> headings,
            List<NameColumnFinder.KnownRow> known,
            int lookedUp,
            FieldFacts facts,
            boolean contradicts,
            Language language) {}

    private final KnownEntities known;
    private final NameColumnFinder columns;
    private final Function<Entity, Subject> subjects;
    private final Cache<RecordTable, Optional<Index>> indexes = CacheBuilder.newBuilder()
            .weakKeys()
            .maximumWeight(ROWS_KEPT)
            .concurrencyLevel(1)
            .<RecordTable, Optional<Index>>weigher(
                    (table, unused) -> table.rows().size())
            .build();

    RowCandidates(Training training, KnownEntities known, Function<Entity, Subject> subjects) {
        this.known = known;
        this.columns = new NameColumnFinder(training, known);
        this.subjects = subjects;
    }

    List<RecordCandidate> find(PageContent page, RecordTable table, Subject subject) {
        Index index = indexes.asMap()
                .computeIfAbsent(
                        table, unused -> columns.find(table, page.language()).map(column -> new Index(table, column)))
                .orElse(null);
        if (index == null) {
            return List.of();
        }
        SortedSet<Integer> numbers = new TreeSet<>();
        for (List<String> keys : subject.indexKeys.get()) {
            for (int i = 0; i < keys.size(); i++) {
                List<Integer> rows = index.rowsByKey.getOrDefault(keys.get(i), List.of());
                numbers.addAll(i == 0 || rows.size() <= MAX_ROWS_PER_KEY ? rows : List.of());
            }
        }
        List<RecordCandidate> candidates = new ArrayList<>();
        for (int number : numbers) {
            PageRecord.Row row = table.rows().get(number);
            if (likeness(row, index.nameColumn, subject) != NameMatcher.Likeness.OTHER) {
                Context context = index.context(() -> context(page, table, index.nameColumn));
                candidates.add(new RecordCandidate(
                        row.namedBy(index.nameColumn),
                        nameIn(row, index.nameColumn),
                        entity -> features(row, context, entity)));
            }
        }
        return candidates;
    }

    private Context context(PageContent page, RecordTable table, int nameColumn) {
        List<NameColumnFinder.KnownRow> rows = columns.lookUp(table, nameColumn);
        FieldFacts facts = new FieldFacts(
                page.values(),
                table.columns(),
                nameColumn,
                rows.stream()
                        .filter(row -> row.entities().size() == 1
                                && !row.entities().get(0).facts().isEmpty())
                        .map(row -> new FieldFacts.Witness(
                                subjects.apply(row.entities().get(0)), row.row().fields()))
                        .toList());
        List<String> headings =
                List.of(Heading.of(table.columns().get(nameColumn)).name(), table.title());
        return new Context(
                nameColumn,
                headings,
                rows,
                NameColumnFinder.lookedUp(table),
                facts,
                facts.contradictsWitnesses(),
                page.language());
    }

    private static NameMatcher.Likeness likeness(PageRecord.Row row, int nameColumn, Subject subject) {
        return subject.names.compareShortened(
                nameIn(row, nameColumn), subject.commonWords, Lists.transform(row.fields(), Field::text));
    }

    private RecordFeatures features(PageRecord.Row row, Context context, Subject subject) {
        RecordFeatures features = new RecordFeatures(likeness(row, context.nameColumn(), subject))
                .withFieldFacts(context.facts().evidence(row.fields(), subject), ofQualifier(row, subject))
                .with(
                        RecordFeatures.OTHER_CLASS,
                        namesOtherClass(Brackets.inside(nameIn(row, context.nameColumn())), subject, context))
                .with(RecordFeatures.ROWS_CONTRADICT, context.contradicts());
        for (String heading : context.headings()) {
            boolean namesOwn = KnownEntities.mentions(heading, subject.classWords, context.language());
            if (namesOwn || namesOtherClass(heading, subject, context)) {
                features.with(namesOwn ? RecordFeatures.CLASS_NAMED : RecordFeatures.HEADING_NAMES_OTHER_CLASS, true);
                break;
            }
        }
        return withOtherRows(features, row, context, subject);
    }

    private boolean namesOtherClass(String text, Subject subject, Context context) {
        return !subject.classWords.isEmpty()
                && KnownEntities.mentions(text, known.classWords(), context.language())
                && !KnownEntities.mentions(text, subject.classWords, context.language());
    }

    /** 1 if the row has what the entity's name has in brackets, and -1 if it has only other years than that. */
    private static int ofQualifier(PageRecord.Row row, Subject subject) {
        List<String> qualifier = Names.words(Brackets.inside(subject.entity.label())).stream()
                .filter(word -> !subject.classWords.contains(word))
                .toList();
        if (qualifier.isEmpty()) {
            return 0;
        }
        Set<String> words = row.fields().stream()
                .flatMap(cell -> Names.words(cell.text()).stream())
                .collect(Collectors.toSet());
        List<Integer> years = NameMatcher.years(qualifier);
        List<Integer> stated = NameMatcher.years(words);
        if (words.containsAll(qualifier) || !Collections.disjoint(years, stated)) {
            return 1;
        }
        return !years.isEmpty()
                        && !stated.isEmpty()
                        && stated.stream().allMatch(year -> Math.abs(year - years.get(0)) > 1)
                ? -1
                : 0;
    }

    private RecordFeatures withOtherRows(
            RecordFeatures features, PageRecord.Row row, Context context, Subject subject) {
        int alike = 0;
        int unlike = 0;
        for (NameColumnFinder.KnownRow other : context.known()) {
            if (!other.row().equals(row)) {
                boolean isAlike = other.entities().stream().anyMatch(named -> known.areAlike(named, subject.entity));
                alike += isAlike ? 1 : 0;
                unlike += isAlike ? 0 : 1;
            }
        }
        // In a long list, a few names are known from other classes by chance.
        double coverage = Math.min(1, 5.0 * (alike + unlike) / context.lookedUp());
        return alike >= unlike
                ? features.with(RecordFeatures.ROWS_OF_CLASS, (alike - unlike) / (alike + unlike + 1.0))
                : features.with(
                        RecordFeatures.ROWS_OF_OTHER_CLASSES,
                        coverage * Math.log((2 * unlike + 1.0) / (2 * alike + 1)));
    }

    private static String nameIn(PageRecord.Row row, int nameColumn) {
        return NameColumnFinder.nameIn(row.fields().get(nameColumn));
    }
}
