package dev.hookbeans.git;

import dev.hookbeans.document.DocumentException;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists a project's files without its dependencies and build output. */
public final class ProjectFiles {

    private static final Set<String> TOOL_DIRECTORIES = Set.of(".git", ".gradle", ".idea", "node_modules");
    private static final Map<String, List<String>> BUILD_FILES_BY_OUTPUT_DIRECTORY = Map.of(
            "target", List.of("pom.xml"),
            "build", List.of("build.gradle", "build.gradle.kts"),
            "dist", List.of("package.json"));

    private ProjectFiles() {}

    /**
     * Lists the files that git does not ignore or, outside a checkout, all files except dependencies and build output.
     * Symbolic links are excluded.
     */
    public static List<Path> list(Path start) {
        if (!Files.isDirectory(start)) {
            return List.of(start);
        }
        List<Path> listed = new GitClient(start)
                .readPaths("ls-files", "--cached", "--others", "--exclude-standard", "-z")
                .orElse(List.of());
        if (listed.isEmpty()) {
            return walkTree(start);
        }
        return listed.stream()
                .distinct()
                .filter(entry -> !Files.isSymbolicLink(entry))
                // git lists a nested repository as a directory.
                .flatMap(entry -> (entry.normalize().equals(start) ? walkTree(start) : list(entry)).stream())
                .toList();
    }

    private static List<Path> walkTree(Path start) {
        List<Path> files = new ArrayList<>();
        try {
            // Appending "." follows start if it is a symbolic link.
            Files.walkFileTree(start.resolve("."), new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                    String name = String.valueOf(directory.getFileName());
                    boolean generated = TOOL_DIRECTORIES.contains(name)
                            || BUILD_FILES_BY_OUTPUT_DIRECTORY.getOrDefault(name, List.of()).stream()
                                    .anyMatch(build -> Files.exists(directory.resolveSibling(build)));
                    return generated ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile()) {
                        files.add(file.normalize());
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException e) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new DocumentException.Read(start, e);
        }
        return files;
    }
}
