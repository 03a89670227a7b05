package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The commands {@code settings} and {@code explain}. */
class ProjectCommandsTests {

    TestEnvironment scratch;
    UserEnvironment environment;
    Path shared;

    @BeforeEach
    void setUp(@TempDir Path root) {
        scratch = TestEnvironment.in(root);
        environment = UserEnvironment.isolated(scratch.getHome());
        scratch.writeFile("home/.claude/settings.json", "{\"model\": \"sonnet\", \"env\": {\"A\": \"hush-old\"}}");
        shared = scratch.writeFile("project/.claude/settings.json", """
                {
                  "model": "opus",
                  "env": {"A": "hush-new"},
                  "permissions": {"deny": ["Bash(rm *)"]},
                  "hooks": {"PreToolUse": [
                    {"matcher": "Bash", "hooks": [{"type": "command", "command": "check --token=hush12345"}]},
                    {"matcher": "Edit", "hooks": [{"type": "command", "command": "lint \\u001b[2J"}]}
                  ]}
                }
                """);
    }

    @Test
    void settingsPrintsOriginsAndShadowedValues() {
        CliResult run = CliResult.runCommand(environment, "settings", scratch.getProject(), "--format", "json");
        JsonNode model = run.parseJson().path("origins").path("/model");
        assertThat(run.exitCode()).isZero();
        assertThat(run.parseJson().at("/effective/model").asString()).isEqualTo("opus");
        assertThat(model.path("scope").asString()).isEqualTo("project");
        assertThat(model.path("file").asString()).isEqualTo(shared.toString());
        assertThat(model.path("line").asInt()).isEqualTo(2);
        assertThat(model.at("/shadows/0/value").asString()).isEqualTo("sonnet");
        assertThat(run.parseJson()
                        .path("origins")
                        .path("/permissions/deny/0")
                        .path("line")
                        .asInt())
                .isEqualTo(4);
    }

    @Test
    void secretsAppearOnlyOnRequest() {
        for (String format : List.of("text", "json")) {
            assertThat(CliResult.runCommand(environment, "settings", scratch.getProject(), "--format", format)
                            .out())
                    .doesNotContain("hush");
            assertThat(runExplain("Bash", "ls", "--format=" + format).out()).doesNotContain("hush", "\u001b");
        }
        assertThat(CliResult.runCommand(environment, "settings", scratch.getProject(), "--show-secrets")
                        .out())
                .contains("hush-new", "hush-old");
    }

    @Test
    void discardedFileIsError() {
        scratch.writeFile("project/.claude/settings.local.json", "{\"verbose\": 1}");
        CliResult run = CliResult.runCommand(environment, "settings", scratch.getProject());
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).contains("discarded", "error [settings-bad-value]", "ignores this whole file");
        assertThat(CliResult.runCommand(
                                environment, "settings", scratch.getRoot().resolve("none"))
                        .exitCode())
                .isEqualTo(2);
    }

    @Test
    void explainListsHooksAndTheDecidingRule() {
        JsonNode json = runExplain("Bash", "{\"command\": \"rm -rf x\"}", "--format=json")
                .parseJson();
        assertThat(json.path("hooks").findValuesAsString("outcome")).containsExactly("fires", "skipped");
        assertThat(json.at("/permission/outcome").asString()).isEqualTo("deny");
        assertThat(json.at("/permission/rule/line").asInt()).isEqualTo(4);
    }

    @Test
    void explainEvaluatesEachCommandOfList() {
        assertThat(runExplain("Bash", "ls && make", "--mode=plan").out()).contains("Permission: no-rule", "plan");
        assertThat(runExplain("Bash", "ls && rm x", "--mode=plan").out()).contains("Permission: deny");
    }

    @Test
    void explainAcceptsPayloadFile() {
        Path payload = RepositoryFiles.resolveFile("src/rig/payloads/claude/PreToolUse-Edit.json");
        assertThat(runExplain("--payload", payload, "--format=text").out())
                .contains("The matcher `Edit` matches Edit.");
    }

    @Test
    void explainFailsWhenUnknownEventDropsHooks() {
        scratch.writeFile("project/.claude/settings.local.json", "{\"hooks\": {\"PostToolUze\": [{\"hooks\": []}]}}");

        assertThat(runExplain("Bash", "ls", "--format=text").exitCode()).isEqualTo(1);
    }

    @Test
    void suggestsEventForTypo() {
        CliResult run = runExplain("--event", "pretooluse", "Bash");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("Did you mean PreToolUse?");
    }

    private CliResult runExplain(Object first, Object second, Object third) {
        return CliResult.runCommand(environment, "explain", "--project", scratch.getProject(), first, second, third);
    }
}
