package dev.hookbeans.internal;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;

/** A thread-safe map that evicts its least recently used entry when it exceeds its capacity. */
public final class LruCache<K, V> {

    private final int capacity;
    private final SequencedMap<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);

    public LruCache(int capacity) {
        this.capacity = capacity;
    }

    public synchronized Optional<V> get(K key) {
        return Optional.ofNullable(entries.get(key));
    }

    /** Stores {@code value}, and returns the previous value of {@code key}. */
    public synchronized Optional<V> put(K key, V value) {
        V previous = entries.put(key, value);
        if (entries.size() > capacity) {
            entries.pollFirstEntry();
        }
        return Optional.ofNullable(previous);
    }

    /** Removes {@code key}, and returns its value. */
    public synchronized Optional<V> remove(K key) {
        return Optional.ofNullable(entries.remove(key));
    }

    /**
     * Returns the cached value of {@code key}, or loads and stores it. Calls {@code loader} outside the lock, so
     * concurrent callers may each load the same key.
     */
    public V getOrLoad(K key, Function<K, V> loader) {
        return get(key).orElseGet(() -> {
            V value = loader.apply(key);
            put(key, value);
            return value;
        });
    }
}
