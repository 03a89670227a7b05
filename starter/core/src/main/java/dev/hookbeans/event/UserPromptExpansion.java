package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import org.jspecify.annotations.Nullable;

/** A slash command is about to become a prompt. The matcher tests the command's name. */
@MatcherField("command_name")
public record UserPromptExpansion(
        EventMetadata envelope,
        String expansionType,
        String commandName,
        @Nullable String commandArgs,
        @Nullable String commandSource,
        String prompt)
        implements HookEvent, DecisionTyped<UserPromptExpansion.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Drops the command and shows the user why. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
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

        /** Omits the prompt text from the message that a block shows. */
        public Decision suppressOriginalPrompt() {
            return with(Field.SUPPRESS_ORIGINAL_PROMPT, true);
        }
    }
}
