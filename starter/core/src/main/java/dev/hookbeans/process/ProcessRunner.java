package dev.hookbeans.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.UserEnvironment.OperatingSystem;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program to completion, without a shell. As a hook parameter, it runs in the project with the session's
 * environment. It is immutable: each {@code with} method returns a copy.
 */
public final class ProcessRunner {

    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);

    /** How often descendants are recorded, since the JDK cannot find one whose parent has exited. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    /** How long to wait for the end of output after the exit. A background process may keep the pipes open. */
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(2);

    private final Path directory;
    private final Map<String, String> variables;
    private final Duration timeout;
    private final int maxOutputBytes;
    private final String input;
    private final boolean mergesOutput;

    private ProcessRunner(
            Path directory,
            Map<String, String> variables,
            Duration timeout,
            int maxOutputBytes,
            String input,
            boolean mergesOutput) {
        this.directory = directory;
        this.variables = variables;
        this.timeout = timeout;
        this.maxOutputBytes = maxOutputBytes;
        this.input = input;
        this.mergesOutput = mergesOutput;
    }

    /** Returns a runner whose processes start in {@code directory} with only the variables of {@code environment}. */
    public static ProcessRunner of(Path directory, UserEnvironment environment) {
        return new ProcessRunner(
                directory.toAbsolutePath(),
                environment.variables(),
                DEFAULT_TIMEOUT,
                Limits.PROCESS_OUTPUT_BYTES,
                "",
                false);
    }

    /** The working directory. */
    public Path directory() {
        return directory;
    }

    /** Sets the working directory. A relative {@code path} is resolved against the current one. */
    public ProcessRunner withDirectory(Path path) {
        return new ProcessRunner(directory.resolve(path), variables, timeout, maxOutputBytes, input, mergesOutput);
    }

    /** Sets an environment variable, or removes it if {@code value} is null. */
    public ProcessRunner withVariable(String name, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.compute(name, (_, _) -> value);
        return new ProcessRunner(directory, changed, timeout, maxOutputBytes, input, mergesOutput);
    }

    /** Sets the time after which the process and its descendants are killed. The default is 10 minutes. */
    public ProcessRunner withTimeout(Duration timeout) {
        if (!timeout.isPositive()) {
            throw new IllegalArgumentException("timeout must be positive, but was " + timeout);
        }
        return new ProcessRunner(directory, variables, timeout, maxOutputBytes, input, mergesOutput);
    }

    /** Sets the bytes that are kept of each stream, half from its start and half from its end. The default is 4 MiB. */
    public ProcessRunner withOutputLimit(int maxBytes) {
        if (maxBytes <= 0) {
            throw new IllegalArgumentException("maxBytes must be positive, but was " + maxBytes);
        }
        return new ProcessRunner(directory, variables, timeout, maxBytes, input, mergesOutput);
    }

    /** Sets the standard input, which is empty by default. */
    public ProcessRunner withInput(String text) {
        return new ProcessRunner(directory, variables, timeout, maxOutputBytes, text, mergesOutput);
    }

    /** Redirects the standard error to the standard output, which preserves the order of their lines. */
    public ProcessRunner withMergedOutput() {
        return new ProcessRunner(directory, variables, timeout, maxOutputBytes, input, true);
    }

    /** As {@link #run(List)}. */
    public ProcessResult run(String... command) {
        return run(List.of(command));
    }

    /**
     * Runs {@code command} and waits for it. A program name is looked up in this runner's {@code PATH}, and a relative
     * path in its directory. A nonzero exit code and a timeout are results, not exceptions.
     *
     * @throws UncheckedIOException if the program cannot be started
     * @throws CancellationException if this thread is interrupted; the process and its descendants are killed
     */
    public ProcessResult run(List<String> command) {
        Process process = start(command);
        Set<ProcessHandle> descendants = new LinkedHashSet<>();
        try {
            BoundedOutput stdout = new BoundedOutput(process.getInputStream(), maxOutputBytes);
            BoundedOutput stderr = new BoundedOutput(process.getErrorStream(), maxOutputBytes);
            Thread.ofPlatform().daemon().name("hookbeans-process-input").start(() -> writeInput(process));
            boolean exited = awaitExit(process, descendants);
            if (!exited) {
                destroyTree(process, descendants);
            }
            stdout.awaitEnd(DRAIN_TIMEOUT);
            stderr.awaitEnd(DRAIN_TIMEOUT);
            return new ProcessResult(
                    exited ? process.exitValue() : -1,
                    stdout.getText(),
                    stderr.getText(),
                    !exited,
                    stdout.isTruncated() || stderr.isTruncated());
        } catch (InterruptedException _) {
            destroyTree(process, descendants);
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while running " + command.getFirst());
        }
    }

    private Process start(List<String> command) {
        if (command.isEmpty()) {
            throw new IllegalArgumentException("command must name a program, but was empty");
        }
        try {
            List<String> resolved = new ArrayList<>(command);
            resolved.set(0, resolveProgram(command.getFirst()));
            ProcessBuilder builder =
                    new ProcessBuilder(resolved).directory(directory.toFile()).redirectErrorStream(mergesOutput);
            builder.environment().clear();
            builder.environment().putAll(variables);
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run " + command.getFirst() + ": " + e.getMessage(), e);
        }
    }

    /**
     * Resolves {@code program} against this runner's PATH, because {@link ProcessBuilder} would use that of this JVM.
     * Relative entries are skipped, since they would run the project's files.
     */
    private String resolveProgram(String program) throws IOException {
        if (program.contains("/") || program.contains(File.separator)) {
            return directory.resolve(program).toString();
        }
        String searchPath = variables.getOrDefault("PATH", variables.get("Path"));
        if (searchPath == null) {
            return program;
        }
        List<String> extensions = OperatingSystem.current() == OperatingSystem.WINDOWS
                ? List.of(".exe", ".cmd", ".bat", "")
                : List.of("");
        return Stream.of(searchPath.split(File.pathSeparator))
                .flatMap(entry -> extensions.stream().map(extension -> new File(entry, program + extension)))
                .filter(file -> file.isAbsolute() && file.isFile() && Files.isExecutable(file.toPath()))
                .findFirst()
                .map(File::toString)
                .orElseThrow(() -> new IOException("it is not on the PATH"));
    }

    private void writeInput(Process process) {
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        } catch (IOException _) {
            // A process need not read its input.
        }
    }

    private boolean awaitExit(Process process, Set<ProcessHandle> descendants) throws InterruptedException {
        long startNanos = System.nanoTime();
        for (Duration remaining = timeout;
                remaining.isPositive();
                remaining = timeout.minusNanos(System.nanoTime() - startNanos)) {
            if (process.waitFor(remaining.compareTo(POLL_INTERVAL) < 0 ? remaining : POLL_INTERVAL)) {
                return true;
            }
            descendants.removeIf(descendant -> !descendant.isAlive());
            process.descendants().forEach(descendants::add);
        }
        return false;
    }

    private static void destroyTree(Process process, Set<ProcessHandle> recordedDescendants) {
        Stream.concat(Stream.of(process.toHandle()), recordedDescendants.stream())
                .flatMap(parent -> Stream.concat(Stream.of(parent), parent.descendants()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }
}
