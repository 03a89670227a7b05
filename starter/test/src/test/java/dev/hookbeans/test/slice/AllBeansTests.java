package dev.hookbeans.test.slice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.ClaudeHookTest;
import dev.hookbeans.test.HookTester;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.ActiveProfiles;

@ClaudeHookTest
@ActiveProfiles("strict")
class AllBeansTests {

    @Test
    void activatesHooksProfileBelowThoseOfTheTest(@Autowired ApplicationContext context) {
        assertThat(context.getEnvironment().getActiveProfiles()).containsExactly("hooks", "strict");
    }

    @Test
    void loadsEveryHookBeanOfTheApplicationAndNothingElse(@Autowired HookTester hooks, ApplicationContext context) {
        assertThat(hooks.sessionStart()).wasHandledBy("SessionStartHook#greet");
        assertThat(hooks.preToolUse().bash("ls")).isDenied();
        assertThat(context.getBeanNamesForType(SampleApplication.NonHookComponent.class))
                .isEmpty();
        assertThat(context.getBeanNamesForType(NamedBeansTests.RecordingListener.class))
                .isEmpty();
    }
}
