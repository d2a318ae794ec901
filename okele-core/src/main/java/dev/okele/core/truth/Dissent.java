package dev.okele.core.truth;

import dev.okele.core.value.Agreement;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** How a source that was not heard could have contradicted the others. */
public final class Dissent {
    private static final String UNHEARD = "an unheard value";
    private static final int YEARS_APART = 37;

    private static final double CLEARLY_BETTER = 0.1;

    private Dissent() {}

    /** Whether a site that has been heard could overrule itself through another of its sources, by their reliabilities. */
    public static boolean couldOverrule(double unheard, double heard) {
        return unheard > heard + CLEARLY_BETTER;
    }

    /** A value of the same kind that conflicts with this one. */
    public static Value unlike(Value value) {
        if (value instanceof Quantity number) {
            BigDecimal amount = number.amount();
            return Quantity.of(amount.signum() == 0 ? BigDecimal.TEN : amount.negate(), number.unit());
        }
        if (value instanceof DateValue date) {
            return new DateValue(date.year() - YEARS_APART, 0, 0);
        }
        return value instanceof TextValue text
                ? new TextValue(UNHEARD, text.language())
                : EntityValue.mint("", UNHEARD);
    }

    /** A value that nobody claimed, and each of the claimed ones that conflicts with this one. */
    public static Stream<Value> against(Value value, List<Value> claimed) {
        return Stream.concat(
                Stream.of(unlike(value)),
                claimed.stream()
                        .filter(other -> !Agreement.between(other, value).isCompatible()));
    }
}
