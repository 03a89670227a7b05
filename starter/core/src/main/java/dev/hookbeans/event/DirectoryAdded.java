package dev.hookbeans.event;

import java.nio.file.Path;

/** An additional working directory was added to the session. */
@MatcherField("source")
public record DirectoryAdded(EventMetadata envelope, Path directory, String source)
        implements HookEvent, DecisionTyped<DirectoryAdded.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
