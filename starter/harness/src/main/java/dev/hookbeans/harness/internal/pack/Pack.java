package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.document.Finding;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Consumer;

/**
 * A loaded pack. An invalid file is reported in {@link #findings} and does not prevent the others from loading.
 *
 * @param skills each skill's directory, by skill name
 * @param guidance the files of the policy header, in order
 */
public record Pack(
        Path directory,
        PackManifest manifest,
        List<PackPattern> patterns,
        SortedMap<String, Path> skills,
        List<Guidance> guidance,
        List<Finding> findings) {

    /** The name that selects the built-in pack wherever a pack directory is expected. */
    public static final String SPRING = "spring";

    /** A Markdown file of the pack's {@code guidance} directory. */
    public record Guidance(Path file, String text) {}

    public static Pack load(Path directory) {
        return load(directory, _ -> {});
    }

    /** Loads a pack, and passes each file and directory to the listener before reading it. */
    public static Pack load(Path directory, Consumer<Path> pathListener) {
        return new PackLoader(directory, pathListener).load();
    }

    /** The built-in pack for Spring Boot. */
    public static Pack getSpringPack() {
        return SpringPackHolder.PACK;
    }

    public String name() {
        return manifest.name();
    }

    /** Returns false for a pack inside a jar, whose files other programs cannot open. */
    public boolean isOnDisk() {
        return directory.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Loads the built-in pack on first use. */
    private static final class SpringPackHolder {
        static final Pack PACK = load(locateManifest().resolveSibling(""));

        private static Path locateManifest() {
            try {
                URI manifest = Objects.requireNonNull(Pack.class.getResource(SPRING + "/pack.yaml"))
                        .toURI();
                return manifest.getScheme().equals("jar") ? openJarEntry(manifest) : Path.of(manifest);
            } catch (URISyntaxException | IOException e) {
                throw new IllegalStateException("Cannot open the built-in pack: " + e, e);
            }
        }

        /** Returns the path of {@code entry}. The jar stays open, since skills are copied from it later. */
        private static Path openJarEntry(URI entry) throws IOException {
            try {
                return FileSystems.newFileSystem(entry, Map.of()).provider().getPath(entry);
            } catch (FileSystemAlreadyExistsException _) {
                return Path.of(entry);
            }
        }
    }
}
