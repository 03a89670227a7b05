package dev.hookbeans.host;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.event.PostToolUse;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;

/** A fail-closed redaction that always throws, with the tool's output in the exception's message. */
@ClaudeHooks
@ConditionalOnProperty("host.failing-redaction")
class FailingRedaction {

    @OnPostToolUse(matcher = "Bash|Read|Grep", onFailure = OnFailure.BLOCK)
    PostToolUse.Decision redactOutput(PostToolUse event) {
        throw new IllegalStateException("Cannot redact " + event.toolResponse());
    }
}
