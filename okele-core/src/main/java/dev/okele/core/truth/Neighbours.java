package dev.okele.core.truth;

import dev.okele.core.value.Agreement;
import dev.okele.core.value.DateValue;
import dev.okele.core.value.EntityValue;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.TextValue;
import dev.okele.core.value.Unit;
import dev.okele.core.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the pairs of values that agree, without comparing every pair. Each value is given one or two spots on a line,
 * such that values which agree lie close: a number at its amount, a date at its year, a name at a hash of its key.
 */
final class Neighbours {
    /** How far a value looks each way. It covers the days of a year, and bounds the work on a crowded item. */
    private static final int REACH = 400;

    /** Two values by their places; the first is equal to the second, or finer. */
    record Pair(int first, int second, boolean isEqual) {}

    private record Spot(double position, double radius, int value) {}

    private Neighbours() {}

    /** The pairs, each once, in an order that depends only on the list. */
    static List<Pair> among(List<Value> values) {
        List<Spot> spots = spots(values);
        List<Pair> pairs = new ArrayList<>();
        BitSet[] compared = new BitSet[values.size()];
        for (int at = 0; at < spots.size(); at++) {
            Spot spot = spots.get(at);
            for (int step = -1; step <= 1; step += 2) {
                for (int next = at + step;
                        next >= 0
                                && next < spots.size()
                                && Math.abs(next - at) <= REACH
                                && reaches(spot, spots.get(next));
                        next += step) {
                    int low = Math.min(spot.value, spots.get(next).value);
                    int high = Math.max(spot.value, spots.get(next).value);
                    if (compared[low] == null) {
                        compared[low] = new BitSet();
                    }
                    if (low != high && !compared[low].get(high - low)) {
                        compared[low].set(high - low);
                        pair(values, low, high).ifPresent(pairs::add);
                    }
                }
            }
        }
        return pairs;
    }

    private static boolean reaches(Spot from, Spot to) {
        return Math.abs(from.position - to.position) <= from.radius;
    }

    private static Optional<Pair> pair(List<Value> values, int a, int b) {
        return switch (Agreement.between(values.get(a), values.get(b))) {
            case EQUAL -> Optional.of(new Pair(a, b, true));
            case FINER -> Optional.of(new Pair(a, b, false));
            case COARSER -> Optional.of(new Pair(b, a, false));
            case CONFLICT -> Optional.empty();
        };
    }

    private static List<Spot> spots(List<Value> values) {
        boolean mixed = values.get(0).kind() != values.get(values.size() - 1).kind();
        List<Spot> spots = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Value value = values.get(i);
            if (value instanceof Quantity quantity) {
                Unit unit = quantity.unit();
                double amount = quantity.amount().doubleValue();
                spots.add(around(amount, quantity.resolution(), i));
                if (unit.factor() != 1 || unit.offset() != 0) {
                    spots.add(around(amount * unit.factor() + unit.offset(), quantity.resolution() * unit.factor(), i));
                }
            } else if (value instanceof DateValue date) {
                spots.add(new Spot(date.year(), 0, i));
            } else if (value instanceof EntityValue entity) {
                spots.add(new Spot((entity.isAddress() ? Agreement.key(entity) : entity.id()).hashCode(), 0, i));
            } else if (mixed) {
                Optional<DateValue> date = DateValue.parse(value.label());
                if (date.isPresent()) {
                    spots.add(new Spot(date.get().year(), 0, i));
                }
            }
            boolean isName = value instanceof TextValue || value instanceof EntityValue;
            if ((isName || mixed) && !value.label().isEmpty()) {
                spots.add(new Spot(Agreement.key(value).hashCode(), 0, i));
            }
        }
        spots.sort(Comparator.comparingDouble(Spot::position));
        return spots;
    }

    /** A little wider than the number's interval, for rounding; {@link Agreement} has the last word. */
    private static Spot around(double amount, double resolution, int value) {
        return new Spot(amount, resolution * 0.5001 + 4 * Math.ulp(amount), value);
    }
}
