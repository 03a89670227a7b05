package dev.hookbeans.harness.hooks;

import dev.hookbeans.internal.LruCache;
import java.nio.file.Path;
import java.util.Optional;

/** Caches file contents from before pending writes, because only Claude Code reports them after the write. */
final class PreWriteContentCache {

    private static final int MAX_ENTRIES = 32;

    private record Key(String session, Path file) {}

    private final LruCache<Key, String> texts = new LruCache<>(MAX_ENTRIES);

    /** Stores {@code text} and returns the previously stored text, if any. */
    Optional<String> replaceContent(String session, Path file, String text) {
        return texts.put(new Key(session, file), text);
    }
}
