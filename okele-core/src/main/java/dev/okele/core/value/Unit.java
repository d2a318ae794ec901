package dev.okele.core.value;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A unit of measure: an amount of it is {@code amount * factor + offset} in the base unit of its dimension.
 *
 * @param dimension what it measures; two units convert into one another when their dimensions are equal
 */
public record Unit(String symbol, String dimension, double factor, double offset) implements Serializable {
    /** The unit of a bare number. */
    public static final Unit NONE = new Unit("", "", 1, 0);

    public Unit {
        checkArgument(factor > 0 && Double.isFinite(factor), "factor must be above 0, not %s", factor);
        checkArgument(Double.isFinite(offset), "offset must be finite, not %s", offset);
    }

    /** Reads a symbol, a currency or an English name, simple or compound: {@code km²}, {@code sq mi}, {@code grams per litre}. */
    public static Optional<Unit> parse(String text) {
        return new UnitReader(Notation.ofScript(text)).parse(text);
    }

    /**
     * As {@link #parse}, for a unit written in code.
     *
     * @throws IllegalArgumentException if the unit is unknown
     */
    public static Unit of(String text) {
        return parse(text).orElseThrow(() -> new IllegalArgumentException("unknown unit: " + text));
    }

    /** The unit that a label, header or comment names: {@code Height (m)}, {@code Total area in square miles.} */
    public static Optional<Unit> namedIn(String description) {
        return new UnitReader(Notation.ofScript(description)).namedIn(description);
    }

    public boolean isNone() {
        return dimension.isEmpty();
    }

    /** Whether it is a currency. */
    public boolean isMoney() {
        return dimension.startsWith(Currencies.DIMENSION) && dimension.indexOf('/') < 0;
    }

    /** Whether a number with it needs no conversion for a property that names no unit: money, or degrees of arc. */
    public boolean isSelfEvident() {
        return isMoney() || equals(UnitTable.DEGREE);
    }

    public boolean isConvertibleTo(Unit other) {
        return dimension.equals(other.dimension);
    }

    /** The common units that measure the same as this one. */
    public List<Unit> alternatives() {
        return UnitTable.COMMON.stream().filter(this::isConvertibleTo).toList();
    }

    double toBase(double amount) {
        return amount * factor + offset;
    }

    double fromBase(double amount) {
        return (amount - offset) / factor;
    }

    Unit power(int exponent) {
        String mark = exponent == 2 ? "²" : "³";
        return new Unit(symbol + mark, dimension + mark, Math.pow(factor, exponent), 0);
    }

    Unit per(Unit divisor) {
        return new Unit(symbol + "/" + divisor.symbol, dimension + "/" + divisor.dimension, factor / divisor.factor, 0);
    }

    @Override
    public String toString() {
        return symbol;
    }

    /** Units are compared very often, and a record's own methods are slow until they are fully compiled. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Unit unit
                && symbol.equals(unit.symbol)
                && dimension.equals(unit.dimension)
                && Double.compare(factor, unit.factor) == 0
                && Double.compare(offset, unit.offset) == 0;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * (31 * symbol.hashCode() + dimension.hashCode()) + Double.hashCode(factor))
                + Double.hashCode(offset);
    }
}
