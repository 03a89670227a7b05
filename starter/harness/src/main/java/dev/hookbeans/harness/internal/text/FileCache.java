package dev.hookbeans.harness.internal.text;

import dev.hookbeans.internal.FileChangeDetector;
import dev.hookbeans.internal.LruCache;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Caches values that are loaded from files, until one of those files or directories is modified, created or deleted.
 */
public final class FileCache<K, V> {

    private record Entry<V>(V value, FileChangeDetector files) {}

    private final LruCache<K, Entry<V>> entries;

    public FileCache(int capacity) {
        this.entries = new LruCache<>(capacity);
    }

    /**
     * Returns the cached value or loads it. {@code loader} must pass each path to its second argument before reading
     * it.
     */
    public V get(K key, BiFunction<K, Consumer<Path>, V> loader) {
        Entry<V> entry = entries.get(key).orElse(null);
        if (entry == null || !entry.files().compareFiles()) {
            FileChangeDetector files = new FileChangeDetector();
            entry = new Entry<>(loader.apply(key, files::trackFile), files);
            entries.put(key, entry);
        }
        return entry.value();
    }
}
