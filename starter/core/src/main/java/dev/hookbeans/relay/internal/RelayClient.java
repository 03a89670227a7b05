package dev.hookbeans.relay.internal;

import dev.hookbeans.agent.HookCommandOutput;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;

/** A client of the relay protocol, used to send or forward an event and to check whether a server is running. */
public final class RelayClient {

    private static final Duration GREETING_TIMEOUT = Duration.ofSeconds(5);

    private RelayClient() {}

    /** Whether the server that published {@code endpoint} is still listening on its port. */
    public static boolean isUp(RelayEndpoint endpoint) {
        try {
            connect(endpoint).close();
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /**
     * Sends one event and waits for the response.
     *
     * @param fields {@code agent}, and any of the agent's variables, such as {@code CLAUDE_PROJECT_DIR}
     */
    public static HookCommandOutput send(
            RelayEndpoint endpoint, Map<String, String> fields, String payload, Duration timeout) throws IOException {
        return exchange(endpoint, new RelayRequest(fields, RelayProtocol.encodeUtf8(payload)), timeout);
    }

    /**
     * Forwards a relay's request to another relay server.
     *
     * @throws ConnectException if the listener is dead or hung, and has received nothing
     */
    public static HookCommandOutput forward(RelayEndpoint endpoint, RelayRequest request) throws IOException {
        return exchange(endpoint, request, request.getTimeout());
    }

    private static HookCommandOutput exchange(RelayEndpoint endpoint, RelayRequest request, Duration timeout)
            throws IOException {
        try (Socket socket = connect(endpoint)) {
            socket.setSoTimeout(Math.toIntExact(timeout.toMillis()));
            socket.getOutputStream().write(RelayProtocol.encodeRequest(endpoint.token(), request));
            return RelayProtocol.readResponse(socket.getInputStream(), endpoint.seal());
        }
    }

    private static Socket connect(RelayEndpoint endpoint) throws IOException {
        if (ProcessHandle.of(endpoint.pid()).isEmpty()) {
            throw new ConnectException("The application is not running");
        }
        Socket socket = new Socket(RelayServer.getLoopbackAddress(), endpoint.port());
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(Math.toIntExact(GREETING_TIMEOUT.toMillis()));
            byte[] greeting = RelayProtocol.encodeUtf8(endpoint.greeting());
            if (!Arrays.equals(socket.getInputStream().readNBytes(greeting.length), greeting)) {
                throw new IOException("Another program is listening on the application's port");
            }
            return socket;
        } catch (IOException e) {
            socket.close();
            throw (ConnectException) new ConnectException(e.getMessage()).initCause(e);
        }
    }
}
