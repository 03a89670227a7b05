package dev.hookbeans.java.internal.model;

import dev.hookbeans.build.BuildTool;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Locates a project's build, and detects changes to its build files. */
final class BuildFiles {

    private static final Set<String> SKIPPED_DIRECTORIES = Set.of("target", "build", "node_modules", "src");

    /** Build files whose creation takes effect without a change to any existing build file. */
    private static final List<String> OPTIONAL_FILES = List.of(
            "pom.xml",
            "settings.gradle",
            "settings.gradle.kts",
            "gradle.properties",
            ".mvn/maven.config",
            "mvnw",
            "gradlew");

    private BuildFiles() {}

    /** The build in {@code directory}, or the one that includes it as a module, or the only one in a subdirectory. */
    static Optional<Path> findBuildRoot(Path directory) {
        if (BuildTool.detect(directory).isPresent()) {
            return Optional.of(findAggregator(directory));
        }
        List<Path> builds = listChildren(directory)
                .filter(child -> BuildTool.detect(child).isPresent())
                .toList();
        return builds.size() == 1 ? Optional.of(builds.getFirst()) : Optional.empty();
    }

    private static Path findAggregator(Path directory) {
        Path parent = directory.getParent();
        if (parent == null || Files.exists(directory.resolve(".git"))) {
            return directory;
        }
        String name = Pattern.quote(String.valueOf(directory.getFileName()));
        Pattern inclusion = Pattern.compile("<module>\\s*" + name + "/?\\s*</module>|[\"']:?" + name + "[\"']");
        boolean included = Stream.of("pom.xml", "settings.gradle", "settings.gradle.kts")
                .map(parent::resolve)
                .anyMatch(file -> Files.isRegularFile(file)
                        && inclusion.matcher(readText(file)).find());
        return included ? findAggregator(parent) : directory;
    }

    /** The size and modification time of each build file, by its path. */
    static Map<String, String> readStamps(Path root) {
        Map<String, String> stamps = new TreeMap<>();
        Stream.concat(OPTIONAL_FILES.stream().map(root::resolve), listBuildFiles(root, root))
                .forEach(file -> stamps.put(file.toString(), readStamp(file.toFile())));
        return stamps;
    }

    static boolean isCurrent(Map<String, String> stamps) {
        return stamps.entrySet().stream()
                .allMatch(entry -> entry.getValue().equals(readStamp(new File(entry.getKey()))));
    }

    private static Stream<Path> listBuildFiles(Path root, Path directory) {
        return listChildren(directory).flatMap(child -> {
            Path relative = root.relativize(child);
            if (!Files.isDirectory(child)) {
                return BuildTool.isBuildFile(relative) ? Stream.of(child) : Stream.empty();
            }
            String name = String.valueOf(child.getFileName());
            boolean skipped = name.startsWith(".") || SKIPPED_DIRECTORIES.contains(name);
            boolean holdsOnlyBuildFiles = BuildTool.isBuildFile(relative.resolve("any"));
            return Files.isSymbolicLink(child) || (skipped && !holdsOnlyBuildFiles)
                    ? Stream.empty()
                    : listBuildFiles(root, child);
        });
    }

    private static Stream<Path> listChildren(Path directory) {
        return Stream.ofNullable(directory.toFile().listFiles())
                .flatMap(Stream::of)
                .map(File::toPath);
    }

    private static String readStamp(File file) {
        return file.length() + "@" + file.lastModified();
    }

    private static String readText(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
