package dev.hookbeans.harness.internal.library;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The library that a pack covers: {@code maven:GROUP} for Maven and Gradle builds, or {@code npm:PACKAGE}.
 *
 * @param name a Maven group whose artifacts share one version, or an npm package name
 */
public record Library(boolean npm, String name) {

    public static Library parse(String text) {
        if (!text.matches("maven:[\\w.-]+|npm:(@[\\w.-]+/)?\\w[\\w.-]*")) {
            throw new IllegalArgumentException("`" + text + "` is neither maven:GROUP nor npm:PACKAGE");
        }
        return new Library(text.startsWith("npm:"), text.substring(text.indexOf(':') + 1));
    }

    /** Returns the build file of the nearest module at or above {@code directory}. */
    public Optional<Path> findBuildFile(Path directory) {
        for (Path module = directory; module != null; module = module.getParent()) {
            Optional<Path> buildFile = findBuildFileIn(module);
            if (buildFile.isPresent()) {
                return buildFile;
            }
        }
        return Optional.empty();
    }

    /** Returns the file that marks {@code directory} itself as a module. */
    Optional<Path> findBuildFileIn(Path directory) {
        List<String> names = npm
                ? List.of("package.json")
                : List.of("pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");
        return names.stream().map(directory::resolve).filter(Files::exists).findFirst();
    }

    /** Returns whether a source or build file with this text imports or declares the library. */
    public boolean isMentionedIn(String text) {
        List<String> forms = npm
                ? List.of("from '" + name + "'", "from \"" + name + "\"")
                : List.of("import " + name + ".", "<groupId>" + name + "<", "'" + name + ":", "\"" + name + ":");
        return forms.stream().anyMatch(text::contains);
    }

    @Override
    public String toString() {
        return name;
    }
}
