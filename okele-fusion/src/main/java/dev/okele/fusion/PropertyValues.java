package dev.okele.fusion;

import dev.okele.core.kb.Cardinality;
import dev.okele.core.truth.Item;
import dev.okele.core.truth.Votes;
import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.Shards;
import dev.okele.fusion.label.LabelTask;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What values a property has on its single-valued items. The counts of separate parts add up. */
final class PropertyValues implements Serializable {
    private static final int MOST_NUMBERED_LABELS = 16;
    private static final int LEAST_ITEMS_PER_NUMBERED_LABEL = 10;

    /** A property whose numbers are continuous, with the geometric mean of its disputed items' standard deviations. */
    record Continuous(String property, double spread) implements Serializable {}

    private final int mostLabels;
    private final Map<String, Value> labels = new TreeMap<>();
    private long items;
    private long numeric;
    private long disputed;
    private double logSpreads;

    private PropertyValues(int mostLabels) {
        this.mostLabels = mostLabels;
    }

    /** By the properties' names, in order. Each keeps one label more than {@code mostLabels} at most. */
    static Map<String, PropertyValues> of(Shards claims, Scope scope, int mostLabels) {
        return claims.reduce(
                part -> {
                    Map<String, PropertyValues> byName = new TreeMap<>();
                    for (Item item : part.items()) {
                        if (scope.cardinalityOf(item) == Cardinality.ONE) {
                            byName.computeIfAbsent(item.property(), name -> new PropertyValues(mostLabels))
                                    .add(item.votes());
                        }
                    }
                    return byName;
                },
                (first, second) -> {
                    second.forEach((name, values) -> first.merge(name, values, PropertyValues::addAll));
                    return first;
                });
    }

    static List<Continuous> continuous(Shards claims, Scope scope, Numbers numbers) {
        List<Continuous> found = new ArrayList<>();
        if (numbers != Numbers.CATEGORICAL) {
            of(claims, scope, MOST_NUMBERED_LABELS).forEach((name, values) -> {
                if (2 * values.numeric > values.items
                        && (numbers == Numbers.CONTINUOUS
                                || values.labels(LEAST_ITEMS_PER_NUMBERED_LABEL).isEmpty())) {
                    found.add(new Continuous(name, Math.exp(values.logSpreads / Math.max(1, values.disputed))));
                }
            });
        }
        return List.copyOf(found);
    }

    /** The labels of the properties with up to this many different values, and at least as many items as values. */
    static SortedMap<String, List<Value>> labels(Shards claims, Scope scope, int mostLabels) {
        SortedMap<String, List<Value>> labels = new TreeMap<>();
        of(claims, scope, mostLabels).forEach((property, values) -> labels.put(property, values.labels(1)));
        labels.values().removeIf(List::isEmpty);
        return labels;
    }

    /** The different values, if they are few and there are this many items for each; else none. */
    List<Value> labels(int itemsForEach) {
        return labels.size() > 1 && labels.size() <= mostLabels && items >= (long) itemsForEach * labels.size()
                ? List.copyOf(labels.values())
                : List.of();
    }

    private void add(Votes votes) {
        items++;
        for (int candidate = 0; candidate < votes.candidateCount() && labels.size() <= mostLabels; candidate++) {
            note(votes.value(candidate));
        }
        ClaimedNumbers.of(votes).ifPresent(numbers -> {
            numeric++;
            double deviation = numbers.standardDeviation();
            if (deviation > 0) {
                disputed++;
                logSpreads += Math.log(deviation);
            }
        });
    }

    private void note(Value value) {
        if (labels.size() <= mostLabels) {
            LabelTask.note(labels, value);
        }
    }

    private PropertyValues addAll(PropertyValues other) {
        other.labels.values().forEach(this::note);
        items += other.items;
        numeric += other.numeric;
        disputed += other.disputed;
        logSpreads += other.logSpreads;
        return this;
    }
}
