package dev.hookbeans.event;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A shell command in the text of a skill or slash command is about to run. {@link PreToolUse} hooks receive it too, as
 * a call of {@code toolName}, so handle this event only for a rule that depends on the skill.
 *
 * @param toolName {@code Bash} or {@code PowerShell}
 * @param commandName the skill or slash command
 * @param invokedBy {@code user}, {@code claude} or {@code other}
 */
@MatcherField("tool_name")
public record PreSkillShellCommand(
        EventMetadata envelope,
        String toolName,
        JsonNode toolInput,
        @Nullable String toolUseId,
        @Nullable String commandName,
        @Nullable String commandSource,
        @Nullable String invokedBy)
        implements ToolEvent, DecisionTyped<PreSkillShellCommand.Decision> {

    /** Returns no decision: the agent continues as if the hook did not exist. */
    public static Decision pass() {
        return new Decision(Answer.PASS);
    }

    /** Stops the command. The skill still loads, with {@code reason} in place of the output. */
    public static Decision deny(String reason) {
        return new Decision(Answer.of(DecisionType.DENY, reason));
    }

    @Override
    public @Nullable McpServer mcpServer() {
        return null;
    }

    /** The return type of a hook that decides this event. */
    public static final class Decision extends HookResponse<Decision> {

        private Decision(Answer answer) {
            super(answer, Decision::new);
        }
    }
}
