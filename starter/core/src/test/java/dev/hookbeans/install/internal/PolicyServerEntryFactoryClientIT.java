package dev.hookbeans.install.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.wiring.Target;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the lines of a guarded entry against a server that gives one fixed reply. */
@DisabledOnOs(OS.WINDOWS)
class PolicyServerEntryFactoryClientIT {

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sh   | PreToolUse     | 200 | application/json | {"ok":1}      | 0 | {"ok":1}
            sh   | PreToolUse     | 200 | text/html        | <p>Sign in    | 0 | "deny"
            sh   | PreToolUse     | 200 | text/plain       | ''            | 0 | "deny"
            sh   | TeammateIdle   | 422 | text/plain       | Keep working. | 2 | Keep working.
            sh   | WorktreeCreate | 200 | application/json | /work/tree    | 0 | /work/tree
            pwsh | PreToolUse     | 200 | application/json | {"ok":1}      | 0 | {"ok":1}
            pwsh | PreToolUse     | 200 | text/html        | <p>Sign in    | 0 | "deny"
            pwsh | TeammateIdle   | 422 | text/plain       | Keep working. | 2 | Keep working.
            pwsh | WorktreeCreate | 503 | text/plain       | Down          | 1 | no hook created
            """)
    void printsOnlyValidServerResponse(
            String shell,
            String event,
            int status,
            String type,
            String body,
            int expectedExitCode,
            String expectedOutput)
            throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", type);
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            CommandLines lines = createCommandLines(event, server.getAddress().getPort());
            ProcessBuilder entry = shell.equals("sh")
                    ? new ProcessBuilder("sh", "-c", lines.posix())
                    : new ProcessBuilder(
                            "" + RepositoryFiles.resolveTool("powershell/bin/pwsh"),
                            "-NoProfile",
                            "-Command",
                            "" + lines.powerShell());
            entry.environment().keySet().retainAll(List.of("PATH"));
            entry.environment().put("HOME", home.toString());
            entry.environment().put("TOKEN", "dummy");
            entry.environment().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
            Process process = entry.redirectInput(
                            Files.writeString(home.resolve("event"), "{}").toFile())
                    .redirectErrorStream(true)
                    .start();

            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .contains(expectedOutput);
            assertThat(process.waitFor()).isEqualTo(expectedExitCode);
        } finally {
            server.stop(0);
        }
    }

    private CommandLines createCommandLines(String event, int port) {
        return new PolicyServerEntryFactory(
                        new HookInstallation("policy", UserEnvironment.isolated(home)),
                        new Target(AgentProfile.named("claude"), Scope.PROJECT, home),
                        PolicyServerEndpoint.at("http://127.0.0.1:" + port, "TOKEN"))
                .createEntries(List.of(new EventSubscription(event, "", true, 60)))
                .getFirst()
                .command();
    }
}
