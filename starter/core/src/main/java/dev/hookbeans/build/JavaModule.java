package dev.hookbeans.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Maven module or a Gradle project.
 *
 * @param id Maven's {@code groupId:artifactId}, as {@code -pl} accepts it, or Gradle's project path, such as {@code :api}
 * @param buildDirectory {@code target} or {@code build}
 * @param sourceSets empty for an aggregator
 */
public record JavaModule(
        String id,
        Path directory,
        Path buildDirectory,
        List<SourceSet> sourceSets,
        @Nullable SourceFormatter formatter) {

    /** The source set that compiles {@code file}. */
    public Optional<SourceSet> findSourceSet(Path file) {
        return sourceSets.stream().filter(sourceSet -> sourceSet.contains(file)).findFirst();
    }

    /** Whether any source set has {@code other} on its class path, directly or transitively. */
    public boolean dependsOn(JavaModule other) {
        return !id.equals(other.id)
                && sourceSets.stream()
                        .flatMap(sourceSet -> sourceSet.dependencies().stream())
                        .anyMatch(dependency -> dependency.module().equals(other.id));
    }
}
