package dev.hookbeans.dispatch;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.event.internal.EventCodec;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * An undecoded event, as received from the relay, over HTTP or on standard input.
 *
 * @param environment the user's environment, with the agent's variables such as {@code CLAUDE_PROJECT_DIR}
 * @param event the event of the installed entry; determines the format of the denial if the payload is unreadable
 * @param mayBeGuarded false if that entry's matcher matches no tool that a guard handles
 * @param caller the authenticated remote caller; null for an agent on this machine
 * @param parsedPayload null unless {@code payload} has already been parsed
 */
@SuppressWarnings("ArrayRecordComponent") // The payload, up to 16 MiB, is never copied or compared.
public record DispatchRequest(
        AgentProfile agent,
        byte[] payload,
        UserEnvironment environment,
        @Nullable String event,
        boolean mayBeGuarded,
        @Nullable String caller,
        @Nullable ObjectNode parsedPayload) {

    public DispatchRequest(
            AgentProfile agent,
            byte[] payload,
            UserEnvironment environment,
            @Nullable String event,
            boolean mayBeGuarded,
            @Nullable String caller) {
        this(agent, payload, environment, event, mayBeGuarded, caller, null);
    }

    public DispatchRequest(
            AgentProfile agent,
            byte[] payload,
            UserEnvironment environment,
            @Nullable String event,
            boolean mayBeGuarded) {
        this(agent, payload, environment, event, mayBeGuarded, null);
    }

    public DispatchRequest(AgentProfile agent, byte[] payload, UserEnvironment environment) {
        this(agent, payload, environment, null, true);
    }

    /**
     * Returns the payload as JSON, and parses it only if {@link #parsedPayload} is null.
     *
     * @throws dev.hookbeans.event.HookException if it is not a JSON object within the limits
     */
    public ObjectNode readPayload() {
        return parsedPayload != null ? parsedPayload : EventCodec.parse(payload);
    }

    /**
     * Returns a copy with {@link #parsedPayload} set, so that it is parsed only once. Throws as {@link #readPayload}
     * does.
     */
    public DispatchRequest withParsedPayload() {
        return new DispatchRequest(agent, payload, environment, event, mayBeGuarded, caller, readPayload());
    }
}
