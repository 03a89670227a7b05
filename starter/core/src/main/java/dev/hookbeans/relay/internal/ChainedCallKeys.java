package dev.hookbeans.relay.internal;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.EventMetadata;
import dev.hookbeans.event.internal.EventCodec;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/**
 * Computes deduplication keys for agents that run entries sequentially and pass each the output of the previous one.
 * The key of a result equals the key of the next entry's request, unless another program changed the call in between.
 */
final class ChainedCallKeys {

    private static final Set<String> FIELDS =
            Set.of("hook_event_name", "session_id", "timestamp", "tool_use_id", "tool_input", "tool_response");

    private ChainedCallKeys() {}

    /** Returns the key of the call with the decision's updated input or output applied. Empty if there is no update. */
    static Optional<byte[]> computeResultKey(Outcome outcome) {
        return outcome.calls().stream().findFirst().flatMap(call -> {
            EventMetadata sent = call.event().envelope();
            return outcome.answer()
                    .get(Field.UPDATED_INPUT)
                    .map(input -> sent.with("tool_input", input))
                    .or(() -> outcome.answer()
                            .get(Field.UPDATED_OUTPUT)
                            .map(output -> sent.with("tool_response", output)))
                    .map(changed -> serializeKey(changed.json()));
        });
    }

    static Optional<byte[]> computeRequestKey(DispatchRequest request) {
        try {
            ObjectNode raw = request.readPayload();
            List<ObjectNode> events = AgentAdapter.of(request.agent())
                    .resolveSender(raw)
                    .decodePayload(raw, request.event(), request.environment())
                    .events();
            return events.size() == 1 ? Optional.of(serializeKey(events.getFirst())) : Optional.empty();
        } catch (RuntimeException _) {
            return Optional.empty(); // The dispatcher reports the cause.
        }
    }

    private static byte[] serializeKey(ObjectNode event) {
        return EventCodec.getMapper()
                .writer()
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsBytes(event.objectNode().setAll(event).retain(FIELDS));
    }
}
