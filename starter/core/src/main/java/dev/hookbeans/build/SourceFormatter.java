package dev.hookbeans.build;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The Java formatter that a module's build uses.
 *
 * @param name the plugin and its version, for display
 * @param goal the Maven goal or Gradle task that applies the formatter
 * @param classPath the plugin's jars; empty for {@link Kind#BUILD_GOAL}
 * @param configuration for Spotless its serialized steps in Base64; for spring-javaformat the line separator, if set
 * @param includes Ant patterns, relative to the module's directory, of the files that the build formats
 * @param excludes Ant patterns of the files that it leaves out
 */
public record SourceFormatter(
        Kind kind,
        String name,
        String goal,
        List<Path> classPath,
        @Nullable String configuration,
        List<String> includes,
        List<String> excludes) {

    /** How the formatter can be run. */
    public enum Kind {
        SPOTLESS,
        SPRING_JAVAFORMAT,
        /** Only through the build's own goal. */
        BUILD_GOAL
    }
}
