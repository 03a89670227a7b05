package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.event.tool.EditInput;
import dev.hookbeans.event.tool.WriteInput;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OtherAgentsTests {

    @AutoClose
    final HookTester hooks = HookTester.of(
            Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> switch (bash.command()) {
                case "rm a" -> PreToolUse.deny("Keep it.");
                case "deploy" -> PreToolUse.ask("Sure?");
                default -> PreToolUse.pass();
            }),
            Hook.on(PreToolUse.class)
                    .tool(WriteInput.class)
                    .decide((write, call) ->
                            PreToolUse.deny("Not " + call.projectRoot().relativize(write.filePath()))),
            Hook.on(PreToolUse.class)
                    .tool(EditInput.class)
                    .decide(edit -> PreToolUse.deny("Not " + edit.newString().strip())));

    static List<String> agents() {
        return AgentAdapter.all().stream().map(AgentAdapter::name).toList();
    }

    @ParameterizedTest
    @MethodSource("agents")
    void sameAssertionsPassForEveryAgent(String name) {
        HookTester agent = hooks.as(name);

        assertThat(agent.preToolUse().bash("ls")).isUntouched().wasHandledBy("onPreToolUse");
        assertThat(agent.preToolUse().bash("rm a")).isDenied().reason().contains("Keep it.");
        assertThat(agent.preToolUse().write("src/A.java", "class A {}\n"))
                .isDenied()
                .reason()
                .contains("Not src/A.java");
        assertThat(agent.preToolUse().edit("src/A.java", "old", "new"))
                .isDenied()
                .reason()
                .contains("Not new");
        assertThat(agent.preToolUse().bash("ls").send().outcome().agent().name())
                .isEqualTo(name);
    }

    @ParameterizedTest
    @MethodSource("agents")
    void everyEventOfEveryAgentHasAFixture(String name) {
        for (String event : AgentAdapter.named(name).getEvents()) {
            HookResult result = hooks.as(name).event(event).send();

            assertThat(result).isPassed();
            assertThat(result.outcome().call().event().eventName()).isEqualTo(event);
        }
    }

    @Test
    void usesNativePayloadAndResponse() {
        HookRequest request = hooks.as("gemini").preToolUse().bash("rm a");

        assertThat(request.json()).contains("\"BeforeTool\"", "\"run_shell_command\"");
        assertThat(request.runOneShot().stdout()).contains("\"decision\":\"deny\"");
    }

    @Test
    void assertionsCheckAdaptedAnswer() {
        assertThat(hooks.preToolUse().bash("deploy")).isAsked();
        assertThatThrownBy(() -> assertThat(hooks.as("codex").preToolUse().bash("deploy"))
                        .isAsked())
                .hasMessageContainingAll("the answer was deny", "from codex", "onPreToolUse: ask", "note: ");
    }

    @Test
    void rejectsUnsupportedEvent() {
        assertThatThrownBy(() -> hooks.as("gemini").teammateIdle().send())
                .hasMessageContaining("has no event 'TeammateIdle'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "codex/PreToolUse-patch-add",
                "copilot/PreToolUse-write",
                "gemini/BeforeTool-write",
                "qwen/PreToolUse-write"
            })
    void relocatesCapturedPayloadToSandbox(String capture) {
        HookRequest request = hooks.as(capture.replaceFirst("/.*", ""))
                .captured(RepositoryFiles.resolveFile("src/rig/payloads/" + capture + ".json"));

        assertThat(request).isDenied().reason().doesNotContain("..");
    }
}
