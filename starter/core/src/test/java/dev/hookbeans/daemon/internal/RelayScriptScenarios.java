package dev.hookbeans.daemon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.daemon.internal.ApplicationDescriptor.LaunchOptions;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** What both relay scripts do when the application does not answer. A stub JDK records each launch and fails. */
abstract class RelayScriptScenarios {

    private static final List<String> PROGRAMS =
            List.of("bash", "cat", "date", "dirname", "find", "grep", "ln", "nohup", "ps", "rm", "sleep", "tr");

    TestEnvironment machine;
    HookInstallation application;
    private Path recordedJava;
    private Path jar;

    /** The command that runs the relay, without its arguments. */
    abstract List<String> createRelayCommand();

    /** Lowers the time that the relay waits for a start to one second. */
    abstract void shortenStartTimeout() throws IOException;

    @BeforeEach
    void register(@TempDir Path directory) throws IOException {
        machine = TestEnvironment.in(directory.resolve("a & b"));
        Path bin = Files.createDirectory(machine.getRoot().resolve("bin"));
        for (String program : PROGRAMS) {
            Path system = Path.of("/bin", program);
            Files.createSymbolicLink(
                    bin.resolve(program), Files.exists(system) ? system : Path.of("/usr/bin", program));
        }
        machine.getVariables().put("PATH", bin.toString());
        machine.getVariables().put("TICKETS_TOKEN", "token");
        recordedJava = createStubJdk("recorded", 25);
        jar = machine.writeFile("target/app.jar", "first");
        application = new HookInstallation(
                "app", new UserEnvironment(machine.getVariables(), UserEnvironment.OperatingSystem.current()));
        LaunchOptions launch = new LaunchOptions(recordedJava, List.of(), List.of("TICKETS_TOKEN"));
        RelayScripts.write(application, new ApplicationDescriptor("app", "App", jar, launch, List.of(), List.of()));
        Files.createDirectory(application.getDirectory().resolve("builds"));
    }

    @AfterEach
    void endProcesses() {
        machine.close();
    }

    @Test
    void reportsMissingJdkAndRejectedCandidates() throws IOException {
        Files.delete(recordedJava);
        Path oldJava = createStubJdk("old", 17);
        machine.getVariables().put("JAVA_HOME", machine.getRoot().resolve("old").toString());

        assertThat(sendGuardedEvent())
                .contains(
                        "needs Java 25 or newer",
                        recordedJava + " does not exist",
                        oldJava + " is Java 17",
                        "install Java 25, or set JAVA_HOME");
        assertThat(readLaunches()).isEmpty();
    }

    @Test
    void replacesMissingJdkWithFirstUsableOneOnPath() throws IOException {
        Files.delete(recordedJava);
        String directories = createStubJdk("old", 21).getParent() + ":"
                + createStubJdk("new", 26).getParent();
        machine.getVariables().merge("PATH", ":" + directories, String::concat);

        sendGuardedEvent();

        assertThat(readLaunches()).containsExactly("new");
    }

    @Test
    void letsSlowStartContinue() throws IOException {
        Process starting = startSilentDaemon();
        recordStart(starting, RelayScripts.START_SECONDS * 2);
        shortenStartTimeout();

        assertThat(sendGuardedEvent()).contains("still starting");
        assertThat(starting.isAlive()).isTrue();
        assertThat(readLaunches()).isEmpty();
    }

    @Test
    void killsStartThatExceedsTheLimit() throws Exception {
        Process starting = startSilentDaemon();
        recordStart(starting, RelayScripts.START_LIMIT_SECONDS + 10);

        sendGuardedEvent();

        assertThat(starting.waitFor(30, TimeUnit.SECONDS)).isTrue();
        assertThat(readLaunches()).containsExactly("recorded");
    }

    @Test
    void retriesFailedStartAfterRebuildWithFixedTimestamp() throws IOException {
        assertThat(sendGuardedEvent()).contains("failed to start");
        sendGuardedEvent();
        assertThat(readLaunches()).hasSize(1);

        Files.delete(jar);
        Files.setLastModifiedTime(
                Files.writeString(jar, "other"), FileTime.from(Instant.parse("1980-02-01T00:00:00Z")));
        sendGuardedEvent();

        assertThat(readLaunches()).hasSize(2);
    }

    @Test
    void retriesFailedStartForSessionThatSetsTheDeclaredVariable() throws IOException {
        machine.getVariables().remove("TICKETS_TOKEN");
        assertThat(sendGuardedEvent()).contains("failed to start", "does not set TICKETS_TOKEN");

        machine.getVariables().put("TICKETS_TOKEN", "token");
        sendGuardedEvent();

        assertThat(readLaunches()).hasSize(2);
    }

    @Test
    void killsDaemonThatSendsNoGreeting() throws Exception {
        Process hung = startSilentDaemon();
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"))) {
            Files.writeString(application.getEndpointFile(), hung.pid() + " " + silent.getLocalPort() + " a b c\n");

            sendGuardedEvent();
        }

        assertThat(hung.waitFor(30, TimeUnit.SECONDS)).isTrue();
        assertThat(readLaunches()).containsExactly("recorded");
    }

    void editFile(String name, String regex, String replacement) throws IOException {
        Path file = application.getDirectory().resolve(name);
        assertThat(Files.readString(file)).containsPattern(regex);
        Files.writeString(file, Files.readString(file).replaceFirst(regex, replacement));
    }

    /** Returns the reason of the denial. */
    private String sendGuardedEvent() {
        List<String> command = Stream.concat(
                        createRelayCommand().stream(), Stream.of("local", "claude", "PreToolUse", "5", "guard"))
                .toList();
        return JsonMapper.shared()
                .readTree(machine.run(command, "{}").out())
                .requiredAt("/hookSpecificOutput/permissionDecisionReason")
                .asString();
    }

    private Path createStubJdk(String name, int version) throws IOException {
        Path java = machine.writeFile(name + "/bin/java", """
                #!/bin/sh
                case $1 in
                -Xshow*) printf '    java.home = %%s\\n    java.specification.version = %d\\n' "${0%%/bin/java}" >&2 ;;
                *) echo %s >>"$HOME/launches"; exit 1 ;;
                esac
                """.formatted(version, name));
        return Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    }

    private List<String> readLaunches() throws IOException {
        Path launches = machine.getHome().resolve("launches");
        return Files.exists(launches) ? Files.readAllLines(launches) : List.of();
    }

    private Process startSilentDaemon() {
        return machine.start(machine.createProcessBuilder(
                List.of("/bin/sh", "-c", "read -r _", application.getDaemonOption(), "x")));
    }

    private void recordStart(Process process, int ageSeconds) throws IOException {
        long began = Instant.now().getEpochSecond() - ageSeconds;
        Files.writeString(application.getStartingFile(), process.pid() + " " + began + "\n");
    }
}
