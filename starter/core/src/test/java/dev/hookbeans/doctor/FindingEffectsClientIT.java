package dev.hookbeans.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.doctor.internal.BuiltInTools;
import dev.hookbeans.document.Finding;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Verifies that the real Claude Code behaves as doctor's messages say. */
class FindingEffectsClientIT {

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.offline(root);
    }

    @AfterEach
    void tearDown() {
        testEnvironment.close();
    }

    @Test
    void missingScriptBlocksExactlyWhenReported() {
        List<String> commands = List.of(
                "python3 gone0.py",
                "sh gone1.sh",
                "bash gone2.sh",
                "./gone3.sh",
                "python3 gone4.py || true",
                ". ./gone5.sh");
        List<Object> handlers = new ArrayList<>();
        ClaudeSession session = new ClaudeSession(testEnvironment);
        for (int i = 0; i < commands.size(); i++) {
            handlers.add(Map.of("type", "command", "command", commands.get(i), "if", "Bash(echo case" + i + ")"));
            session.bash("echo case" + i);
        }
        writeJson(
                "project/.claude/settings.json",
                Map.of("hooks", Map.of("PreToolUse", List.of(Map.of("hooks", handlers)))));

        List<String> results = session.run().getToolResults();

        for (int i = 0; i < commands.size(); i++) {
            String script = "gone" + i;
            assertThat(listMessages().filter(message -> message.contains(script)))
                    .singleElement()
                    .asString()
                    .contains(results.get(i).contains(script) ? "blocks every call" : "runs unchecked");
        }
    }

    @Test
    void reportedPlaceholderIsNotReplaced() {
        Map<String, String> handler = Map.of("type", "command", "command", "echo got-{{tool_name}} >&2; exit 2");
        writeJson(
                "project/.claude/settings.json",
                Map.of("hooks", Map.of("PreToolUse", List.of(Map.of("hooks", List.of(handler))))));

        List<String> results =
                new ClaudeSession(testEnvironment).bash("echo a").run().getToolResults();

        assertThat(results)
                .singleElement()
                .asString()
                .contains("got-{{tool_name}}")
                .doesNotContain("got-Bash");
        assertThat(listMessages()).anyMatch(message -> message.contains("does not replace `{{tool_name}}`"));
    }

    @Test
    void reportedDenyRulesStopNothing() {
        Map<String, Map<String, ?>> inputsByTool = Map.ofEntries(
                Map.entry("CronCreate", Map.of("cron", "1 1 1 1 *", "prompt", "aa")),
                Map.entry("CronDelete", Map.of("id", "aa")),
                Map.entry("CronList", Map.of()),
                Map.entry("EnterWorktree", Map.of("name", "aa")),
                Map.entry("ExitWorktree", Map.of("action", "keep")),
                Map.entry("ListAgents", Map.of()),
                Map.entry("Monitor", Map.of("command", "true", "description", "aa", "timeout_ms", 1000)),
                Map.entry("ScheduleWakeup", Map.of("delaySeconds", 1000, "reason", "aa", "prompt", "aa")),
                Map.entry("SendMessage", Map.of("to", "aa", "message", "aa", "summary", "aa")),
                Map.entry("TaskCreate", Map.of("subject", "aa", "description", "aa")),
                Map.entry("TaskGet", Map.of("taskId", "aa")),
                Map.entry("TaskList", Map.of()),
                Map.entry("TaskUpdate", Map.of("taskId", "aa")));
        assertThat(BuiltInTools.IGNORING_RULE_CONTENT).containsAll(inputsByTool.keySet());
        Path secret = testEnvironment.writeFile("home/private/a.txt", "marker-read");
        List<String> rules = new ArrayList<>(List.of(
                "Read(" + secret + ")",
                "Read($HOME/private/**)",
                "Bash(echo marker-:*)",
                "Grep(marker)",
                "Monitor(true)"));
        ClaudeSession session = new ClaudeSession(testEnvironment)
                .rigArguments(
                        "--env",
                        "ENABLE_TOOL_SEARCH=false",
                        "--env",
                        "CLAUDE_CODE_ENABLE_TASKS=1",
                        "--env",
                        "CLAUDE_CODE_ENABLE_TODO_TOOLS=1")
                .clientArguments("--allowedTools", "Read,Grep,Bash," + String.join(",", inputsByTool.keySet()))
                .tool("Read", Map.of("file_path", secret.toString()))
                .tool("Grep", Map.of("pattern", "marker", "path", secret.toString(), "output_mode", "content"))
                .bash("echo marker-bash");
        inputsByTool.forEach((tool, input) -> {
            rules.add(tool + "(aa)");
            session.tool(tool, input);
        });
        writeJson("home/.claude/settings.json", Map.of("permissions", Map.of("deny", rules)));

        ClaudeSession.Report report = session.run();

        assertThat(report.getToolResults().subList(0, 3))
                .allMatch(result -> result.matches("(?s).*marker-(read|bash)"));
        assertThat(report.getToolResults())
                .noneMatch(result -> result.matches("(?is).*(denied|permission rule|No such tool).*"));
        assertThat(listMessages()).hasSameSizeAs(rules);
    }

    @Test
    void reportedVariablesAreEmpty() {
        String command =
                "echo \"[$CLAUDE_TOOL_INPUT$CLAUDE_FILE_PATHS$TOOL_NAME$CLAUDE_SESSION_ID$CLAUDE_ENV_FILE$CLAUDE_PLUGIN_DATA]\" > variables";
        writeJson(
                "project/.claude/settings.json",
                Map.of(
                        "hooks",
                        Map.of(
                                "PreToolUse",
                                List.of(Map.of("hooks", List.of(Map.of("type", "command", "command", command)))))));

        new ClaudeSession(testEnvironment).bash("echo a").run();

        assertThat(testEnvironment.getProject().resolve("variables")).hasContent("[]");
        assertThat(listMessages()).hasSize(3);
    }

    @Test
    void loadedAgentsAndPluginsMatchClaudeCode() {
        Map.of(
                        "guard",
                        "{PreToolUse: [{command: a}]}",
                        "observer",
                        "{PostToolUse: [{command: a}]}",
                        "list",
                        "[a]",
                        "text",
                        "a",
                        "empty",
                        "{}")
                .forEach((name, hooks) -> testEnvironment.writeFile(
                        "project/.claude/agents/" + name + ".md",
                        "---\nname: test-" + name + "\ndescription: d\nhooks: " + hooks + "\n---\nText."));
        InstalledPluginFixture.write(testEnvironment);
        ClaudeProject project =
                ClaudeProject.of(testEnvironment.getProject(), DoctorTestCase.createEnvironment(testEnvironment));
        List<String> expectedPlugins =
                project.plugins().values().stream().map(plugin -> plugin.name()).toList();

        JsonNode session = new ClaudeSession(testEnvironment).run().json().findParent("slash_commands");

        assertThat(session.path("plugins").findValuesAsString("name").stream()
                        .filter(name -> !name.startsWith("cc-plugin-")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expectedPlugins);
        assertThat(session.path("agents")
                        .valueStream()
                        .map(JsonNode::asString)
                        .filter(name -> name.startsWith("test-")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(project.components().all().stream()
                        .filter(each -> each.isLoaded())
                        .map(each -> each.name())
                        .toList());
    }

    private void writeJson(String path, Object value) {
        testEnvironment.writeFile(path, JsonMapper.shared().writeValueAsString(value));
    }

    private Stream<String> listMessages() {
        var environment = DoctorTestCase.createEnvironment(testEnvironment);
        return Doctor.of(environment).check(ClaudeProject.of(testEnvironment.getProject(), environment)).stream()
                .map(Finding::message);
    }
}
