package dev.hookbeans.doctor.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.doctor.explain.HookEvaluation.Outcome;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.Collection;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class ExplanationTests {

    private static final String HTTP = "{'hooks': [{'type': 'http', 'url': 'http://localhost:1/a'}]}";

    TestEnvironment scratch;
    ClaudeProject project;

    @BeforeEach
    void setUp(@TempDir Path root) {
        scratch = TestEnvironment.in(root);
        project = ClaudeProject.of(scratch.getProject(), UserEnvironment.isolated(scratch.getHome()));
    }

    static Collection<String> sessions() {
        return ExplainTestCase.ALL.propertyNames();
    }

    @ParameterizedTest
    @MethodSource("sessions")
    void predictsRecordedOutcomes(String name) {
        ExplainTestCase session = new ExplainTestCase(scratch, ExplainTestCase.ALL.get(name));
        for (JsonNode call : session.getCalls()) {
            assertThat(session.explain(call)
                            .get("PreToolUse")
                            .permission()
                            .orElseThrow()
                            .outcome())
                    .as(call.toString())
                    .hasToString(call.get(2).asString());
        }
    }

    @Test
    void reportsMisspelledTool() {
        assertThatThrownBy(() -> Question.of("PreToolUse").call("bash", "ls"))
                .hasMessageStartingWith("Did you mean Bash?");
    }

    @Test
    void reportsDecidingRuleOriginAndOverriddenRules() {
        Path user = writeFile("home/.claude/settings.json", "{'permissions': {\n'deny': ['Bash(git push *)']}}");
        writeFile("project/.claude/settings.json", "{'permissions': {'allow': ['Bash(git *)']}}");

        Explanation explanation =
                Explanation.of(project, Question.of("PreToolUse").call("Bash", "git push --force"));
        PermissionVerdict permission = explanation.permission().orElseThrow();

        assertThat(permission.rule().orElseThrow().source().origin()).hasToString(user + ":2:10");
        assertThat(permission.others()).singleElement().asString().contains("until the trust dialog");
    }

    @Test
    void listsHooksOfUnparsableFileAsSkipped() {
        writeFile("project/.claude/settings.json", "// note\n{'hooks': {'Stop': [" + HTTP + "]}}");
        Explanation explanation = Explanation.of(project, Question.of("Stop"));
        assertThat(explanation.hooks()).map(HookEvaluation::outcome).containsExactly(Outcome.SKIPPED);
        assertThat(explanation.findings()).singleElement().asString().contains("including 1 hook");
    }

    @Test
    void httpHookRequiresSupportedEventAndAllowedUrl() {
        writeFile(
                "project/.claude/settings.json",
                "{'hooks': {'Stop': [%s], 'SessionStart': [%s]}}".formatted(HTTP, HTTP));
        assertThat(getReason("SessionStart")).contains("skips http hooks");
        assertThat(getReason("Stop")).contains("no matcher");
        writeFile("home/.claude/settings.json", "{'allowedHttpHookUrls': ['https://*']}");
        assertThat(getReason("Stop")).contains("`allowedHttpHookUrls` at ");
    }

    @Test
    void matcherOutcomeIsUnknownWithoutSubject() {
        writeFile(
                "project/.claude/settings.json",
                "{'hooks': {'PreCompact': [{'matcher': 'auto', " + HTTP.substring(1) + "]}}");
        assertThat(getReason("PreCompact")).contains("tests trigger, which was not given");
    }

    private String getReason(String event) {
        return Explanation.of(project, Question.of(event)).hooks().get(0).reason();
    }

    private Path writeFile(String path, String json) {
        return scratch.writeFile(path, json.replace('\'', '"'));
    }
}
