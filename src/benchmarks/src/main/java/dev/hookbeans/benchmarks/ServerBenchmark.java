package dev.hookbeans.benchmarks;

import dev.hookbeans.testsupport.PostgresServer;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Measures the policy server sample over HTTP: latency compared with the Go hook, and throughput on each store. */
final class ServerBenchmark implements Benchmark {

    private static final int EVENT_COUNT = 12_800;
    private static final String EVENT = """
            {"session_id":"%s","transcript_path":"/home/dev/.claude/projects/-home-dev-project/session.jsonl",\
            "cwd":"/home/dev/project","permission_mode":"default","hook_event_name":"%s","tool_name":"Bash",\
            "tool_input":{"command":"git push --force","description":"Publish the branch"},\
            "tool_response":{"stdout":"","stderr":"","interrupted":false},"tool_use_id":"toolu_0123456789"}""";

    @Override
    public void run(Path scratch, List<String> arguments) throws Exception {
        System.setProperty("http.maxConnections", "" + SessionLoadGenerator.SESSION_COUNT);
        try (TestEnvironment testEnvironment = TestEnvironment.in(scratch);
                PostgresServer postgres = PostgresServer.start(testEnvironment)) {
            HookBenchmarkFixture fixture = new HookBenchmarkFixture(testEnvironment);
            String go = fixture.buildAlternativeHooks().getOrDefault("Go", "");
            URL sqlite = startServer(testEnvironment, "jdbc:sqlite:" + scratch.resolve("store.db"));
            measureSingleEvent("freshly started server", sqlite, () -> fixture.measureHook(go, 400));
            URL shared = startServer(testEnvironment, postgres.getJdbcUrl());
            Map<String, Double> nanos = new InterleavedTimer(
                            EVENT_COUNT + " events from " + SessionLoadGenerator.SESSION_COUNT + " sessions at once")
                    .addSelfTimed(
                            "SQLite",
                            () -> SessionLoadGenerator.measureNanos(
                                    EVENT_COUNT, (session, sent) -> postEvent(sqlite, session, sent)))
                    .addSelfTimed(
                            "PostgreSQL",
                            () -> SessionLoadGenerator.measureNanos(
                                    EVENT_COUNT, (session, sent) -> postEvent(shared, session, sent)))
                    .run(2, 3);
            nanos.forEach((store, time) ->
                    System.out.printf("  %s: %,.0f events a second%n", store, EVENT_COUNT / time * 1e9));
            measureSingleEvent("after that load", sqlite, () -> fixture.measureHook(go, 400));
        }
    }

    /**
     * Measures the latency of a single event. Uses a plain socket, so that the warm-up of this JVM's HTTP client is not
     * attributed to the server.
     */
    private static void measureSingleEvent(String description, URL server, InterleavedTimer.SelfTimedCandidate go)
            throws Exception {
        String event = EVENT.formatted("one", "PreToolUse");
        byte[] request = ("POST " + server.getPath()
                        + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer benchmark\r\n"
                        + "Content-Type: application/json\r\nContent-Length: " + event.length() + "\r\n\r\n" + event)
                .getBytes(StandardCharsets.UTF_8);
        new InterleavedTimer("One small event, " + description)
                .addSelfTimed("Hookbeans over HTTP, on a new connection", () -> {
                    byte[] reply = new byte[4096];
                    Thread.sleep(20);
                    long start = System.nanoTime();
                    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
                        socket.getOutputStream().write(request);
                        int length = socket.getInputStream().read(reply);
                        long nanos = System.nanoTime() - start;
                        requireContains(new String(reply, 0, length, StandardCharsets.UTF_8), "Force pushes");
                        return (double) nanos;
                    }
                })
                .addSelfTimed("spawning the Go hook", go)
                .run(20, 150);
    }

    private static URL startServer(TestEnvironment testEnvironment, String store)
            throws IOException, InterruptedException {
        int port = TestEnvironment.findFreePort();
        Path log = testEnvironment.getRoot().resolve(port + ".log");
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                RepositoryFiles.resolveFile("src/samples/policy-server/target/policy-server.jar")
                        .toString(),
                "--server.address=127.0.0.1",
                "--server.port=" + port,
                "--hookbeans.http.tokens.team=benchmark",
                "--hookbeans.http.events-per-second=1000000",
                "--hookbeans.store.url=" + store);
        Process server = testEnvironment.start(testEnvironment
                .createProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile()));
        while (server.isAlive() && !Files.readString(log).contains("Started PolicyServerApplication")) {
            Thread.sleep(100);
        }
        return URI.create("http://127.0.0.1:" + port + "/hookbeans/hooks/claude")
                .toURL();
    }

    /**
     * Posts one event to {@code url}. As in a session, events alternate: one for the guard, then one for the loop
     * detector, which updates its state.
     */
    private static void postEvent(URL url, String session, int sent) throws IOException {
        HttpURLConnection http = (HttpURLConnection) url.openConnection();
        http.setRequestProperty("Authorization", "Bearer benchmark");
        http.setRequestProperty("Content-Type", "application/json");
        http.setDoOutput(true);
        try (OutputStream out = http.getOutputStream()) {
            out.write(EVENT.formatted(session, sent % 2 == 0 ? "PreToolUse" : "PostToolUse")
                    .getBytes(StandardCharsets.UTF_8));
        }
        try (InputStream in = http.getInputStream()) {
            String response = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            requireContains(response, sent % 2 == 0 ? "Force pushes" : sent > 4 ? "times in a row" : "{");
        }
    }

    private static void requireContains(String response, String expected) {
        if (!response.contains(expected)) {
            throw new IllegalStateException("Wrong answer: " + response);
        }
    }
}
