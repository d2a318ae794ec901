package dev.okele.core.kb;

import dev.okele.core.table.ValueColumn;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * The values that a saved model's examples had for one property, beside those that the same entities have now for that
 * property or another. They show what a schema does not say.
 *
 * @param earlier all the values of the model's examples
 * @param having how many of its examples had one
 * @param pairs the examples that have values now too
 */
record ExampleValues(List<Value> earlier, int having, List<Pair> pairs) {
    /** Fewer entities than this may agree or differ by chance. */
    static final int ENOUGH = 3;

    private static final double SAME_SHARE = 0.9;

    /** A number that is this near may have been brought up to date. */
    private static final double DRIFT = 0.2;

    /** Ratios that are this close are one factor, less rounding. */
    private static final double ONE_FACTOR = 1.005;

    /** One entity's values. {@code converted} is {@code now} in the model's unit. */
    record Pair(String entity, List<Value> then, List<Value> now, List<Value> converted) {
        boolean anyMatch(BiPredicate<Value, Value> test) {
            return then.stream().anyMatch(old -> converted.stream().anyMatch(value -> test.test(old, value)));
        }

        boolean isSame() {
            return anyMatch((old, value) -> Agreement.between(old, value).isCompatible());
        }

        boolean isNear() {
            return isSame() || anyMatch((old, value) -> Math.abs(ratio(old, value) - 1) <= DRIFT);
        }
    }

    static ExampleValues of(Property saved, List<Entity> examples, PropertyUse use, Map<String, Entity> current) {
        Unit unit = use.unit().isNone() ? saved.unit() : use.unitBeside(saved);
        List<Value> earlier = new ArrayList<>();
        List<Pair> pairs = new ArrayList<>();
        int having = 0;
        for (Entity example : examples) {
            List<Value> then = example.values(saved.id());
            List<Value> now = current.containsKey(example.id())
                    ? current.get(example.id()).values(use.declared().id())
                    : List.of();
            earlier.addAll(then);
            having += then.isEmpty() ? 0 : 1;
            if (!then.isEmpty() && !now.isEmpty()) {
                List<Value> converted = now.stream()
                        .map(value -> PropertyMapping.convert(value, unit, saved.unit()))
                        .toList();
                pairs.add(new Pair(example.label().isBlank() ? example.id() : example.label(), then, now, converted));
            }
        }
        return new ExampleValues(earlier, having, pairs);
    }

    /** Whether the knowledge base has most of these examples, so that its use of the property shows its conventions. */
    boolean isRepresentative() {
        return pairs.size() >= ENOUGH && 2 * pairs.size() >= having;
    }

    boolean areUnchanged() {
        return pairs.size() >= ENOUGH && pairs.stream().filter(Pair::isSame).count() >= SAME_SHARE * pairs.size();
    }

    /** Whether the same cells were text to the release that saved the model, and are numbers or dates to this one. */
    boolean areOnlyRetyped() {
        ValueColumn column = ValueColumn.of(earlier.stream().map(Value::lexical).collect(Collectors.toSet()));
        long retyped = pairs.stream()
                .filter(pair -> pair.anyMatch((old, value) -> old instanceof TextValue
                        && Agreement.between(column.readOrText(old.lexical()), value)
                                .isCompatible()))
                .count();
        return !pairs.isEmpty() && retyped >= SAME_SHARE * pairs.size();
    }

    /** Whether both must be one property. A few values that repeat could be the same for two. */
    boolean showSameProperty() {
        return areUnchanged() && pairs.stream().map(Pair::then).distinct().count() >= ENOUGH;
    }

    /** An example, if most values are of another size or meaning now, or all numbers differ by one factor. */
    Optional<Pair> contradiction() {
        List<Pair> changed = pairs.stream().filter(pair -> !pair.isSame()).toList();
        if (changed.size() < ENOUGH || 2 * changed.size() <= pairs.size()) {
            return Optional.empty();
        }
        List<Pair> far = changed.stream().filter(pair -> !pair.isNear()).toList();
        if (2 * far.size() > pairs.size()) {
            return Optional.of(far.get(0));
        }
        DoubleSummaryStatistics ratios = changed.stream()
                .mapToDouble(pair -> ratio(pair.then().get(0), pair.converted().get(0)))
                .summaryStatistics();
        return ratios.getMax() <= ONE_FACTOR * ratios.getMin() ? Optional.of(changed.get(0)) : Optional.empty();
    }

    /** Whether every list of values has been cut down to one. */
    boolean haveBecomeSingle() {
        List<Pair> lists = pairs.stream().filter(pair -> pair.then().size() > 1).toList();
        return lists.size() >= ENOUGH
                && lists.stream().allMatch(pair -> pair.now().size() == 1);
    }

    /** NaN unless both are numbers. */
    private static double ratio(Value old, Value value) {
        if (!(old instanceof Quantity first && value instanceof Quantity second)) {
            return Double.NaN;
        }
        boolean isBare = first.unit().isNone() || second.unit().isNone();
        return (isBare ? second.amount().doubleValue() : second.amountIn(first.unit()))
                / first.amount().doubleValue();
    }
}
