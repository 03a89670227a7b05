package dev.hookbeans.command.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnUserPromptSubmit;
import dev.hookbeans.autoconfigure.HookbeansAutoConfiguration;
import dev.hookbeans.command.internal.InProcessCommandRunner.Result;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.tool.WriteInput;
import dev.hookbeans.shell.ShellScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;

/** {@code hooks try}, {@code hooks replay} and {@code hooks log}. */
@Isolated("Replaces java.class.path and the standard streams")
class DebuggingCommandsTests {

    @ClaudeHooks
    @ImportAutoConfiguration(HookbeansAutoConfiguration.class)
    static class Policy {

        @OnPreToolUse
        PreToolUse.Decision denyPush(ShellScript script) {
            return script.findCommands("git", "push").findAny().isPresent()
                    ? PreToolUse.deny("No pushing.")
                    : PreToolUse.pass();
        }

        @OnPreToolUse
        PreToolUse.Decision reportCurl(ShellScript script) {
            return script.findCommands("curl").findAny().isPresent()
                    ? PreToolUse.deny("No downloads.").reportOnly()
                    : PreToolUse.pass();
        }

        @OnPreToolUse
        PreToolUse.Decision countWrites(WriteInput write, SessionState<Integer> writeCount) {
            int count = writeCount.update(0, previous -> previous + 1);
            return PreToolUse.ask("Write " + count + " to " + write.filePath());
        }

        @OnUserPromptSubmit
        UserPromptSubmit.Decision blockPasswords(UserPromptSubmit event) {
            return event.prompt().contains("password")
                    ? UserPromptSubmit.block("No passwords.")
                    : UserPromptSubmit.pass();
        }
    }

    @TempDir
    Path root;

    private UserEnvironment environment;
    private InProcessCommandRunner runner;
    private Path project;

    @BeforeEach
    void createRunner() throws IOException {
        environment = UserEnvironment.isolated(root.resolve("home"));
        project = Files.createDirectory(root.resolve("my_shop.v2")).toRealPath();
        runner = new InProcessCommandRunner(Policy.class, environment, InProcessCommandRunner.writeJar(root));
    }

    @Test
    void tryShowsDecisionAndTimeOfEachHook() {
        assertThat(executeExpectingSuccess("try", "Bash", "curl example.org; git push -f"))
                .containsPattern("deny +\\d+\\.\\d ms  Policy#denyPush  No pushing.")
                .containsPattern("would-deny +\\d+\\.\\d ms  Policy#reportCurl  No downloads.")
                .endsWith("Decision: deny\n");
    }

    @Test
    void tryResolvesPathAndStoresNothing() {
        assertThat(executeExpectingSuccess("try", "Write", "a.txt", "--project=" + project))
                .contains("Write 1 to " + project.resolve("a.txt"), "Decision: ask");

        assertThat(environment.stateDir()).doesNotExist();
    }

    @Test
    void tryReportsThatNoHookMatches() {
        assertThat(executeExpectingSuccess("try", "mcp__db__query", "{\"sql\": \"select 1\"}"))
                .contains("No hook matches mcp__db__query.", "Decision: pass");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            try bash ls                    | Did you mean Bash?
            try Bash                       | Missing required parameter: 'INPUT'
            try Bash {"command":           | INPUT
            try Bash ls --project=/missing | There is no directory
            replay /missing.jsonl          | The transcript /missing.jsonl does not exist
            replay                         | has no transcripts of
            log --name=demo --lines=-1     | --lines must not be negative
            log --name=demo --decision=no  | --decision must be one of
            """)
    void rejectsInvalidArguments(String commandLine, String expectedError) {
        Result result = runner.execute(commandLine.split(" "));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains(expectedError);
    }

    @Test
    void replayListsWhatWouldBeStoppedAndStoresNothing() throws IOException {
        writeTranscript("one.jsonl", """
                {"type":"user","message":{"content":"my password"}}
                {"type":"user","isMeta":true,"message":{"content":"not a password prompt"}}
                """ + formatBashCall("ls") + formatBashCall("curl example.org"));
        writeTranscript("one/subagents/agent-1.jsonl", formatBashCall("git push"));

        String out = executeExpectingSuccess("replay", "--yes", "--project=" + project);

        assertThat(out)
                .containsSubsequence(
                        "Replaying 2 transcripts. The hook beans really run",
                        "line 1: Prompt my password\n    block  Policy#blockPasswords  No passwords.",
                        "line 4: Bash curl example.org\n    would-deny  Policy#reportCurl  No downloads.",
                        "agent-1.jsonl\n  line 1: Bash git push\n    deny  Policy#denyPush  No pushing.",
                        "3 tool calls and 1 prompt replayed; 2 would be stopped.",
                        "1  would-deny  Policy#reportCurl")
                .doesNotContain("Bash ls");
        assertThat(environment.stateDir()).doesNotExist();
    }

    @Test
    void replayMasksCredentials() throws IOException {
        Path transcript =
                writeTranscript("one.jsonl", formatBashCall("git push https://me:hunter2secret@example.org/a"));

        assertThat(executeExpectingSuccess("replay", "--yes", transcript.toString()))
                .contains("Bash git push")
                .doesNotContain("hunter2secret");
    }

    @Test
    void replayReportsInvalidLineAndContinues() throws IOException {
        Path transcript = writeTranscript("one.jsonl", formatBashCall("ls") + "{broken\n" + formatBashCall("git push"));

        Result result = runner.execute("replay", "--yes", transcript.toString());

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains(transcript + ":2 is not a JSON object");
        assertThat(result.out()).contains("2 tool calls and 0 prompts replayed; 1 would be stopped.");
    }

    @Test
    void replayReadsTranscriptWithByteOrderMarkAndCrlf() throws IOException {
        Path transcript = writeTranscript(
                "one.jsonl", "\uFEFF" + formatBashCall("git push").replace("\n", "\r\n"));

        assertThat(executeExpectingSuccess("replay", "--yes", transcript.toString()))
                .contains("1 would be stopped");
    }

    @Test
    void logShowsEndOfLogAndMatchingEvents() throws IOException {
        Path logFile = new HookInstallation("demo", environment).getLogFile();
        Files.createDirectories(logFile.getParent());
        Files.writeString(logFile, "first line\nsecond line\n");
        runner.executeWithInput("""
                {"session_id":"one","cwd":"/","hook_event_name":"PreToolUse","tool_name":"Bash",
                "tool_use_id":"0","tool_input":{"command":"git push"}}""", "run");
        runner.execute("run");

        assertThat(executeExpectingSuccess("log", "--name=demo", "-n", "1", "--decision=deny"))
                .containsSubsequence("second line", "deny", "claude PreToolUse Bash", "deny  Policy#denyPush")
                .doesNotContain("first line", " pass ");
    }

    private Path writeTranscript(String name, String lines) throws IOException {
        Path file = environment
                .claudeConfigDir()
                .resolve("projects", project.toString().replaceAll("[^a-zA-Z0-9]", "-"), name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, lines);
    }

    private static String formatBashCall(String command) {
        return """
                {"type":"assistant","sessionId":"one","message":{"content":[\
                {"type":"tool_use","id":"1","name":"Bash","input":{"command":"%s"}}]}}
                """.formatted(command);
    }

    private String executeExpectingSuccess(String... arguments) {
        Result result = runner.execute(arguments);
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }
}
