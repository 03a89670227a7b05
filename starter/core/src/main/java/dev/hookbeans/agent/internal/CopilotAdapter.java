package dev.hookbeans.agent.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.EventType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Adapter for GitHub Copilot CLI 1.0.102. For entries with PascalCase event keys, most payloads use snake case and
 * Claude Code's tool names. The others use camel case and native tool names, and have no event name.
 *
 * @see <a href="https://docs.github.com/en/copilot/reference/hooks-configuration">Hooks reference</a>
 */
final class CopilotAdapter extends AbstractMappingAgentAdapter {

    private static final String[] WRITE_FIELDS = {"path", "file_path", "file_text", "content"};
    private static final String[] EDIT_FIELDS = {"path", "file_path", "old_str", "old_string", "new_str", "new_string"};

    private static final Pattern SHELL_END = Pattern.compile("<shellId: \\S+ completed with exit code (-?\\d+)>");

    CopilotAdapter() {
        super(
                "copilot",
                "Copilot CLI",
                new AgentDirectories("COPILOT_HOME", false, ".copilot", ".github", "hooks/hookbeans.json"),
                """
                SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PostToolUseFailure Notification
                Stop SubagentStart SubagentStop PreCompact SessionEnd""",
                FieldNameMapping.of(
                        "sessionId", "session_id",
                        "transcriptPath", "transcript_path",
                        "toolName", "tool_name",
                        "toolInput", "tool_input",
                        "toolArgs", "tool_input",
                        "toolResult", "tool_result"),
                ToolMappings.of(
                        ToolMapping.of("Bash", "Bash"),
                        ToolMapping.of("bash", "Bash"),
                        ToolMapping.of("powershell", "Bash"),
                        ToolMapping.of("Read", "Read", "path", "file_path"),
                        ToolMapping.of("view", "Read", "path", "file_path"),
                        ToolMapping.of("Write", "Write", WRITE_FIELDS),
                        ToolMapping.of("create", "Write", WRITE_FIELDS),
                        ToolMapping.of("Edit", "Write", WRITE_FIELDS)
                                .withInputFilter(
                                        input -> getText(input, "command").equals("create")),
                        ToolMapping.of("Edit", "Read", "path", "file_path")
                                .withInputFilter(
                                        input -> getText(input, "command").equals("view")),
                        ToolMapping.of("Edit", "Edit", EDIT_FIELDS),
                        ToolMapping.ofPatch("Edit", ""),
                        ToolMapping.ofPatch("apply_patch", ""),
                        ToolMapping.readOnly("edit", "Edit", CopilotAdapter::readDiff)
                                .withInputFilter(input -> input.has("diff")),
                        ToolMapping.of("edit", "Edit", EDIT_FIELDS),
                        ToolMapping.of("Grep", "Grep"),
                        ToolMapping.of("grep", "Grep"),
                        ToolMapping.of("Glob", "Glob"),
                        ToolMapping.of("glob", "Glob"),
                        ToolMapping.of("Agent", "Agent", "agent_type", "subagent_type"),
                        ToolMapping.of("task", "Agent", "agent_type", "subagent_type"),
                        ToolMapping.of("WebFetch", "WebFetch"),
                        ToolMapping.of("web_fetch", "WebFetch"),
                        ToolMapping.of("skill", "Skill")),
                EnumSet.of(
                        Capability.DENY,
                        Capability.ASK,
                        Capability.ALLOW,
                        Capability.REWRITE_INPUT,
                        Capability.ANSWER_PERMISSION,
                        Capability.REPLACE_OUTPUT,
                        Capability.REPLACE_MCP_OUTPUT,
                        Capability.CONTEXT_AT_START,
                        Capability.RELIABLE_CONTEXT_AT_START,
                        Capability.CONTEXT_WITH_PROMPT,
                        Capability.CONTEXT_BEFORE_TOOL,
                        Capability.CONTEXT_AFTER_TOOL,
                        Capability.CONTEXT_AFTER_FAILURE,
                        Capability.CONTEXT_FOR_SUBAGENT,
                        Capability.BLOCK_PROMPT,
                        Capability.BLOCK_STOP,
                        Capability.BLOCK_SUBAGENT_STOP,
                        Capability.TOOL_OUTPUT,
                        Capability.MCP_SERVER_NAME,
                        Capability.FAILS_CLOSED,
                        Capability.CHAINS_CHANGES,
                        Capability.RUNS_CLAUDE_HOOKS));
    }

    /** Parses the unified diff with which a permission request describes a file change. */
    private static List<ToolInvocation> readDiff(JsonNode input) {
        String path = getText(input, "file_path");
        String diff = getText(input, "diff");
        int firstHunkIndex = Math.max(0, diff.indexOf("\n@@"));
        String action = diff.substring(0, firstHunkIndex).contains("\ncreate file mode") ? "Add" : "Update";
        return ApplyPatchParser.parse("*** " + action + " File: file" + diff.substring(firstHunkIndex)).stream()
                .map(call -> call.withInputField("file_path", StringNode.valueOf(path)))
                .toList();
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return payload.has("sessionId")
                || (payload.has("timestamp")
                        && (!payload.has("transcript_path")
                                || getTranscriptPath(payload).endsWith("events.jsonl")));
    }

    @Override
    String inferEvent(ObjectNode event) {
        if (event.has("tool_name")) {
            if (event.has("permissionSuggestions")) {
                return EventType.PERMISSION_REQUEST;
            }
            return event.has("error")
                    ? EventType.POST_TOOL_USE_FAILURE
                    : event.has("tool_result") ? EventType.POST_TOOL_USE : EventType.PRE_TOOL_USE;
        }
        if (event.has("stopReason")) {
            return event.has("agentName") ? EventType.SUBAGENT_STOP : EventType.STOP;
        }
        return Stream.of(
                        Map.entry("agentName", EventType.SUBAGENT_START),
                        Map.entry("prompt", EventType.USER_PROMPT_SUBMIT),
                        Map.entry("source", EventType.SESSION_START),
                        Map.entry("reason", EventType.SESSION_END),
                        Map.entry("trigger", EventType.PRE_COMPACT))
                .filter(fieldAndEvent -> event.has(fieldAndEvent.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseGet(() -> super.inferEvent(event));
    }

    /** Returns the events that deliver {@code event}. Copilot reports a failed shell command as PostToolUse. */
    @Override
    public List<String> getSourceEvents(String event) {
        return event.equals(EventType.POST_TOOL_USE_FAILURE)
                ? List.of(event, EventType.POST_TOOL_USE)
                : super.getSourceEvents(event);
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        mapFieldValue(event, "source", Map.of("new", "startup"));
        if (event.has("parent_agent_id")) { // A subagent has a separate session id.
            event.set("session_id", event.path("parent_agent_id"));
        }
        readMcpName(event);
        if (name.equals(EventType.POST_TOOL_USE)) {
            JsonNode result = event.path("tool_result");
            readResult(event, getText(result, "text_result_for_llm") + getText(result, "textResultForLlm"));
        }
        return !(name.equals(EventType.STOP) && event.has("parent_agent_id")); // SubagentStop follows.
    }

    private static void readResult(ObjectNode event, String text) {
        int trailerIndex = Math.max(0, text.lastIndexOf("<shellId: "));
        var end = SHELL_END.matcher(text).region(trailerIndex, text.length());
        if (!getText(event, "tool_name").matches("(?i)bash|powershell") || !end.matches()) {
            event.put(TOOL_RESPONSE_FIELD, text);
        } else if (end.group(1).equals("0")) {
            event.put(TOOL_RESPONSE_FIELD, text.substring(0, trailerIndex));
        } else {
            convertToFailure(event, text);
        }
    }

    /**
     * Converts an MCP tool name. In {@code server-tool} both parts may contain hyphens, so all candidate splits are
     * listed. Built-in tool names contain none.
     */
    private static void readMcpName(ObjectNode event) {
        String tool = getText(event, "tool_name");
        char separator = tool.contains("/") ? '/' : '-';
        List<String> candidates = IntStream.iterate(
                        tool.lastIndexOf(separator),
                        index -> index > 0,
                        index -> tool.lastIndexOf(separator, index - 1))
                .limit(Limits.READINGS_OF_A_NAME)
                .mapToObj(index -> "mcp__" + tool.substring(0, index) + "__" + tool.substring(index + 1))
                .toList();
        if (!candidates.isEmpty()) {
            event.put("tool_name", candidates.getFirst());
        }
        if (candidates.size() > 1) {
            candidates.forEach(event.putArray(DecodedPayload.POSSIBLE_TOOL_NAMES)::add);
        }
    }

    @Override
    String formatMcpToolName(String server, String tool) {
        return server + "-" + tool;
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        event.put("timestamp", Instant.EPOCH.toString())
                .remove(List.of("transcript_path", "permission_mode", "tool_use_id"));
        mapFieldValue(event, "source", Map.of("startup", "new"));
        if (event.has(TOOL_RESPONSE_FIELD)) {
            event.putObject("tool_result")
                    .put("result_type", "success")
                    .set("text_result_for_llm", event.remove(TOOL_RESPONSE_FIELD));
        }
    }

    @Override
    ObjectNode renameToNative(ObjectNode event) {
        if (!getText(event, EVENT_NAME_FIELD).equals(EventType.PERMISSION_REQUEST)) {
            return event;
        }
        event.put("hookName", "permissionRequest").remove(List.of(EVENT_NAME_FIELD, "permission_suggestions"));
        event.putArray("permissionSuggestions");
        return super.renameToNative(event);
    }

    /**
     * Builds the response with context and permission decisions at the top level, the only location that Copilot reads.
     */
    @Override
    ObjectNode buildResponse(String event, Answer answer) {
        if (event.equals(EventType.PERMISSION_REQUEST)) {
            return createObjectNode()
                    .setAll(super.buildResponse(event, answer).withObject("/hookSpecificOutput/decision"));
        }
        ObjectNode json = buildResponseWithout(event, answer, "additionalContext", "updatedToolOutput");
        findContext(answer).ifPresent(text -> json.put("additionalContext", text));
        answer.get(Field.UPDATED_OUTPUT)
                .ifPresent(text -> json.putObject("modifiedResult")
                        .put("resultType", "success")
                        .set("textResultForLlm", text));
        return json;
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        return HookConfigFormat.versioned();
    }

    @Override
    public boolean runsClaudeHooksIn(Path file, UserEnvironment environment) {
        return ClaudeCodeAdapter.isProjectSettings(file, environment);
    }

    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        ObjectNode hook = createMatcherNode(toNativeMatcher(entry))
                .put("type", "command")
                .put("bash", entry.command().posix());
        Optional.ofNullable(entry.command().powerShell()).ifPresent(line -> hook.put("powershell", line));
        getTimeoutSeconds(entry).ifPresent(seconds -> hook.put("timeoutSec", seconds));
        return hook;
    }

    @Override
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        Path home = getUserDirectory(installed.environment());
        List<Obstacle> obstacles = new ArrayList<>();
        for (Path file : List.of(home.resolve("config.json"), home.resolve("settings.json"), installed.file())) {
            if (installed.readConfig(file).path("disableAllHooks").asBoolean(false)) {
                obstacles.add(Obstacle.disabledBy("disableAllHooks", file));
            }
        }
        List<String> trusted = installed
                .readConfig(home.resolve("config.json"))
                .path("trustedFolders")
                .valueStream()
                .map(directory -> directory.asString(""))
                .toList();
        if (installed.scope() != Scope.USER
                && installed.findInnermostAncestor(trusted).isEmpty()) {
            obstacles.add(new Obstacle(
                    "Installed but not trusted: Copilot CLI ignores this project's hooks.",
                    "Start `copilot` there and let it remember the directory as trusted."));
        }
        return obstacles;
    }
}
