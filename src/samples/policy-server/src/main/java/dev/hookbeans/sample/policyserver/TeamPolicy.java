package dev.hookbeans.sample.policyserver;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.annotation.OnPostToolUseFailure;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.OnUserPromptSubmit;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** The team's shared hooks. They use only the event, because the project's files are on the caller's machine. */
@ClaudeHooks
class TeamPolicy {

    /**
     * The latest command and the number of its consecutive runs. Stores a digest of the command, so that the shared
     * database contains no command text.
     */
    record Streak(UUID command, int runs) {}

    @OnPreToolUse
    PreToolUse.Decision keepHistory(BashInput bash) {
        return bash.command().contains("push --force")
                ? PreToolUse.deny("Force pushes rewrite shared history. Push a new commit instead.")
                : PreToolUse.pass();
    }

    @OnPostToolUse
    @OnPostToolUseFailure
    Context detectLoop(BashInput bash, SessionState<Streak> state) {
        UUID command = UUID.nameUUIDFromBytes(bash.command().getBytes(StandardCharsets.UTF_8));
        int runs = state.update(
                        new Streak(command, 0),
                        last -> new Streak(command, last.command().equals(command) ? last.runs() + 1 : 1))
                .runs();
        return runs < 3
                ? Context.none()
                : Context.of("You have run this command " + runs + " times in a row. Try something else.");
    }

    @OnPostToolUse(matcher = "Edit|Write|NotebookEdit")
    @OnUserPromptSubmit
    void resetCount(SessionState<Streak> state) {
        state.clear();
    }
}
