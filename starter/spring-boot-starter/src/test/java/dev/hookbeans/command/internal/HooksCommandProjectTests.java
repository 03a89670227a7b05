package dev.hookbeans.command.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnStop;
import dev.hookbeans.autoconfigure.HookbeansAutoConfiguration;
import dev.hookbeans.command.internal.InProcessCommandRunner.Result;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the commands in this JVM against a project whose path has spaces, quotes and non-ASCII characters. */
@DisabledOnOs(OS.WINDOWS)
@Isolated("Replaces java.class.path and the standard streams")
class HooksCommandProjectTests {

    /** Fails to start while {@code fail-to-start} exists in the home directory. */
    @ClaudeHooks
    @ImportAutoConfiguration(HookbeansAutoConfiguration.class)
    static class TestApplication {

        TestApplication(UserEnvironment environment) {
            if (Files.exists(environment.home().resolve("fail-to-start"))) {
                throw new IllegalStateException("fail-to-start exists");
            }
        }

        @OnPreToolUse
        PreToolUse.Decision passCommand(BashInput bash) {
            return PreToolUse.pass();
        }

        @OnStop
        Stop.Decision passStop() {
            return Stop.pass();
        }

        @Bean
        static ProjectCheck readmeCheck() {
            return project -> Files.exists(project.root().resolve("README.md"))
                    ? List.of()
                    : List.of(new Finding(
                            "no-readme", Severity.WARNING, Origin.of(project.root()), "No README.", "Write one."));
        }
    }

    private TestEnvironment testEnvironment;
    private InProcessCommandRunner runner;
    private String project;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.in(directory.resolve("René's café & co"));
        project = testEnvironment.getProject().toString();
        var environment =
                new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
        Path jar = InProcessCommandRunner.writeJar(testEnvironment.getRoot().resolve("module"));
        runner = new InProcessCommandRunner(TestApplication.class, environment, jar);
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void statusAndUninstallFindEntriesOfMainCheckoutFromLinkedWorktree() {
        TestRepository repository = TestRepository.create(testEnvironment, testEnvironment.getProject());
        String worktree = repository
                .addWorktree(testEnvironment.getRoot().resolve("feature"))
                .root()
                .toString();
        assertSucceeds("install", "--project", project);

        assertThat(repository.listAddableFiles()).isEmpty();
        assertThat(assertSucceeds("status", "--project", worktree)).contains("Claude Code: wired", "  build ");
        assertThat(assertSucceeds("uninstall", "--project", worktree)).contains("Removed demo in " + project);
    }

    @Test
    void statusOfUnregisteredApplicationIsNeitherOnNorWired() {
        testEnvironment.writeFile("project/.claude/settings.json", """
                {"hooks":{"Stop":[{"hooks":[{"type":"command","command":"true # hookbeans:demo"}]}]}}""");

        assertThat(assertSucceeds("status", "--project", project))
                .contains("demo: not registered", "hooks install")
                .doesNotContain(": on", ": wired");
    }

    @Test
    void doctorRunsCheckBeansAndReportsMissingEntries() {
        assertThat(assertSucceeds("doctor", project)).contains("[no-readme]", "[wiring-absent]");
    }

    @Test
    void doctorReportsNothingAfterInstall() {
        testEnvironment.writeFile("project/README.md", "");
        assertSucceeds("install", "--project", project, "--scope", "project");

        assertThat(assertSucceeds("doctor", project, "--strict")).contains("0 errors, 0 warnings, 0 notes");
    }

    @Test
    void doctorReportsEntriesThatDifferFromHooks() throws IOException {
        testEnvironment.writeFile("project/README.md", "");
        assertSucceeds("install", "--project", project, "--scope", "project");
        Path settings = testEnvironment.getProject().resolve(".claude/settings.json");
        Files.writeString(settings, Files.readString(settings).replace("\"Stop\"", "\"SubagentStop\""));

        Result result = runner.execute("doctor", project, "--format", "json");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(JsonMapper.shared().readTree(result.out()).findValuesAsString("code"))
                .containsExactly("wiring-out-of-step");
    }

    @Test
    void runDeniesGuardedCallWhenStartupFails() {
        testEnvironment.writeFile("home/fail-to-start", "");

        JsonNode output = JsonMapper.shared().readTree(assertSucceeds("run")).path("hookSpecificOutput");

        assertThat(output.path("permissionDecision").asString()).isEqualTo("deny");
        assertThat(output.path("permissionDecisionReason").asString()).contains("did not start", "hooks off");
    }

    @Test
    void runExitsWithOneForUnguardedEventWhenStartupFails() {
        testEnvironment.writeFile("home/fail-to-start", "");
        String stopEvent = """
                {"session_id":"one","cwd":"/","hook_event_name":"Stop"}""";

        assertThat(runner.executeWithInput(stopEvent, "run").exitCode()).isEqualTo(1);
    }

    @Test
    void offLetsCallsPassWhenStartupFails() {
        testEnvironment.writeFile("home/fail-to-start", "");

        assertSucceeds("off");

        assertThat(assertSucceeds("run")).isEqualTo("{}");
    }

    @Test
    void exportRejectsDirectoryOfAnotherPlugin() {
        testEnvironment.writeFile("plugin/.claude-plugin/plugin.json", "{\"name\": \"other\"}");
        Path plugin = testEnvironment.getRoot().resolve("plugin");

        Result result = runner.execute("export", plugin.toString());

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("contains the plugin other");
        assertThat(plugin.toFile().list()).containsExactly(".claude-plugin");
    }

    @Test
    void exportRejectsNameThatClientReserves() {
        Result result = runner.execute("export", project + "/out", "--name", "claude-guard");

        assertThat(result.err()).contains("reserved", "--name");
        assertThat(testEnvironment.getProject()).isEmptyDirectory();
    }

    /** Runs a command, asserts exit code 0, and returns the standard output. */
    private String assertSucceeds(String... arguments) {
        Result result = runner.execute(arguments);
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }
}
