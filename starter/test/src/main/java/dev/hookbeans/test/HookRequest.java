package dev.hookbeans.test;

import dev.hookbeans.event.EventType;
import dev.hookbeans.event.internal.EventCodec;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AssertProvider;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An event to send. Each call of {@link #send()} or {@code assertThat} sends it again. Immutable: the other methods
 * return a modified copy.
 */
public final class HookRequest implements AssertProvider<HookResultAssert> {

    private final HookTester tester;
    private final ObjectNode json;
    private final boolean captured;

    /**
     * Creates a request. {@code json} has the agent's native schema if {@code captured} is true, otherwise Claude
     * Code's.
     */
    HookRequest(HookTester tester, ObjectNode json, boolean captured) {
        this.tester = tester;
        this.json = json;
        this.captured = captured;
    }

    /**
     * Sets a field of the payload.
     *
     * @param field its name, such as {@code permission_mode}, or a JSON Pointer, such as {@code /effort/level}
     */
    @CheckReturnValue
    public HookRequest with(String field, @Nullable Object value) {
        JsonNode node = value == null ? NullNode.getInstance() : EventCodec.toTree(value);
        JsonPointer pointer = toPointer(field);
        ObjectNode copy = json.deepCopy();
        copy.withObject(pointer.head()).set(pointer.last().getMatchingProperty(), node);
        return new HookRequest(tester, copy, captured);
    }

    /** Removes {@code field}, a name or JSON Pointer as for {@link #with}. */
    @CheckReturnValue
    public HookRequest without(String field) {
        JsonPointer pointer = toPointer(field);
        if (json.at(pointer).isMissingNode()) {
            throw new IllegalArgumentException("The payload has no field " + field + ": " + json);
        }
        ObjectNode copy = json.deepCopy();
        copy.withObject(pointer.head()).remove(pointer.last().getMatchingProperty());
        return new HookRequest(tester, copy, captured);
    }

    /** Sets a field of the tool's input, such as {@code timeout}. */
    @CheckReturnValue
    public HookRequest withInput(String field, Object value) {
        if (!json.has("tool_input")) {
            throw new IllegalStateException("This event has no tool input. Set its fields with with(field, value).");
        }
        return with("/tool_input" + toPointer(field), value).withGrepModeApplied();
    }

    /** Converts a Grep response to the {@code output_mode} of its input, and keeps its text. */
    HookRequest withGrepModeApplied() {
        return json.path("tool_name").asString("").equals("Grep")
                        && json.has("tool_response")
                        && GrepResponses.hasOtherMode(json)
                ? withOutput(GrepResponses.getText(json.path("tool_response")))
                : this;
    }

    /** Sets the tool-specific output field to {@code text}, or the {@code error} field for a failed call. */
    @CheckReturnValue
    public HookRequest withOutput(String text) {
        if (json.has("is_interrupt")) {
            return with("error", text);
        }
        if (!json.has("tool_response")) {
            throw new IllegalStateException("Only PostToolUse and PostToolUseFailure have a tool's output.");
        }
        String tool = json.path("tool_name").asString("");
        List<Map<String, String>> blocks = List.of(Map.of("type", "text", "text", text));
        if (tool.startsWith("mcp__")) {
            return with("tool_response", blocks);
        }
        int lineCount = text.split("\n", -1).length;
        List<String> files = text.lines().toList();
        return switch (tool) {
            case "Bash", "PowerShell" -> with("/tool_response/stdout", text);
            case "Read" ->
                with("/tool_response/file/content", text)
                        .with("/tool_response/file/numLines", lineCount)
                        .with("/tool_response/file/totalLines", lineCount);
            case "Grep" -> with("tool_response", GrepResponses.createResponse(json, text));
            case "Glob" -> with("/tool_response/filenames", files).with("/tool_response/numFiles", files.size());
            case "WebFetch" -> with("/tool_response/result", text);
            case "WebSearch" -> with("/tool_response/results", List.of(text));
            case "Agent" -> with("/tool_response/content", blocks);
            default ->
                throw new IllegalStateException(
                        tool + " has no text output. Set its fields, as in with(\"/tool_response/name\", value).");
        };
    }

    /** Marks the event as sent by a subagent of the given {@code type}, such as {@code Explore}. */
    @CheckReturnValue
    public HookRequest inSubagent(String type) {
        return with("agent_id", "a0000000000000001").with("agent_type", type);
    }

    /** The payload as the agent would send it. */
    public String json() {
        return (captured ? json : tester.toNativePayload(json)).toString();
    }

    /**
     * Sends the event, and waits for the answer and for all event listeners. A PostToolUse event of Write or Edit first
     * changes the file, as the tool would have.
     */
    public HookResult send() {
        applyFileChange();
        return tester.send(json());
    }

    /** Handles the event as {@code hooks run} would. */
    public OneShotResult runOneShot() {
        applyFileChange();
        return tester.runOneShot(json());
    }

    @Override
    public HookResultAssert assertThat() {
        return send().assertThat();
    }

    @Override
    public String toString() {
        return json.toString();
    }

    private void applyFileChange() {
        if (!captured && json.path("hook_event_name").asString("").equals(EventType.POST_TOOL_USE)) {
            FileToolSimulator.applyCall(tester.sandbox(), json.path("tool_name").asString(""), json.path("tool_input"));
        }
    }

    private static JsonPointer toPointer(String field) {
        return field.startsWith("/")
                ? JsonPointer.compile(field)
                : JsonPointer.empty().appendProperty(field);
    }
}
