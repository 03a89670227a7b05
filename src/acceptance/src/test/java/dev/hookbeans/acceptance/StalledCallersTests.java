package dev.hookbeans.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The HTTP route on Tomcat with its default 200 threads, while more connections than that stall. */
class StalledCallersTests {

    private static final String EVENT = """
            {"session_id":"s","cwd":"/p","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}""";
    private static final int SPLIT_INDEX = 10;

    private static ConfigurableApplicationContext server;

    private final List<Socket> sockets = new ArrayList<>();

    @ClaudeHooks
    @EnableAutoConfiguration
    static class Policy {

        @OnPreToolUse
        PreToolUse.Decision denyWithCallerName(PreToolUse event, HookCall call) {
            return PreToolUse.deny("from " + call.caller().orElseThrow());
        }
    }

    @BeforeAll
    static void startServer(@TempDir Path home) {
        SpringApplication application = new SpringApplication(Policy.class);
        application.addInitializers((GenericApplicationContext context) -> {
            context.registerBean(UserEnvironment.class, () -> UserEnvironment.isolated(home));
            context.registerBean(Store.class, Store::inMemory);
        });
        server = application.run(
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--server.shutdown=immediate",
                "--hookbeans.harness.enabled=false",
                "--hookbeans.http.enabled=true",
                "--hookbeans.http.tokens.shop=shop-token",
                "--hookbeans.http.tokens.bank=bank-token");
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @AfterEach
    void closeSockets() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"shop-token, from shop", "wrong-token, HTTP/1.1 401"})
    void stalledRequestsDoNotBlockOtherCallers(String token, String expectedResponse) throws IOException {
        for (int index = 0; index < 210; index++) {
            startRequest(token);
        }

        assertThat(finishRequest(startRequest("bank-token"))).contains("from bank");
        assertThat(finishRequest(sockets.get(0))).contains(expectedResponse);
        assertThat(finishRequest(sockets.get(100))).contains(expectedResponse);
    }

    private Socket startRequest(String token) throws IOException {
        int port = server.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        sockets.add(socket);
        socket.setSoTimeout(30_000);
        String head = String.join(
                "\r\n",
                "POST /hookbeans/hooks/claude HTTP/1.1",
                "Host: localhost",
                "Connection: close",
                "Authorization: Bearer " + token,
                "Content-Length: " + EVENT.length());
        socket.getOutputStream().write((head + "\r\n\r\n" + EVENT.substring(0, SPLIT_INDEX)).getBytes(UTF_8));
        return socket;
    }

    private static String finishRequest(Socket socket) throws IOException {
        socket.getOutputStream().write(EVENT.substring(SPLIT_INDEX).getBytes(UTF_8));
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
}
