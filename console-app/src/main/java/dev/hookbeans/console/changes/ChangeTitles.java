package dev.hookbeans.console.changes;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Backup;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The titles of the console's saves, in one file for each backup. */
record ChangeTitles(UserEnvironment environment) {

    Optional<String> findTitle(Backup backup) {
        return Optional.of(TextFile.read(getDirectory().resolve(getFileName(backup))))
                .filter(TextFile::exists)
                .map(TextFile::text);
    }

    /** Stores the {@code title} of {@code backup}, and deletes the titles of backups that no longer exist. */
    void saveTitle(Backup backup, String title) {
        OwnerOnlyFiles.write(getDirectory().resolve(getFileName(backup)), title);
        Set<String> retained =
                Backup.list(environment).stream().map(ChangeTitles::getFileName).collect(Collectors.toSet());
        Stream.ofNullable(getDirectory().toFile().listFiles())
                .flatMap(Stream::of)
                .filter(file -> !retained.contains(file.getName()))
                .map(File::toPath)
                .forEach(OwnerOnlyFiles::delete);
    }

    private Path getDirectory() {
        return environment.stateDir().resolve("console/change-titles");
    }

    /**
     * Returns the name of the title file. It includes the timestamp, because ids restart when all backups are deleted.
     */
    private static String getFileName(Backup backup) {
        return backup.id() + "-" + backup.time().toEpochMilli();
    }
}
