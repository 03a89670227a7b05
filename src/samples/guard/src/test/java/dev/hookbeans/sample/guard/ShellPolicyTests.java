package dev.hookbeans.sample.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.ClaudeHookTest;
import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

@ClaudeHookTest(ShellPolicy.class)
class ShellPolicyTests {

    @Autowired
    HookTester hooks;

    @Test
    void forcePushIsDenied() {
        assertThat(hooks.preToolUse().bash("git push --force"))
                .isDenied()
                .reason()
                .contains("new commit");
    }

    @Test
    void deletingByAbsolutePathIsDenied() {
        assertThat(hooks.preToolUse().bash("rm -rf /srv")).isDenied();
    }

    @Test
    void passesOtherCommands() {
        assertThat(hooks.preToolUse().bash("git push")).isUntouched();
    }

    @Test
    void mavenRunsThroughTheWrapperOnceThereIsOne() {
        assertThat(hooks.preToolUse().bash("mvn verify")).isNotRewritten();

        hooks.project().write("mvnw", "");

        assertThat(hooks.preToolUse().bash("mvn verify")).isRewrittenTo("command", "./mvnw verify");
    }

    @Test
    void addsRulesToSessionContext() {
        assertThat(hooks.sessionStart()).context().contains("Force pushes");
    }
}
