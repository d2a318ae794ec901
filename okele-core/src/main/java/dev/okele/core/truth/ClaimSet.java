package dev.okele.core.truth;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.okele.core.claim.Claim;
import dev.okele.core.claim.Source;
import dev.okele.core.kb.Cardinality;
import dev.okele.core.value.Agreement;
import dev.okele.core.value.Value;
import java.util.AbstractList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Claims grouped into items, with any known truths. The order in which claims were added leaves no trace, and a
 * repeated claim counts once. Immutable and thread-safe.
 */
public final class ClaimSet {
    private final ClaimStore store;
    private final Map<Integer, Known> known;

    /** The known values of one item. Every iteration of a model asks for its labels again. */
    private static final class Known {
        final Map<Value, Optional<Boolean>> values;
        volatile @Nullable KnownLabels last;

        Known(Map<Value, Optional<Boolean>> values) {
            this.values = Map.copyOf(values);
        }

        KnownLabels labels(Item item, Cardinality cardinality) {
            KnownLabels labels = last;
            if (labels == null || !labels.isFor(cardinality)) {
                labels = new KnownLabels(item, cardinality, values);
                last = labels;
            }
            return labels;
        }
    }

    private ClaimSet(ClaimStore store, Map<Integer, Known> known) {
        this.store = store;
        this.known = known;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The set of these claims, without known truths. */
    public static ClaimSet of(Iterable<Claim> claims) {
        Builder builder = builder();
        claims.forEach(builder::add);
        return builder.build();
    }

    /** The items, in order of subject and property. */
    public List<Item> items() {
        return new Items();
    }

    public Optional<Item> item(String subject, String property) {
        int found = Collections.binarySearch(
                Lists.transform(items(), item -> Map.entry(item.subject(), item.property())),
                Map.entry(subject, property),
                Map.Entry.<String, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()));
        return found < 0 ? Optional.empty() : Optional.of(new Item(store, found));
    }

    /** The sources, in order of name. */
    public List<Source> sources() {
        return store.sources;
    }

    /** The properties, in order of name. */
    public List<String> properties() {
        return store.properties;
    }

    /** How many different claims there are. */
    public int size() {
        return store.claimSource.length;
    }

    /** How many different claims each of the {@link #sources} makes. */
    public int[] claimsBySource() {
        int[] counts = new int[store.sources.size()];
        for (int source : store.claimSource) {
            counts[source]++;
        }
        return counts;
    }

    /** The items that something is known about, in order. */
    public List<Item> labelledItems() {
        return known.keySet().stream()
                .sorted()
                .map(index -> new Item(store, index))
                .toList();
    }

    /** What is known about one of the items, if anything, when it is taken to have this many values. */
    public Optional<KnownLabels> labels(Item item, Cardinality cardinality) {
        checkArgument(item.store == store, "the item belongs to another set of claims");
        Known values = known.isEmpty() ? null : known.get(item.index);
        return values == null ? Optional.empty() : Optional.of(values.labels(item, cardinality));
    }

    /** The same claims, with the known truths of only some items; for cross-validation. */
    public ClaimSet keepingLabels(Predicate<Item> kept) {
        return new ClaimSet(store, Map.copyOf(Maps.filterKeys(known, index -> kept.test(new Item(store, index)))));
    }

    private final class Items extends AbstractList<Item> implements RandomAccess {
        @Override
        public Item get(int index) {
            return new Item(store, Objects.checkIndex(index, size()));
        }

        @Override
        public int size() {
            return store.itemSubject.length;
        }
    }

    /** Collects claims in a compact form. Not thread-safe. */
    public static final class Builder {
        private final ClaimLog claims = new ClaimLog();
        private final Map<String, Cardinality> cardinalities = new HashMap<>();
        private final Map<List<String>, Map<Value, Optional<Boolean>>> known = new HashMap<>();

        private Builder() {}

        public Builder add(Claim claim) {
            claims.add(claim);
            return this;
        }

        /**
         * States that a value is true or false. It labels the claimed values that {@linkplain Agreement agree} with
         * it: a true value also confirms its coarser forms, and a false one also refutes its refinements. A value
         * that is stated both ways has no label.
         *
         * <p>Where an item has one value, and a true one is known, the values that conflict with it are false unless
         * they are labelled themselves. Where it has many, nothing is assumed about the others, since the known ones
         * may not be all. A known value that nobody claims does not become a candidate.
         */
        public Builder known(String subject, String property, Value value, boolean isTrue) {
            known.computeIfAbsent(List.of(subject, property), item -> new HashMap<>())
                    .merge(value, Optional.of(isTrue), (old, added) -> old.equals(added) ? old : Optional.empty());
            return this;
        }

        /** Declares how many true values a property has for one subject. Without this, a model works it out. */
        public Builder cardinality(String property, Cardinality cardinality) {
            cardinalities.put(property, cardinality);
            return this;
        }

        public ClaimSet build() {
            ClaimSet unlabelled = new ClaimSet(claims.toStore(cardinalities), Map.of());
            Map<Integer, Known> byItem = new HashMap<>();
            known.forEach((key, values) -> unlabelled
                    .item(key.get(0), key.get(1))
                    .ifPresent(item -> byItem.put(item.index, new Known(values))));
            return new ClaimSet(unlabelled.store, byItem);
        }
    }
}
