package dev.hookbeans.worker;

import dev.hookbeans.worker.WorkerProtocol.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a source set's files with the output of its last build. An instance serves one request. */
final class SourceTree {

    private static final Pattern PACKAGE = Pattern.compile("^\\s*package\\s+([\\w.]+)\\s*;", Pattern.MULTILINE);

    private final Sources sources;
    private final List<Path> roots;
    private final List<Path> outputDirectories;
    private final Path buildDirectory;
    private @Nullable Set<String> sourceFileNames;

    SourceTree(Sources sources) {
        this.sources = sources;
        this.roots = sources.roots().stream().map(Path::of).toList();
        this.outputDirectories =
                sources.outputDirectories().stream().map(Path::of).toList();
        this.buildDirectory = Path.of(sources.buildDirectory());
    }

    List<Path> roots() {
        return roots;
    }

    List<Path> outputDirectories() {
        return outputDirectories;
    }

    /** The source files that have no class file, or an older one. */
    List<Path> findUncompiledSources() {
        List<Path> uncompiled = new ArrayList<>();
        for (Path root : roots) {
            for (Path file : listFiles(root)) {
                String name = root.relativize(file).toString();
                if (name.endsWith(".java") && !name.endsWith("-info.java")) {
                    String classFile = name.substring(0, name.length() - "java".length()) + "class";
                    if (outputDirectories.stream()
                            .allMatch(
                                    output -> getModifiedMillis(output.resolve(classFile)) < getModifiedMillis(file))) {
                        uncompiled.add(file);
                    }
                }
            }
        }
        return uncompiled;
    }

    /** Whether {@code classFile} is output of this source set whose source file has since been deleted or moved. */
    boolean isOrphaned(Path classFile) throws IOException {
        Optional<Path> output =
                outputDirectories.stream().filter(classFile::startsWith).findFirst();
        if (output.isEmpty() || !sources.generators().isEmpty()) {
            return false;
        }
        String sourceName = classFile.getFileName().toString().replaceFirst("(\\$.*)?\\.class$", ".java");
        Path relativeSource = output.get().relativize(classFile).resolveSibling(sourceName);
        if (roots.stream().anyMatch(root -> Files.exists(root.resolve(relativeSource)))) {
            return false;
        }
        if (sourceFileNames == null) {
            sourceFileNames = Stream.concat(roots.stream(), Stream.of(buildDirectory))
                    .flatMap(directory -> listFiles(directory).stream())
                    .map(file -> file.getFileName().toString())
                    .collect(Collectors.toSet());
        }
        // The SourceFile attribute has another name if the class is declared in the file of another class.
        return !sourceFileNames.contains(sourceName)
                && Files.readString(classFile, StandardCharsets.ISO_8859_1).contains(sourceName);
    }

    /** The source roots that Maven's generator plugins add while the build runs, derived from their files' packages. */
    List<Path> findGeneratedRoots() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path file : listGeneratedSources()) {
            if (found.stream().noneMatch(file::startsWith)) {
                Matcher declaration = PACKAGE.matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
                String packagePath = declaration.find() ? declaration.group(1).replace('.', '/') : null;
                Path directory = file.resolveSibling("");
                if (packagePath != null && directory.endsWith(packagePath)) {
                    found.add(directory
                            .resolve(packagePath.replaceAll("[^/]+", ".."))
                            .normalize());
                }
            }
        }
        return found;
    }

    /** Why generated code may be missing or outdated, if that is so. */
    Optional<String> findGenerationProblem() {
        if (sources.generators().isEmpty()) {
            return Optional.empty();
        }
        String generators = String.join(", ", sources.generators());
        long builtMillis = Stream.concat(
                        listGeneratedSources().stream(),
                        outputDirectories.stream()
                                .flatMap(directory -> listFiles(directory).stream())
                                .filter(file -> file.toString().endsWith(".class")))
                .mapToLong(SourceTree::getModifiedMillis)
                .max()
                .orElse(0);
        if (builtMillis == 0) {
            return Optional.of("the output of " + generators + " is missing; run the build once");
        }
        // Schemas and other languages are beside the Java root: src/main/proto, src/main/resources, src/main/kotlin.
        return roots.stream()
                .filter(root -> !root.startsWith(buildDirectory))
                .map(root -> root.endsWith("java") ? root.resolveSibling("") : root)
                .flatMap(directory -> listFiles(directory).stream())
                .filter(file -> !file.toString().endsWith(".java") && getModifiedMillis(file) > builtMillis)
                .findFirst()
                .map(file -> "the output of " + generators + " is older than " + file + "; run the build once");
    }

    /** Lists the generated sources, excluding the output of annotation processors, which run again in each check. */
    private List<Path> listGeneratedSources() {
        return Stream.concat(
                        Stream.of("generated-sources", "generated-test-sources").map(buildDirectory::resolve),
                        roots.stream().filter(root -> root.startsWith(buildDirectory)))
                .flatMap(directory -> listFiles(directory).stream()
                        .filter(file -> !directory
                                .relativize(file)
                                .getName(0)
                                .toString()
                                .endsWith("annotations")))
                .filter(file -> file.toString().endsWith(".java"))
                .toList();
    }

    static List<Path> listFiles(Path directory) {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files =
                Files.find(directory, Integer.MAX_VALUE, (file, attributes) -> !attributes.isDirectory())) {
            return files.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the modification time of {@code file}, or zero if it is missing. */
    static long getModifiedMillis(Path file) {
        return file.toFile().lastModified();
    }
}
