package dev.hookbeans.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Sources that the build compiles together. All paths are absolute.
 *
 * @param name {@code main}, {@code test}, or the name of another Gradle source set
 * @param outputDirectories where the build writes the classes
 * @param classPath the libraries, without the output of this project's own source sets
 * @param dependencies this project's other source sets that are on the class path, including transitive ones
 * @param processorPath the annotation processor path; empty if javac searches the class path
 * @param compilerArguments javac's options, including {@code --release} or {@code -source}
 * @param generators the plugins or tasks that may generate sources, or compile another language, before javac runs
 * @param javaHome the JDK that compiles these sources
 */
public record SourceSet(
        String name,
        List<Path> sourceRoots,
        List<Path> outputDirectories,
        List<Path> classPath,
        List<Reference> dependencies,
        List<Path> processorPath,
        List<String> compilerArguments,
        String encoding,
        List<String> generators,
        Path javaHome) {

    /** Identifies a source set by {@link JavaModule#id} and {@link SourceSet#name}. */
    public record Reference(String module, String sourceSet) {}

    /** The value of {@code --release} or {@code -source}. */
    public Optional<String> findRelease() {
        return compilerArguments.stream()
                .dropWhile(argument -> !argument.equals("--release") && !argument.equals("-source"))
                .skip(1)
                .findFirst();
    }

    /** Whether {@code file} is under one of the source roots. */
    public boolean contains(Path file) {
        return sourceRoots.stream().anyMatch(file::startsWith);
    }
}
