package dev.hookbeans.plugin;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Lists the files in a plugin directory recursively. */
final class PluginFileScanner {

    private PluginFileScanner() {}

    /**
     * Returns every file outside {@code .git}, keyed by its relative path with forward slashes.
     *
     * @throws DocumentException.Read if a symbolic link escapes the plugin or forms a cycle, or a limit is exceeded
     */
    static Map<String, Path> listFiles(Path directory) {
        Map<String, Path> filesByPath = new TreeMap<>();
        try {
            Path realRoot = directory.toRealPath();
            Files.walkFileTree(
                    directory, Set.of(FileVisitOption.FOLLOW_LINKS), Limits.NESTING, new SimpleFileVisitor<>() {
                        private int entryCount;
                        private long byteCount;

                        @Override
                        public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes)
                                throws IOException {
                            return checkIncluded(path) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
                            if (checkIncluded(path) && attributes.isRegularFile()) {
                                byteCount += attributes.size();
                                if (byteCount > Limits.PLUGIN_BYTES) {
                                    throw new DocumentException.Read(
                                            directory,
                                            "The plugin is larger than the limit of " + (Limits.PLUGIN_BYTES >> 20)
                                                    + " MB.");
                                }
                                filesByPath.put(
                                        ManifestPathResolver.toManifestPath(directory, path)
                                                .substring(2),
                                        path);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        private boolean checkIncluded(Path path) throws IOException {
                            if (++entryCount > Limits.FOLDER_ENTRIES) {
                                throw new DocumentException.Read(
                                        directory,
                                        "It has more than the limit of " + Limits.FOLDER_ENTRIES + " entries.");
                            }
                            if (Files.isSymbolicLink(path) && !path.toRealPath().startsWith(realRoot)) {
                                throw new DocumentException.Read(
                                        path, "This link leads out of the plugin. Replace it with a copy.");
                            }
                            return !path.endsWith(".git");
                        }
                    });
        } catch (FileSystemLoopException e) {
            throw new DocumentException.Read(
                    Path.of(e.getFile()), "This link leads back to a directory that contains it.");
        } catch (IOException e) {
            throw new DocumentException.Read(directory, e);
        }
        return filesByPath;
    }
}
