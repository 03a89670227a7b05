package dev.hookbeans.sample.policyserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TeamPolicyTests {

    @AutoClose
    private final HookTester hooks = HookTester.of(new TeamPolicy());

    @Test
    void forcePushIsDenied() {
        assertThat(hooks.preToolUse().bash("git push --force")).isDenied();
        assertThat(hooks.preToolUse().bash("git push")).isUntouched();
    }

    @Test
    void warnsOnThirdRepeat() {
        assertThat(hooks.postToolUse().bash("mvn test")).isUntouched();
        assertThat(hooks.postToolUseFailure().bash("mvn test")).isUntouched();
        assertThat(hooks.postToolUse().bash("mvn test")).context().contains("3 times");
    }
}
