package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A prompt is about to go to the model. */
public record UserPromptSubmit(
        EventMetadata envelope,
        String prompt,
        @Nullable String source,
        @Nullable String sessionTitle,
        List<Attachment> attachments)
        implements HookEvent, DecisionTyped<UserPromptSubmit.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Drops the prompt and shows the user why. */
    public static Decision block(String reason) {
        return new Decision(Answer.of(DecisionType.BLOCK, reason));
    }

    public static Decision renameSession(String title) {
        return new Decision(Answer.PASS.with(Field.SESSION_TITLE, title));
    }

    /** Adds text for the model to read. */
    public static Decision addContext(String text) {
        return new Decision(Answer.PASS.withContext(text));
    }

    /**
     * An image or document sent with the prompt. A file that the prompt names by path is not one.
     *
     * @param type {@code image} or {@code document}
     * @param filePath a saved copy of an image
     */
    public record Attachment(
            String type,
            @Nullable String mediaType,
            @Nullable Path filePath) {}

    /** The return type of a hook that decides this event. */
    public static final class Decision extends ContextualResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }

        public Decision withSessionTitle(String title) {
            return with(Field.SESSION_TITLE, title);
        }

        /** Omits the prompt text from the message that a block shows. */
        public Decision suppressOriginalPrompt() {
            return with(Field.SUPPRESS_ORIGINAL_PROMPT, true);
        }
    }
}
