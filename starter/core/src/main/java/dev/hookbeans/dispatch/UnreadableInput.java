package dev.hookbeans.dispatch;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.event.internal.EventCodec;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Extracts the event and tool names from a payload that cannot be parsed. */
final class UnreadableInput {

    private static final int PREFIX_BYTES = 8192;
    private static final Pattern NAME_FIELD =
            Pattern.compile("\"(hook_event_name|tool_name)\"\\s*:\\s*\"([\\w.-]{1,256})\"");

    private UnreadableInput() {}

    /** The event's name, from the decoded {@code event} or else from the prefix of {@code payload}. */
    static @Nullable String findEventName(AgentProfile agent, JsonNode event, byte[] payload) {
        return event.path("hook_event_name")
                .stringValueOpt()
                .or(() -> readNames(payload).path("hook_event_name").stringValueOpt())
                .map(AgentAdapter.of(agent)::toClaudeEvent)
                .orElse(null);
    }

    /** An event with only the names from the payload's prefix, or a missing node if {@code agent} needs more. */
    static JsonNode decodeNames(AgentProfile agent, DispatchRequest request) {
        try {
            List<ObjectNode> events = AgentAdapter.of(agent)
                    .decodePayload(readNames(request.payload()), request.event(), request.environment())
                    .events();
            return events.size() == 1 ? events.getFirst() : MissingNode.getInstance();
        } catch (RuntimeException _) {
            return MissingNode.getInstance();
        }
    }

    private static ObjectNode readNames(byte[] payload) {
        ObjectNode names = EventCodec.getMapper().createObjectNode();
        NAME_FIELD
                .matcher(new String(payload, 0, Math.min(payload.length, PREFIX_BYTES), StandardCharsets.UTF_8))
                .results()
                .forEach(field -> names.putIfAbsent(field.group(1), names.stringNode(field.group(2))));
        return names;
    }
}
