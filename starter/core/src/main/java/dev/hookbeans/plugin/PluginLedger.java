package dev.hookbeans.plugin;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The SHA-256 hashes that each generated file may have. A sync stages all files before it renames any, and renames the
 * ledger last. After a kill, the ledger therefore lists the previous version, and its temporary file the next.
 *
 * @param exists whether the plugin has a valid ledger file
 */
record PluginLedger(boolean exists, Map<String, Set<String>> hashesByPath) {

    static final PluginLedger NONE = new PluginLedger(false, Map.of());

    static PluginLedger read(Path pluginDirectory) {
        Path file = pluginDirectory.resolve(PluginDefinition.LEDGER);
        JsonNode committed = readHashes(file);
        Stream<JsonNode> interrupted = Stream.ofNullable(
                        file.resolveSibling("").toFile().listFiles())
                .flatMap(Arrays::stream)
                .map(File::toPath)
                .filter(EditPlan::isTemporaryFile)
                .flatMap(PluginLedger::readTemporaryHashes);
        Map<String, Set<String>> hashesByPath = new TreeMap<>();
        Stream.concat(Stream.of(committed), interrupted)
                .forEach(hashes -> hashes.forEachEntry((path, hash) ->
                        hashesByPath.computeIfAbsent(path, _ -> new HashSet<>()).add(hash.asString(""))));
        return new PluginLedger(committed.isObject(), hashesByPath);
    }

    private static JsonNode readHashes(Path file) {
        return JsonDocument.read(file).at("/sha256");
    }

    private static Stream<JsonNode> readTemporaryHashes(Path file) {
        try {
            return Stream.of(readHashes(file));
        } catch (DocumentException _) {
            // Truncated by a kill during staging, when no file had been renamed yet.
            return Stream.empty();
        }
    }

    Set<String> getHashes(String path) {
        return hashesByPath.getOrDefault(path, Set.of());
    }
}
