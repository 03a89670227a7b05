package dev.hookbeans.event;

/**
 * The agent was started to set a repository up.
 *
 * @param trigger {@code init} or {@code maintenance}
 */
@MatcherField("trigger")
public record Setup(EventMetadata envelope, String trigger) implements HookEvent, DecisionTyped<Setup.Decision> {

    /** No opinion: the agent goes on as if the hook were not there. */
    public static Decision pass() {
        return new Decision(HookDecision.PASS);
    }

    /** Adds text for the model to read. */
    public static Decision addContext(String text) {
        return new Decision(HookDecision.PASS.withContext(text));
    }

    /** What a hook may answer to this event. */
    public static final class Decision extends ContextualResponse<Decision> {

        private Decision(HookDecision answer) {
            super(answer, Decision::new);
        }
    }
}
