package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnStop;
import dev.hookbeans.event.Stop;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import org.junit.jupiter.api.Test;

class ProcessRunnerParameterTests {

    @ClaudeHooks
    static class LintGate {

        @OnStop
        Stop.Decision requireCleanLint(ProcessRunner runner) {
            ProcessResult lint = runner.run("sh", "lint.sh");
            return lint.isSuccess() ? Stop.pass() : Stop.block(lint.output());
        }
    }

    @Test
    void runsInProjectWithSessionEnvironment() {
        try (HookTester hooks = HookTester.of(new LintGate())) {
            hooks.project().write("lint.sh", "echo \"$HOME\"; exit 1");
            assertThat(hooks.stop())
                    .isBlocked()
                    .reason()
                    .contains(hooks.home().root().toString());
        }
    }
}
