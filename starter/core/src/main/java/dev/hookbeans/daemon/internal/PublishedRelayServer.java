package dev.hookbeans.daemon.internal;

import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.internal.DaemonExecutors;
import dev.hookbeans.internal.KnownSecrets;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.relay.internal.RelayClient;
import dev.hookbeans.relay.internal.RelayEndpoint;
import dev.hookbeans.relay.internal.RelayServer;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link RelayServer} whose endpoint is published in the application's endpoint file. The server that published last
 * serves the application; one whose endpoint was deleted or overwritten closes itself.
 */
public final class PublishedRelayServer implements AutoCloseable {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    private static final @Nullable String WORKER_ENDPOINT = System.getProperty(SessionWorkers.ENDPOINT_PROPERTY);

    /** False if the user started this JVM, and so chose its environment and options. */
    private static final boolean STARTED_BY_RELAY = System.getProperty(HookInstallation.DAEMON_PROPERTY) != null;

    private final Dispatcher dispatcher;
    private final Path endpointFile;
    private final SessionWorkers workers;
    private final RelayServer server;
    private final CountDownLatch closed = new CountDownLatch(1);

    public PublishedRelayServer(HookInstallation application, Dispatcher dispatcher) {
        this(application, dispatcher, _ -> Optional.empty());
    }

    /**
     * Starts a relay server and publishes its endpoint.
     *
     * @param successors gives the endpoint of a newer build, if one must decide the request instead of this one
     */
    public PublishedRelayServer(
            HookInstallation application,
            Dispatcher dispatcher,
            Function<DispatchRequest, Optional<RelayEndpoint>> successors) {
        this.dispatcher = dispatcher;
        this.endpointFile = WORKER_ENDPOINT == null ? application.getEndpointFile() : Path.of(WORKER_ENDPOINT);
        this.workers = new SessionWorkers(application);
        ForeignEntryFilter foreignEntries = new ForeignEntryFilter(application);
        List<String> declaredNames = application
                .readRegistration()
                .map(stored -> stored.launch().variables())
                .orElse(List.of());
        this.server = new RelayServer(dispatcher, application.environment(), (request, dispatchRequest) -> {
            declaredNames.forEach(name ->
                    KnownSecrets.add(dispatchRequest.environment().variables().get(name)));
            Optional<HookCommandOutput> foreignResponse = foreignEntries.findResponse(request);
            if (foreignResponse.isPresent()) {
                return foreignResponse;
            }

            Optional<RelayEndpoint> successor = successors.apply(dispatchRequest);
            if (successor.isPresent()) {
                return Optional.of(RelayClient.forward(successor.get(), request));
            }
            return STARTED_BY_RELAY && !isWorker() ? workers.forward(request) : Optional.empty();
        });
        if (STARTED_BY_RELAY) {
            application.readRegistration().ifPresent(PublishedRelayServer::logMissingVariables);
        }
        server.getEndpoint().publish(endpointFile);
        if (!isWorker()) {
            OwnerOnlyFiles.delete(application.getStartingFile());
        }
        server.warmUp();
    }

    /** Whether this JVM is a daemon's child, which serves the sessions whose variables differ from the daemon's. */
    public static boolean isWorker() {
        return WORKER_ENDPOINT != null;
    }

    private static void logMissingVariables(ApplicationDescriptor registration) {
        registration.launch().variables().stream()
                .filter(name -> System.getenv(name) == null)
                .forEach(name -> System.getLogger(PublishedRelayServer.class.getName())
                        .log(
                                Level.WARNING,
                                name + " is in hookbeans.listener.variables, but the session does not set it."));
    }

    public RelayEndpoint getEndpoint() {
        return server.getEndpoint();
    }

    Duration getIdleTime() {
        return server.getIdleTime();
    }

    /** Serves until this is closed, stopped or replaced by another listener; then closes. */
    public void await() {
        awaitWhile(() -> true);
    }

    /** Runs {@link #await()} on a background thread, for a host application with its own workload. */
    public PublishedRelayServer awaitInBackground() {
        DaemonExecutors.newCachedPool("hookbeans-serving").execute(this::await);
        return this;
    }

    void awaitWhile(BooleanSupplier condition) {
        HeapTrimmer heap = new HeapTrimmer(Runtime.getRuntime()::totalMemory, System::gc);
        try {
            while (!closed.await(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)
                    && isPublished()
                    && !needsReplacement()
                    && condition.getAsBoolean()) {
                if (STARTED_BY_RELAY) {
                    workers.stopIdleWorkers();
                    heap.trimHeap(System.nanoTime());
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            close();
        }
    }

    /**
     * Whether this daemon must be replaced. If its JDK was removed, it can start neither a worker nor a new build, but
     * the relay can find another JDK.
     */
    private boolean needsReplacement() {
        if (JavaRuntimes.isOrphan() || (isWorker() && dispatcher.hasStuckHook())) {
            return true;
        }
        return STARTED_BY_RELAY
                && JavaRuntimes.findProblem(JavaRuntimes.getCurrentExecutable()).isPresent();
    }

    private boolean isPublished() {
        return RelayEndpoint.read(endpointFile).equals(Optional.of(getEndpoint()));
    }

    /**
     * Deletes the endpoint file before closing the port, so that no relay connects to a process that reuses the port.
     */
    @Override
    public synchronized void close() {
        closed.countDown();
        if (isPublished()) {
            OwnerOnlyFiles.delete(endpointFile);
        }
        server.close();
        workers.close();
    }
}
