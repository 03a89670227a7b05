package dev.hookbeans.test.slice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionEnd;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.test.ClaudeHookTest;
import dev.hookbeans.test.HookTester;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;

@ClaudeHookTest(
        value = {
            SampleApplication.SessionStartHook.class,
            SampleApplication.ProjectScopedCounter.class,
            NamedBeansTests.RecordingListener.class
        },
        properties = {"shop.tool=Read", "hookbeans.store.url=jdbc:postgresql:unused", "hookbeans.project.dir=/"})
class NamedBeansTests {

    @ClaudeHooks
    static class RecordingListener {

        final List<Path> ended = new CopyOnWriteArrayList<>();

        @Autowired
        ClaudeProject project;

        @Autowired
        String reason;

        @OnPreToolUse(matcher = "${shop.tool}")
        PreToolUse.Decision denyCall() {
            return PreToolUse.deny(reason);
        }

        @EventListener(SessionEnd.class)
        void recordAfterDelay() throws InterruptedException {
            Thread.sleep(50);
            ended.add(project.root());
        }
    }

    @TestConfiguration(proxyBeanMethods = false)
    static class TestDependencies {

        @Bean
        String reason() {
            return "From the test.";
        }
    }

    @Autowired
    HookTester hooks;

    @Test
    void loadsNamedBeansAndTestConfiguration(ApplicationContext context) {
        assertThat(hooks.preToolUse().read("a")).isDenied().reason().isEqualTo("From the test.");
        assertThat(hooks.preToolUse().bash("ls")).isUntouched();
        assertThat(context.getBeanNamesForType(SampleApplication.NonHookComponent.class))
                .isEmpty();
    }

    @RepeatedTest(2)
    void resetsStateBetweenTests(
            @Autowired SampleApplication.ProjectScopedCounter counter, @Autowired ClaudeProject project) {
        assertThat(project.root()).isEqualTo(hooks.project().root()).isEmptyDirectory();
        assertThat(project.environment().home()).isEqualTo(hooks.home().root()).isEmptyDirectory();
        assertThat(counter.next()).isOne();
        assertThat(hooks.sessionStart()).context().isEqualTo("Start 1");
        assertThat(hooks.sessionStart()).context().isEqualTo("Start 2");

        hooks.project().write("left/behind", "");
        hooks.home().write(".claude/settings.json", "{}");
    }

    @Nested
    class Listeners {

        @Test
        void haveRunWhenSendReturns(@Autowired RecordingListener listener) {
            hooks.sessionEnd().send();

            assertThat(listener.ended).containsExactly(hooks.project().root());
        }
    }
}
