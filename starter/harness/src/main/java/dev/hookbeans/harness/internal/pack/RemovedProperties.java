package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.harness.internal.library.Version;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Configuration keys that a library has removed. Each line of the table has three tab-separated columns: the key, the
 * version that removed it and its replacement. A key that ends in {@code .*} matches all keys with that prefix.
 */
public final class RemovedProperties {

    /** The version that removed a key, and its replacement, which is empty if there is none. */
    public record Removal(Version since, String replacement) {}

    private final Map<String, Removal> keys = new HashMap<>();

    RemovedProperties(String table) {
        table.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).forEach(line -> {
            String[] cells = (line + "\t\t").split("\t", -1);
            Version since = Version.parse(cells[1])
                    .orElseThrow(() -> new IllegalArgumentException("the row `" + line + "` has no version"));
            keys.put(normalizeKey(cells[0]), new Removal(since, cells[2].strip()));
        });
    }

    public Optional<Removal> findRemoval(String key) {
        String name = normalizeKey(key);
        Removal found = keys.get(name);
        for (int end = name.length(); found == null && end > 0; end = name.lastIndexOf('.', end - 1)) {
            found = keys.get(name.substring(0, end) + ".*");
        }
        return Optional.ofNullable(found);
    }

    /**
     * Normalizes {@code key}, because Spring treats {@code my-key}, {@code myKey} and {@code mykey} as the same
     * property.
     */
    private static String normalizeKey(String key) {
        return key.replace("-", "");
    }
}
