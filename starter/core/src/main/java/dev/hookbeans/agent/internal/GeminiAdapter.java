package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Adapter for Gemini CLI 0.72.0. Ask is unsupported: it hangs in a headless run, which a hook cannot detect.
 *
 * @see <a href="https://geminicli.com/docs/hooks/reference">Hooks reference</a>
 */
final class GeminiAdapter extends AbstractMappingAgentAdapter {

    private static final Pattern UNTRUSTED = Pattern.compile("(?s)<untrusted_context>\n(.*)\n</untrusted_context>");
    private static final Pattern SESSION_CONTEXT = Pattern.compile("\\A<hook_context>[^<]*</hook_context>\n\n");
    private static final Pattern FAILED = Pattern.compile("\nExit Code: -?[1-9]\\d*(\n[A-Z][\\w ]+: [^\n]*)*\\z");
    private static final Pattern URL = Pattern.compile("(?i)https?://\\S+");

    GeminiAdapter() {
        super(
                "gemini",
                "Gemini CLI",
                new AgentDirectories("GEMINI_CLI_HOME", true, ".gemini", ".gemini", "settings.json"),
                """
                SessionStart UserPromptSubmit=BeforeAgent PreToolUse=BeforeTool PostToolUse=AfterTool
                PostToolUseFailure=AfterTool Notification Stop=AfterAgent PreCompact=PreCompress SessionEnd""",
                FieldNameMapping.of("prompt_response", "last_assistant_message"),
                ToolMappings.of(
                        ToolMapping.of("run_shell_command", "Bash", "is_background", "run_in_background"),
                        ToolMapping.of("read_file", "Read"),
                        ToolMapping.of("write_file", "Write"),
                        ToolMapping.of("replace", "Edit", "allow_multiple", "replace_all"),
                        ToolMapping.of("glob", "Glob", "dir_path", "path"),
                        ToolMapping.of("grep_search", "Grep", "dir_path", "path", "include_pattern", "glob"),
                        ToolMapping.of("invoke_agent", "Agent", "agent_name", "subagent_type"),
                        ToolMapping.of("web_fetch", "WebFetch").withInputFilter(input -> input.has("url")),
                        ToolMapping.readOnly("web_fetch", "WebFetch", GeminiAdapter::readUrls),
                        ToolMapping.of("google_web_search", "WebSearch"),
                        ToolMapping.of("activate_skill", "Skill", "name", "skill")),
                EnumSet.of(
                        Capability.DENY,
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
                        Capability.END_TURN,
                        Capability.SYSTEM_MESSAGE,
                        Capability.TOOL_OUTPUT,
                        Capability.MCP_SERVER_NAME));
    }

    /** Returns one WebFetch call per URL in the prompt, because the tool fetches all of them. */
    private static List<ToolInvocation> readUrls(JsonNode input) {
        return URL.matcher(getText(input, "prompt"))
                .results()
                .map(url ->
                        new ToolInvocation("WebFetch", input).withInputField("url", StringNode.valueOf(url.group())))
                .toList();
    }

    @Override
    public Optional<String> getShellDirectoryField() {
        return Optional.of("dir_path");
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return payload.has("timestamp")
                && payload.has("transcript_path")
                && !payload.has("permission_mode")
                && (getTranscriptPath(payload).isEmpty()
                        || getTranscriptPath(payload).contains("/chats/"));
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        JsonNode mcp = event.path("mcp_context");
        if (mcp.isObject()) {
            event.put("tool_name", super.formatMcpToolName(getText(mcp, "server_name"), getText(mcp, "tool_name")));
            event.putObject("mcp_server").put("name", getText(mcp, "server_name"));
        }
        if (name.equals(EventType.USER_PROMPT_SUBMIT) && event.has("prompt")) {
            event.put(
                    "prompt", SESSION_CONTEXT.matcher(getText(event, "prompt")).replaceFirst(""));
        }
        if (name.equals(EventType.POST_TOOL_USE)) {
            readResult(event, event.path(TOOL_RESPONSE_FIELD));
        }
        mapFieldValue(event, "notification_type", Map.of("ToolPermission", "permission_prompt"));
        // Gemini sends an automatic PreCompact before every request, even if no compaction follows.
        return !(name.equals(EventType.PRE_COMPACT) && getText(event, "trigger").equals("auto"));
    }

    private static void readResult(ObjectNode event, JsonNode response) {
        String text = ToolResponseConverter.joinText(response.path("llmContent"));
        var wrapped = UNTRUSTED.matcher(text);
        text = wrapped.matches() ? wrapped.group(1) : text;
        boolean shell = getText(event, "tool_name").equals("run_shell_command");
        if (response.hasNonNull("error")) {
            convertToFailure(event, response.at("/error/message").asString(text));
        } else if (shell
                && FAILED.matcher(text.substring(Math.max(0, text.length() - 200)))
                        .find()) {
            convertToFailure(event, text);
        } else {
            event.put(
                    TOOL_RESPONSE_FIELD,
                    shell ? text.replaceAll("\\AOutput: |\nProcess Group PGID: \\d+\\z", "") : text);
        }
    }

    @Override
    String formatMcpToolName(String server, String tool) {
        return "mcp_" + server + "_" + tool;
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        String[] mcp = getText(claudeEvent, "tool_name").split("__", 3);
        if (mcp.length == 3) {
            event.putObject("mcp_context").put("server_name", mcp[1]).put("tool_name", mcp[2]);
        }
        event.put("timestamp", Instant.EPOCH.toString())
                .put("transcript_path", getText(event, "cwd") + "/.gemini/chats/test.jsonl")
                .remove(List.of("permission_mode", "tool_use_id"));
        if (name.equals(EventType.POST_TOOL_USE)) {
            event.set(TOOL_RESPONSE_FIELD, createObjectNode().set("llmContent", event.path(TOOL_RESPONSE_FIELD)));
        } else if (name.equals(EventType.POST_TOOL_USE_FAILURE)) {
            event.putObject(TOOL_RESPONSE_FIELD).putObject("error").set("message", event.remove("error"));
        }
    }

    /** Builds the response in Gemini CLI's format, because it ignores Claude Code's denial format. */
    @Override
    ObjectNode buildResponse(String event, Answer answer) {
        ObjectNode json = buildResponseWithout(
                event, answer, "permissionDecision", "permissionDecisionReason", "updatedToolOutput");
        if (answer.verdict() == DecisionType.DENY) {
            json.put("decision", "deny").put("reason", answer.reason());
        }
        if (json.get("hookSpecificOutput") instanceof ObjectNode specific) {
            FieldNameMapping.renameField(specific, "updatedInput", "tool_input");
        }
        // A block withholds the result and any context beside it, so both go into the reason.
        answer.get(Field.UPDATED_OUTPUT)
                .ifPresent(text -> putBlockDecision(
                                json,
                                text.asString()
                                        + findContext(answer)
                                                .map("\n\n"::concat)
                                                .orElse(""))
                        .remove("hookSpecificOutput"));
        return json;
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        return HookConfigFormat.of(HookConfigFormat.Syntax.JSON_WITH_COMMENTS);
    }

    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        Optional<Integer> millis = Optional.ofNullable(entry.timeout()).map(time -> Math.toIntExact(time.toMillis()));
        return createMatcherGroup(
                toNativeMatcher(entry),
                createCommandHook(ShellQuoting.POWERSHELL.selectCommandLine(entry.command(), os), millis));
    }

    /**
     * Returns what prevents the entries from running. In an untrusted directory, Gemini CLI disables user-scope hooks
     * too.
     */
    @Override
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        Path home = getUserDirectory(installed.environment());
        List<Obstacle> obstacles = new ArrayList<>();
        for (Path file :
                List.of(home.resolve("settings.json"), installed.project().resolve(".gemini/settings.json"))) {
            if (!installed.readConfig(file).at("/hooksConfig/enabled").asBoolean(true)) {
                obstacles.add(Obstacle.disabledBy("hooksConfig.enabled", file));
            }
        }
        if (isDistrusted(installed, home, true) && !installed.hasVariable("GEMINI_CLI_TRUST_WORKSPACE", "true")) {
            obstacles.add(new Obstacle(
                    "Installed but not trusted: Gemini CLI runs no hooks in this directory.",
                    "Start `gemini` there and trust it."));
        }
        return obstacles;
    }

    /** Evaluates the {@code folderTrust} setting, which Qwen Code shares with a different default. */
    static boolean isDistrusted(InstalledHookEntries installed, Path home, boolean onByDefault) {
        Map<String, String> rules = new HashMap<>();
        installed
                .readConfig(home.resolve("trustedFolders.json"))
                .forEachEntry((directory, rule) -> rules.put(
                        rule.asString("").equals("TRUST_PARENT")
                                ? Path.of(directory).resolveSibling("").toString()
                                : directory,
                        rule.asString("")));
        return installed
                        .readConfig(home.resolve("settings.json"))
                        .at("/security/folderTrust/enabled")
                        .asBoolean(onByDefault)
                && installed
                        .findInnermostAncestor(rules.keySet())
                        .map(rules::get)
                        .filter(rule -> rule.startsWith("TRUST"))
                        .isEmpty();
    }
}
