package dev.hookbeans.java.internal.edit;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.java.internal.model.WorkerJar;
import dev.hookbeans.worker.WorkerMain;
import dev.hookbeans.worker.WorkerProtocol.Request;
import dev.hookbeans.worker.WorkerProtocol.Response;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One project's worker JVM on one JDK. It starts with the first request, and again after a crash or an idle exit. */
final class WorkerProcess implements AutoCloseable {

    /**
     * Restricts deserialization of the worker's output to the protocol's types, because the worker runs the project's
     * code.
     */
    private static final ObjectInputFilter RESPONSE_FILTER = ObjectInputFilter.Config.createFilter(
            "dev.hookbeans.worker.WorkerProtocol$*;java.util.*;java.lang.Object;java.lang.String;!*");

    private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("hookbeans-java-worker").factory());
    private final Path javaHome;
    private final Path stateDirectory;
    private final Duration timeout;
    private final Duration idleTimeout;
    private volatile @Nullable Process process;
    private @Nullable Path workingDirectory;
    private @Nullable Future<?> idleExit;

    WorkerProcess(Path javaHome, Path stateDirectory, Duration timeout, Duration idleTimeout) {
        this.javaHome = javaHome;
        this.stateDirectory = stateDirectory;
        this.timeout = timeout;
        this.idleTimeout = idleTimeout;
        executor.setRemoveOnCancelPolicy(true);
        executor.setKeepAliveTime(1, TimeUnit.MINUTES);
        executor.allowCoreThreadTimeOut(true);
    }

    /**
     * Waits for the response. The process starts on the executor's thread, because the dispatcher treats a process that
     * a hook's thread starts as that call's child.
     *
     * @throws IOException if the worker cannot start, exits, or exceeds the timeout, after which it is killed
     */
    Response send(Request request, UserEnvironment environment) throws IOException, InterruptedException {
        Future<Response> response = executor.submit(() -> exchange(request, environment));
        try {
            return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException(
                    "the worker JVM on " + javaHome + " (17 or later is required) failed with " + e.getCause()
                            + "; see " + resolveLog(),
                    e);
        } catch (TimeoutException e) {
            throw new IOException("the worker JVM did not answer within " + timeout.toMillis() + " ms", e);
        } finally {
            if (response.cancel(false)) {
                destroyProcess();
            }
        }
    }

    private Response exchange(Request request, UserEnvironment environment) throws IOException, ClassNotFoundException {
        if (idleExit != null) {
            idleExit.cancel(false);
        }
        try {
            Process current = process;
            if (current == null || !current.isAlive()) {
                stop();
                current = start(environment);
            }
            ObjectOutputStream output = new ObjectOutputStream(current.getOutputStream());
            output.writeObject(request);
            output.flush();
            ObjectInputStream input = new ObjectInputStream(current.getInputStream());
            input.setObjectInputFilter(RESPONSE_FILTER);
            return (Response) input.readObject();
        } catch (IOException e) {
            stop();
            throw e;
        } finally {
            idleExit = executor.schedule(this::stop, idleTimeout.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private Process start(UserEnvironment environment) throws IOException {
        Path directory = Files.createTempDirectory(OwnerOnlyFiles.createDirectory(stateDirectory), "worker");
        workingDirectory = directory;
        List<String> command = new ArrayList<>(List.of(
                javaHome.resolve("bin/java").toString(),
                "-Xmx" + Limits.JAVA_WORKER_HEAP_MEGABYTES + "m",
                "-Xms64m",
                "-Xss8m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+DisplayVMOutputToStderr"));
        // Formatters and Lombok use javac's internal packages.
        Stream.of("api", "code", "comp", "file", "jvm", "main", "model", "parser", "processing", "tree", "util")
                .forEach(name -> command.add("--add-opens=jdk.compiler/com.sun.tools.javac." + name + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-cp", WorkerJar.extractJar(environment).toString(), WorkerMain.class.getName(), directory.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectError(resolveLog().toFile());
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        Process started = builder.start();
        process = started;
        for (int read = -2;
                read != WorkerMain.READY_MARKER;
                read = started.getInputStream().read()) {
            if (read == -1) {
                throw new EOFException("an exit at startup");
            }
        }
        return started;
    }

    private Path resolveLog() {
        return stateDirectory.resolve("worker.log");
    }

    private void stop() {
        destroyProcess();
        process = null;
        if (workingDirectory != null) {
            OwnerOnlyFiles.delete(workingDirectory);
        }
    }

    private void destroyProcess() {
        Process current = process;
        if (current != null) {
            List<ProcessHandle> descendants = current.descendants().toList();
            current.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public void close() {
        executor.shutdownNow();
        stop();
    }
}
