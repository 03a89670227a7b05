package dev.hookbeans.harness.internal.library;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.harness.internal.text.FileCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Resolves the library version that a module uses, and caches it until one of the build files changes. */
public final class LibraryVersionResolver {

    private record ModuleKey(Library library, Path directory) {}

    /** The harness settings, relative to the project root. */
    public static final String SETTINGS_FILE = ".hookbeans/harness.yaml";

    private final UserEnvironment environment;
    private final FileCache<ModuleKey, Optional<Version>> versionCache = new FileCache<>(Limits.KNOWN_MODULES);

    public LibraryVersionResolver(UserEnvironment environment) {
        this.environment = environment;
    }

    /** Returns the version in the nearest module at or above the directory, or else the one that the project states. */
    public Optional<Version> findVersion(Library library, Path directory) {
        Path module = library.findBuildFile(directory).map(Path::getParent).orElse(directory);
        return versionCache.get(new ModuleKey(library, module), this::loadVersion);
    }

    /** Returns the highest version at {@code root} or in a module up to two levels below it. */
    public Optional<Version> findHighestVersion(Library library, Path root) {
        List<Path> directories = listSubdirectories(root);
        return Stream.of(
                        Stream.of(root),
                        directories.stream(),
                        directories.stream().flatMap(child -> listSubdirectories(child).stream()))
                .flatMap(Function.identity())
                .filter(directory -> directory.equals(root)
                        || library.findBuildFileIn(directory).isPresent())
                .flatMap(directory -> findVersion(library, directory).stream())
                .max(Comparator.naturalOrder());
    }

    private static List<Path> listSubdirectories(Path directory) {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.limit(Limits.FOLDER_ENTRIES / 100)
                    .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                    .filter(entry -> !String.valueOf(entry.getFileName()).matches("\\..*|node_modules|target|build"))
                    .toList();
        } catch (IOException _) {
            return List.of();
        }
    }

    private Optional<Version> loadVersion(ModuleKey module, Consumer<Path> pathListener) {
        Function<Path, String> fileReader = file -> {
            pathListener.accept(file);
            try {
                return TextFile.read(file).text();
            } catch (DocumentException _) {
                return "";
            }
        };
        return Optional.of(module)
                .filter(key -> key.library().findBuildFileIn(key.directory()).isPresent())
                .flatMap(key -> findBuildVersion(key, fileReader))
                .or(() -> findStatedVersion(module, fileReader));
    }

    /** Returns the version under {@code versions} in the nearest settings file, whose errors are reported elsewhere. */
    private static Optional<Version> findStatedVersion(ModuleKey module, Function<Path, String> fileReader) {
        for (Path directory = module.directory(); directory != null; directory = directory.getParent()) {
            Path file = directory.resolve(SETTINGS_FILE);
            String text = fileReader.apply(file);
            if (!text.isEmpty() || Files.exists(directory.resolve(".git"))) {
                try {
                    JsonNode versions =
                            YamlDocument.parse(TextFile.of(file, text)).root().path("versions");
                    return Version.parse(versions.path(module.library().name()).asString(""));
                } catch (DocumentException _) {
                    break;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Version> findBuildVersion(ModuleKey module, Function<Path, String> fileReader) {
        String name = module.library().name();
        if (module.library().npm()) {
            return findInstalledNpmVersion(name, module.directory(), fileReader);
        }
        Optional<Path> repository = environment
                .folder("HOME")
                .or(() -> environment.folder("USERPROFILE"))
                .map(home -> home.resolve(".m2/repository"));
        return new MavenVersionResolver(name, repository, fileReader)
                .resolveVersion(module.directory().resolve("pom.xml"))
                .or(() -> new GradleVersionResolver(name, fileReader).resolveVersion(module.directory()));
    }

    /** Returns the installed version of the npm package {@code name}, using Node's {@code node_modules} lookup. */
    private static Optional<Version> findInstalledNpmVersion(
            String name, Path module, Function<Path, String> fileReader) {
        for (Path directory = module; directory != null; directory = directory.getParent()) {
            String manifest = fileReader.apply(directory.resolve("node_modules/" + name + "/package.json"));
            try {
                if (!manifest.isEmpty()) {
                    return Version.parse(JsonMapper.shared()
                            .readTree(manifest)
                            .path("version")
                            .asString(""));
                }
            } catch (JacksonException _) {
                break;
            }
        }
        return Optional.empty();
    }
}
