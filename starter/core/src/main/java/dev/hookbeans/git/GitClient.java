package dev.hookbeans.git;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs git in one directory. A query returns empty if git is missing, fails, times out or prints too much. */
public final class GitClient {

    private static final Duration QUERY_TIMEOUT = Duration.ofSeconds(20);

    private final ProcessRunner runner;

    /** Creates a client with the directory and environment of {@code runner}. */
    public GitClient(ProcessRunner runner) {
        this.runner = runner.withVariable("GIT_DIR", null)
                .withVariable("GIT_WORK_TREE", null)
                .withVariable("GIT_INDEX_FILE", null)
                .withVariable("GIT_TERMINAL_PROMPT", "0")
                .withOutputLimit(Limits.FILE_BYTES);
    }

    /** Creates a client with the environment of this process. */
    public GitClient(Path directory) {
        this(ProcessRunner.of(directory, UserEnvironment.system()));
    }

    public Path directory() {
        return runner.directory();
    }

    /** Runs a query and returns its standard output. */
    public Optional<String> readOutput(String... arguments) {
        return Optional.of(run(QUERY_TIMEOUT, arguments))
                .filter(result -> result.isSuccess() && !result.truncated())
                .map(ProcessResult::stdout);
    }

    /** Runs a query that prints NUL-terminated relative paths, and returns the resolved paths. */
    public Optional<List<Path>> readPaths(String... arguments) {
        return readOutput(arguments)
                .map(output -> Stream.of(output.split("\0"))
                        .filter(name -> !name.isEmpty())
                        .map(directory()::resolve)
                        .toList());
    }

    /** Runs any git command. If git cannot be started, the result has exit code -1 and the cause as its stderr. */
    public ProcessResult run(Duration timeout, String... arguments) {
        // A checkout's git configuration could name a program to run as file monitor or signature verifier.
        List<String> command = new ArrayList<>(
                List.of("git", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "--no-optional-locks"));
        command.addAll(List.of(arguments));
        try {
            return runner.withTimeout(timeout).run(command);
        } catch (UncheckedIOException e) {
            return new ProcessResult(-1, "", String.valueOf(e.getMessage()), false, false);
        }
    }
}
