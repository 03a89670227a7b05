package dev.hookbeans.harness.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.harness.internal.library.LibraryVersionResolver;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.text.FileCache;
import dev.hookbeans.project.internal.FeatureSwitch;
import java.nio.file.Path;

/**
 * The entry point to one user's harness projects, packs and scanner. The constructor reads no files. Settings and packs
 * are cached until their files change, so no change requires a restart.
 */
public final class HarnessService {

    /** The prefix of every harness hook's name. Journals and application descriptors store it. */
    public static final String HOOK_NAME_PREFIX = "Harness#";

    final UserEnvironment environment;
    final ProjectPreferencesRepository preferencesRepository;
    final LibraryVersionResolver versionResolver;
    private final PatternScanner scanner;
    private final FileCache<Path, HarnessSettings> settingsCache = new FileCache<>(Limits.OPEN_PROJECTS);
    private final FileCache<Path, Pack> packCache = new FileCache<>(Limits.OPEN_PROJECTS);

    public HarnessService(UserEnvironment environment) {
        this.environment = environment;
        this.preferencesRepository = new ProjectPreferencesRepository(environment);
        this.versionResolver = new LibraryVersionResolver(environment);
        this.scanner = new PatternScanner(versionResolver);
    }

    /** Returns a snapshot of the project that contains the directory, whether or not its harness is on. */
    public HarnessProject openProject(Path directory) {
        FeatureSwitch.Location location =
                preferencesRepository.findLocation(directory.toAbsolutePath().normalize());
        return new HarnessProject(this, location, preferencesRepository.readPreferences(location));
    }

    /**
     * Loads the pack in a directory that is resolved against {@code base}. The name {@code spring} selects the built-in
     * pack.
     */
    public Pack loadPack(Path base, String directory) {
        return directory.equals(Pack.SPRING)
                ? Pack.getSpringPack()
                : packCache.get(base.resolve(directory).normalize(), Pack::load);
    }

    public PatternScanner getScanner() {
        return scanner;
    }

    HarnessSettings loadSettings(Path root) {
        return settingsCache.get(root.resolve(HarnessSettings.FILE), (file, pathListener) -> {
            pathListener.accept(file);
            return HarnessSettings.read(file);
        });
    }
}
