package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.createBashEvent;
import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The cases of the {@code hooks} commands that need a separate process: locale, standard streams, signals and ports.
 * The application also has a web server and a scheduler. The starter's unit tests cover the other cases in-process.
 */
@DisabledOnOs(OS.WINDOWS)
class CommandsIT {

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private TestEnvironment testEnvironment;
    private InstalledApp app;

    @BeforeEach
    void copyJar(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.in(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        app = InstalledApp.copyJar(testEnvironment, InstalledApp.HOST_JAR);
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void supportsTurkishLocaleAndReportsAsciiLocale(@TempDir Path asciiDirectory) throws IOException {
        testEnvironment.getVariables().put("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR");
        assertThat(app.runHooksCommand("install", "--agent", "GEMINI", "--agent", "PI"))
                .contains("Installed host");

        try (TestEnvironment ascii = TestEnvironment.in(asciiDirectory)) {
            InstalledApp other = InstalledApp.copyJar(ascii, InstalledApp.HOST_JAR);
            ascii.getVariables().put("LANG", "C");
            ascii.getVariables()
                    .put("CLAUDE_PROJECT_DIR", testEnvironment.getProject().toString());

            assertThat(getDenialReason(ascii.run(other.buildCommand("run"), createBashEvent("é #throw"))))
                    .contains("Cannot judge é");
            assertThat(getDenialReason(ascii.run(other.buildCommand("run"), createBashEvent("#count"))))
                    .contains("LC_ALL=C.UTF-8");
            assertThat(ascii.run(other.buildCommand(
                                    "install",
                                    "--project",
                                    testEnvironment.getProject().toString()))
                            .err())
                    .contains("LC_ALL=C.UTF-8");
        }
    }

    @Test
    void runPrintsNoJdkWarning() {
        TestEnvironment.Result result = testEnvironment.run(app.buildCommand("run"), createBashEvent("#count"));

        assertThat(getDenialReason(result)).startsWith("call 1");
        assertThat(result.err()).doesNotContain("WARNING:");
    }

    @Test
    void runPrintsOnlyResponseToStandardOutput() {
        testEnvironment.writeFile("project/application.properties", "host.build=project's");

        TestEnvironment.Result denied = testEnvironment.run(app.buildCommand("run"), createBashEvent("#deny"));

        assertThat(getDenialReason(denied)).isEqualTo("Denied by the first build");
        assertThat(denied.err()).contains("Stray output from a bean");
        assertThat(testEnvironment.getHome().resolve("traces")).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void interruptedRunExitsWith130() throws Exception {
        // A build that runs in the background ignores SIGINT, and child processes inherit that.
        List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT"));
        command.addAll(app.buildCommand("run"));
        Process run = testEnvironment.start(testEnvironment.createProcessBuilder(command));
        try (var stdin = run.getOutputStream()) {
            stdin.write(createBashEvent("#hang").getBytes(StandardCharsets.UTF_8));
        }
        await().atMost(TIMEOUT)
                .until(() -> Files.exists(testEnvironment.getHome().resolve("traces/hanging")));

        testEnvironment.run(List.of("sh", "-c", "kill -INT " + run.pid()));

        assertThat(run.waitFor()).isEqualTo(130);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void serveStartsNeitherWebServerNorScheduler() throws Exception {
        app.runHooksCommand("install");
        Process serve = startProcess(app.buildCommand("serve"));
        await().atMost(TIMEOUT).until(() -> Files.exists(app.resolveStateFile("endpoint")));

        assertThat(getDenialReason(app.sendBashEvent("#deny"))).startsWith("Denied by");
        assertThat(testEnvironment.findDaemons()).as("no second JVM").isEmpty();
        ProcessHandle daemon = app.findDaemon();
        await().atMost(TIMEOUT)
                .until(() -> countListeningSockets(daemon) == 1); // The warm-up briefly opens a second socket.
        app.runHooksCommand("stop");

        assertThat(serve.waitFor()).isZero();
        assertThat(testEnvironment.getHome().resolve("traces")).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void normalStartRunsHostBeansAndOpensOnlyHostPort() throws IOException {
        Process host = startProcess(
                TestEnvironment.buildJavaJarCommand(app.jar(), "--server.address=127.0.0.1", "--server.port=0"));

        await().atMost(TIMEOUT)
                .until(() -> Stream.of("runner", "scheduler", "start-listener")
                        .allMatch(
                                trace -> Files.exists(testEnvironment.getHome().resolve("traces/" + trace))));

        assertThat(countListeningSockets(host.toHandle())).isEqualTo(1);
        assertThat(testEnvironment.getStateDirectory()).doesNotExist();
    }

    private Process startProcess(List<String> command) {
        return testEnvironment.start(testEnvironment
                .createProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(testEnvironment.getRoot().resolve("output").toFile()));
    }

    /** Counts the TCP sockets of {@code process} in the state LISTEN ({@code 0A} in {@code /proc/PID/net/tcp}). */
    private static long countListeningSockets(ProcessHandle process) throws IOException {
        Path proc = Path.of("/proc", Long.toString(process.pid()));
        List<String> descriptorTargets = new ArrayList<>();
        try (Stream<Path> descriptors = Files.list(proc.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    descriptorTargets.add(Files.readSymbolicLink(descriptor).toString());
                } catch (IOException _) {
                    // The descriptor was closed after the listing.
                }
            }
        }
        List<String> table = new ArrayList<>(Files.readAllLines(proc.resolve("net/tcp")));
        if (Files.exists(proc.resolve("net/tcp6"))) {
            table.addAll(Files.readAllLines(proc.resolve("net/tcp6")));
        }
        return table.stream()
                .map(row -> row.strip().split("\\s+"))
                .filter(row -> row[3].equals("0A") && descriptorTargets.contains("socket:[" + row[9] + "]"))
                .count();
    }
}
