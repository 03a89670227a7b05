package dev.hookbeans.java.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.java.internal.model.ModelCaches;
import dev.hookbeans.java.internal.model.ModelHooks;
import dev.hookbeans.test.HookTester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import tools.jackson.databind.json.JsonMapper;

/** The wrapper is a script that logs each run and reports a model whose formatter runs only through the build. */
@DisabledOnOs(OS.WINDOWS)
class EditHooksTests {

    private static final String WRAPPER = """
            echo "$*" >>runs.log
            if [ -e broken ]; then echo '[ERROR] Could not resolve shop:missing'; exit 1; fi
            for argument; do
              case $argument in -Dhookbeans.model=*)
                printf '{"root": "%s", "buildTool": "MAVEN", "javaHome": "/jdk", "modules": [{"id": "shop:app",
                  "directory": "%s", "buildDirectory": "/none", "sourceSets": [], "formatter": {"kind": "BUILD_GOAL",
                  "name": "fmt 2", "goal": "fmt:format", "classPath": [], "includes": ["**/*.java"], "excludes": []}}]}' \\
                  "$(pwd -P)" "$(pwd -P)" >"${argument#*=}"
              esac
            done
            """;

    private final AtomicBoolean enabled = new AtomicBoolean(true);
    private final ModelCaches caches = new ModelCaches(_ -> enabled.get());
    private final HookTester hooks = HookTester.of(new ModelHooks(caches), new EditHooks(caches));
    private final Path project = hooks.project().root();

    @BeforeEach
    void writeProject() throws IOException {
        Files.writeString(project.resolve("pom.xml"), "<project/>");
        Files.writeString(project.resolve("mvnw"), WRAPPER);
        Files.writeString(project.resolve("A.java"), "class A {}");
    }

    @AfterEach
    void closeTester() {
        hooks.close();
    }

    @Test
    void runsNothingWhileOff() {
        enabled.set(false);

        assertThat(sendEvent("SessionStart") + sendEvent("PostToolUse") + sendEvent("Stop"))
                .doesNotContain("Hookbeans", "Java");
        assertThat(project.resolve("runs.log")).doesNotExist();
    }

    @Test
    void saysOnceThatModelIsLoading() {
        assertThat(sendEvent("PostToolUse")).contains("loading the project model");
        assertThat(sendEvent("PostToolUse")).doesNotContain("loading");
        awaitResponse("UserPromptSubmit", "Formatter: fmt 2");
    }

    @Test
    void asksBuildAgainOnlyAfterBuildFileChanges() throws IOException {
        awaitResponse("SessionStart", "Formatter: fmt 2");

        sendEvent("PostToolUse");
        assertThat(readRuns()).hasSize(1);

        Files.writeString(project.resolve("pom.xml"), "<project></project>");

        awaitResponse("SessionStart", "Formatter: fmt 2");
        assertThat(readRuns()).hasSize(2);
    }

    @Test
    void reportsErrorOfFailedBuild() throws IOException {
        Files.createFile(project.resolve("broken"));

        awaitResponse("PostToolUse", "Could not resolve shop:missing");

        assertThat(sendEvent("PostToolUse")).doesNotContain("Could not resolve");
        assertThat(readRuns()).hasSize(1);
    }

    @Test
    void runsGoalOfUnknownFormatterOnceAtStop() throws IOException {
        awaitResponse("SessionStart", "Formatter: fmt 2");
        sendEvent("PostToolUse");

        sendEvent("Stop");
        sendEvent("Stop");

        assertThat(readRuns()).hasSize(2).last().asString().endsWith("-pl shop:app fmt:format");
    }

    private List<String> readRuns() throws IOException {
        return Files.readAllLines(project.resolve("runs.log"));
    }

    private void awaitResponse(String event, String expected) {
        await().atMost(Duration.ofMinutes(1)).until(() -> sendEvent(event).contains(expected));
    }

    private String sendEvent(String name) {
        Map<String, Object> event = Map.of(
                "hook_event_name",
                name,
                "session_id",
                "session",
                "cwd",
                project.toString(),
                "source",
                "startup",
                "prompt",
                "Continue",
                "tool_name",
                "Write",
                "tool_input",
                Map.of("file_path", project.resolve("A.java").toString(), "content", "class A {}"),
                "tool_response",
                Map.of());
        return hooks.send(JsonMapper.shared().writeValueAsString(event))
                .answer()
                .toString();
    }
}
