package dev.hookbeans.guards.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.FileView;
import dev.hookbeans.internal.FileChangeDetector;
import dev.hookbeans.internal.LruCache;
import java.nio.file.Path;

/** Opens the guards of one user's projects. Each {@code guards.yaml} is cached until it changes. */
public final class GuardService {

    /** The prefix of every guard hook's name. Journals and application descriptors store it. */
    public static final String HOOK_NAME_PREFIX = "Guards#";

    private record CachedConfiguration(GuardConfiguration configuration, FileChangeDetector detector) {}

    private final LruCache<Path, CachedConfiguration> configurations = new LruCache<>(Limits.OPEN_PROJECTS);

    /** Returns a snapshot of the project that contains {@code directory}, whether or not its guards are on. */
    public GuardProject openProject(Path directory, UserEnvironment environment) {
        Path start = directory.toAbsolutePath().normalize();
        Path root = findConfiguredRoot(start, environment, FileView.disk());
        return new GuardProject(start, root, environment, () -> {
            CachedConfiguration cached = configurations
                    .get(root)
                    .filter(entry -> entry.detector.isCurrent())
                    .orElse(null);
            if (cached == null) {
                FileChangeDetector detector = new FileChangeDetector();
                detector.trackFile(root.resolve(GuardConfiguration.FILE));
                cached = new CachedConfiguration(readConfiguration(root, environment, FileView.disk()), detector);
                configurations.put(root, cached);
            }
            return cached.configuration;
        });
    }

    /** Opens a project through {@code files}, which may include unsaved changes. */
    static GuardProject openProject(Path directory, UserEnvironment environment, FileView files) {
        Path root = findConfiguredRoot(directory, environment, files);
        GuardConfiguration configuration = readConfiguration(root, environment, files);
        return new GuardProject(directory, root, environment, () -> configuration);
    }

    private static GuardConfiguration readConfiguration(Path root, UserEnvironment environment, FileView files) {
        return files.exists(root.resolve(GuardConfiguration.FILE))
                ? new GuardConfigurationReader(root, environment.home()).readConfiguration(files)
                : GuardConfiguration.EMPTY;
    }

    /** Returns the nearest directory with a {@code guards.yaml} within the checkout, or else {@code directory}. */
    private static Path findConfiguredRoot(Path directory, UserEnvironment environment, FileView files) {
        for (Path next = directory; next != null; next = next.getParent()) {
            if (files.exists(next.resolve(GuardConfiguration.FILE))) {
                return next;
            }
            if (files.exists(next.resolve(".git")) || environment.home().equals(next.getParent())) {
                break;
            }
        }
        return directory;
    }
}
