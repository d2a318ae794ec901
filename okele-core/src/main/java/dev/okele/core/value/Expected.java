package dev.okele.core.value;

/**
 * What a number is due to be. It settles a spelling with several meanings: "5m" may be metres, minutes or millions.
 *
 * @param unit a unit of the right dimension, or none if that is unknown
 * @param isCount whether it is a whole number of things
 */
public record Expected(Unit unit, boolean isCount) {
    public static final Expected ANYTHING = new Expected(Unit.NONE, false);

    boolean fits(Unit other) {
        return unit.isMoney() ? other.isMoney() : unit.isConvertibleTo(other);
    }

    boolean isLike(String symbol) {
        return unit.isConvertibleTo(UnitTable.symbol(symbol));
    }
}
