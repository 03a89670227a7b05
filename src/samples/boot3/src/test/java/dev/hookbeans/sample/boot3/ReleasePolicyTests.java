package dev.hookbeans.sample.boot3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.ClaudeHookTest;
import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

@ClaudeHookTest
class ReleasePolicyTests {

    @Test
    void asksUserBeforeRelease(@Autowired HookTester hooks) {
        assertThat(hooks.preToolUse().bash("./mvnw deploy")).isAsked().reason().contains("publishes");
        assertThat(hooks.preToolUse().bash("./mvnw verify")).isUntouched();
    }
}
