package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.nio.file.Path;
import java.util.List;

/** The agent has changed its working directory. */
public record CwdChanged(EventMetadata envelope, Path oldCwd, Path newCwd)
        implements HookEvent, DecisionTyped<CwdChanged.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Watches the absolute {@code paths}, so that {@link FileChanged} fires for them. */
    public static Decision watchPaths(List<Path> paths) {
        return new Decision(Answer.PASS.with(Field.WATCH_PATHS, paths));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
