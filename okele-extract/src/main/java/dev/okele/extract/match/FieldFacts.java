package dev.okele.extract.match;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Field;
import dev.okele.core.page.FieldLabel;
import dev.okele.core.statistics.Proportion;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.field.KnownValues;
import dev.okele.extract.field.KnownValues.Likeness;
import dev.okele.extract.field.PropertyMatcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Holds the fields of rows or items against the facts that are known of entities. In a table, the other known entities
 * show which column has a property, and how often it agrees with the knowledge base. Thread-safe.
 */
final class FieldFacts {
    static final int MAX_WITNESSES = 12;
    private static final int MAX_COLUMNS = 30;

    /** As {@link FactRates#AGREEMENT}, where that is less sure. */
    private static final double LOOSE_AGREEMENT = 0.6;

    /** Another record of the table, whose name only one entity bears. */
    record Witness(Subject subject, List<Field> fields) {}

    /** The column that has a property, and for some known entities, by id, whether it agreed. */
    private record Source(int column, boolean isLabelled, Map<String, Boolean> agreed, Proportion all) {
        Proportion without(String entity) {
            Boolean own = agreed.get(entity);
            return own == null ? all : all.minus(new Proportion(own ? 1 : 0, 1));
        }
    }

    private final ValueParser parser;
    private final List<FieldLabel> labels;
    private final int nameColumn;
    private final List<Witness> witnesses;
    private final List<List<Field>> records;
    private final ConcurrentMap<Integer, Multiset<String>> texts = new ConcurrentHashMap<>();
    private final ConcurrentMap<Property, List<Source>> sources = new ConcurrentHashMap<>();

    /** Each record has a field for each label. {@code nameColumn} is -1 where none names them. */
    FieldFacts(ValueParser parser, List<FieldLabel> labels, int nameColumn, List<Witness> witnesses) {
        this(parser, labels, nameColumn, witnesses, List.of());
    }

    private FieldFacts(
            ValueParser parser,
            List<FieldLabel> labels,
            int nameColumn,
            List<Witness> witnesses,
            List<List<Field>> records) {
        this.records = records;
        this.parser = parser;
        this.labels = labels;
        this.nameColumn = nameColumn;
        this.witnesses = witnesses;
    }

    /** The same, where some records show how often a value is any record's. */
    FieldFacts among(List<List<Field>> sample) {
        return new FieldFacts(parser, labels, nameColumn, witnesses, sample);
    }

    /** The column that has a property, by its label or by the witnesses. */
    Optional<Integer> columnOf(Property property) {
        return sources(property).stream()
                .filter(source -> source.isLabelled() || source.all().right() >= 2)
                .map(Source::column)
                .findFirst();
    }

    /** The log likelihood ratio that a record is about the entity, by its known facts. */
    double evidence(List<Field> fields, Subject subject) {
        double sum = 0;
        for (Map.Entry<Property, KnownValues> fact : subject.facts.get().entrySet()) {
            sum += evidence(fields, subject.entity.id(), fact.getKey(), fact.getValue());
        }
        return sum;
    }

    /** Whether the witnesses all seem to be namesakes, as in a list of the books that films are made from. */
    boolean contradictsWitnesses() {
        List<Property> known = witnesses.stream()
                .limit(MAX_WITNESSES)
                .flatMap(witness -> witness.subject().facts.get().keySet().stream())
                .distinct()
                .toList();
        Function<Property, Proportion> agreement = property ->
                sources(property).stream().findFirst().map(Source::all).orElse(Proportion.NONE);
        // A number may differ for its unit alone, and one of many values for being another of them.
        return known.stream()
                        .filter(property ->
                                property.kind() != Value.Kind.QUANTITY && property.cardinality() != Cardinality.MANY)
                        .filter(property -> sources(property).stream().anyMatch(Source::isLabelled))
                        .map(agreement)
                        .anyMatch(agreed -> agreed.judged() >= 3 && agreed.right() == 0)
                && known.stream().map(agreement).allMatch(agreed -> 3 * agreed.right() <= agreed.judged());
    }

    private double evidence(List<Field> fields, String id, Property property, KnownValues known) {
        List<Source> found = new ArrayList<>(sources(property));
        found.removeIf(source -> !source.isLabelled() && source.without(id).right() < 2);
        boolean isDeclared = !fields.isEmpty() && fields.get(0).form().isDeclared();
        // An item has a field for each of a term's values, while a table has one column for a property.
        Likeness likeness = Likeness.BLANK;
        for (int i = 0; i < found.size() && (isDeclared || i == 0); i++) {
            likeness = Comparators.min(
                    likeness, known.compare(fields.get(found.get(i).column()), parser));
        }
        boolean isLoose = property.cardinality() == Cardinality.MANY
                || (property.kind() == Value.Kind.QUANTITY && property.unit().isNone());
        double evidence = 0;
        if (likeness.isAtLeast(Likeness.ALMOST)
                || (likeness == Likeness.OTHER && !(isDeclared && (isLoose || property.kind() == Value.Kind.TEXT)))) {
            Source source = found.get(0);
            double rate = source.without(id)
                    .smoothed(source.isLabelled() && !isLoose ? FactRates.AGREEMENT : LOOSE_AGREEMENT);
            boolean isStated = likeness != Likeness.OTHER;
            evidence = new FactRates.Rate(rate, isStated ? chance(source.column(), fields) : FactRates.CHANCE)
                    .evidence(isStated);
        }
        // A site may put a fact under a term of its own choosing, but some number of an item's is any number.
        boolean looksElsewhere = isDeclared ? evidence <= 0 && property.kind() != Value.Kind.QUANTITY : found.isEmpty();
        return evidence + (looksElsewhere && isAnywhere(known, fields, isDeclared) ? RecordFeatures.ONE_FACT : 0);
    }

    private boolean isAnywhere(KnownValues known, List<Field> fields, boolean isDeclared) {
        for (int column = 0; column < width(isDeclared); column++) {
            Field field = fields.get(column);
            if (column != nameColumn
                    && (isDeclared || field.text().length() > 2)
                    && known.compare(field, parser).isAtLeast(Likeness.ALMOST)) {
                return true;
            }
        }
        return false;
    }

    /** How often another record has the same in a column. A country that most rows have confirms none of them. */
    private double chance(int column, List<Field> fields) {
        int others = texts.computeIfAbsent(
                                column,
                                unused -> ImmutableMultiset.copyOf(Lists.transform(
                                        records, record -> record.get(column).text())))
                        .count(fields.get(column).text())
                - 1;
        return Math.max(FactRates.CHANCE, others / (records.size() + 1.0));
    }

    /** The columns that are labelled like the property or agree with some witness, the likeliest first. */
    private List<Source> sources(Property property) {
        return sources.computeIfAbsent(
                property,
                unused -> IntStream.range(0, width(witnesses.isEmpty() && nameColumn < 0))
                        .filter(column -> column != nameColumn)
                        .mapToObj(column -> tryColumn(column, property))
                        .filter(source -> source.isLabelled() || source.agreed().containsValue(true))
                        .sorted(Comparator.comparingDouble(
                                source -> -2 * source.all().right() - (source.isLabelled() ? 3 : 0)))
                        .toList());
    }

    private Source tryColumn(int column, Property property) {
        Map<String, Boolean> agreed = new HashMap<>();
        for (Witness witness : witnesses) {
            KnownValues known = agreed.size() < MAX_WITNESSES
                    ? witness.subject().facts.get().get(property)
                    : null;
            Likeness likeness = known == null
                    ? Likeness.BLANK
                    : known.compare(witness.fields().get(column), parser);
            if (likeness != Likeness.BLANK) {
                agreed.put(witness.subject().entity.id(), likeness != Likeness.OTHER);
            }
        }
        boolean isLabelled = PropertyMatcher.of(parser.language())
                .literalFit(labels.get(column), property)
                .isAtLeast(PropertyMatcher.Fit.STEM);
        return new Source(
                column,
                isLabelled,
                agreed,
                new Proportion(Collections.frequency(agreed.values(), true), agreed.size()));
    }

    private int width(boolean all) {
        return all ? labels.size() : Math.min(labels.size(), MAX_COLUMNS);
    }
}
