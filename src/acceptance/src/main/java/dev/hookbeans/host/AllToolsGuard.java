package dev.hookbeans.host;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.event.PreToolUse;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;

/** A guard without a matcher, which merges the application's PreToolUse entries into one. */
@ClaudeHooks
@ConditionalOnProperty("host.all-tools-guard")
class AllToolsGuard {

    @OnPreToolUse
    PreToolUse.Decision passCall() {
        return PreToolUse.pass();
    }
}
