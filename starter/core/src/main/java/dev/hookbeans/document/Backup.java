package dev.hookbeans.document;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.internal.JsonMappers;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An applied edit, stored in the state directory so that it can be undone. The file has two JSON lines: a summary with
 * the paths and the time, then the contents.
 */
public final class Backup {

    private static final String SUFFIX = ".jsonl";

    private final Path file;
    private final JsonNode summary;

    private Backup(Path file, JsonNode summary) {
        this.file = file;
        this.summary = summary;
    }

    /** The edits that can still be undone, newest first. */
    public static List<Backup> list(UserEnvironment environment) {
        return listBackupFiles(environment).stream()
                .flatMap(file -> readSummary(file).stream())
                .toList();
    }

    public static Optional<Backup> find(UserEnvironment environment, String id) {
        return list(environment).stream().filter(b -> b.id().equals(id)).findFirst();
    }

    public String id() {
        return parseId(file);
    }

    public Instant time() {
        return Instant.parse(summary.path("time").asString());
    }

    /** The files that the edit created, changed or deleted. */
    public List<Path> files() {
        return readPaths("files");
    }

    /** The directories that the edit created. */
    public List<Path> createdDirectories() {
        return readPaths("createdFolders");
    }

    /** Returns the plan that restores the files. Applying it throws a conflict if they have changed since this edit. */
    public EditPlan undo() {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            lines.readLine();
            JsonNode contents = JsonMappers.STRICT.readTree(lines);
            List<FileChange> reversed = new ArrayList<>();
            for (Path edited : files()) {
                JsonNode content = contents.path(reversed.size());
                String mode = content.path("mode").stringValueOpt().orElse(null);
                reversed.add(new FileChange(edited, decode(content, "after"), decode(content, "before"), false, mode));
            }
            return new EditPlan(reversed, createdDirectories());
        } catch (IOException e) {
            throw new DocumentException.Read(file, e);
        }
    }

    static Backup save(UserEnvironment environment, List<FileChange> changes, List<Path> createdDirectories) {
        ObjectNode summary =
                JsonMappers.STRICT.createObjectNode().put("time", Instant.now().toString());
        ArrayNode files = summary.putArray("files");
        ArrayNode directories = summary.putArray("createdFolders");
        createdDirectories.forEach(directory -> directories.add(directory.toString()));
        ArrayNode contents = JsonMappers.STRICT.createArrayNode();
        for (FileChange change : changes) {
            files.add(change.file().toAbsolutePath().toString());
            contents.addObject()
                    .put("before", change.before())
                    .put("after", change.after())
                    // The mode is restored only if this edit changed it.
                    .put("mode", change.after() == null || change.changesMode() ? change.readCurrentMode() : null);
        }
        long last = listBackupFiles(environment).stream()
                .findFirst()
                .map(newest -> Long.parseLong(parseId(newest)))
                .orElse(0L);
        Path file = getBackupDirectory(environment).resolve(String.format(Locale.ROOT, "%010d%s", last + 1, SUFFIX));
        try {
            OwnerOnlyFiles.write(file, summary + "\n" + contents + "\n");
        } catch (UncheckedIOException e) {
            throw new DocumentException.Write(file, Objects.requireNonNull(e.getCause()));
        }
        return new Backup(file, summary);
    }

    static void deleteOldest(UserEnvironment environment) {
        int count = 0;
        long bytes = 0;
        for (Path file : listBackupFiles(environment)) {
            bytes += file.toFile().length();
            if (++count > Limits.BACKUPS || (count > 1 && bytes > Limits.BACKUP_BYTES)) {
                file.toFile().delete();
            }
        }
    }

    Path file() {
        return file;
    }

    void discard() {
        file.toFile().delete();
    }

    private static Path getBackupDirectory(UserEnvironment environment) {
        return environment.stateDir().resolve("backups");
    }

    private static List<Path> listBackupFiles(UserEnvironment environment) {
        Path directory = getBackupDirectory(environment);
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.getFileName().toString().matches("\\d{10}\\" + SUFFIX))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        } catch (IOException e) {
            throw new DocumentException.Read(directory, e);
        }
    }

    /**
     * Reads the summary line of the backup {@code file}. Empty if another process has just deleted the backup, or a
     * crash truncated it.
     */
    private static Optional<Backup> readSummary(Path file) {
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            return Optional.ofNullable(lines.readLine())
                    .map(line -> new Backup(file, JsonMappers.STRICT.readTree(line)));
        } catch (IOException | JacksonException e) {
            return Optional.empty();
        }
    }

    private static String parseId(Path file) {
        return file.getFileName().toString().replace(SUFFIX, "");
    }

    private List<Path> readPaths(String key) {
        return summary.path(key).valueStream().map(p -> Path.of(p.asString())).toList();
    }

    private static byte @Nullable [] decode(JsonNode content, String key) {
        JsonNode value = content.required(key);
        return value.isNull() ? null : Base64.getDecoder().decode(value.asString());
    }
}
