package dev.hookbeans.java.internal.gate;

import static java.util.stream.Collectors.toSet;

import dev.hookbeans.build.BuildTool;
import dev.hookbeans.git.TurnChanges;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.java.internal.summary.BuildFailure;
import dev.hookbeans.java.internal.summary.BuildLog;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Builds the project at one stop, and determines which failures the turn introduced.
 *
 * @param runner a runner in the build's root
 * @param temporaryDirectory the parent of the log file and of the copy of the project
 */
record GateRun(
        ProcessRunner runner, BuildTool tool, TurnChanges changes, TurnSnapshot snapshot, Path temporaryDirectory) {

    /** The outcome of the gate. */
    sealed interface Result {}

    record Passed() implements Result {}

    record TimedOut(Path logFile) implements Result {}

    /** The failures by cause: this turn, the state before it, or the machine. */
    record Failed(
            List<BuildFailure> introduced, List<BuildFailure> earlier, List<BuildFailure> environmental, Path logFile)
            implements Result {}

    Result execute(BuildSelection selection, GateState state, Duration timeout) throws IOException {
        Instant deadline = Instant.now().plus(timeout);
        Path directory =
                Files.createTempDirectory(temporaryDirectory, "hookbeans-gate").toRealPath();
        try {
            GateBuild build = new GateBuild(tool, selection, directory);
            ProcessResult result = build.run(runner.withTimeout(timeout));
            if (result.timedOut()) {
                return new TimedOut(writeLog(result));
            }
            List<BuildFailure> failures = parseFailures(result, runner.directory());
            if (failures.isEmpty()) {
                return new Passed();
            }
            List<BuildFailure> environmental = failures.stream()
                    .filter(EnvironmentFailures::isCausedByEnvironment)
                    .toList();
            List<BuildFailure> others = failures.stream()
                    .filter(failure -> !EnvironmentFailures.isCausedByEnvironment(failure))
                    .toList();
            Set<String> earlierKeys = new HashSet<>(state.earlierFailures());
            if (others.stream().anyMatch(failure -> mayPredateTurn(failure, state))) {
                earlierKeys.addAll(findFailuresBeforeTurn(build, directory, deadline));
            }
            return new Failed(
                    others.stream()
                            .filter(failure -> !earlierKeys.contains(failure.toKey()))
                            .toList(),
                    others.stream()
                            .filter(failure -> earlierKeys.contains(failure.toKey()))
                            .toList(),
                    environmental,
                    writeLog(result));
        } finally {
            OwnerOnlyFiles.delete(directory);
        }
    }

    /**
     * Whether {@code failure} may have existed before the turn, which only a build of the earlier state can determine.
     */
    private boolean mayPredateTurn(BuildFailure failure, GateState state) {
        return changes.baseCommit().isPresent()
                && !state.earlierFailures().contains(failure.toKey())
                && !state.introducedFailures().contains(failure.toKey());
    }

    private Set<String> findFailuresBeforeTurn(GateBuild build, Path directory, Instant deadline) throws IOException {
        // Gradle names the root project after its directory.
        Path copy = directory
                .resolve("baseline")
                .resolve(String.valueOf(runner.directory().getFileName()));
        snapshot.restoreTo(copy, runner.directory(), changes);
        Duration remaining = Duration.between(Instant.now(), deadline);
        if (!remaining.isPositive() || BuildTool.detect(copy).isEmpty()) {
            return Set.of();
        }
        ProcessResult result = build.run(runner.withDirectory(copy).withTimeout(remaining));
        return parseFailures(result, copy).stream().map(BuildFailure::toKey).collect(toSet());
    }

    private static List<BuildFailure> parseFailures(ProcessResult result, Path root) {
        return BuildLog.parse(result.stdout().lines(), root).findFailures(result.exitCode());
    }

    private Path writeLog(ProcessResult result) throws IOException {
        return Files.writeString(Files.createTempFile(temporaryDirectory, "hookbeans-build.", ""), result.stdout());
    }
}
