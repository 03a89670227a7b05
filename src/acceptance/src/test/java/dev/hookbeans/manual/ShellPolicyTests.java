package dev.hookbeans.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.ClaudeHookTest;
import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

@ClaudeHookTest(ShellPolicy.class)
class ShellPolicyTests {

    @Test
    void forcePushIsDenied(@Autowired HookTester hooks) {
        assertThat(hooks.preToolUse().bash("git push --force"))
                .isDenied()
                .reason()
                .contains("new commit");
    }
}
