package dev.hookbeans.relay.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.internal.DaemonExecutors;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Serves relay requests on an ephemeral loopback port. See {@link RelayProtocol} for the protocol. */
public final class RelayServer implements AutoCloseable {

    private static final int READ_TIMEOUT_MILLIS = 10_000;
    private static final Duration ACCEPT_RETRY_DELAY = Duration.ofMillis(100);

    /** Forwards an event to another process. */
    @FunctionalInterface
    public interface Forwarder {

        /**
         * Forwards {@code request} and returns the response, or returns empty if this server's dispatcher should handle
         * it.
         *
         * @param dispatchRequest {@code request} as the dispatcher would get it
         * @throws IOException with the cause that the relay shows to the user
         */
        Optional<HookCommandOutput> forward(RelayRequest request, DispatchRequest dispatchRequest) throws IOException;
    }

    private final Dispatcher dispatcher;
    private final UserEnvironment environment;
    private final Forwarder forwarder;
    private final ServerSocket server;
    private final RelayEndpoint endpoint;
    private final DuplicateEventFilter duplicateFilter;
    private final Semaphore connections = new Semaphore(Limits.CONNECTIONS);
    /**
     * Uses platform threads, because parsing a large event would occupy one of the few carrier threads of virtual
     * threads.
     */
    private final ExecutorService threads = DaemonExecutors.newCachedPool("hookbeans-listener");

    private volatile long lastEventNanos = System.nanoTime();

    /** Starts listening. Relays can connect once {@link #getEndpoint()} has been published. */
    public RelayServer(Dispatcher dispatcher, UserEnvironment environment) {
        this(dispatcher, environment, (_, _) -> Optional.empty());
    }

    /** Offers each event to {@code forwarder} before the dispatcher. */
    public RelayServer(Dispatcher dispatcher, UserEnvironment environment, Forwarder forwarder) {
        this(dispatcher, environment, forwarder, bindSocket());
    }

    RelayServer(Dispatcher dispatcher, UserEnvironment environment, Forwarder forwarder, ServerSocket server) {
        this.dispatcher = dispatcher;
        this.duplicateFilter = new DuplicateEventFilter(dispatcher);
        this.environment = environment;
        this.forwarder = forwarder;
        this.server = server;
        this.endpoint = RelayEndpoint.generate(server.getLocalPort());
        threads.execute(this::serveNextConnection);
    }

    private static ServerSocket bindSocket() {
        try {
            return new ServerSocket(0, Limits.CONNECTIONS * 4, getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on 127.0.0.1: " + e.getMessage(), e);
        }
    }

    /** Returns 127.0.0.1, to which the relay connects. The JVM's default loopback address may be IPv6. */
    static InetAddress getLoopbackAddress() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    public RelayEndpoint getEndpoint() {
        return endpoint;
    }

    /** Returns the time since the last event arrived, or since startup if there was none. */
    public Duration getIdleTime() {
        return Duration.ofNanos(System.nanoTime() - lastEventNanos);
    }

    /** Sends synthetic events in the background to trigger JIT compilation. No hook of the application is called. */
    public void warmUp() {
        threads.execute(() -> JvmWarmUp.run(environment, JvmWarmUp.EVENT_COUNT));
    }

    /**
     * Loads the classes and native libraries that the first event needs, mainly SQLite, in the background while the
     * application's beans start.
     */
    public static void preload(UserEnvironment environment) {
        DaemonExecutors.newCachedPool("hookbeans-preload").execute(() -> JvmWarmUp.run(environment, 2));
    }

    /** Accepts one connection and serves it on the same thread, which saves a thread handoff per event. */
    private void serveNextConnection() {
        connections.acquireUninterruptibly();
        boolean nextAcceptorStarted = false;
        try (Socket socket = acceptConnection()) {
            socket.setTcpNoDelay(true);
            socket.getOutputStream().write(RelayProtocol.encodeUtf8(endpoint.greeting()));
            nextAcceptorStarted = true;
            startNextAcceptor();
            serveConnection(socket);
        } catch (IOException | UncheckedIOException _) {
            // The client disconnected or has no valid token. A waiting relay treats the closed socket as a failure.
        } finally {
            connections.release();
            if (!nextAcceptorStarted) {
                startNextAcceptor();
            }
        }
    }

    /**
     * Accepts the next connection. A failure such as "Too many open files" persists, so it is logged once and retried
     * after a delay.
     */
    private Socket acceptConnection() throws IOException {
        for (boolean logged = false; ; logged = true) {
            try {
                return server.accept();
            } catch (IOException e) {
                if (server.isClosed()) {
                    throw e;
                }
                if (!logged) {
                    System.getLogger(RelayServer.class.getName())
                            .log(Level.WARNING, "Cannot accept a connection on " + endpoint + ": " + e);
                }
                LockSupport.parkNanos(ACCEPT_RETRY_DELAY.toNanos());
            }
        }
    }

    private void startNextAcceptor() {
        try {
            threads.execute(this::serveNextConnection);
        } catch (RejectedExecutionException _) {
            // The server is closing. A relay that cannot connect starts a new daemon.
        }
    }

    private void serveConnection(Socket socket) throws IOException {
        socket.setSoTimeout(READ_TIMEOUT_MILLIS);
        InputStream in = new BufferedInputStream(openQuickAckStream(socket));
        Map<String, String> fields = RelayProtocol.readHeader(in, endpoint.token());
        lastEventNanos = System.nanoTime();
        RelayRequest request = new RelayRequest(fields, RelayProtocol.readPayload(in));
        DispatchRequest dispatchRequest = new DispatchRequest(
                AgentProfile.named(fields.getOrDefault("agent", "")),
                request.payload(),
                withSessionVariables(request),
                fields.get("event"),
                fields.containsKey("guard"));
        Consumer<HookCommandOutput> reply = response -> sendResponse(socket, response);
        forward(request, dispatchRequest)
                .ifPresentOrElse(
                        reply,
                        () -> duplicateFilter.dispatch(fields.getOrDefault("entry", ""), dispatchRequest, reply));
        if (request.payload().length > Limits.EVENT_BYTES) {
            in.transferTo(OutputStream.nullOutputStream()); // Closing on unread bytes would discard the reply.
        }
    }

    private Optional<HookCommandOutput> forward(RelayRequest request, DispatchRequest dispatchRequest) {
        try {
            return forwarder.forward(request, dispatchRequest);
        } catch (IOException e) {
            return Optional.of(new HookCommandOutput("" + e.getMessage(), "", RelayProtocol.UNDELIVERED));
        }
    }

    /**
     * Enables TCP_QUICKACK on each read. Bash cannot disable Nagle's algorithm, so a delayed ACK would stall it for 40
     * ms.
     */
    private static InputStream openQuickAckStream(Socket socket) throws IOException {
        @SuppressWarnings("unchecked") // By name, since a trimmed runtime may lack the module jdk.net.
        SocketOption<Boolean> quickAck = (SocketOption<Boolean>) socket.supportedOptions().stream()
                .filter(option -> option.name().equals("TCP_QUICKACK"))
                .findAny()
                .orElse(null);
        if (quickAck == null) {
            return socket.getInputStream();
        }
        return new FilterInputStream(socket.getInputStream()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                socket.setOption(quickAck, true); // The kernel resets this option.
                return in.read(buffer, offset, length);
            }
        };
    }

    private void sendResponse(Socket socket, HookCommandOutput response) {
        try {
            socket.getOutputStream().write(RelayProtocol.encodeResponse(endpoint.seal(), response));
            socket.shutdownOutput();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private UserEnvironment withSessionVariables(RelayRequest request) {
        Map<String, String> variables = new HashMap<>(environment.variables());
        variables.remove("CLAUDE_PROJECT_DIR"); // The application may itself have been started by an agent.
        request.getSessionVariables()
                .forEach((name, value) -> variables.compute(name, (_, _) -> value.isEmpty() ? null : value));
        request.fields().forEach((name, value) -> {
            if (name.startsWith("CLAUDE_")) {
                variables.put(name, value);
            }
        });
        return new UserEnvironment(variables, environment.os());
    }

    /** Stops accepting, and lets the events that have arrived complete. */
    @Override
    public void close() {
        threads.shutdown();
        try {
            server.close();
            threads.awaitTermination(
                    dispatcher.options().getTotalTimeout(dispatcher.hooks()).toMillis(), TimeUnit.MILLISECONDS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
