package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.shell.ShellScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShellScriptParameterTests {

    private static final String COMMAND = "git push --force";

    private final List<ShellScript> scripts = new ArrayList<>();

    @AutoClose
    final HookTester hooks = HookTester.of(new ShellHooks());

    class ShellHooks {

        @OnPreToolUse
        PreToolUse.Rewrite expandAlias(ShellScript script, BashInput bash) {
            return script.source().equals("gpf")
                    ? PreToolUse.rewrite(bash.withCommand(COMMAND))
                    : PreToolUse.unchanged();
        }

        @OnPreToolUse
        PreToolUse.Decision denyPush(ShellScript script) {
            scripts.add(script);
            return script.findCommands("git", "push").findAny().isPresent()
                    ? PreToolUse.deny("No push.")
                    : PreToolUse.pass();
        }

        @OnPreToolUse
        void recordScript(ShellScript script) {
            scripts.add(script);
        }
    }

    static List<Named<Function<HookTester, HookRequest>>> listShellPaths() {
        return List.of(
                Named.of("Bash", hooks -> hooks.preToolUse().bash(COMMAND)),
                Named.of("Monitor", hooks -> hooks.preToolUse().monitor(COMMAND)),
                Named.of("PowerShell", hooks -> hooks.preToolUse().powerShell(COMMAND)),
                Named.of("skill in Bash", hooks -> hooks.preSkillShellCommand().bash(COMMAND)),
                Named.of(
                        "skill in PowerShell",
                        hooks -> hooks.preSkillShellCommand().powerShell(COMMAND)));
    }

    @ParameterizedTest
    @MethodSource("listShellPaths")
    void receivesEachCommandOnceAndSharesTheParsedScript(Function<HookTester, HookRequest> request) {
        assertThat(request.apply(hooks)).isDenied();
        assertThat(scripts).hasSize(2);
        assertThat(scripts.getFirst()).isSameAs(scripts.getLast());
    }

    @ParameterizedTest
    @MethodSource("dev.hookbeans.agent.AgentProfile#all")
    void receivesCommandOfEveryAgent(AgentProfile agent) {
        assertThat(hooks.as(agent.name()).preToolUse().bash(COMMAND)).isDenied();
    }

    @Test
    void receivesRewrittenCommand() {
        assertThat(hooks.preToolUse().monitor("gpf")).isDenied();
    }

    @Test
    void skipsCallWithoutCommand() {
        var _ = hooks.preToolUse()
                .tool("Monitor", Map.of("ws", Map.of("url", "ws://localhost")))
                .send();
        var _ = hooks.preToolUse().write("a.txt", COMMAND).send();

        assertThat(scripts).isEmpty();
    }

    @Test
    void resolvesPathsAgainstWorkingDirectoryOfCall() {
        var _ = hooks.as("gemini")
                .preToolUse()
                .tool("Bash", Map.of("command", "touch a", "dir_path", "api", "workdir", "ignored"))
                .send();

        assertThat(scripts.getFirst().commands().getFirst().workingDirectory())
                .contains(hooks.project().root().resolve("api"));
    }
}
