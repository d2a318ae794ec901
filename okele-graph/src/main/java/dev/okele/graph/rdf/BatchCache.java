package dev.okele.graph.rdf;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.okele.graph.store.CutShortException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A cache that loads its keys from a store in batches. A failure is never cached. Thread-safe. */
final class BatchCache<V> {
    private static final int BATCH = 50;
    private static final int KEPT = 100_000;

    private final Function<List<String>, Map<String, V>> lookUp;
    private final V absent;
    private final Cache<String, V> known =
            CacheBuilder.newBuilder().maximumSize(KEPT).softValues().build();
    private final Cache<String, List<String>> batchOfKey =
            CacheBuilder.newBuilder().maximumSize(5L * KEPT).build();

    /** A cache in which {@code absent} answers the keys that {@code lookUp} leaves out. */
    BatchCache(Function<List<String>, Map<String, V>> lookUp, V absent) {
        this.lookUp = lookUp;
        this.absent = absent;
    }

    /** Groups keys into batches without loading them. The first request for a key loads its whole batch. */
    void expect(Stream<String> keys) {
        List<String> fresh = keys.distinct()
                .filter(key -> known.getIfPresent(key) == null && batchOfKey.getIfPresent(key) == null)
                .toList();
        for (List<String> part : Lists.partition(fresh, BATCH)) {
            List<String> group = List.copyOf(part);
            group.forEach(key -> batchOfKey.put(key, group));
        }
    }

    V get(String key) {
        V value = known.getIfPresent(key);
        if (value != null) {
            return value;
        }
        List<String> group = batchOfKey.getIfPresent(key);
        if (group != null && group.size() > 1) {
            // Threads that want the same group wait for one query.
            synchronized (group) {
                try {
                    if (batchOfKey.getIfPresent(key) != null) {
                        return requireNonNull(getAll(group).get(key));
                    }
                } catch (UncheckedIOException failure) {
                    // Another key may have caused the failure, so each is now loaded alone.
                } finally {
                    batchOfKey.invalidateAll(group);
                }
            }
        }
        return requireNonNull(getAll(List.of(key)).get(key));
    }

    /** An answer for each key, in their order. */
    Map<String, V> getAll(Collection<String> keys) {
        Map<String, V> found = new HashMap<>(known.getAllPresent(keys));
        List<String> missing =
                keys.stream().distinct().filter(key -> !found.containsKey(key)).toList();
        Lists.partition(missing, BATCH).forEach(batch -> load(batch, found));
        return Maps.toMap(keys, key -> requireNonNull(found.get(key)));
    }

    private void load(List<String> batch, Map<String, V> into) {
        Map<String, V> answers;
        try {
            answers = lookUp.apply(batch);
        } catch (CutShortException tooMuch) {
            if (batch.size() == 1) {
                throw new UncheckedIOException(
                        new IOException(tooMuch.getMessage() + ", when asked about " + batch.get(0) + " alone"));
            }
            Lists.partition(batch, (batch.size() + 1) / 2).forEach(half -> load(half, into));
            return;
        }
        for (String key : batch) {
            V value = answers.getOrDefault(key, absent);
            known.put(key, value);
            into.put(key, value);
        }
    }
}
