package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.event.EventType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adapter for Qwen Code 0.24.4. It accepts Claude Code's response format, but ignores a PreToolUse rewrite.
 *
 * @see <a href="https://qwenlm.github.io/qwen-code-docs/en/users/features/hooks">Hooks reference</a>
 */
final class QwenAdapter extends AbstractMappingAgentAdapter {

    /** Qwen Code interprets a timeout of at least this value as milliseconds. */
    private static final int MILLISECONDS_THRESHOLD = 1000;

    private static final ToolMappings TOOLS = ToolMappings.of(
            ToolMapping.of("run_shell_command", "Bash", "is_background", "run_in_background"),
            ToolMapping.of("monitor", "Bash"),
            ToolMapping.of("read_file", "Read"),
            ToolMapping.of("write_file", "Write"),
            ToolMapping.of("edit", "Edit"),
            ToolMapping.of("notebook_edit", "NotebookEdit"),
            ToolMapping.of("glob", "Glob"),
            ToolMapping.of("grep_search", "Grep"),
            ToolMapping.of("agent", "Agent"),
            ToolMapping.of("web_fetch", "WebFetch"),
            ToolMapping.of("web_search", "WebSearch"),
            ToolMapping.of("skill", "Skill"));

    QwenAdapter() {
        super(
                "qwen",
                "Qwen Code",
                new AgentDirectories("QWEN_HOME", false, ".qwen", ".qwen", "settings.json"),
                """
                SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PostToolUseFailure PostToolBatch
                Notification MessageDisplay Stop SubagentStart SubagentStop PreCompact SessionEnd""",
                FieldNameMapping.of("displayed_text", "delta", "is_final", "final", "crons", "session_crons"),
                TOOLS,
                EnumSet.of(
                        Capability.DENY,
                        Capability.ASK,
                        Capability.ANSWER_PERMISSION,
                        Capability.REWRITE_AT_PERMISSION,
                        Capability.CONTEXT_AT_START,
                        Capability.RELIABLE_CONTEXT_AT_START,
                        Capability.CONTEXT_WITH_PROMPT,
                        Capability.CONTEXT_AFTER_TOOL,
                        Capability.CONTEXT_AFTER_FAILURE,
                        Capability.CONTEXT_FOR_SUBAGENT,
                        Capability.BLOCK_PROMPT,
                        Capability.BLOCK_STOP,
                        Capability.BLOCK_SUBAGENT_STOP,
                        Capability.SYSTEM_MESSAGE,
                        Capability.TOOL_OUTPUT,
                        Capability.MCP_SERVER_NAME,
                        Capability.USAGE,
                        Capability.HTTP));
    }

    @Override
    public Optional<String> getShellDirectoryField() {
        return Optional.of("directory");
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return payload.has("timestamp")
                && payload.has("permission_mode")
                && getTranscriptPath(payload).contains("/chats/");
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        mapFieldValue(event, "permission_mode", Map.of("yolo", "bypassPermissions", "auto_edit", "acceptEdits"));
        if (name.equals(EventType.POST_TOOL_USE)) {
            event.put(
                    TOOL_RESPONSE_FIELD,
                    extractShellOutput(
                            event,
                            ToolResponseConverter.joinText(
                                    event.path(TOOL_RESPONSE_FIELD).path("llmContent"))));
        }
        // After every tool result, the prompt event is sent again with an empty prompt.
        return !(name.equals(EventType.USER_PROMPT_SUBMIT)
                && event.has("prompt")
                && getText(event, "prompt").isEmpty()
                && !event.has("submitted_prompt"));
    }

    /** Extracts the output from a shell {@code report}, which also contains the command and its exit status. */
    private static String extractShellOutput(ObjectNode event, String report) {
        ToolInvocation call = getToolCall(event);
        String prefix = "Command: " + call.getInputText("command");
        int from = report.indexOf("\nOutput: ", prefix.length()) + "\nOutput: ".length();
        int to = report.lastIndexOf("\nError: ");
        return call.tool().equals("run_shell_command")
                        && report.startsWith(prefix)
                        && prefix.length() < from
                        && from <= to
                ? report.substring(from, to)
                : report;
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        event.put("timestamp", Instant.EPOCH.toString())
                .put("transcript_path", getText(event, "cwd") + "/.qwen/chats/test.jsonl")
                .put("permission_mode", event.path("permission_mode").asString("default"));
        if (name.equals(EventType.POST_TOOL_USE)) {
            event.set(TOOL_RESPONSE_FIELD, createObjectNode().set("llmContent", event.path(TOOL_RESPONSE_FIELD)));
        } else if (name.equals(EventType.USER_PROMPT_SUBMIT)) {
            event.put("submitted_prompt", getText(event, "prompt"));
        }
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        return HookConfigFormat.of(HookConfigFormat.Syntax.JSON_WITH_COMMENTS);
    }

    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        Optional<Integer> timeout =
                getTimeoutSeconds(entry).map(seconds -> seconds < MILLISECONDS_THRESHOLD ? seconds : seconds * 1000);
        return createMatcherGroup(
                toNativeMatcher(entry),
                createCommandHook(ShellQuoting.WIN32.selectCommandLine(entry.command(), os), timeout));
    }

    @Override
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        Path home = getUserDirectory(installed.environment());
        List<Obstacle> obstacles = new ArrayList<>();
        for (Path file :
                List.of(home.resolve("settings.json"), installed.project().resolve(".qwen/settings.json"))) {
            if (installed.readConfig(file).path("disableAllHooks").asBoolean(false)) {
                obstacles.add(Obstacle.disabledBy("disableAllHooks", file));
            }
        }
        if (installed.scope() != Scope.USER && GeminiAdapter.isDistrusted(installed, home, false)) {
            obstacles.add(new Obstacle(
                    "Installed but not trusted: Qwen Code ignores this project's hooks.",
                    "Start `qwen` there and trust it."));
        }
        return obstacles;
    }
}
