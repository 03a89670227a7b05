package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.event.EventType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Adapter for Pi 1.11.0. Pi has no command hooks, so a generated extension runs the commands. It sends Pi's native
 * events with the session id and working directory, and reads responses in Claude Code's format.
 *
 * @see <a href="https://github.com/earendil-works/pi/blob/main/packages/coding-agent/docs/extensions.md">Extensions</a>
 */
final class PiAdapter extends AbstractMappingAgentAdapter {

    private static final FieldNameMapping EDIT_FIELDS =
            FieldNameMapping.of("oldText", "old_string", "newText", "new_string");

    PiAdapter() {
        super(
                "pi",
                "Pi",
                new AgentDirectories("PI_CODING_AGENT_DIR", false, ".pi/agent", ".pi", "extensions/hookbeans.js"),
                """
                SessionStart=session_start UserPromptSubmit=input PreToolUse=tool_call PostToolUse=tool_result
                PostToolUseFailure=tool_result Stop=agent_before_settle SessionEnd=session_shutdown""",
                FieldNameMapping.of(
                        "type",
                        EVENT_NAME_FIELD,
                        "toolName",
                        "tool_name",
                        "toolCallId",
                        "tool_use_id",
                        "input",
                        "tool_input",
                        "text",
                        "prompt"),
                ToolMappings.of(
                        ToolMapping.of("bash", "Bash").withTimeoutInSeconds(),
                        ToolMapping.of("powershell", "Bash").withTimeoutInSeconds(),
                        ToolMapping.of("read", "Read", "path", "file_path"),
                        ToolMapping.of("write", "Write", "path", "file_path"),
                        new ToolMapping(
                                "edit",
                                List.of("Edit"),
                                JsonNode::isObject,
                                PiAdapter::readEdits,
                                PiAdapter::writeEdit),
                        ToolMapping.of("grep", "Grep", "ignoreCase", "-i"),
                        ToolMapping.of("find", "Glob")),
                EnumSet.of(
                        Capability.DENY,
                        Capability.ASK,
                        Capability.REWRITE_INPUT,
                        Capability.REPLACE_OUTPUT,
                        Capability.REPLACE_MCP_OUTPUT,
                        Capability.CONTEXT_AT_START,
                        Capability.RELIABLE_CONTEXT_AT_START,
                        Capability.CONTEXT_WITH_PROMPT,
                        Capability.CONTEXT_AFTER_TOOL,
                        Capability.CONTEXT_AFTER_FAILURE,
                        Capability.BLOCK_PROMPT,
                        Capability.BLOCK_STOP,
                        Capability.SYSTEM_MESSAGE,
                        Capability.TOOL_OUTPUT,
                        Capability.MCP_SERVER_NAME,
                        Capability.FAILS_CLOSED,
                        Capability.CHAINS_CHANGES));
    }

    private static List<ToolInvocation> readEdits(JsonNode input) {
        Stream<JsonNode> edits = input.path("edits").isEmpty()
                ? Stream.of(input)
                : input.path("edits").valueStream();
        return edits.map(edit ->
                        new ToolInvocation("Edit", EDIT_FIELDS.toClaude(edit).set("file_path", input.path("path"))))
                .toList();
    }

    private static Optional<JsonNode> writeEdit(ToolInvocation call) {
        ObjectNode input = createObjectNode().put("path", call.getInputText("file_path"));
        input.putArray("edits").add(EDIT_FIELDS.toNative(call.input()).retain("oldText", "newText"));
        return Optional.of(input);
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return payload.path("type").isString() && !payload.has(EVENT_NAME_FIELD);
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        ToolInvocation call = getToolCall(event);
        String path = call.getInputText("path");
        // Pi resolves an @ mention or a file URL to a path.
        if (!call.tool().startsWith("mcp__") && (path.startsWith("@") || path.startsWith("file://"))) {
            String localPath = path.startsWith("@") ? path.substring(1) : path;
            localPath = localPath.startsWith("file://")
                    ? URI.create(localPath.replace(" ", "%20")).getPath()
                    : localPath;
            event.set(
                    "tool_input",
                    call.withInputField("path", StringNode.valueOf(localPath)).input());
        }
        switch (name) {
            case EventType.SESSION_START -> {
                FieldNameMapping.renameField(event, "reason", "source");
                mapFieldValue(event, "source", Map.of("new", "clear", "reload", "resume"));
            }
            case EventType.USER_PROMPT_SUBMIT ->
                mapFieldValue(event, "source", Map.of("interactive", "user", "rpc", "sdk"));
            case EventType.POST_TOOL_USE -> {
                event.put(TOOL_RESPONSE_FIELD, ToolResponseConverter.joinText(event.path("content")));
                if (event.path("isError").asBoolean(false)) {
                    convertToFailure(event, getText(event, TOOL_RESPONSE_FIELD));
                }
            }
            default -> {}
        }
        return !name.equals("before_agent_start") && !name.equals("agent_end"); // Duplicates of prompt and stop.
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        event.remove("permission_mode");
        if (name.equals(EventType.SESSION_START)) {
            FieldNameMapping.renameField(event, "source", "reason");
        } else if (name.startsWith(EventType.POST_TOOL_USE)) {
            event.put("isError", event.has("error"))
                    .set(
                            "content",
                            ToolResponseConverter.toTextBlocks(
                                    getText(event, TOOL_RESPONSE_FIELD) + getText(event, "error")))
                    .remove(List.of(TOOL_RESPONSE_FIELD, "error"));
        }
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        try (InputStream in = Objects.requireNonNull(PiAdapter.class.getResourceAsStream("pi-extension.js"))) {
            String script = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return new HookConfigFormat(HookConfigFormat.Syntax.SCRIPT, "", Map.of(), script);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Includes the POSIX and Windows command lines, so that a committed extension works on both. */
    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        ObjectNode hook = createCommandHook(entry.command().posix(), getTimeoutSeconds(entry))
                .without("type");
        Optional.ofNullable(entry.command().win32()).ifPresent(line -> hook.put("commandWindows", line));
        if (entry.failsClosed()) {
            hook.put("failClosed", true);
        }
        return createMatcherNode(toNativeMatcher(entry)).setAll(hook);
    }

    @Override
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        Path home = getUserDirectory(installed.environment());
        JsonNode decisions = installed.readConfig(home.resolve("trust.json"));
        boolean trusted = installed.scope() == Scope.USER
                || installed
                        .findInnermostAncestor(decisions.propertyNames())
                        .map(directory -> decisions.path(directory).asBoolean(false))
                        .orElseGet(() -> getText(
                                        installed.readConfig(home.resolve("settings.json")), "defaultProjectTrust")
                                .equals("always"));
        return trusted
                ? List.of()
                : List.of(new Obstacle(
                        "Installed but not trusted: Pi ignores this project's extensions.",
                        "Start `pi` there and trust it."));
    }
}
