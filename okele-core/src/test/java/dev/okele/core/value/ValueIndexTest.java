package dev.okele.core.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueIndexTest {
    @Test
    void findsWhatComparingEveryPairFinds() {
        List<Value> values = new ArrayList<>(List.of(
                Value.text("Orl"),
                Value.text("ORL"),
                Value.text("1979"),
                Value.text("1979-05"),
                Value.text("12 m"),
                Value.quantity("12", "m"),
                new EntityValue("q1", "Orl", false),
                new EntityValue("q1", "Old Orl", false),
                new EntityValue("q2", "Orl", false),
                Value.number("1979"),
                Value.date("1979"),
                Value.date("1979-05"),
                Value.date("1979-05-25"),
                Value.date("1979-06-25")));
        List<Unit> units = List.of(Unit.NONE, Unit.of("m"), Unit.of("ft"), Unit.of("km"), Unit.of("°C"), Unit.of("K"));
        Random random = new Random(1);
        for (int i = 0; i < 600; i++) {
            values.add(Quantity.of(
                    BigDecimal.valueOf(random.nextInt(400) - 50, random.nextInt(5) - 2),
                    units.get(random.nextInt(units.size()))));
        }
        ValueIndex<Value> index = new ValueIndex<>(values, value -> value);
        for (Value value : values) {
            assertEquals(
                    values.stream()
                            .filter(other -> Agreement.between(value, other).isCompatible())
                            .toList(),
                    index.compatibleWith(value),
                    value.toString());
        }
    }
}
