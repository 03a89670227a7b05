package dev.hookbeans.plugin;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The files of a plugin in memory, from {@link Plugin#named} or {@link Plugin#definition()}. Each write method returns
 * an {@link EditPlan} that writes all files or none, and only inside the target directory.
 */
public final class PluginDefinition {

    /** The path of the {@link PluginLedger}. It is inside the plugin so that it can be committed. */
    static final String LEDGER = ".claude-plugin/generated.json";

    /** The virtual root directory used for in-memory validation. */
    static final Path ROOT = Path.of("/plugin").toAbsolutePath();

    private final Map<String, byte[]> contents;
    private final Set<String> executables;

    PluginDefinition(Map<String, byte[]> contents, Set<String> executables) {
        this.contents = new TreeMap<>(contents);
        this.executables = Set.copyOf(executables);
    }

    static PluginDefinition read(Path directory) {
        Map<String, byte[]> contents = new HashMap<>();
        Set<String> executables = new HashSet<>();
        PluginFileScanner.listFiles(directory).forEach((path, file) -> {
            if (EditPlan.isTemporaryFile(file)) {
                return;
            }
            contents.put(path, TextFile.read(file).bytes());
            if (Files.isExecutable(file)) {
                executables.add(path);
            }
        });
        return new PluginDefinition(contents, executables);
    }

    /** The paths of all files, relative to the plugin's root. */
    public Set<String> paths() {
        return Collections.unmodifiableSet(contents.keySet());
    }

    /** Loads and validates the plugin in memory, without disk access. */
    public Plugin validate() {
        return scan().load();
    }

    PluginLayout scan() {
        Map<Path, byte[]> files = new HashMap<>();
        contents.forEach((path, bytes) -> files.put(ROOT.resolve(path), bytes));
        return Plugin.scan(
                ROOT, FileView.of(files, executables.stream().map(ROOT::resolve).toList()));
    }

    /** Returns a builder initialized with these files. Edits to JSON files preserve their formatting. */
    public PluginBuilder toBuilder() {
        return new PluginBuilder(contents, executables);
    }

    /**
     * Plans to create the files without replacing or deleting any.
     *
     * @throws DocumentException.Write if a file already exists with different content
     */
    public EditPlan write(Path directory) {
        return planWrite(directory, PluginLedger.NONE, false);
    }

    /**
     * Plans to synchronize a directory with this definition. Unedited files that an earlier definition generated are
     * replaced or deleted; all other files are preserved.
     *
     * @throws DocumentException.Write if a preserved file conflicts with a file of this definition
     */
    public EditPlan sync(Path directory) {
        return planWrite(directory, PluginLedger.read(directory), false);
    }

    /** Like {@link #sync}, but also replaces conflicting files. */
    public EditPlan overwrite(Path directory) {
        return planWrite(directory, PluginLedger.read(directory), true);
    }

    /** Returns a copy that includes a ledger with the hash of each file. */
    PluginDefinition withLedger() {
        ObjectNode hashes = JsonNodeFactory.instance.objectNode();
        contents.forEach((path, bytes) -> hashes.put(path, computeSha256(bytes)));
        Map<String, byte[]> all = new HashMap<>(contents);
        all.put(LEDGER, PluginBuilder.applyJsonEdit(LEDGER, new byte[0], edit -> edit.set("/sha256", hashes)));
        return new PluginDefinition(all, executables);
    }

    private EditPlan planWrite(Path directory, PluginLedger ledger, boolean force) {
        Path root = directory.toAbsolutePath().normalize();
        List<EditPlan> plans = new ArrayList<>();
        List<EditPlan> ledgerPlans = new ArrayList<>();
        contents.forEach((path, bytes) -> {
            TextFile existing = TextFile.read(resolveConfinedPath(root, path));
            boolean replaceable = path.equals(LEDGER) ? ledger.exists() : isUnedited(existing, ledger.getHashes(path));
            if (existing.exists() && !force && !replaceable && !Arrays.equals(existing.bytes(), bytes)) {
                String reason = ledger.hashesByPath().containsKey(path)
                        ? "This file was edited after it was generated."
                        : "A different file already exists at this path.";
                throw new DocumentException.Write(
                        existing.path(),
                        reason + " Nothing was written. Move the file, or use overwrite to replace it.");
            }
            (path.equals(LEDGER) ? ledgerPlans : plans).add(existing.replace(bytes, executables.contains(path)));
        });
        List<Path> obsoleteFiles = findTemporaryFiles(root);
        ledger.hashesByPath().forEach((path, hashes) -> {
            TextFile existing = TextFile.read(resolveConfinedPath(root, path));
            if (!contents.containsKey(path) && !Files.isSymbolicLink(existing.path())) {
                obsoleteFiles.add(existing.path());
                plans.add(isUnedited(existing, hashes) ? existing.delete() : EditPlan.none());
            }
        });
        plans.addAll(ledgerPlans); // The ledger is written last: see PluginLedger.
        return EditPlan.all(plans)
                .pruning(obsoleteFiles.stream()
                        .flatMap(file -> Stream.iterate(file, ancestor -> !root.equals(ancestor), Path::getParent))
                        .map(file -> file.resolveSibling(""))
                        .distinct()
                        .toList());
    }

    private static List<Path> findTemporaryFiles(Path root) {
        if (!Files.isDirectory(root)) {
            return new ArrayList<>();
        }
        // With a last component of ".", the root is followed if it is a link; links below it are not.
        try (Stream<Path> tree = Files.walk(root.resolve("."))) {
            return tree.limit(Limits.FOLDER_ENTRIES)
                    .filter(EditPlan::isTemporaryFile)
                    .map(Path::normalize)
                    .collect(Collectors.toCollection(ArrayList::new));
        } catch (IOException | UncheckedIOException _) {
            // An unreadable user directory must not prevent the sync.
            return new ArrayList<>();
        }
    }

    /** Resolves {@code path} against {@code root}, and throws if it or a symbolic link in it escapes {@code root}. */
    private static Path resolveConfinedPath(Path root, String path) {
        Path file = ManifestPathResolver.resolveWithinRoot(root, path)
                .filter(inside -> !inside.equals(root))
                .orElseThrow(() -> new DocumentException.Write(
                        root, "`" + path + "` is outside the plugin. Nothing was written."));
        FileView disk = FileView.disk();
        for (Path ancestor = file; ancestor != null && !ancestor.equals(root); ancestor = ancestor.getParent()) {
            if (Files.isSymbolicLink(ancestor)
                    && !(Files.exists(ancestor) && disk.toRealPath(ancestor).startsWith(disk.toRealPath(root)))) {
                throw new DocumentException.Write(ancestor, "This link leads out of the plugin. Nothing was written.");
            }
        }
        return file;
    }

    private static boolean isUnedited(TextFile file, Set<String> recordedHashes) {
        return file.exists() && recordedHashes.contains(computeSha256(file.bytes()));
    }

    private static String computeSha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
