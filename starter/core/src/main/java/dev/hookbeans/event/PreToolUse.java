package dev.hookbeans.event;

import dev.hookbeans.event.Answer.Field;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A tool call is about to run.
 *
 * @param resolvedPaths the paths that the call's path resolves through; empty unless the entry sets
 *     {@code bindResolvedPaths}
 */
@MatcherField("tool_name")
public record PreToolUse(
        EventMetadata envelope,
        String toolName,
        JsonNode toolInput,
        @Nullable String toolUseId,
        @Nullable McpServer mcpServer,
        List<Path> resolvedPaths)
        implements ToolEvent, DecisionTyped<PreToolUse.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Skips the permission prompt. The user's deny and ask rules still apply. For no decision, use {@link #pass()}. */
    public static Decision allow() {
        return new Decision(Answer.of(DecisionType.ALLOW, null));
    }

    /** Skips the permission prompt and tells the user why. */
    public static Decision allow(String reason) {
        return new Decision(Answer.of(DecisionType.ALLOW, reason));
    }

    /** Denies the call. The model receives {@code reason}, so include what to do instead. */
    public static Decision deny(String reason) {
        return new Decision(Answer.of(DecisionType.DENY, reason));
    }

    /** Prompts the user for permission. A headless run denies the call. */
    public static Decision ask(String reason) {
        return new Decision(Answer.of(DecisionType.ASK, reason));
    }

    /** Ends a headless run with the call still pending, so that it can be resumed. */
    public static Decision defer() {
        return new Decision(Answer.of(DecisionType.DEFER, null));
    }

    /**
     * Changes the input before any guard evaluates it. Unchanged fields are preserved.
     *
     * @param input a changed copy of the typed input, or a map of the fields to set, in which null removes one
     */
    public static Rewrite rewrite(Object input) {
        return new Rewrite(Answer.PASS.withChange(Field.UPDATED_INPUT, input));
    }

    /** Leaves the input as it is. */
    public static Rewrite unchanged() {
        return new Rewrite(Answer.PASS);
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

    /** A change to the input, or none. It decides nothing: guards and permission rules evaluate the result. */
    public static final class Rewrite extends ContextualResponse<Rewrite> {

        private Rewrite(Answer answer) {
            super(answer, Rewrite::new);
        }
    }
}
