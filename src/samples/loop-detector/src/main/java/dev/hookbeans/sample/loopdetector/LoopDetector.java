package dev.hookbeans.sample.loopdetector;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.annotation.OnPostToolUseFailure;
import dev.hookbeans.annotation.OnUserPromptSubmit;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.tool.BashInput;

/** Warns the model when it repeats a shell command without editing a file. */
@ClaudeHooks
class LoopDetector {

    private static final int LIMIT = 3;

    /** The latest command and the number of its consecutive runs. */
    record Streak(String command, int runs) {

        static final Streak NONE = new Streak("", 0);

        Streak after(String next) {
            return new Streak(next, next.equals(command) ? runs + 1 : 1);
        }
    }

    @OnPostToolUse
    @OnPostToolUseFailure // Fired instead of PostToolUse if the exit code is not 0.
    Context countRuns(BashInput bash, SessionState<Streak> state) {
        int runs = state.update(Streak.NONE, streak -> streak.after(bash.command()))
                .runs();
        return runs < LIMIT
                ? Context.none()
                : Context.of("You have run this command " + runs + " times in a row without editing a file."
                        + " Read its output again, and try something else.");
    }

    @OnPostToolUse(matcher = "Edit|Write|NotebookEdit")
    @OnUserPromptSubmit
    void resetCount(SessionState<Streak> state) {
        state.clear();
    }
}
