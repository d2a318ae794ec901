package dev.okele.core.kb;

import dev.okele.core.value.Quantity;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** One property, as a saved model's parts see it and as the knowledge base has it now. */
record PropertyMapping(Property learned, Property current) {
    /** A number that was converted twice is right to about this many digits past its resolution. */
    private static final int SOUND_DIGITS = 2;

    /** A value that the model read; empty if it cannot be one of the property's. */
    Optional<Value> toCurrent(Value value) {
        if (learned.unit().equals(current.unit())) {
            return Optional.of(value);
        }
        return learned.conform(value).map(number -> withoutNoise(convert(number, learned.unit(), current.unit())));
    }

    /** A stored number in another unit. A bare one is in {@code from}, and keeps its digits if either is no unit. */
    static Value convert(Value value, Unit from, Unit to) {
        if (from.equals(to) || !(value instanceof Quantity given)) {
            return value;
        }
        Quantity number = given.unit().isNone() ? given.relabelled(from) : given;
        if (isOlderName(to, number.unit())) {
            return number.relabelled(to);
        }
        if (from.isNone() || to.isNone()) {
            return number.to(from).map(plain -> plain.relabelled(to)).orElse(number);
        }
        return number.to(to).orElse(number);
    }

    /** Whether a stored unit is only a name, of a unit that the release which stored it did not know. */
    static boolean isOlderName(Unit stored, Unit known) {
        return !stored.equals(known) && Unit.parse(stored.symbol()).equals(Optional.of(known));
    }

    /** 1,416 m that was read as feet must not come back as 1416.00000264 m. */
    private static Value withoutNoise(Value value) {
        if (!(value instanceof Quantity number) || number.resolution() == 0) {
            return value;
        }
        long scale = SOUND_DIGITS - Math.round(Math.log10(number.resolution()));
        if (scale >= number.amount().scale()) {
            return value;
        }
        BigDecimal amount =
                number.amount().setScale((int) scale, RoundingMode.HALF_EVEN).stripTrailingZeros();
        return new Quantity(amount, number.unit(), number.resolution());
    }
}
