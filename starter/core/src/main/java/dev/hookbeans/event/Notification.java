package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;

/** The agent is sending a notification to the user. The matcher tests the notification's type. */
@MatcherField("notification_type")
public record Notification(
        EventMetadata envelope,
        String message,
        @Nullable String notificationType,
        @Nullable String title) implements HookEvent, DecisionTyped<Notification.Decision> {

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
