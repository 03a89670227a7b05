package dev.hookbeans.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.annotation.OnKind;
import dev.hookbeans.event.EventKind;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.FileChangeInput;
import dev.hookbeans.test.HookTester;
import dev.hookbeans.wiring.CommandInstaller;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples of the page on agents. */
class AgentsExampleTests {

    static class Secrets {

        @OnKind(EventKind.BEFORE_EDIT)
        PreToolUse.Decision protect(FileChangeInput change) {
            return change.filePath().endsWith(".env") ? PreToolUse.deny("Leave .env alone.") : PreToolUse.pass();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.hookbeans.agent.AgentProfile#all")
    void sameGuardDeniesForEveryAgent(AgentProfile agent) {
        try (HookTester hooks = HookTester.of(new Secrets())) {
            assertThat(hooks.as(agent.name()).preToolUse().write(".env", "KEY=1"))
                    .isDenied();
        }
    }

    @Test
    void installsArbitraryCommand(@TempDir Path project) {
        UserEnvironment environment = UserEnvironment.isolated(project.resolve("home"));

        var installer = new CommandInstaller("audit", environment);
        var target = new Target(AgentProfile.named("codex"), Scope.USER, project);
        var command = CommandLines.of("/opt/bin/audit", List.of("--json"));
        var entries = List.of(new HookEntry("PreToolUse", Matcher.of("Bash"), command, null, false));

        String wholeFile = installer.textAfter(installer.planInstall(target, entries), target);
        installer.install(List.of(target), each -> entries);
        List<String> stillToTrust = installer.obstacles(target);

        assertThat(target.file(environment)).content().isEqualTo(wholeFile).contains("/opt/bin/audit --json");
        assertThat(stillToTrust).singleElement().asString().contains("not trusted");
    }
}
