package dev.okele.core.learn;

import dev.okele.core.Secrets;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a costly component adds to the others' claims or findings, and what kept it from adding more.
 *
 * @param failures each request that failed, with its cause
 * @param isBudgetSpent whether a request was left out because a budget had run out
 */
public record Supplement<T>(List<T> items, List<String> failures, boolean isBudgetSpent) {
    public Supplement {
        items = List.copyOf(items);
        failures = Secrets.stripAll(failures);
    }

    /** Some items, with nothing left out. */
    public static <T> Supplement<T> of(List<T> items) {
        return new Supplement<>(items, List.of(), false);
    }

    public static <T> Supplement<T> none() {
        return of(List.of());
    }

    public Supplement<T> withItems(List<T> others) {
        return new Supplement<>(others, failures, isBudgetSpent);
    }

    public Supplement<T> plus(Supplement<T> more) {
        if (more.items.isEmpty() && more.failures.isEmpty() && !more.isBudgetSpent) {
            return this;
        }
        return new Supplement<>(
                Stream.concat(items.stream(), more.items.stream()).toList(),
                Stream.concat(failures.stream(), more.failures.stream())
                        .distinct()
                        .toList(),
                isBudgetSpent || more.isBudgetSpent);
    }
}
