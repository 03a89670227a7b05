package dev.hookbeans.test;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.event.internal.EventCodec;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The default payloads, which have the fields that Claude Code sends. */
final class DefaultPayloads {

    private static final JsonNode EVENTS = readResource("events.json");
    private static final JsonNode RESPONSES = readResource("responses.json");

    private DefaultPayloads() {}

    /**
     * Creates the payload of event {@code name} from {@code events.json}, resolving {@code ./} and {@code ~/} in
     * {@code sandbox}.
     */
    static ObjectNode createEvent(String name, String session, Sandbox sandbox) {
        ObjectNode json = EventCodec.getMapper()
                .createObjectNode()
                .put("session_id", session)
                .put("transcript_path", getTranscriptPath(session, sandbox))
                .put("cwd", sandbox.project().root().toString())
                .put("session_root_dir", sandbox.project().root().toString())
                .put("hook_event_name", name);
        if (EVENTS.get(name) instanceof ObjectNode defaults) {
            json.setAll((ObjectNode) mapStrings(defaults, text -> {
                Sandbox.Directory directory = text.startsWith("~/") ? sandbox.home() : sandbox.project();
                return text.matches("[.~]/.*")
                        ? directory.resolve(text.substring(2)).toString()
                        : text;
            }));
        }
        return json;
    }

    /** Creates a response for {@code tool} with empty results and with the fields that it copies from {@code input}. */
    static JsonNode createResponse(String tool, JsonNode input) {
        if (tool.startsWith("mcp__")) {
            return EventCodec.toTree(List.of(Map.of("type", "text", "text", "")));
        }
        ObjectNode response = RESPONSES.get(tool) instanceof ObjectNode template
                ? template.deepCopy()
                : EventCodec.getMapper().createObjectNode();
        ObjectNode echoedFields = response.get("file") instanceof ObjectNode file ? file : response;
        for (String field : List.copyOf(echoedFields.propertyNames())) {
            String snakeCase = field.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            input.optional(snakeCase).ifPresent(value -> echoedFields.set(field, value));
        }
        return response;
    }

    /** Replaces the paths and session id in {@code captured} with the sandbox's, so that hooks access no real files. */
    static ObjectNode relocateToSandbox(ObjectNode captured, AgentAdapter agent, String session, Sandbox sandbox) {
        ObjectNode template = agent.decodePayload(captured, null, sandbox.environment()).events().stream()
                .findFirst()
                .orElse(captured);
        String cwd = template.path("cwd").asString("");
        String project = sandbox.project().root().toString();
        Map<String, String> replacements = new HashMap<>();
        replacements.put(template.path("session_id").asString(""), session);
        replacements.put(template.path("transcript_path").asString(""), getTranscriptPath(session, sandbox));
        replacements.put(
                template.path("agent_transcript_path").asString(""), getTranscriptPath(session + "-subagent", sandbox));
        replacements.put(cwd, project);
        replacements.remove("");
        return (ObjectNode) mapStrings(
                captured,
                text -> replacements.getOrDefault(text, cwd.isEmpty() ? text : text.replace(cwd + "/", project + "/")));
    }

    private static String getTranscriptPath(String session, Sandbox sandbox) {
        return sandbox.home()
                .resolve(".claude/projects/test/" + session + ".jsonl")
                .toString();
    }

    private static JsonNode mapStrings(JsonNode json, UnaryOperator<String> change) {
        if (json instanceof ObjectNode object) {
            ObjectNode copy = object.objectNode();
            object.forEachEntry((name, value) -> copy.set(name, mapStrings(value, change)));
            return copy;
        }
        if (json instanceof ArrayNode array) {
            ArrayNode copy = array.arrayNode();
            array.forEach(value -> copy.add(mapStrings(value, change)));
            return copy;
        }
        return json.isString() ? StringNode.valueOf(change.apply(json.asString())) : json;
    }

    private static JsonNode readResource(String name) {
        return EventCodec.getMapper().readTree(Objects.requireNonNull(DefaultPayloads.class.getResourceAsStream(name)));
    }
}
