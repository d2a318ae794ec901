package dev.okele.extract.match;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import com.google.common.collect.TreeMultiset;
import dev.okele.core.kb.Entity;
import dev.okele.core.page.Field;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.Names;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.Heading;
import dev.okele.extract.field.Texts;
import dev.okele.extract.name.CellMatch;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.WordDifference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a table's headings and its known rows say of any of its rows. It does not hold the table or its page. Thread-safe.
 */
final class TableEvidence {
    /** A row with a variant of an example's name. */
    private record Variant(NameColumnFinder.KnownRow row, WordDifference difference) {}

    private final KnownEntities known;
    private final Function<Entity, Subject> subjects;
    private final RowLookup index;
    private final List<PageRecord.Row> sample;
    private final List<NameColumnFinder.KnownRow> knownRows;
    private final IdentityHashMap<List<Field>, NameColumnFinder.KnownRow> knownByFields = new IdentityHashMap<>();
    private final List<String> headings;
    private final FieldFacts facts;
    private final boolean contradicts;
    private final Supplier<Double> unqualifiedShare;
    private final ConcurrentMap<Set<String>, Proportion> classShares = new ConcurrentHashMap<>();

    /** By the kind of variant and the id of the example, whether its facts bore the row out. */
    private final Table<WordDifference, String, Boolean> confirmed = HashBasedTable.create();

    private final Supplier<SetMultimap<String, Integer>> columnsByText = Suppliers.memoize(this::indexTexts);
    private final Supplier<List<Integer>> qualifierColumns = Suppliers.memoize(this::findQualifierColumns);

    TableEvidence(
            RecordTable table,
            RowLookup index,
            ValueParser parser,
            NameColumnFinder columns,
            KnownEntities known,
            Function<Entity, Subject> subjects) {
        this.known = known;
        this.subjects = subjects;
        this.index = index;
        sample = table.sample(NameColumnFinder.ROWS_LOOKED_UP);
        List<NameColumnFinder.KnownRow> named = columns.lookUp(table, index.nameColumn());
        named.forEach(row -> knownByFields.put(row.row().fields(), row));
        List<Variant> variants = findVariants();
        Function<Stream<NameColumnFinder.KnownRow>, FieldFacts> factsOf = rows -> new FieldFacts(
                        parser,
                        table.columns(),
                        index.nameColumn(),
                        rows.filter(TableEvidence::isWitness)
                                .map(row -> new FieldFacts.Witness(
                                        subjectOf(row), row.row().fields()))
                                .toList())
                .among(Lists.transform(sample, PageRecord.Row::fields));
        FieldFacts ofNamed = factsOf.apply(named.stream());
        contradicts = ofNamed.contradictsWitnesses();
        // A table may vary every name, and then only the variants can show what its columns are.
        facts = variants.isEmpty() || named.size() >= FieldFacts.MAX_WITNESSES
                ? ofNamed
                : factsOf.apply(Stream.concat(named.stream(), variants.stream().map(Variant::row)));
        knownRows = new ArrayList<>(named);
        variants.forEach(this::judge);
        unqualifiedShare = Suppliers.memoize(() -> (double) sample.stream()
                        .filter(row -> Brackets.inside(index.name(row)).isEmpty())
                        .count()
                / sample.size());
        headings = List.of(Heading.of(table.columns().get(index.nameColumn())).name(), table.title());
    }

    /** That of the names' column, and the table's title. */
    List<String> headings() {
        return headings;
    }

    FieldFacts facts() {
        return facts;
    }

    List<PageRecord.Row> sample() {
        return sample;
    }

    /** The known rows whose name only one entity bears, which has facts. */
    Stream<NameColumnFinder.KnownRow> witnesses() {
        return knownRows.stream().filter(TableEvidence::isWitness);
    }

    Subject subjectOf(NameColumnFinder.KnownRow witness) {
        return subjects.apply(witness.entities().get(0));
    }

    /** The share of the names that have no qualifier. */
    double unqualifiedShare() {
        return unqualifiedShare.get();
    }

    /** Adds what the other rows say: whether they are of the entity's class, and whether they have their known facts. */
    RecordFeatures withOtherRows(RecordFeatures features, PageRecord.Row row, Subject subject) {
        Proportion share = classShares.computeIfAbsent(
                subject.entity.types(),
                unused -> knownRows.stream()
                        .map(other -> ofClass(other, subject))
                        .reduce(Proportion.NONE, Proportion::plus));
        NameColumnFinder.KnownRow own = knownByFields.get(row.fields());
        share = own == null ? share : share.minus(ofClass(own, subject));
        double alike = share.right();
        double unlike = share.judged() - alike;
        // In a long list, a few names are known from other classes by chance.
        double coverage = Math.sqrt(share.judged() / sample.size());
        features.with(RecordFeatures.ROWS_CONTRADICT, contradicts);
        return alike >= unlike
                ? features.with(RecordFeatures.ROWS_OF_CLASS, (alike - unlike) / (alike + unlike + 1))
                : features.with(
                        RecordFeatures.ROWS_OF_OTHER_CLASSES, coverage * Math.log((2 * unlike + 1) / (2 * alike + 1)));
    }

    /** The log odds, by the other examples' facts, that a name which differs so in this table is still the entity's. */
    double habit(WordDifference difference, Subject subject) {
        Map<String, Boolean> others = Maps.filterKeys(
                confirmed.rowMap().getOrDefault(difference, Map.of()), id -> !id.equals(subject.entity.id()));
        int right = Collections.frequency(others.values(), true);
        return Math.log((right + 1.0) / (others.size() - right + 1));
    }

    /** Whether the row has another text where other rows have this one, or where the known rows have their qualifiers. */
    boolean hasOtherInPlaceOf(String text, PageRecord.Row row) {
        return Stream.concat(columnsByText.get().get(Names.key(text)).stream(), qualifierColumns.get().stream())
                .anyMatch(column -> !Texts.isBlank(row.text(column)));
    }

    private Proportion ofClass(NameColumnFinder.KnownRow row, Subject subject) {
        return new Proportion(
                row.entities().stream().anyMatch(named -> known.areAlike(named, subject.entity)) ? 1 : 0, 1);
    }

    private static boolean isWitness(NameColumnFinder.KnownRow row) {
        return row.entities().size() == 1 && !row.entities().get(0).facts().isEmpty();
    }

    /** For each row of an unknown name, the example whose name is nearest, among those with no row under their own. */
    private List<Variant> findVariants() {
        List<Variant> found = new ArrayList<>();
        for (PageRecord.Row row : sample) {
            if (!knownByFields.containsKey(row.fields())) {
                known.sharingWord(index.name(row))
                        .filter(example -> index.named(example.label()).isEmpty())
                        .flatMap(example -> Stream.of(index.match(row, subjects.apply(example)))
                                .filter(CellMatch::isMatch)
                                .map(match -> new Variant(
                                        new NameColumnFinder.KnownRow(row, List.of(example)), match.difference())))
                        .min(Comparator.comparing(Variant::difference))
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    /** A variant counts as a known row if it is harmless, or if the example's facts bear it out. */
    private void judge(Variant variant) {
        Subject example = subjectOf(variant.row());
        double evidence = facts.evidence(variant.row().row().fields(), example);
        boolean isConfirmed = evidence >= RecordFeatures.ONE_FACT;
        if (isConfirmed || evidence < 0) {
            confirmed.put(variant.difference(), example.entity.id(), isConfirmed);
        }
        if (isConfirmed || (evidence >= 0 && !variant.difference().needsEvidence())) {
            knownRows.add(variant.row());
            knownByFields.put(variant.row().row().fields(), variant.row());
        }
    }

    /** Those in which most of the known rows with a qualifier have it, and at least two. */
    private List<Integer> findQualifierColumns() {
        Multiset<Integer> columns = TreeMultiset.create();
        int qualified = 0;
        for (NameColumnFinder.KnownRow row : witnesses().toList()) {
            String qualifier = NameKeys.qualifier(row.entities().get(0).label());
            if (Names.hasLetter(qualifier)) {
                qualified++;
                String key = Names.key(qualifier);
                columnsByText.get().get(key).stream()
                        .filter(column -> Names.key(row.row().text(column)).equals(key))
                        .forEach(columns::add);
            }
        }
        int least = Math.max(2, qualified / 2 + 1);
        return columns.elementSet().stream()
                .filter(column -> columns.count(column) >= least)
                .toList();
    }

    private SetMultimap<String, Integer> indexTexts() {
        SetMultimap<String, Integer> columns = HashMultimap.create();
        for (PageRecord.Row row : sample) {
            for (int column = 0; column < row.fields().size(); column++) {
                if (column != index.nameColumn()
                        && !Texts.isBlank(row.text(column))
                        && !Characters.isFigure(row.text(column))) {
                    columns.put(Names.key(row.text(column)), column);
                }
            }
        }
        return columns;
    }
}
