package dev.hookbeans.event;

/** A subagent is starting; {@link #agentType()} identifies it. Context goes to the subagent. */
@MatcherField("agent_type")
public record SubagentStart(EventMetadata envelope) implements HookEvent, DecisionTyped<SubagentStart.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Adds text for the model to read. */
    public static Decision addContext(String text) {
        return new Decision(Answer.PASS.withContext(text));
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends ContextualResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
