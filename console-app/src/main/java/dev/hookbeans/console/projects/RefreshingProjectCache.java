package dev.hookbeans.console.projects;

import dev.hookbeans.internal.CacheGeneration;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Caches a per-project value whose cost grows with the number of plugins. With few plugins, it is computed for every
 * request. Otherwise it is cached until the console writes a file, and refreshed in the background.
 */
public final class RefreshingProjectCache<T> {

    public static final int MAX_UNCACHED_PLUGINS = 100;
    private static final Duration REFRESH_AFTER = Duration.ofSeconds(20);
    private static final Duration EXPIRE_AFTER = Duration.ofMinutes(10);

    private record CacheEntry<T>(T value, Instant loadedAt, long generation, AtomicBoolean refreshing) {}

    private final Function<OpenProject, T> loader;
    private final ToIntFunction<T> pluginCounter;
    private final Map<OpenProject, CacheEntry<T>> entries = new ConcurrentHashMap<>();

    /** Creates a cache from the function that loads a value and the function that counts a value's plugins. */
    public RefreshingProjectCache(Function<OpenProject, T> loader, ToIntFunction<T> pluginCounter) {

        this.loader = loader;
        this.pluginCounter = pluginCounter;
    }

    public T get(OpenProject project) {
        CacheEntry<T> cached = entries.get(project);
        if (cached == null || cached.generation() != CacheGeneration.get() || isOlder(cached, EXPIRE_AFTER)) {
            return reloadValue(project);
        }
        if (isOlder(cached, REFRESH_AFTER) && cached.refreshing().compareAndSet(false, true)) {
            // After a failure the entry is evicted, so the next request loads the value and reports the error.
            var _ = CompletableFuture.runAsync(() -> reloadValue(project))
                    .whenComplete((done, failure) -> entries.remove(project, cached));
        }
        return cached.value();
    }

    public T reloadValue(OpenProject project) {
        long generation = CacheGeneration.get();
        T value = loader.apply(project);
        if (pluginCounter.applyAsInt(value) > MAX_UNCACHED_PLUGINS) {
            entries.put(project, new CacheEntry<>(value, Instant.now(), generation, new AtomicBoolean()));
        } else {
            entries.remove(project);
        }
        return value;
    }

    private static boolean isOlder(CacheEntry<?> cached, Duration age) {
        return cached.loadedAt().plus(age).isBefore(Instant.now());
    }
}
