package dev.okele.core;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;

/**
 * Internal: remembers the results of a quick function that is asked the same very often, and forgets them all when it is full. A
 * cache that evicts one by one records every read, which can take longer than the function. Thread-safe.
 */
public final class BoundedMemo<K, V> {
    private final ConcurrentMap<K, V> known = new ConcurrentHashMap<>();
    private final AtomicLong weight = new AtomicLong();
    private final long capacity;
    private final ToIntBiFunction<K, V> weigher;
    private final Function<K, V> function;

    /** Of so many results. */
    public BoundedMemo(long capacity, Function<K, V> function) {
        this(capacity, (key, value) -> 1, function);
    }

    /** Threads that ask at once may each call {@code function}. */
    public BoundedMemo(long capacity, ToIntBiFunction<K, V> weigher, Function<K, V> function) {
        this.capacity = capacity;
        this.weigher = weigher;
        this.function = function;
    }

    public V get(K key) {
        V value = known.get(key);
        if (value == null) {
            value = function.apply(key);
            if (weight.addAndGet(weigher.applyAsInt(key, value)) > capacity) {
                weight.set(0);
                known.clear();
            } else {
                known.put(key, value);
            }
        }
        return value;
    }
}
