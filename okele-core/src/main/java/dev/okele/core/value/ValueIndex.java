package dev.okele.core.value;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Internal: finds the items whose values {@linkplain Agreement agree} with a given one, without comparing it with each.
 * Immutable and thread-safe.
 */
public final class ValueIndex<T> {
    /** Numbers by amount, kept apart by resolution, so that one rough number does not widen the search for all. */
    private static final class NumberLine {
        /** Numbers agree within half a resolution; the rest is for rounding. */
        private static final double HALF = 0.5001;

        private final Map<Integer, NavigableMap<Double, List<Integer>>> byExponent = new HashMap<>();

        void add(double amount, double resolution, int item) {
            byExponent
                    .computeIfAbsent(Math.getExponent(resolution), unused -> new TreeMap<>())
                    .computeIfAbsent(amount, unused -> new ArrayList<>())
                    .add(item);
        }

        void findNear(double amount, double resolution, NavigableSet<Integer> found) {
            byExponent.forEach((exponent, line) -> {
                double reach = Math.max(resolution, Math.scalb(2.0, exponent)) * HALF + 4 * Math.ulp(amount);
                (Double.isFinite(reach) ? line.subMap(amount - reach, true, amount + reach, true) : line)
                        .values()
                        .forEach(found::addAll);
            });
        }
    }

    private final List<T> items;
    private final List<Value> values;

    /** By name, id and date. */
    private final ListMultimap<Object, Integer> byKey = ArrayListMultimap.create();

    private final ListMultimap<DateValue, Integer> byCoarserDate = ArrayListMultimap.create();
    private final NumberLine asWritten = new NumberLine();
    private final NumberLine inBaseUnits = new NumberLine();

    public ValueIndex(List<T> items, Function<T, Value> valueOf) {
        this.items = List.copyOf(items);
        this.values = items.stream().map(valueOf).toList();
        for (int i = 0; i < values.size(); i++) {
            add(values.get(i), i);
        }
    }

    /** The items whose value is equal to this one, finer or coarser, in the order given. */
    public List<T> compatibleWith(Value value) {
        if (items.isEmpty()) {
            return List.of();
        }
        NavigableSet<Integer> found = new TreeSet<>();
        names(value).forEach(name -> found.addAll(byKey.get(name)));
        asDate(value).ifPresent(date -> {
            found.addAll(byKey.get(date));
            found.addAll(byCoarserDate.get(date));
            coarser(date).forEach(coarse -> found.addAll(byKey.get(coarse)));
        });
        if (value instanceof Quantity number) {
            asWritten.findNear(number.amount().doubleValue(), number.resolution(), found);
            if (!number.unit().isNone()) {
                inBaseUnits.findNear(
                        inBaseUnit(number), number.resolution() * number.unit().factor(), found);
            }
        }
        List<T> compatible = new ArrayList<>(found.size());
        for (int item : found) {
            if (Agreement.between(value, values.get(item)).isCompatible()) {
                compatible.add(items.get(item));
            }
        }
        return compatible;
    }

    private void add(Value value, int item) {
        names(value).forEach(name -> byKey.put(name, item));
        asDate(value).ifPresent(date -> {
            byKey.put(date, item);
            coarser(date).forEach(coarse -> byCoarserDate.put(coarse, item));
        });
        if (value instanceof Quantity number) {
            asWritten.add(number.amount().doubleValue(), number.resolution(), item);
            if (!number.unit().isNone()) {
                inBaseUnits.add(
                        inBaseUnit(number), number.resolution() * number.unit().factor(), item);
            }
        }
    }

    private static List<String> names(Value value) {
        String key = Agreement.key(value);
        return value instanceof EntityValue entity ? List.of(key, entity.id()) : List.of(key);
    }

    private static Optional<DateValue> asDate(Value value) {
        return value instanceof DateValue date ? Optional.of(date) : DateValue.parse(value.label());
    }

    private static List<DateValue> coarser(DateValue date) {
        return List.of(date.truncatedTo(DateValue.Precision.YEAR), date.truncatedTo(DateValue.Precision.MONTH));
    }

    private static double inBaseUnit(Quantity number) {
        return number.unit().toBase(number.amount().doubleValue());
    }
}
