package dev.okele.core.value;

import java.util.Optional;

/** How one value stands to another. */
public enum Agreement {
    /** Two spellings of one value: {@code 6 ft 7 in} and {@code 2.01 m}. */
    EQUAL,
    /** The first is a more precise form of the second: {@code 1979-05-25} and {@code 1979}. */
    FINER,
    /** The first is a less precise form of the second. */
    COARSER,
    /** Different values. */
    CONFLICT;

    /** A refinement adds at least one decimal digit; the slack is for rounding error. */
    private static final double REFINING_RATIO = 9.99;

    /**
     * Compares two values. Text is compared by {@link #key}, also with an entity's name; entities by id; quantities
     * in a common unit, within their resolution; and a date also with a whole number, taken as a year.
     */
    public static Agreement between(Value first, Value second) {
        if (first instanceof Quantity a && second instanceof Quantity b) {
            return ofQuantities(a, b);
        }
        if (first instanceof EntityValue a && second instanceof EntityValue b && !a.isNew() && !b.isNew()) {
            return a.id().equals(b.id()) || (a.isAddress() && b.isAddress() && key(a).equals(key(b)))
                    ? EQUAL
                    : CONFLICT;
        }
        if (first instanceof DateValue a) {
            return asDate(second).map(b -> ofDates(a, b)).orElse(CONFLICT);
        }
        if (second instanceof DateValue) {
            return between(second, first).reversed();
        }
        if (first instanceof Quantity || second instanceof Quantity) {
            return first.label().equals(second.label()) ? EQUAL : CONFLICT;
        }
        return first.equals(second) || key(first).equals(key(second)) ? EQUAL : CONFLICT;
    }

    /** Equal for two spellings of one name, text or address. */
    public static String key(Value value) {
        return Identifiers.key(value instanceof EntityValue link && link.isAddress() ? link.id() : value.label());
    }

    /** Whether both values can be the same truth. */
    public boolean isCompatible() {
        return this != CONFLICT;
    }

    /** The agreement of the same two values in the other order. */
    public Agreement reversed() {
        return switch (this) {
            case FINER -> COARSER;
            case COARSER -> FINER;
            case EQUAL, CONFLICT -> this;
        };
    }

    private static Optional<DateValue> asDate(Value value) {
        if (value instanceof DateValue date) {
            return Optional.of(date);
        }
        return value instanceof EntityValue ? Optional.empty() : DateValue.parse(value.label());
    }

    private static Agreement ofDates(DateValue a, DateValue b) {
        if (a.equals(b)) {
            return EQUAL;
        }
        if (a.truncatedTo(b.precision()).equals(b)) {
            return FINER;
        }
        return b.truncatedTo(a.precision()).equals(a) ? COARSER : CONFLICT;
    }

    private static Agreement ofQuantities(Quantity a, Quantity b) {
        double gap;
        double widthA = a.resolution();
        double widthB = b.resolution();
        if (a.unit().equals(b.unit()) || a.unit().isNone() || b.unit().isNone()) {
            // Exact, because long identifiers differ in digits that a double drops.
            gap = a.amount().subtract(b.amount()).abs().doubleValue();
        } else if (a.unit().isConvertibleTo(b.unit())) {
            gap = Math.abs(a.unit().toBase(a.amount().doubleValue())
                    - b.unit().toBase(b.amount().doubleValue()));
            widthA *= a.unit().factor();
            widthB *= b.unit().factor();
        } else {
            return CONFLICT;
        }
        if (gap == 0) {
            return EQUAL;
        }
        if (gap > Math.max(widthA, widthB) / 2 * (1 + 1e-9)) {
            return CONFLICT;
        }
        if (widthB >= widthA * REFINING_RATIO) {
            return FINER;
        }
        return widthA >= widthB * REFINING_RATIO ? COARSER : EQUAL;
    }
}
