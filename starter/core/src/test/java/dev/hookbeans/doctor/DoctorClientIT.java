package dev.hookbeans.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.component.InvocableComponent;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.testsupport.ClaudeControlClient;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

/** Verifies doctor's findings and fixes against the real Claude Code. */
class DoctorClientIT {

    @TempDir
    Path root;

    @Test
    void isLoadableMatchesClaudeCode() {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            List<String> arguments = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (DoctorTestCase scenario : DoctorTestCase.all()) {
                if (scenario.kind().equals("plugin")) {
                    Plugin plugin = Plugin.load(scenario.write(testEnvironment, "p" + arguments.size()));
                    arguments.addAll(List.of("--plugin-dir", plugin.root().toString()));
                    plugin.components().active(InvocableComponent.class).stream()
                            .filter(any -> plugin.isLoadable())
                            .forEach(each -> expected.add(each.name()));
                }
            }
            assertThat(ClaudeControlClient.sendRequest(testEnvironment, "initialize", arguments.toArray(String[]::new))
                            .path("commands")
                            .valueStream()
                            .map(command -> command.path("name").asString())
                            .filter(name -> name.contains(":"))
                            .distinct())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    static Stream<DoctorTestCase> cured() {
        return DoctorTestCase.all().stream().filter(DoctorTestCase::cured);
    }

    @ParameterizedTest
    @MethodSource("cured")
    void claudeCodeAcceptsFixedFiles(DoctorTestCase scenario) {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            Doctor doctor = Doctor.of(DoctorTestCase.createEnvironment(testEnvironment));
            Path folder = scenario.write(testEnvironment, scenario.kind());
            doctor.fix(doctor.examine(folder), plan -> {}, refusal -> {});
            if (!scenario.kind().equals("project")) {
                TestEnvironment.Result result = testEnvironment.run(List.of(
                        RepositoryFiles.resolveClaude().toString(),
                        "plugin",
                        "validate",
                        "--strict",
                        folder.toString()));
                assertThat(result.exitCode()).as(result.out()).isZero();
            } else if (scenario.codes().contains("agent-skipped")) {
                assertThat(ClaudeControlClient.sendRequest(testEnvironment, "initialize")
                                .path("agents")
                                .toString())
                        .contains("\"helper\"");
            } else if (scenario.codes().contains("mcp-no-wrapper")) {
                assertThat(ClaudeControlClient.sendRequest(testEnvironment, "mcp_status")
                                .path("mcpServers")
                                .toString())
                        .contains("\"notes\"");
            } else {
                var effective = ClaudeControlClient.sendRequest(testEnvironment, "get_settings")
                        .path("effective");
                var cured = JsonDocument.read(folder.resolve(".claude/settings.json"))
                        .root();
                assertThat(cured).isNotEmpty();
                // Claude Code also lists each `deny` path under the two older keys.
                if (cured.at("/sandbox/filesystem") instanceof ObjectNode filesystem && filesystem.has("deny")) {
                    filesystem.set("denyRead", filesystem.get("deny")).set("denyWrite", filesystem.get("deny"));
                }
                cured.forEachEntry(
                        (key, value) -> assertThat(effective.get(key)).isEqualTo(value));
            }
        }
    }
}
