package dev.hookbeans.agent.internal;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * A payload converted to Claude Code's schema.
 *
 * @param event the Claude Code event name
 * @param events usually one; one per change for a patch; none for a redundant payload
 * @param raw the payload as the agent sent it
 */
public record DecodedPayload(String event, List<ObjectNode> events, ObjectNode raw) {

    /** The event field that lists the candidates for an ambiguous tool name, most likely first. */
    public static final String POSSIBLE_TOOL_NAMES = "possible_tool_names";
}
