package dev.okele.extract.field;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Entity;
import dev.okele.core.kb.Property;
import dev.okele.core.page.Field;
import dev.okele.core.value.Brackets;
import dev.okele.core.value.Characters;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Names;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import dev.okele.core.value.ValueParser;
import dev.okele.extract.name.ShortNames;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the reading of a column that no known value vouches for, from the kind, unit and size of its values. */
record DefaultReading(Column column, PropertyProfile profile, Shapes shapes) {
    private static final int FIELDS_SAMPLED = 30;
    private static final int MIN_FAMILIAR = 4;
    private static final int SHORTEST_PARAGRAPH = 200;
    private static final Entity NOBODY = Entity.builder("nobody").build();

    /**
     * Empty if the column cannot hold the property's values.
     *
     * @param foundUnit the unit that known values showed the property to be in
     */
    Optional<Reading> find(Optional<Unit> foundUnit) {
        Property property = profile.property();
        // "Stadium (former)" is not the stadium, unless the property's name has the note too.
        String note = Brackets.note(column.label().text());
        if (column.page().values().retracts(note, property.cardinality() == Cardinality.ONE)
                && !profile.nameWords().containsAll(Names.words(note))) {
            return Optional.empty();
        }
        if (property.kind() == Value.Kind.QUANTITY) {
            Unit stated = column.unit(profile);
            // "Depth (Klafter)" is not in the knowledge base's unit.
            if (stated.isNone()
                    && !property.unit().isNone()
                    && Heading.of(column.label())
                            .hasUnknownNote(property, column.page().language())) {
                return Optional.empty();
            }
            return column.decimalMarks().stream()
                    .flatMap(mark -> numbers(mark, stated, foundUnit).stream())
                    .findFirst();
        }
        Reading reading = property.kind() == Value.Kind.DATE
                ? new Reading.Dates(ValueParser.Pick.WHOLE, column.dateOrder(), false, shapes)
                : Reading.Words.usual(property);
        return Optional.of(reading).filter(plain -> !holdsSentences() && namesThings(values(plain)));
    }

    /** Data for machines refers to things by codes, which are no names for new entities. */
    private boolean namesThings(List<Value> values) {
        return !values.isEmpty()
                && !(column.fields().get(0).form() == Field.Form.DATA
                        && values.stream()
                                .allMatch(value -> value instanceof EntityValue link
                                        && link.isNew()
                                        && ShortNames.isCode(link.label())));
    }

    /** A site may explain a label before it gives the value. Sentences are no names, unless known values are as long. */
    private boolean holdsSentences() {
        return column.fields().stream()
                .limit(FIELDS_SAMPLED)
                .map(field -> Texts.firstLine(field.text()))
                .allMatch(line -> line.length()
                                > Math.max(
                                        SHORTEST_PARAGRAPH, profile.vocabulary().longest())
                        && column.page().language().sentenceEnds(line).size() > 1);
    }

    /** Whether most of the column's different values are ones that examples have for the property. */
    boolean hasFamiliarValues() {
        Value.Kind kind = profile.property().kind();
        if (column.fields().size() < MIN_FAMILIAR || (kind != Value.Kind.ENTITY && kind != Value.Kind.TEXT)) {
            return false;
        }
        Set<Value> values = new HashSet<>(values(new Reading.Words(Reading.Cut.NAME, false)));
        long familiar = values.stream()
                .filter(value -> profile.vocabulary().isFamiliar(value, NOBODY))
                .count();
        return familiar >= MIN_FAMILIAR && 3 * familiar > 2L * values.size();
    }

    /** The first value of some fields; none at all unless most have one. */
    private List<Value> values(Reading reading) {
        List<Field> fields = column.fields()
                .subList(0, Math.min(FIELDS_SAMPLED, column.fields().size()));
        FieldReader reader = new FieldReader(profile, column.page(), NOBODY, false);
        List<Value> values = fields.stream()
                .flatMap(field -> reader.read(reading, field).stream().limit(1))
                .map(Stated::value)
                .toList();
        boolean isDeclared = !fields.isEmpty() && fields.get(0).form().isDeclared();
        // A figure that is not understood still shows what the column holds.
        long others = reading instanceof Reading.Words
                ? 0
                : fields.stream()
                        .filter(field -> Characters.hasDigit(field.text()) && Characters.isFigure(field.text()))
                        .count();
        return isDeclared || 2 * Math.max(others, values.size()) > fields.size() ? values : List.of();
    }

    /** Programs often keep money as a whole number of cents, and do not say so. */
    private boolean mayBeHundredths(List<Value> amounts) {
        return column.fields().stream()
                        .allMatch(field ->
                                field.form() == Field.Form.DATA && field.text().indexOf('.') < 0)
                && profile.suggestsHundredths(amounts);
    }

    private Optional<Reading> numbers(Reading.Mark mark, Unit stated, Optional<Unit> found) {
        Property property = profile.property();
        Shapes trusted = column.constantTotal()
                .map(total -> Shapes.sum(List.of(shapes, Shapes.assuming(total))))
                .orElse(shapes);
        Function<Conversion, Reading> by =
                conversion -> new Reading.Numbers(ValueParser.Pick.WHOLE, mark, conversion, false, trusted);
        if (!property.unit().isNone()
                || stated.isNone()
                || found.isPresent()
                || stated.isSelfEvident()
                || property.datatype().equals(Datatypes.ANY_MEASURE)) {
            Unit target = found.orElse(property.unit().isNone() ? stated : property.unit());
            // An amount in another currency may have the wanted one in brackets.
            if (!stated.isNone() && !stated.isConvertibleTo(target) && !(stated.isMoney() && target.isMoney())) {
                return Optional.empty();
            }
            Reading reading = by.apply(
                    stated.isNone()
                            ? Conversion.asWritten(property, stated)
                            : new Conversion(stated, stated, target, 0));
            List<Value> values = values(reading);
            return !values.isEmpty() && profile.isPlausible(values) && !(target.isMoney() && mayBeHundredths(values))
                    ? Optional.of(reading)
                    : Optional.empty();
        }
        // The knowledge base's unit is taken to be the page's or the base unit, if the sizes fit just one of them.
        List<Reading> fitting = Stream.concat(
                        Stream.of(stated), stated.alternatives().stream().filter(unit -> unit.factor() == 1))
                .distinct()
                .map(target -> by.apply(new Conversion(stated, stated, target, 0)))
                .filter(reading -> profile.isTypical(values(reading)))
                .toList();
        return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
    }
}
