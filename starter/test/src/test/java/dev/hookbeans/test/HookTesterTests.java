package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionEnd;
import dev.hookbeans.event.TeammateIdle;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.event.tool.BashInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HookTesterTests {

    record Count(int value) {}

    @AutoClose
    final HookTester hooks = HookTester.of(
            Hook.on(PreToolUse.class)
                    .tool(BashInput.class)
                    .decide(bash -> bash.command().startsWith("rm") ? PreToolUse.deny("Keep it.") : PreToolUse.pass()),
            Hook.on(UserPromptSubmit.class)
                    .addContext((prompt, call) -> Context.of("Prompt "
                            + call.state(Count.class)
                                    .update(new Count(0), count -> new Count(count.value() + 1))
                                    .value())),
            Hook.on(TeammateIdle.class).decide(idle -> TeammateIdle.keepWorking("Go on.")),
            Hook.on(SessionEnd.class).observe((end, call) -> {
                throw new IOException("Disk full");
            }));

    @Test
    void requestsShareSessionState() {
        hooks.userPromptSubmit("one").send();

        assertThat(hooks.userPromptSubmit("two")).context().isEqualTo("Prompt 2");
        assertThat(hooks.newSession().userPromptSubmit("one")).context().isEqualTo("Prompt 1");
        assertThat(hooks.stop().send().state(Count.class)).contains(new Count(2));
    }

    @Test
    void oneShotCapturesDenial() {
        OneShotResult run = hooks.preToolUse().bash("rm a").runOneShot();

        assertThat(run.stdout()).contains("\"permissionDecision\":\"deny\"");
        assertThat(run).isEqualTo(new OneShotResult(run.stdout(), "", 0, null));
    }

    @Test
    void oneShotCapturesBlockingExitCode() {
        assertThat(hooks.teammateIdle().runOneShot()).isEqualTo(new OneShotResult("", "Go on.", 2, null));
    }

    @Test
    void oneShotCapturesObserverFailure() {
        OneShotResult observer = hooks.sessionEnd().runOneShot();

        assertThat(observer.exitCode()).isOne();
        assertThat(observer.error()).isEqualTo(Kind.HANDLER);
        assertThat(observer.stderr()).contains("java.io.IOException");
    }

    @Test
    void oneShotDeniesTruncatedInput() {
        OneShotResult guard = hooks.runOneShot("{\"hook_event_name\":\"PreToolUse\",\"cw");

        assertThat(guard.exitCode()).isZero();
        assertThat(guard.error()).isEqualTo(Kind.MALFORMED_INPUT);
        assertThat(guard.stdout()).contains("deny", "cut off");
    }

    @Test
    void hookDirectoriesAreInsideSandbox() {
        Path root;
        try (HookTester tester = HookTester.of()) {
            root = tester.home().root().getParent();
            HookCall call = tester.sessionStart().send().outcome().call();
            UserEnvironment environment = call.environment();

            assertThat(List.of(
                            call.projectRoot(),
                            environment.claudeConfigDir(),
                            environment.stateDir(),
                            environment.managedDir()))
                    .allMatch(path -> path.startsWith(root));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> tester.project().write("../../a", ""));
        }
        assertThat(root).doesNotExist();
    }

    @Test
    void rejectsClassInsteadOfInstance() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HookTester.of(HookResultAssertTests.Policy.class))
                .withMessageContaining("an instance of a @ClaudeHooks class");
    }
}
