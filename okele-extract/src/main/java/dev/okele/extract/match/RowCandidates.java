package dev.okele.extract.match;

import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.learn.Training;
import dev.okele.core.page.Field;
import dev.okele.core.page.Page;
import dev.okele.core.page.PageRecord;
import dev.okele.core.page.RecordTable;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Names;
import dev.okele.extract.name.CellMatch;
import dev.okele.extract.name.NameKeys;
import dev.okele.extract.name.NameMatcher;
import dev.okele.extract.name.WordDifference;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a table that bear an entity's name or identifier, and what speaks for their being about it. Thread-safe. */
final class RowCandidates {
    private static final int ROWS_KEPT = 500_000;

    private static final ImmutableMap<WordDifference, String> FEATURES = ImmutableMap.of(
            WordDifference.QUALIFIER,
            "cell lacks the qualifier",
            WordDifference.SECOND_NAME,
            "cell has a second name",
            WordDifference.ORDER,
            "cell has another order",
            WordDifference.ENDING,
            "cell has another ending",
            WordDifference.INITIALS,
            "cell has initials",
            WordDifference.ADDED_WORDS,
            "cell adds words",
            WordDifference.MISSING_WORDS,
            "cell lacks words",
            WordDifference.SWAPPED_WORD,
            "cell swaps a common word");

    /** What is worked out once for a table, when one of its rows first may be an entity. */
    private record Analysis(TableEvidence evidence, RowIdentifiers identifiers, RowComparison comparison) {}

    /** It must not hold the table, which is its weak key. */
    private static final class Indexed {
        final RowLookup index;
        private @Nullable Analysis analysis;

        Indexed(RowLookup index) {
            this.index = index;
        }

        synchronized Analysis analysis(Supplier<Analysis> maker) {
            analysis = analysis == null ? maker.get() : analysis;
            return analysis;
        }
    }

    private final KnownEntities known;
    private final StatedKinds kinds;
    private final NameColumnFinder columns;
    private final Function<Entity, Subject> subjects;
    private final List<Property> singleValued;
    private final Cache<RecordTable, Optional<Indexed>> indexes = CacheBuilder.newBuilder()
            .weakKeys()
            .maximumWeight(ROWS_KEPT)
            .concurrencyLevel(1)
            .<RecordTable, Optional<Indexed>>weigher(
                    (table, unused) -> table.rows().size())
            .build();
    private final Cache<Subject, Optional<Subject>> implied =
            CacheBuilder.newBuilder().weakKeys().build();

    RowCandidates(Training training, KnownEntities known, Function<Entity, Subject> subjects) {
        this.known = known;
        this.kinds = new StatedKinds(training, known);
        this.columns = new NameColumnFinder(training, known);
        this.subjects = subjects;
        this.singleValued = training.schema().properties().stream()
                .filter(property -> property.cardinality() == Cardinality.ONE)
                .toList();
    }

    /** Empty if no column names the table's rows. */
    Optional<InTable> in(Page page, RecordTable table) {
        return cached(
                        indexes,
                        table,
                        unused -> columns.find(table, page.content().language())
                                .map(column -> new Indexed(new RowLookup(table, column))))
                .map(indexed -> new InTable(page, table, indexed));
    }

    /** The candidates of one table, for one call of the matcher. */
    final class InTable {
        private final Page page;
        private final RecordTable table;
        private final Indexed indexed;
        private final RowLookup index;

        /** A row is held against an entity to be found, to be scored, and for its rivals. By the entity, then by the row's fields. */
        private final Map<Subject, IdentityHashMap<List<Field>, CellMatch>> matches = new HashMap<>();

        private InTable(Page page, RecordTable table, Indexed indexed) {
            this.page = page;
            this.table = table;
            this.indexed = indexed;
            this.index = indexed.index;
        }

        List<RecordCandidate> find(Subject subject) {
            RowLookup.Found found = index.find(page.content(), subject, () -> known.hasCommonName(subject.entity));
            return found.rows().isEmpty()
                    ? List.of()
                    : found.rows().stream()
                            .filter(row -> match(row, subject).isMatch()
                                    || (found.hasIdentifier()
                                            && verdict(row, subject) == KnownIdentifiers.Verdict.SAME))
                            .map(row -> new RecordCandidate(
                                    row.namedBy(index.nameColumn()), index.name(row), entity -> features(row, entity)))
                            .toList();
        }

        /** The other entities that a row may be about. Where it has a variant of the name, it may have one of theirs. */
        Stream<Entity> rivals(RecordCandidate candidate, Subject subject) {
            PageRecord.Row row = (PageRecord.Row) candidate.record();
            Stream<Entity> namesakes = known.rivalsIn(
                    () -> RepeatedName.statements(row, page.content().values()), subject.entity, candidate.name());
            return match(row, subject).likeness() != NameMatcher.Likeness.SHORT
                    ? namesakes
                    : Stream.concat(
                            namesakes,
                            known.sharingWord(candidate.name())
                                    .filter(other -> !other.id().equals(subject.entity.id())
                                            && index.named(other.label()).isEmpty()));
        }

        /** Of two of its rows; empty if the table does not show it. */
        Optional<Boolean> areOneThing(PageRecord first, PageRecord second) {
            return analysis()
                    .comparison()
                    .areOneThing(page.content(), (PageRecord.Row) first, (PageRecord.Row) second, singleValued);
        }

        private CellMatch match(PageRecord.Row row, Subject subject) {
            return matches.computeIfAbsent(subject, unused -> new IdentityHashMap<>())
                    .computeIfAbsent(row.fields(), unused -> index.match(row, subject));
        }

        private Analysis analysis() {
            return indexed.analysis(() -> {
                TableEvidence evidence =
                        new TableEvidence(table, index, page.content().values(), columns, known, subjects);
                return new Analysis(
                        evidence,
                        new RowIdentifiers(page, index.nameColumn(), evidence),
                        new RowComparison(index, evidence));
            });
        }

        private KnownIdentifiers.Verdict verdict(PageRecord.Row row, Subject subject) {
            return analysis().identifiers().verdict(page, row, subject);
        }

        private RecordFeatures features(PageRecord.Row row, Subject subject) {
            TableEvidence evidence = analysis().evidence();
            CellMatch match = match(row, subject);
            KnownIdentifiers.Verdict verdict = verdict(row, subject);
            double facts = evidence.facts().evidence(row.fields(), subject);
            int qualifier = ofQualifier(row, subject, evidence);
            boolean isSettled = verdict == KnownIdentifiers.Verdict.SAME;
            RecordFeatures features = verdict.addTo(new RecordFeatures(match.likeness()))
                    .with(RecordFeatures.NAME_ABSENT, !match.isMatch())
                    .withFieldFacts(isSettled ? Math.max(0, facts) : facts, qualifier)
                    .with(
                            "facts of its qualifier",
                            qualifier > 0 || subject.qualifier.isEmpty() ? 0 : impliedFacts(row, subject, evidence))
                    .with(RecordFeatures.OTHER_CLASS, namesOtherClass(Brackets.inside(index.name(row)), subject));
            Optional.ofNullable(FEATURES.get(match.difference())).ifPresent(name -> features.with(name, true));
            if (match.likeness() == NameMatcher.Likeness.SHORT) {
                features.with("table varies names so", evidence.habit(match.difference(), subject));
            }
            features.with(
                    "unpaired words are frequent",
                    match.difference().needsEvidence()
                            && !match.unpaired().isEmpty()
                            && match.unpaired().stream()
                                    .allMatch(word -> index.isCommon(word) || known.isFrequent(word, subject.entity)));
            if (match.likeness() == NameMatcher.Likeness.NEAR && subject.qualifier.isEmpty()) {
                addCellsQualifier(features, Brackets.inside(index.name(row)), subject, evidence);
            }
            for (String heading : evidence.headings()) {
                boolean namesOwn = mentions(heading, subject.classWords);
                if (namesOwn || namesOtherClass(heading, subject)) {
                    features.with(
                            namesOwn ? RecordFeatures.CLASS_NAMED : RecordFeatures.HEADING_NAMES_OTHER_CLASS, true);
                    break;
                }
            }
            return evidence.withOtherRows(features, row, subject);
        }

        /** A table qualifies one name among many to tell it from a namesake, which may be the entity. */
        private void addCellsQualifier(
                RecordFeatures features, String qualifier, Subject subject, TableEvidence evidence) {
            List<String> words = Names.words(qualifier);
            if (Names.hasLetter(qualifier)
                    && !mentions(qualifier, subject.classWords)
                    && Collections.disjoint(words, subject.factWords.get())) {
                features.with("cell has a qualifier of its own", evidence.unqualifiedShare())
                        .with(
                                Deviation.VARIANT.feature,
                                words.stream()
                                        .anyMatch(word -> NameKeys.isOrdinal(word)
                                                && !subject.nameWords.get().contains(word)))
                        .with(
                                RecordFeatures.QUALIFIER_NAMES_OTHER_KIND,
                                kinds.ofQualifier(page, "", qualifier, subject, word -> false)
                                        .filter(RecordFeatures.QUALIFIER_NAMES_OTHER_KIND::equals)
                                        .isPresent());
            }
        }

        private double impliedFacts(PageRecord.Row row, Subject subject, TableEvidence evidence) {
            return cached(
                            implied,
                            subject,
                            unused -> known.impliedByQualifier(subject.entity).map(subjects))
                    .map(like -> evidence.facts().evidence(row.fields(), like))
                    .orElse(0.0);
        }

        private boolean namesOtherClass(String text, Subject subject) {
            return !subject.classWords.isEmpty()
                    && mentions(text, known.classWords())
                    && !mentions(text, subject.classWords);
        }

        private boolean mentions(String text, Set<String> nouns) {
            return KnownEntities.mentions(text, nouns, page.content().language());
        }

        /** 1 if the row has the entity's qualifier, and -1 if it has another where the table has that, or only other years. */
        private int ofQualifier(PageRecord.Row row, Subject subject, TableEvidence evidence) {
            String qualifier = subject.qualifier;
            if (qualifier.isEmpty()) {
                return 0;
            }
            List<String> parts = Splitter.on(", ").splitToList(qualifier);
            Set<String> words = row.fields().stream()
                    .flatMap(cell -> Names.tokens(cell.text()).stream())
                    .collect(Collectors.toSet());
            List<Integer> years = NameMatcher.years(Names.words(qualifier));
            List<Integer> stated = NameMatcher.years(words);
            if (!Collections.disjoint(years, stated)
                    || parts.stream()
                            .map(part -> Names.tokens(part).stream()
                                    .filter(word -> !subject.classWords.contains(word))
                                    .toList())
                            .anyMatch(part -> !part.isEmpty() && words.containsAll(part))) {
                return 1;
            }
            boolean hasOtherYears = !years.isEmpty()
                    && !stated.isEmpty()
                    && stated.stream().allMatch(year -> Math.abs(year - years.get(0)) > 1);
            return hasOtherYears
                            || parts.stream()
                                    .anyMatch(part -> !mentions(part, subject.classWords)
                                            && evidence.hasOtherInPlaceOf(part, row))
                    ? -1
                    : 0;
        }
    }

    /** The cache's own way to compute takes a lock even for what it has. */
    private static <K, V> V cached(Cache<K, V> cache, K key, Function<K, V> function) {
        V kept = cache.getIfPresent(key);
        return kept != null ? kept : cache.asMap().computeIfAbsent(key, function);
    }
}
