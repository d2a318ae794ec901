package dev.okele.graph.rdf;

import dev.okele.core.kb.Datatypes;
import dev.okele.core.kb.Declaration;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads literals as typed values. One instance serves one file. */
final class LiteralParser {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(?:\\d{1,300}(?:\\.\\d{0,300})?|\\.\\d{1,300})(?:[eE][+-]?\\d{1,4})?");

    private final Map<String, Optional<Unit>> unitByDatatype = new HashMap<>();

    /** The literal's value, as precise as it is written; empty if the text does not fit a datatype of numbers or dates. */
    Optional<Value> read(String text, String datatype, String language) {
        Value.Kind kind = Datatypes.kindOf(datatype).orElse(Value.Kind.TEXT);
        Optional<Unit> unit = unitOf(datatype);
        if (kind == Value.Kind.QUANTITY || unit.isPresent()) {
            return number(text.strip(), unit.orElse(Unit.NONE));
        }
        if (kind == Value.Kind.DATE) {
            // DBpedia writes some years as 1898-01-01T00:00:00.
            return DateValue.parse(text).map(date -> switch (datatype) {
                case Datatypes.YEAR -> date.truncatedTo(DateValue.Precision.YEAR);
                case Datatypes.YEAR_MONTH -> date.truncatedTo(DateValue.Precision.MONTH);
                default -> date;
            });
        }
        return Optional.of(new TextValue(text, language));
    }

    /** A plain string as the number or date that the property's range calls for; any other value as it is. */
    Value inRangeOf(Declaration property, Value value) {
        if (!(value instanceof TextValue text) || !text.language().isEmpty()) {
            return value;
        }
        return property.ranges().stream()
                .filter(this::isTyped)
                .flatMap(range -> read(text.text(), range, "").stream())
                .findFirst()
                .orElse(value);
    }

    /** Whether the id is a datatype of numbers or dates. */
    boolean isTyped(String id) {
        return Datatypes.kindOf(id).orElse(Value.Kind.TEXT) != Value.Kind.TEXT
                || unitOf(id).isPresent();
    }

    Optional<Unit> unitOf(String datatype) {
        return unitByDatatype.computeIfAbsent(datatype, UnitIris::byIri);
    }

    private static Optional<Value> number(String text, Unit unit) {
        if (!NUMBER.matcher(text).matches()) {
            return Optional.empty();
        }
        BigDecimal amount = new BigDecimal(text);
        return Quantity.isInRange(amount) ? Optional.of(Quantity.of(amount, unit)) : Optional.empty();
    }
}
