package dev.hookbeans.daemon.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.relay.internal.RelayClient;
import dev.hookbeans.relay.internal.RelayEndpoint;
import dev.hookbeans.relay.internal.RelayRequest;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Serves each session from a JVM that was started with that session's variables. {@code System.getenv}, the executable
 * lookup of {@code ProcessBuilder} and the placeholders in singleton beans are fixed for the life of a JVM, so an event
 * whose variables differ from the daemon's is forwarded to a child JVM, one for each distinct set of values.
 */
final class SessionWorkers implements AutoCloseable {

    /** The system property that names the file in which a worker publishes its endpoint. */
    static final String ENDPOINT_PROPERTY = "hookbeans.worker";

    /** The environment variable in which the relay lists the declared variables with which it started the daemon. */
    static final String DECLARED_VARIABLE = "HOOKBEANS_DECLARED_VARIABLES";

    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(10);

    private final Path directory;
    private final List<String> declaredNames = List.of(
            Objects.requireNonNullElse(System.getenv(DECLARED_VARIABLE), "").split(" ", -1));

    /** The workers by their differing variables, in access order. */
    private final SequencedMap<Map<String, String>, Worker> workers = new LinkedHashMap<>(16, 0.75f, true);

    SessionWorkers(HookInstallation application) {
        this.directory = application.getDirectory().resolve("workers");
    }

    /**
     * Forwards {@code request} to a worker and returns its response. Empty if this JVM already has the request's
     * variables.
     */
    Optional<HookCommandOutput> forward(RelayRequest request) throws IOException {
        Map<String, String> differences = findDifferences(request.getSessionVariables());
        if (differences.isEmpty()) {
            return Optional.empty();
        }
        // Expires before the relay's timeout, so that the relay receives the error.
        long deadlineNanos =
                System.nanoTime() + request.getTimeout().minusSeconds(1).toNanos();
        Worker worker = acquireWorker(differences);
        try {
            return Optional.of(RelayClient.forward(worker.awaitEndpoint(deadlineNanos), request));
        } catch (ConnectException _) { // Dead or hung. Nothing was sent, so no hook runs twice.
            discardWorker(differences, worker);
            return Optional.of(RelayClient.forward(acquireWorker(differences).awaitEndpoint(deadlineNanos), request));
        }
    }

    /**
     * Returns the session variables that differ from this JVM's. An empty value means unset, as does a declared
     * variable that the caller did not send.
     */
    private Map<String, String> findDifferences(Map<String, String> sessionVariables) {
        Map<String, String> differences = new HashMap<>(sessionVariables);
        declaredNames.forEach(name -> differences.putIfAbsent(name, ""));
        differences
                .entrySet()
                .removeIf(variable ->
                        variable.getValue().equals(Objects.requireNonNullElse(System.getenv(variable.getKey()), "")));
        return differences;
    }

    private synchronized Worker acquireWorker(Map<String, String> differences) throws IOException {
        Worker worker = workers.get(differences);
        if (worker != null && worker.needsRestart()) {
            discardWorker(differences, worker);
            worker = null;
        }
        if (worker == null) {
            worker = new Worker(differences);
            workers.put(differences, worker);
            if (workers.size() > Limits.SESSION_WORKERS) {
                workers.pollFirstEntry().getValue().stop();
            }
        }
        worker.lastUseNanos = System.nanoTime();
        return worker;
    }

    private synchronized void discardWorker(Map<String, String> differences, Worker worker) {
        workers.remove(differences, worker);
        worker.process.destroyForcibly();
        OwnerOnlyFiles.delete(worker.endpointFile);
    }

    synchronized void stopIdleWorkers() {
        while (!workers.isEmpty()
                && System.nanoTime() - workers.firstEntry().getValue().lastUseNanos > IDLE_TIMEOUT.toNanos()) {
            workers.pollFirstEntry().getValue().stop();
        }
    }

    @Override
    public synchronized void close() {
        workers.values().forEach(Worker::stop);
        for (Worker worker : workers.values()) {
            worker.process
                    .onExit()
                    .completeOnTimeout(worker.process, 2, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
        }
        workers.clear();
    }

    /** A child JVM that serves the sessions with one set of variables. */
    private final class Worker {

        private final Path endpointFile = directory.resolve(UUID.randomUUID().toString());
        private final long startNanos = System.nanoTime();
        private final List<String> unsetNames;
        private final Process process;
        private volatile @Nullable RelayEndpoint endpoint;
        private long lastUseNanos;

        Worker(Map<String, String> differences) throws IOException {
            List<String> command = JavaRuntimes.buildRelaunchCommand(
                    List.of("-D" + ENDPOINT_PROPERTY + "=" + endpointFile), List.of("hooks", "serve"));
            // Takeover and the class archive belong to the daemon.
            command.removeIf(option -> option.startsWith("-XX:DumpLoadedClassList="));
            command.replaceAll(
                    option -> option.replace("-Dhookbeans.build=", "-D" + DeployedJar.WORKER_BUILD_PROPERTY + "="));
            ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
            Map<String, String> variables = builder.environment();
            differences.forEach((name, value) -> variables.compute(name, (_, _) -> value.isEmpty() ? null : value));
            this.unsetNames = declaredNames.stream()
                    .filter(name -> !name.isEmpty() && !variables.containsKey(name))
                    .toList();
            this.process = builder.start();
        }

        boolean needsRestart() {
            long ageSeconds = Duration.ofNanos(System.nanoTime() - startNanos).toSeconds();
            if (endpoint == null) {
                endpoint = RelayEndpoint.read(endpointFile).orElse(null);
            }
            return process.isAlive()
                    ? endpoint == null && ageSeconds > RelayScripts.START_LIMIT_SECONDS
                    : endpoint != null || ageSeconds >= RelayScripts.RETRY_SECONDS;
        }

        RelayEndpoint awaitEndpoint(long deadlineNanos) throws IOException {
            RelayEndpoint published = endpoint;
            try {
                while (published == null) {
                    if (process.waitFor(20, TimeUnit.MILLISECONDS)) {
                        throw new IOException("the application failed to start with this session's environment"
                                + (unsetNames.isEmpty() ? "" : ", which does not set " + String.join(" ", unsetNames)));
                    }
                    if (System.nanoTime() - deadlineNanos > 0) {
                        throw new IOException(
                                "the application is still starting with this session's environment; try again");
                    }
                    published = RelayEndpoint.read(endpointFile).orElse(null);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IOException("the application is stopping", e);
            }
            endpoint = published;
            return published;
        }

        /** Stops the worker. Its shutdown hook completes the events that it has accepted. */
        void stop() {
            process.destroy();
            OwnerOnlyFiles.delete(endpointFile);
        }
    }
}
