package dev.hookbeans.agent.internal;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/**
 * Reduces the answer of PreToolUse hooks to what Claude Code can do with a skill's inline command: run it as written,
 * or stop it. It supports no prompt or context there, and stops the command on any {@code updatedInput}.
 */
final class SkillCommandResultAdapter {

    private SkillCommandResultAdapter() {}

    static AdaptedResult adaptAnswer(JsonNode payload, Answer answer) {
        String command = payload.at("/tool_input/command").asString("");
        String rewritten = answer.get(Field.UPDATED_INPUT)
                .map(input -> input.path("command").asString(""))
                .orElse(command);
        List<String> notes = new ArrayList<>();
        String reason = Objects.toString(answer.reason(), "");
        boolean isDenied = answer.verdict() == DecisionType.DENY;
        // The guards evaluated the rewritten command, so the original must not run.
        if (!isDenied && !rewritten.equals(command)) {
            isDenied = true;
            notes.add("Claude Code cannot rewrite a skill's inline command, so it was denied.");
            reason = "A hook rewrites this command, and a skill's inline command cannot be rewritten. Run this with"
                    + " the shell tool instead, or change the skill: " + rewritten;
        } else if (answer.verdict() == DecisionType.ASK || answer.verdict() == DecisionType.DEFER) {
            isDenied = true;
            notes.add("Claude Code cannot ask about or defer a skill's inline command, so it was denied.");
            reason = ("A hook requires approval of this command, and a skill's inline command cannot wait for it."
                            + " Run it with the shell tool instead. " + reason)
                    .strip();
        }
        if (!answer.context().isEmpty()) {
            if (isDenied) {
                reason += "\n\n" + answer.formatContext(ClaudeResponseEncoder.CONTEXT_LIMIT);
            } else {
                notes.add("Claude Code takes no context at a skill's inline command, so the model did not get it.");
            }
        }
        Map<Field, JsonNode> fields = new EnumMap<>(Field.class);
        fields.putAll(answer.fields());
        fields.remove(Field.UPDATED_INPUT);
        return new AdaptedResult(
                isDenied
                        ? new Answer(DecisionType.DENY, reason, List.of(), fields)
                        : new Answer(DecisionType.PASS, null, List.of(), fields),
                List.copyOf(notes));
    }
}
