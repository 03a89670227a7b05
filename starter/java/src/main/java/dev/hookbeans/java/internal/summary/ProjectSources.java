package dev.hookbeans.java.internal.summary;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Determines whether a stack frame belongs to the project, by searching for its source file. */
final class ProjectSources {

    private final Path root;
    private @Nullable Map<String, List<Path>> filesByName;

    ProjectSources(Path root) {
        this.root = root;
    }

    /** Whether the project has the source file {@code fileName} of the class with the qualified {@code className}. */
    boolean contains(String className, String fileName) {
        if (filesByName == null) {
            filesByName = new HashMap<>();
            addFiles(root.toFile(), filesByName);
        }
        String packageDirectory =
                className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
        // Only Java requires directories to match packages.
        return filesByName.getOrDefault(fileName, List.of()).stream()
                .anyMatch(file -> !fileName.endsWith(".java") || file.endsWith(packageDirectory + fileName));
    }

    private static void addFiles(File directory, Map<String, List<Path>> filesByName) {
        File[] children = directory.listFiles((_, name) -> !name.startsWith(".") && !name.equals("node_modules"));
        for (File child : children == null ? new File[0] : children) {
            String name = child.getName();
            if (name.endsWith(".java") || name.endsWith(".kt") || name.endsWith(".groovy")) {
                filesByName.computeIfAbsent(name, _ -> new ArrayList<>()).add(child.toPath());
            } else if (child.isDirectory() && !name.endsWith("classes") && !Files.isSymbolicLink(child.toPath())) {
                addFiles(child, filesByName);
            }
        }
    }
}
