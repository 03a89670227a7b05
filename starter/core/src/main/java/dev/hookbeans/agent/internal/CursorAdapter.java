package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adapter for Cursor, based on its documentation. Uses only the generic tool events, because the shell, read and MCP
 * events would deliver each call twice. Only those events support ask, so this adapter does not.
 *
 * @see <a href="https://cursor.com/docs/agent/hooks">Hooks reference</a>
 */
final class CursorAdapter extends AbstractMappingAgentAdapter {

    CursorAdapter() {
        super(
                "cursor",
                "Cursor",
                new AgentDirectories("", false, ".cursor", ".cursor", "hooks.json"),
                """
                SessionStart=sessionStart UserPromptSubmit=beforeSubmitPrompt PreToolUse=preToolUse
                PostToolUse=postToolUse PostToolUseFailure=postToolUseFailure Stop=stop SubagentStart=subagentStart
                SubagentStop=subagentStop PreCompact=preCompact SessionEnd=sessionEnd
                MessageDisplay=afterAgentResponse AgentThought=afterAgentThought""",
                FieldNameMapping.of(
                        "conversation_id", "session_id",
                        "generation_id", "prompt_id",
                        "tool_output", TOOL_RESPONSE_FIELD,
                        "error_message", "error",
                        "subagent_id", "agent_id",
                        "subagent_type", "agent_type",
                        "text", "delta"),
                ToolMappings.of(
                        ToolMapping.of("Shell", "Bash"),
                        ToolMapping.of("Read", "Read"),
                        ToolMapping.of("Write", "Edit").withInputFilter(input -> input.has("old_string")),
                        ToolMapping.of("Write", "Write"),
                        ToolMapping.readOnly("Delete", "Write", CursorAdapter::readDeletion),
                        ToolMapping.of("Grep", "Grep"),
                        ToolMapping.of("Task", "Agent")),
                EnumSet.of(
                        Capability.DENY,
                        Capability.REWRITE_INPUT,
                        Capability.REPLACE_MCP_OUTPUT,
                        Capability.CONTEXT_AT_START,
                        Capability.CONTEXT_AFTER_TOOL,
                        Capability.BLOCK_PROMPT,
                        Capability.BLOCK_STOP,
                        Capability.BLOCK_SUBAGENT_STOP,
                        Capability.TOOL_OUTPUT,
                        Capability.LOOP_COUNTER,
                        Capability.THOUGHTS,
                        Capability.SHELL_EVENT,
                        Capability.SESSION_ENVIRONMENT,
                        Capability.RUNS_CLAUDE_HOOKS));
    }

    /** Converts a deletion. Its path field is undocumented; if it is missing, guards fail and deny the call. */
    private static List<ToolInvocation> readDeletion(JsonNode input) {
        return List.of(ToolInvocation.ofDeletion("")
                .withInputField(
                        "file_path",
                        FieldNameMapping.of("path", "file_path").toClaude(input).path("file_path")));
    }

    @Override
    public boolean isTestedWithClient() {
        return false;
    }

    @Override
    public Optional<String> getShellDirectoryField() {
        return Optional.of("working_directory");
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return payload.has("cursor_version") || payload.has("workspace_roots");
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        if (getText(event, "cwd").isEmpty()) {
            event.at("/workspace_roots/0").stringValueOpt().ifPresent(root -> event.put("cwd", root));
        }
        if (event.has("loop_count")) {
            event.put("stop_hook_active", event.path("loop_count").asInt(0) > 0);
        }
        if (name.equals(EventType.MESSAGE_DISPLAY)) {
            event.put("final", true);
        }
        String tool = getText(event, "tool_name");
        if (tool.startsWith("MCP:")) {
            event.put("tool_name", super.formatMcpToolName("", tool.substring("MCP:".length())));
        }
        JsonNode result = ToolResponseConverter.parseJsonObject(getText(event, TOOL_RESPONSE_FIELD));
        if (tool.equals("Shell") && (result.has("stdout") || result.has("output"))) {
            event.put(
                    TOOL_RESPONSE_FIELD,
                    getText(result, "stdout") + getText(result, "output") + getText(result, "stderr"));
        }
        return true;
    }

    @Override
    String formatMcpToolName(String server, String tool) {
        return "MCP:" + tool;
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        event.putArray("workspace_roots").add(getText(event, "cwd"));
        if (event.has("stop_hook_active")) {
            event.put("loop_count", event.remove("stop_hook_active").asBoolean() ? 1 : 0);
        }
    }

    @Override
    ObjectNode buildResponse(String event, Answer answer) {
        ObjectNode json = createObjectNode();
        String reason = Objects.toString(answer.reason(), "");
        if (answer.verdict() == DecisionType.DENY) {
            json.put("permission", "deny").put("user_message", reason).put("agent_message", reason);
        } else if (answer.verdict() == DecisionType.BLOCK && event.equals(EventType.USER_PROMPT_SUBMIT)) {
            json.put("continue", false).put("user_message", reason);
        } else if (answer.verdict() == DecisionType.BLOCK) {
            json.put("followup_message", reason);
        }
        answer.get(Field.UPDATED_INPUT).ifPresent(input -> json.set("updated_input", input));
        answer.get(Field.UPDATED_OUTPUT)
                .ifPresent(text -> json.putObject("updated_mcp_tool_output")
                        .set("content", ToolResponseConverter.toTextBlocks(text.asString())));
        findContext(answer).ifPresent(text -> json.put("additional_context", text));
        return json;
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        return HookConfigFormat.versioned();
    }

    @Override
    public boolean runsClaudeHooksIn(Path file, UserEnvironment environment) {
        return ClaudeCodeAdapter.isProjectSettings(file, environment)
                || file.equals(environment.home().resolve(".claude/settings.json"));
    }

    /** Omits {@code failClosed}, with which Cursor reportedly treats an empty response as a denial. */
    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        ObjectNode hook = createCommandHook(
                ShellQuoting.POWERSHELL.selectCommandLine(entry.command(), os), getTimeoutSeconds(entry));
        return createMatcherNode(toNativeMatcher(entry)).setAll(hook.without("type"));
    }
}
