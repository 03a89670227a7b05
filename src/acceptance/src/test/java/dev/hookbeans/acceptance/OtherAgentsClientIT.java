package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.SPECIAL_CHARACTER_DIRECTORY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Runs the same hook beans in six real clients, set up only by {@code hooks install} and the user's trust. */
class OtherAgentsClientIT {

    private TestEnvironment testEnvironment;
    private InstalledApp app;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.offline(directory.resolve(SPECIAL_CHARACTER_DIRECTORY));
        app = InstalledApp.copyJar(testEnvironment, InstalledApp.HOST_JAR);
        app.rebuildJar("host.portable=true");
        testEnvironment.writeFile(
                "home/crash", "kill -9 \"$(cut -d' ' -f1 \"$HOME/state/hookbeans/apps/host/endpoint\")\"");
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"codex", "copilot", "droid", "gemini", "pi", "qwen"})
    void clientAppliesHookDecisions(String name) throws IOException {
        AgentAdapter agent = AgentAdapter.named(name);
        String installed = app.runHooksCommand("install", "--agent", name);
        assertThat(installed.contains("not trusted"))
                .as(installed)
                .isEqualTo(!Set.of("droid", "qwen").contains(name));
        AgentSession.trustProject(testEnvironment, name);
        assertThat(app.runHooksCommand("status"))
                .contains(agent.displayName() + ": wired")
                .doesNotContain("  ! ");

        AgentSession session = AgentSession.run(
                testEnvironment,
                name,
                "--shell",
                "touch denied #deny",
                "--shell",
                "touch unasked",
                "--shell",
                "touch original",
                "--shell",
                "echo héllo",
                "--shell",
                "printf 'hunter%s' 2",
                "--shell",
                "ls missing-file",
                "--shell",
                "sh ../home/crash",
                "--shell",
                "touch denied-after-crash #deny",
                "--shell",
                "touch passed",
                "--write",
                "protected.txt",
                "text",
                "--write",
                "passed.txt",
                "text");

        List<String> toolResults = session.getToolResults();
        String conversation = session.readConversation();
        SoftAssertions.assertSoftly(softly -> {
            boolean rewrites = agent.supports(Capability.REWRITE_INPUT);
            softly.assertThat(session.getChangedFiles())
                    .isEqualTo(
                            rewrites
                                    ? List.of("not-original", "passed", "passed.txt")
                                    : List.of("passed", "passed.txt"));
            softly.assertThat(toolResults.get(0)).contains("Denied by the first build");
            if (!rewrites) {
                softly.assertThat(toolResults.get(2)).contains("touch not-original");
            }
            softly.assertThat(toolResults.get(4).contains("hunter2"))
                    .as(toolResults.get(4))
                    .isEqualTo(!agent.supports(Capability.REPLACE_OUTPUT));
            softly.assertThat(toolResults.get(7)).contains("Denied by the first build");
            softly.assertThat(toolResults.get(9)).contains("That file is protected");
            for (String marker : List.of("CONTEXT-AT-START", "CONTEXT-AFTER-TOOL", "STOP-BLOCKED")) {
                softly.assertThat(conversation.split(marker, -1).length - 1)
                        .as(marker)
                        .isOne();
            }
            // Droid sends no prompt event when it runs headless.
            softly.assertThat(conversation.contains("CONTEXT-WITH-PROMPT"))
                    .as("with prompt")
                    .isEqualTo(!name.equals("droid"));
            softly.assertThat(conversation.contains("CONTEXT-AFTER-FAILURE"))
                    .as("after failure")
                    .isEqualTo(agent.supports(Capability.CONTEXT_AFTER_FAILURE));
        });
        if (!name.equals("droid")) {
            assertPromptIsBlocked(name);
        }
        assertCallsAreDeniedWhenStartupFails(name);
    }

    private void assertPromptIsBlocked(String name) throws IOException {
        Path flag = testEnvironment.writeFile("home/block-prompts", "");
        AgentSession session = AgentSession.run(testEnvironment, name, "--shell", "touch prompted");
        Files.delete(flag);

        assertThat(session.readConversation()).isEmpty();
        assertThat(session.getChangedFiles()).isEmpty();
    }

    private void assertCallsAreDeniedWhenStartupFails(String name) {
        testEnvironment.writeFile("home/fail-to-start", "");
        testEnvironment.run(List.of("sh", "../home/crash"));

        AgentSession session =
                AgentSession.run(testEnvironment, name, "--shell", "touch unchecked", "--write", "unchecked.txt", "x");

        assertThat(session.getToolResults()).hasSize(2).allMatch(result -> result.contains("failed to start"));
        assertThat(session.getChangedFiles()).isEmpty();
    }

    @Test
    void checksEveryFileOfCodexPatchInEachCallForm() throws IOException {
        testEnvironment.writeFile("project/protected.txt", "old\n");
        app.runHooksCommand("install", "--agent", "codex", "--scope", "user");
        AgentSession.trustProject(testEnvironment, "codex");
        String twoFilePatch =
                "*** Begin Patch\n*** Add File: first.txt\n+x\n*** Update File: protected.txt\n@@\n-old\n+new\n*** End Patch";
        String harmlessPatch = "*** Begin Patch\n*** Add File: harmless.txt\n+x\n*** End Patch";
        String movePatch =
                "*** Begin Patch\n*** Update File: harmless.txt\n*** Move to: protected.txt\n@@\n-x\n+y\n*** End Patch";
        String indentedPatch =
                "*** Begin Patch\n*** Add File: second.txt\n+x\n  *** Delete File: protected.txt\n*** End Patch";
        Files.createDirectory(testEnvironment.getProject().resolve("sub"));
        Map<String, String> subdirectoryCall = Map.of(
                "cmd",
                "apply_patch <<'EOF'\n" + twoFilePatch.replace("protected", "../protected") + "\nEOF",
                "workdir",
                "sub");

        AgentSession session = AgentSession.run(
                testEnvironment,
                "codex",
                "--shell",
                "apply_patch <<'EOF'\n" + twoFilePatch + "\nEOF",
                "--shell",
                "apply_patch <<'EOF'\n" + harmlessPatch + "\nEOF",
                "--call",
                "apply_patch",
                toJson(twoFilePatch),
                "--call",
                "apply_patch",
                toJson(movePatch),
                "--call",
                "apply_patch",
                toJson(indentedPatch),
                "--call",
                "exec_command",
                toJson(subdirectoryCall));

        assertThat(session.getChangedFiles()).as("" + session.getToolResults()).containsExactly("harmless.txt");
        assertThat(session.getToolResults())
                .filteredOn(result -> result.contains("That file is protected"))
                .hasSize(5);
    }

    @Test
    void codexRunsProjectHooksInLinkedWorktree() throws IOException {
        Path main = testEnvironment.getRoot().resolve("main");
        TestRepository.create(testEnvironment, main).addWorktree(testEnvironment.getProject());
        assertThat(app.runHooksCommand("install", "--agent", "codex"))
                .contains(main.resolve(".codex/hooks.json").toString());
        AgentSession.trustProject(testEnvironment, "codex");
        assertThat(app.runHooksCommand("status")).contains("Codex: wired").doesNotContain("  ! ");

        AgentSession session = AgentSession.run(testEnvironment, "codex", "--shell", "touch denied #deny");

        assertThat(session.getToolResults().getFirst()).contains("Denied by the first build");
        assertThat(session.getChangedFiles()).isEmpty();
    }

    @Test
    void handlesCopilotEventOnceWhenItAlsoRunsClaudeCodeEntries() throws IOException {
        app.runHooksCommand("install", "--agent", "claude");
        AgentSession.trustProject(testEnvironment, "copilot");
        for (String description : List.of("through Claude Code's entries", "through both")) {
            AgentSession session = AgentSession.run(
                    testEnvironment,
                    "copilot",
                    "--shell",
                    "touch original",
                    "--shell",
                    "echo héllo",
                    "--shell",
                    "touch counted #count",
                    "--write",
                    "protected.txt",
                    "text");

            assertThat(session.getChangedFiles()).as(description).containsExactly("not-original");
            assertThat(session.getToolResults().get(2)).as(description).contains("call 1 ");
            assertThat(session.readConversation())
                    .as(description)
                    .containsOnlyOnce("CONTEXT-AT-START")
                    .containsOnlyOnce("CONTEXT-AFTER-TOOL");
            Files.delete(testEnvironment.getProject().resolve("not-original"));
            app.runHooksCommand("install", "--agent", "copilot");
        }
    }

    @Test
    void droidKeepsExistingHookFromSettings() throws IOException {
        testEnvironment.writeFile("project/.factory/settings.json", """
                {"hooks":{"PreToolUse":[{"hooks":[{"type":"command","command":"touch own-hook-ran"}]}]}}""");
        app.runHooksCommand("install", "--agent", "droid");

        AgentSession session =
                AgentSession.run(testEnvironment, "droid", "--shell", "touch denied #deny", "--shell", "true");

        assertThat(session.getToolResults().get(0)).contains("Denied by the first build");
        assertThat(session.getChangedFiles()).containsExactly("own-hook-ran");
        assertThat(session.readConversation()).contains("CONTEXT-AT-START");
    }

    private static String toJson(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }
}
