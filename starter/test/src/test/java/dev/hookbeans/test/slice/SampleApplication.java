package dev.hookbeans.test.slice;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnSessionStart;
import dev.hookbeans.annotation.ProjectScope;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.PreToolUse;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/** An application with more than hooks in it. */
@SpringBootApplication(proxyBeanMethods = false)
class SampleApplication {

    @Component
    static class NonHookComponent {}

    @Component
    @ProjectScope
    static class ProjectScopedCounter {

        private final AtomicInteger count = new AtomicInteger();

        int next() {
            return count.incrementAndGet();
        }
    }

    @ClaudeHooks
    static class SessionStartHook {

        @OnSessionStart
        Context greet(SessionState<Integer> starts) {
            return Context.of("Start " + starts.update(0, count -> count + 1));
        }
    }

    @ClaudeHooks
    @Profile("strict")
    static class ProfileSpecificGuard {

        @OnPreToolUse
        PreToolUse.Decision denyCall() {
            return PreToolUse.deny("No.");
        }
    }
}
