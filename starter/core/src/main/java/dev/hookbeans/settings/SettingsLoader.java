package dev.hookbeans.settings;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.internal.GitRepositories;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Locates and reads a session's settings files, in ascending order of precedence. */
final class SettingsLoader {

    private static final String LOCAL_FILE = ".claude/settings.local.json";

    private final FileView view;
    private final List<SettingsFile> files = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();

    SettingsLoader(FileView view) {
        this.view = view;
    }

    List<SettingsFile> load(Path root, UserEnvironment environment, Optional<Path> overlay) {
        addFileOnce(SettingsScope.USER, environment.claudeConfigDir().resolve("settings.json"));
        addFileOnce(SettingsScope.PROJECT, root.resolve(".claude/settings.json"));
        addFileOnce(SettingsScope.LOCAL, root.resolve(LOCAL_FILE));
        GitRepositories.findLocalSettingsRoot(
                        view.toRealPath(root), view.toRealPath(environment.home()), environment.os(), view::isFile)
                .ifPresent(gitRoot -> addFileOnce(SettingsScope.LOCAL, gitRoot.resolve(LOCAL_FILE)));
        overlay.ifPresent(file -> addFileOnce(SettingsScope.OVERLAY, file));
        Path managed = environment.managedDir();
        addFile(SettingsScope.MANAGED, managed.resolve("managed-settings.json"));
        Path dropIns = managed.resolve("managed-settings.d");
        try {
            view.list(dropIns).stream()
                    .filter(file ->
                            file.getFileName().toString().matches("(?s)[^.].*\\.json") && !view.isDirectory(file))
                    .sorted(Comparator.comparing(Path::toString))
                    .forEach(file -> addFile(SettingsScope.MANAGED, file));
        } catch (DocumentException.Read e) {
            files.add(SettingsFile.ofUnreadable(SettingsScope.MANAGED, e));
        }
        return files;
    }

    /**
     * Adds {@code file} unless it was already added. In the home directory, the project and user files are the same.
     */
    private void addFileOnce(SettingsScope scope, Path file) {
        if (seen.add(file.toAbsolutePath().normalize())) {
            addFile(scope, file);
        }
    }

    private void addFile(SettingsScope scope, Path file) {
        files.add(SettingsFile.read(scope, file, view));
    }
}
