package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.createBashEvent;
import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.internal.ShellQuoting;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** Runs the PowerShell variants of a committed entry and of the relay in PowerShell 7. */
class PowerShellRelayClientIT {

    private TestEnvironment testEnvironment;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) {
        testEnvironment = TestEnvironment.offline(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        testEnvironment.getVariables().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void startsDaemonRelaysEventsAndDeniesWhenUnavailable() throws IOException {
        InstalledApp app = InstalledApp.copyJar(testEnvironment, InstalledApp.HOST_JAR);
        app.runHooksCommand("install", "--agent", "copilot", "--required");
        String entry = JsonMapper.shared()
                .readTree(testEnvironment.getProject().resolve(".github/hooks/hookbeans.json"))
                .at("/hooks/PreToolUse/0/powershell")
                .asString();

        assertThat(getDenialReason(runPowerShell(entry, createBashEvent("#variables"))))
                .contains("HOME")
                .doesNotContain("ANTHROPIC_API_KEY");
        assertThat(getDenialReason(runPowerShell(entry, createBashEvent("#throw é€😀"))))
                .contains("é€😀");
        assertThat(runPowerShell(entry, createBashEvent("echo " + "x".repeat(1_000_000)))
                        .out())
                .isEqualTo("{}");
        assertThat(testEnvironment.findDaemons()).hasSize(1);

        testEnvironment.writeFile("home/fail-to-start", "");
        app.runHooksCommand("stop");
        assertThat(getDenialReason(runPowerShell(entry, createBashEvent("ls"))))
                .contains("failed to start", "hooks off");
        String read = "{\"hook_event_name\":\"PostToolUse\",\"tool_name\":\"Read\"}";
        String relay = ShellQuoting.toPowerShellLiteral(
                app.resolveStateFile("relay.ps1").toString());
        assertThat(runPowerShell("& " + relay + " local claude PostToolUse 20 guard", read)
                        .out())
                .contains("\"totalLines\":1", "was withheld");
        app.runHooksCommand("off");
        assertThat(runPowerShell(entry, createBashEvent("#deny")).out()).isEqualTo("{}");

        Files.delete(app.resolveStateFile("relay.ps1"));
        assertThat(getDenialReason(runPowerShell(entry, createBashEvent("ls"))))
                .contains("not installed on this machine");
    }

    @Test
    void quotingPreservesArguments() {
        List<String> words = List.of(
                "it's", "‘curly’", "$HOME", "a b", "\"q\"", "`t", "-x", "--y=1.5", "a,b", "@a", "007", "1e3", "C:\\d\\",
                "#c");
        CommandLines command = CommandLines.of(
                "/usr/bin/printf",
                Stream.concat(Stream.of("%s\\n"), words.stream()).toList());

        assertThat(runPowerShell(command.powerShell(), "").out().lines()).isEqualTo(words);
        assertThat(testEnvironment
                        .run(List.of("sh", "-c", command.posix()))
                        .out()
                        .lines())
                .isEqualTo(words);
        // .NET splits a line of arguments by the rules of Win32, on any system.
        String arguments = ShellQuoting.toPowerShellLiteral(command.win32().substring("/usr/bin/printf ".length()));
        String start = "[Diagnostics.Process]::Start('/usr/bin/printf', " + arguments + ").WaitForExit()";
        assertThat(runPowerShell(start, "").out().lines()).isEqualTo(words);
    }

    private TestEnvironment.Result runPowerShell(String line, String stdin) {
        String pwsh = RepositoryFiles.resolveTool("powershell/bin/pwsh").toString();
        return testEnvironment.run(List.of(pwsh, "-NoProfile", "-NonInteractive", "-Command", line), stdin);
    }
}
