package dev.okele.core.value;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * A number with its unit.
 *
 * @param resolution the width, in that unit, of the interval that the amount stands for: 0.01 for {@code 2.01}, and
 *     100,000 for {@code 1.2 million}
 */
public record Quantity(BigDecimal amount, Unit unit, double resolution) implements Value {
    /** Beyond this power of ten a double could not hold the number, nor a line its digits. */
    private static final int MAX_EXPONENT = 280;

    public Quantity {
        checkArgument(isInRange(amount), "an amount must lie within 10^-280 to 10^280, not %s", amount);
        checkArgument(resolution >= 0 && Double.isFinite(resolution), "resolution must be 0 or more: %s", resolution);
    }

    /** A quantity that is as precise as the digits of its amount. */
    public static Quantity of(BigDecimal amount, Unit unit) {
        return new Quantity(amount, unit, amount.ulp().doubleValue());
    }

    /** Whether a quantity can have this amount. */
    public static boolean isInRange(BigDecimal amount) {
        return Math.abs((long) amount.scale()) <= MAX_EXPONENT && amount.precision() - amount.scale() <= MAX_EXPONENT;
    }

    /** This quantity in another unit; empty if that unit measures something else. */
    public Optional<Quantity> to(Unit target) {
        if (unit.equals(target)) {
            return Optional.of(this);
        }
        double converted = amountIn(target);
        double ratio = unit.factor() / target.factor();
        if (!Double.isFinite(converted) || !Double.isFinite(resolution * ratio)) {
            return Optional.empty();
        }
        // Three digits more than were stated keep exact conversions exact, and cut off rounding noise.
        int scale = 3 + amount.scale() - (int) Math.floor(Math.log10(ratio));
        BigDecimal rounded = BigDecimal.valueOf(converted)
                .round(new MathContext(15))
                .setScale(scale, RoundingMode.HALF_EVEN)
                .stripTrailingZeros();
        return isInRange(rounded) ? Optional.of(new Quantity(rounded, target, resolution * ratio)) : Optional.empty();
    }

    /** The amount in another unit, unrounded; NaN if that unit measures something else. */
    public double amountIn(Unit target) {
        return unit.isConvertibleTo(target) ? target.fromBase(unit.toBase(amount.doubleValue())) : Double.NaN;
    }

    /** Whether it stands for a range such as "10–20", whose midpoint is a number that nobody gave. */
    public boolean isWideRange() {
        return resolution > 1.5 * amount.ulp().doubleValue()
                && resolution > amount.abs().doubleValue() / 50;
    }

    /** This quantity times a power of ten; empty if that is out of range. */
    public Optional<Quantity> scaled(int power) {
        BigDecimal scaled = amount.scaleByPowerOfTen(power);
        return isInRange(scaled)
                ? Optional.of(new Quantity(scaled, unit, resolution * Math.pow(10, power)))
                : Optional.empty();
    }

    /** The same digits, taken to be in another unit. */
    public Quantity relabelled(Unit other) {
        return new Quantity(amount, other, resolution);
    }

    @Override
    public Kind kind() {
        return Kind.QUANTITY;
    }

    @Override
    public String lexical() {
        return amount.toPlainString();
    }

    @Override
    public String label() {
        return unit.isNone() ? lexical() : lexical() + " " + unit.symbol();
    }

    @Override
    public String toString() {
        return label();
    }
}
