package dev.hookbeans.event;

import dev.hookbeans.event.internal.EventCodec;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The sender and payload of an event. Hooks read it through {@link HookEvent} and must not modify its JSON trees.
 *
 * @param json the payload in Claude Code's schema, with all rewrites so far applied
 * @param raw the payload as the agent sent it
 */
public record EventMetadata(String agent, ObjectNode json, JsonNode raw) {

    /** Binds the payload to its event record, or to {@link UnknownEvent} if the event name is unknown. */
    public HookEvent toEvent() {
        sessionId();
        cwd();
        // Jackson binds an embedded object to the record component of its type.
        ObjectNode fields = json.objectNode().setAll(json).putPOJO("envelope", this);
        return EventCodec.bind(fields, EventType.named(eventName()).eventClass(), "");
    }

    /** A copy with one top-level field of the payload replaced. */
    public EventMetadata with(String field, JsonNode value) {
        return new EventMetadata(agent, json.objectNode().setAll(json).set(field, value), raw);
    }

    String eventName() {
        return getRequiredText("hook_event_name");
    }

    String sessionId() {
        return getRequiredText("session_id");
    }

    String cwd() {
        return getRequiredText("cwd");
    }

    Optional<String> findText(String pointer) {
        return json.at(pointer).stringValueOpt();
    }

    private String getRequiredText(String field) {
        return json.path(field).stringValueOpt().orElseThrow(() -> EventCodec.createMissingFieldException(field));
    }

    /** Omits the payload, which may contain megabytes of source code. */
    @Override
    public String toString() {
        return agent;
    }
}
