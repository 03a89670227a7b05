package dev.hookbeans.build;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Maven or Gradle project. All paths are absolute and have their symbolic links resolved.
 *
 * @param root the directory in which the build runs
 * @param javaHome the JDK on which the build runs
 */
public record JavaProject(Path root, BuildTool buildTool, Path javaHome, List<JavaModule> modules) {

    private static final Pattern SPRING_BOOT_JAR = Pattern.compile("spring-boot-(\\d.*)\\.jar");

    /** The module that compiles {@code file}, else the innermost module whose directory contains it. */
    public Optional<JavaModule> findModule(Path file) {
        return modules.stream()
                .filter(module -> module.findSourceSet(file).isPresent())
                .findFirst()
                .or(() -> modules.stream()
                        .filter(module -> file.startsWith(module.directory()))
                        .max(Comparator.comparingInt(
                                module -> module.directory().getNameCount())));
    }

    /** The modules of {@code changedFiles} and the modules that depend on them. */
    public List<JavaModule> findAffectedModules(Collection<Path> changedFiles) {
        List<JavaModule> changed =
                changedFiles.stream().flatMap(file -> findModule(file).stream()).toList();
        return modules.stream()
                .filter(module ->
                        changed.stream().anyMatch(other -> other.id().equals(module.id()) || module.dependsOn(other)))
                .toList();
    }

    /** The version of Spring Boot on the first class path that has it. */
    public Optional<String> findSpringBootVersion() {
        return modules.stream()
                .flatMap(module -> module.sourceSets().stream())
                .flatMap(sourceSet -> sourceSet.classPath().stream())
                .map(library -> SPRING_BOOT_JAR.matcher(String.valueOf(library.getFileName())))
                .filter(Matcher::matches)
                .map(matcher -> matcher.group(1))
                .findFirst();
    }
}
