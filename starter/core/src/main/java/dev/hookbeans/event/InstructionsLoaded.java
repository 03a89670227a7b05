package dev.hookbeans.event;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code CLAUDE.md} or rule file has entered the context. The matcher tests the load reason. */
@MatcherField("load_reason")
public record InstructionsLoaded(
        EventMetadata envelope,
        Path filePath,
        @Nullable String memoryType,
        String loadReason,
        @Nullable Path triggerFilePath,
        List<String> globs,
        @Nullable Path parentFilePath)
        implements HookEvent, DecisionTyped<InstructionsLoaded.Decision> {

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
