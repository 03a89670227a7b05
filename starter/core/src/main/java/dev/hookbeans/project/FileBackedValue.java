package dev.hookbeans.project;

import dev.hookbeans.document.FileView;
import dev.hookbeans.internal.FileChangeDetector;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cached value that is reloaded when a file that its loader accessed, or one of its input values, changes. */
final class FileBackedValue<T> {

    private record CacheEntry<T>(T value, FileChangeDetector changeDetector, List<Object> inputs) {}

    private final FileView view;
    private final Function<FileView, T> loader;
    private final List<FileBackedValue<?>> inputs;
    private volatile @Nullable CacheEntry<T> cachedEntry;

    FileBackedValue(FileView view, Function<FileView, T> loader, FileBackedValue<?>... inputs) {
        this.view = view;
        this.loader = loader;
        this.inputs = List.of(inputs);
    }

    T get() {
        CacheEntry<T> entry = cachedEntry;
        return entry != null && isCurrent(entry) ? entry.value() : reloadIfStale();
    }

    synchronized void clear() {
        cachedEntry = null;
    }

    private boolean isCurrent(CacheEntry<T> entry) {
        for (int i = 0; i < inputs.size(); i++) {
            if (!inputs.get(i).get().equals(entry.inputs().get(i))) {
                return false;
            }
        }
        return entry.changeDetector().isCurrent();
    }

    private synchronized T reloadIfStale() {
        CacheEntry<T> entry = cachedEntry;
        if (entry == null || !isCurrent(entry)) {
            List<Object> values =
                    inputs.stream().<Object>map(FileBackedValue::get).toList();
            FileChangeDetector changeDetector = new FileChangeDetector();
            entry = new CacheEntry<>(loader.apply(view.watchedBy(changeDetector::trackFile)), changeDetector, values);
            cachedEntry = entry;
        }
        return entry.value();
    }
}
