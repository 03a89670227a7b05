package dev.hookbeans.harness.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Backup;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.project.internal.FeatureSwitch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the harness added to one working tree besides the {@linkplain SkillCopy skills}, so that switching off removes
 * exactly that. It is stored in the state directory.
 *
 * @param rootKey the file key of {@code root}, which a move within a file system preserves; empty if there is none
 * @param createdDirectories relative to {@code root}
 * @param addedImport null if the harness did not write the import of the lessons
 */
record InstallRecord(
        String root, String rootKey, List<String> createdDirectories, LessonsFile.@Nullable AddedImport addedImport) {

    /**
     * Loads the record of {@code root}: the stored one, that of its previous location, or one derived from the backups.
     */
    static InstallRecord load(UserEnvironment environment, Path root) {
        InstallRecord empty = new InstallRecord(root.toString(), readFileKey(root), List.of(), null);
        Optional<InstallRecord> stored = read(resolveFile(environment, root));
        List<Path> copies = SkillInstaller.findCopies(root);
        if (stored.isEmpty() && copies.stream().anyMatch(SkillCopy::isCopyOfRelease010)) {
            return replayBackups(environment, empty);
        }
        return stored.or(() -> copies.isEmpty() || empty.rootKey.isEmpty()
                        ? Optional.empty()
                        : loadAll(environment).stream()
                                .filter(other -> other.rootKey.equals(empty.rootKey))
                                .findFirst())
                .map(found -> new InstallRecord(empty.root, empty.rootKey, found.createdDirectories, found.addedImport))
                .orElse(empty);
    }

    static List<InstallRecord> loadAll(UserEnvironment environment) {
        return Stream.ofNullable(resolveDirectory(environment).toFile().listFiles())
                .flatMap(Arrays::stream)
                .flatMap(file -> read(file.toPath()).stream())
                .toList();
    }

    /**
     * Reconstructs the record from backups, because release 0.1.0 stored none. Its edits are those that include the
     * manifest of a skill.
     */
    private static InstallRecord replayBackups(UserEnvironment environment, InstallRecord empty) {
        Path skills = SkillInstaller.resolveSkillsDirectory(Path.of(empty.root));
        InstallRecord replayed = empty;
        for (Backup edit : Backup.list(environment).reversed()) {
            if (edit.files().stream().anyMatch(file -> file.startsWith(skills) && file.endsWith(SkillCopy.MANIFEST))) {
                replayed = replayed.withEdit(edit);
            }
        }
        return replayed;
    }

    /** Returns this record updated with the directories and the import that {@code edit} created. */
    InstallRecord withEdit(Backup edit) {
        Path rootPath = Path.of(root);
        Stream<String> created = edit.createdDirectories().stream()
                .filter(directory -> directory.startsWith(rootPath)
                        && SkillInstaller.resolveSkillsDirectory(rootPath).startsWith(directory))
                .map(directory -> rootPath.relativize(directory).toString());
        return new InstallRecord(
                root,
                rootKey,
                Stream.concat(createdDirectories.stream(), created).distinct().toList(),
                edit.files().contains(rootPath.resolve(LessonsFile.MEMORY_FILE))
                        ? new LessonsFile(rootPath).findAddedImport(edit).orElse(null)
                        : addedImport);
    }

    InstallRecord withoutImport() {
        return new InstallRecord(root, rootKey, createdDirectories, null);
    }

    void save(UserEnvironment environment) {
        Path file = resolveFile(environment, Path.of(root));
        if (!read(file).equals(Optional.of(this))) {
            deletePreviousLocations(environment);
            OwnerOnlyFiles.write(file, JsonMapper.shared().writeValueAsString(this));
        }
    }

    void delete(UserEnvironment environment) {
        deletePreviousLocations(environment);
        OwnerOnlyFiles.delete(resolveFile(environment, Path.of(root)));
    }

    private void deletePreviousLocations(UserEnvironment environment) {
        loadAll(environment).stream()
                .filter(other -> !rootKey.isEmpty() && other.rootKey.equals(rootKey))
                .forEach(other -> OwnerOnlyFiles.delete(resolveFile(environment, Path.of(other.root))));
    }

    private static Optional<InstallRecord> read(Path file) {
        try {
            return Optional.ofNullable(
                    JsonMapper.shared().readValue(TextFile.read(file).text(), InstallRecord.class));
        } catch (JacksonException | DocumentException _) {
            return Optional.empty();
        }
    }

    private static String readFileKey(Path directory) {
        try {
            return Objects.toString(
                    Files.readAttributes(directory, BasicFileAttributes.class).fileKey(), "");
        } catch (IOException _) {
            return "";
        }
    }

    private static Path resolveFile(UserEnvironment environment, Path root) {
        return resolveDirectory(environment).resolve(FeatureSwitch.toDirectoryName(root.toString()) + ".json");
    }

    private static Path resolveDirectory(UserEnvironment environment) {
        return environment.stateDir().resolve("harness/installed");
    }
}
