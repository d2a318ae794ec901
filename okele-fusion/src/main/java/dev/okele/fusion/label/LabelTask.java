package dev.okele.fusion.label;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import dev.okele.core.truth.ClaimSet;
import dev.okele.core.truth.Item;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Quantity;
import dev.okele.core.value.Value;
import dev.okele.fusion.iteration.Ballot;
import dev.okele.fusion.iteration.Scope;
import dev.okele.fusion.iteration.Shards;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BinaryOperator;

/**
 * A property whose items each have one of a few labels.
 *
 * @param sources the nodes of the sources that have a confusion matrix of their own, in ascending order
 */
public record LabelTask(String property, List<Value> labels, List<Integer> sources) implements Serializable {
    private static final Comparator<Value> BY_SPELLING =
            Comparator.comparing(Value::label).thenComparing(Value::lexical).thenComparing(Value::kind);

    private record Speaker(String property, int source) implements Serializable {}

    /**
     * A task for each property, in their order.
     *
     * @param leastClaimsPerLabel what a source needs for a matrix of its own
     */
    public static List<LabelTask> allOf(
            SortedMap<String, List<Value>> labels, Shards claims, Scope scope, int leastClaimsPerLabel) {
        Set<String> properties = Set.copyOf(labels.keySet());
        Multiset<Speaker> counts =
                properties.isEmpty() ? ImmutableMultiset.of() : claims.count(part -> speakers(part, scope, properties));
        ListMultimap<String, Speaker> speakers = Multimaps.index(counts.elementSet(), Speaker::property);
        return labels.entrySet().stream()
                .map(task -> new LabelTask(
                        task.getKey(),
                        task.getValue(),
                        speakers.get(task.getKey()).stream()
                                .filter(speaker -> counts.count(speaker)
                                        >= leastClaimsPerLabel * task.getValue().size())
                                .map(Speaker::source)
                                .sorted()
                                .toList()))
                .toList();
    }

    /** Adds a label under its key, where the first of its spellings stays. */
    public static void note(Map<String, Value> byKey, Value value) {
        byKey.merge(key(value), value, BinaryOperator.minBy(BY_SPELLING));
    }

    /** Equal for two spellings of one label, on whatever items. */
    static String key(Value value) {
        return value instanceof Quantity number
                ? number.amount().stripTrailingZeros() + " " + number.unit()
                : Agreement.key(value);
    }

    private static Multiset<Speaker> speakers(ClaimSet claims, Scope scope, Set<String> properties) {
        Multiset<Speaker> speakers = HashMultiset.create();
        for (Item item : claims.items()) {
            if (properties.contains(item.property())) {
                Ballot ballot = new Ballot(item, scope);
                for (int vote = 0; vote < ballot.votes().voteCount(); vote++) {
                    speakers.add(new Speaker(item.property(), ballot.source(vote)));
                }
            }
        }
        return speakers;
    }
}
