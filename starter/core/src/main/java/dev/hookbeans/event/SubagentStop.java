package dev.hookbeans.event;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A subagent has finished. Compaction fires this too, with an empty agent type. */
@MatcherField("agent_type")
public record SubagentStop(
        EventMetadata envelope,
        boolean stopHookActive,
        @Nullable String lastAssistantMessage,
        List<BackgroundTask> backgroundTasks,
        List<JsonNode> sessionCrons,
        @Nullable Path agentTranscriptPath)
        implements HookEvent, DecisionTyped<SubagentStop.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Makes the subagent continue, with {@code reason} as its instruction. Consecutive blocks are limited. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
    }

    /** Makes the subagent continue like {@link #block}, with the same limit, but shows no error. */
    public static Decision addContext(String text) {
        return new Decision(Answer.PASS.withContext(text));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
