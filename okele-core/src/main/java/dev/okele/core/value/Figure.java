package dev.okele.core.value;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Optional;

/**
 * A quantity in a text, with what its neighbours need to know of how it is written.
 *
 * @param power the power of ten of its last scale word, or 0
 * @param bar where the slash of a plain fraction stands; else -1
 * @param endsInUnit whether its unit follows it, so that no further word can be its unit or its scale
 */
record Figure(Quantity value, int start, int end, int power, int bar, boolean endsInUnit) {
    Unit unit() {
        return value.unit();
    }

    Mention<Quantity> mention() {
        return new Mention<>(value, start, end);
    }

    /** One quantity that reaches from this figure to a later one. */
    Figure through(Figure last, Quantity whole) {
        return new Figure(whole, start, last.end, last.power, -1, last.endsInUnit);
    }

    /** Both ends of a range up to another figure, each with the unit and scale that only one may show: "$10–15 million". */
    Optional<List<Quantity>> endsUpTo(Figure upper) {
        Quantity high = upper.unit().isNone() ? upper.value.relabelled(unit()) : upper.value;
        Quantity written = unit().isNone() ? value.relabelled(high.unit()) : value;
        Quantity low = written.scaled(power == 0 ? upper.power : 0)
                .filter(scaled -> isBelow(scaled, high))
                .orElse(written);
        return isBelow(low, high) ? Optional.of(List.of(low, high)) : Optional.empty();
    }

    private static boolean isBelow(Quantity low, Quantity high) {
        return low.amountIn(high.unit()) < high.amount().doubleValue();
    }

    /** Databases write 0000 for a number that is not set. */
    boolean isUnset(String text) {
        return end > start + 1
                && value.amount().signum() == 0
                && CharMatcher.is('0').matchesAllOf(text.substring(start, end))
                && !text.startsWith(":", end);
    }
}
