package dev.hookbeans.benchmarks;

import com.sun.net.httpserver.HttpServer;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.PublishedRelayServer;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Compares the relay with {@code curl}, the usual way to reach a server from an agent without HTTP hooks. */
final class CurlBenchmark implements Benchmark {

    private static final AgentAdapter CODEX = AgentAdapter.named("codex");

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        Hook guard = Hook.on(PreToolUse.class)
                .decide(call -> call.toolInput()
                                .valueStream()
                                .anyMatch(value -> value.asString("").contains("rm -rf"))
                        ? PreToolUse.deny("Not that")
                        : PreToolUse.pass());
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch);
                Store store = Store.inMemory();
                Dispatcher dispatcher = new Dispatcher(List.of(guard), store, DispatchOptions.of("peer"))) {
            UserEnvironment environment =
                    new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
            Function<byte[], String> dispatch = event -> dispatcher
                    .dispatch(new DispatchRequest(CODEX, event, environment))
                    .response()
                    .stdout();
            IntStream.range(0, 2000)
                    .forEach(i -> HookBenchmarkFixture.requireDenial(dispatch.apply(createCodexEvent(400))));
            server.createContext("/", exchange -> {
                byte[] reply =
                        dispatch.apply(exchange.getRequestBody().readAllBytes()).getBytes(StandardCharsets.UTF_8);
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
                exchange.close();
            });
            server.start();
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            String relay = installCodexEntry(fixture, "same");
            String installed = installCodexEntry(fixture, "installed");
            String curl = "exec curl -s --noproxy '*' -H Expect: --data-binary @- http://127.0.0.1:"
                    + server.getAddress().getPort();
            // A relay server in this JVM replaces the daemon, so that only the transport differs.
            PublishedRelayServer relayServer =
                    new PublishedRelayServer(new HookInstallation("same", environment), dispatcher);
            try (relayServer) {
                for (int bytes : List.of(400, 1_000_000)) {
                    new InterleavedTimer("One event of " + bytes + " bytes from Codex, whole process")
                            .addSelfTimed("The relay", () -> fixture.measureHook(relay, createCodexEvent(bytes)))
                            .addSelfTimed(
                                    "curl, to the same dispatcher",
                                    () -> fixture.measureHook(curl, createCodexEvent(bytes)))
                            .addSelfTimed(
                                    "The relay, to a guard that also keeps state",
                                    () -> fixture.measureHook(installed, createCodexEvent(bytes)))
                            .run(bytes == 400 ? 100 : 20, bytes == 400 ? 200 : 80);
                }
            }
        } finally {
            server.stop(0);
        }
    }

    private static String installCodexEntry(HookBenchmarkFixture fixture, String application) throws IOException {
        return fixture.installApplication(application, 1)
                .path("command")
                .asString()
                .replace(" claude ", " codex ");
    }

    /** Creates a Codex event: a shell command for a small size, otherwise a patch that adds one large file. */
    private static byte[] createCodexEvent(int bytes) {
        return CODEX.toNativePayload(EventCodec.parse(HookBenchmarkFixture.createEvent("session", bytes)))
                .toString()
                .getBytes(StandardCharsets.UTF_8);
    }
}
