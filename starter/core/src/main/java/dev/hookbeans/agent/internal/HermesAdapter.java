package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adapter for Hermes Agent, based on its documentation and source code. {@code on_session_end} is not used, because it
 * fires after every turn.
 *
 * @see <a href="https://hermes-agent.nousresearch.com/docs/user-guide/features/hooks">Hooks reference</a>
 */
final class HermesAdapter extends AbstractMappingAgentAdapter {

    private static final int MAX_TIMEOUT_SECONDS = 300;

    /** Maps the fields in the {@code extra} object, which contains most of the payload. */
    private static final FieldNameMapping EXTRA_FIELDS = FieldNameMapping.of(
            "user_message", "prompt",
            "result", TOOL_RESPONSE_FIELD,
            "tool_call_id", "tool_use_id",
            "turn_id", "prompt_id",
            "final_response", "last_assistant_message",
            "error_message", "error");

    private static final Set<String> TOP_LEVEL_FIELDS =
            Set.of(EVENT_NAME_FIELD, "tool_name", "tool_input", "session_id", "cwd");

    HermesAdapter() {
        super(
                "hermes",
                "Hermes",
                new AgentDirectories("HERMES_HOME", false, ".hermes", "", "config.yaml"),
                """
                SessionStart=on_session_start UserPromptSubmit=pre_llm_call PreToolUse=pre_tool_call
                PermissionRequest=pre_approval_request PostToolUse=post_tool_call PostToolUseFailure=post_tool_call
                Stop=pre_verify SubagentStart=subagent_start SubagentStop=subagent_stop SessionEnd=on_session_finalize""",
                FieldNameMapping.of(),
                ToolMappings.of(
                        ToolMapping.of("terminal", "Bash", "background", "run_in_background")
                                .withTimeoutInSeconds(),
                        ToolMapping.of("read_file", "Read", "path", "file_path"),
                        ToolMapping.of("write_file", "Write", "path", "file_path"),
                        ToolMapping.of("patch", "Edit", "path", "file_path")
                                .withInputFilter(
                                        input -> !getText(input, "mode").equals("patch")),
                        ToolMapping.ofPatch("patch", "patch"),
                        ToolMapping.of("web_search", "WebSearch")),
                EnumSet.of(
                        Capability.DENY,
                        Capability.REWRITE_INPUT,
                        Capability.CONTEXT_WITH_PROMPT,
                        Capability.BLOCK_STOP,
                        Capability.TOOL_OUTPUT,
                        Capability.MCP_SERVER_NAME,
                        Capability.LOOP_COUNTER,
                        Capability.FAILS_CLOSED));
    }

    @Override
    public boolean isTestedWithClient() {
        return false;
    }

    @Override
    public Optional<String> getShellDirectoryField() {
        return Optional.of("workdir");
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return payload.has("extra") && getText(payload, EVENT_NAME_FIELD).contains("_");
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        if (event.remove("extra") instanceof ObjectNode extra) {
            EXTRA_FIELDS.toClaude(extra).forEachEntry((field, value) -> {
                if (!event.hasNonNull(field)) {
                    event.set(field, value);
                }
            });
        }
        if (event.has("attempt")) {
            event.put("stop_hook_active", event.path("attempt").asInt(0) > 0);
        }
        if (name.equals(EventType.PERMISSION_REQUEST) && !event.hasNonNull("tool_name")) {
            event.put("tool_name", "terminal").putObject("tool_input").put("command", getText(event, "command"));
        }
        if (name.equals(EventType.POST_TOOL_USE)) {
            readResult(event, getText(event, TOOL_RESPONSE_FIELD));
        }
        return true;
    }

    /** Sets the tool response of {@code event} from the result {@code text}, or converts the event to a failure. */
    private static void readResult(ObjectNode event, String text) {
        JsonNode result = ToolResponseConverter.parseJsonObject(text);
        if (!getText(event, "error").isEmpty()) {
            convertToFailure(event, getText(event, "error"));
        } else if (!getText(result, "error").isEmpty()
                || result.path("exit_code").asInt(0) != 0) {
            convertToFailure(event, text);
        } else {
            event.put(
                    TOOL_RESPONSE_FIELD,
                    result.path("output")
                            .stringValueOpt()
                            .or(result.path("content")::stringValueOpt)
                            .orElse(text));
        }
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        ObjectNode extra = EXTRA_FIELDS.toNative(event).without(TOP_LEVEL_FIELDS);
        if (extra.has("stop_hook_active")) {
            extra.put("attempt", extra.remove("stop_hook_active").asBoolean() ? 1 : 0);
        }
        event.retain(TOP_LEVEL_FIELDS).set("extra", extra.without(List.of("transcript_path", "permission_mode")));
    }

    /** Builds the response in Hermes's format, because it ignores Claude Code's denial format. */
    @Override
    ObjectNode buildResponse(String event, Answer answer) {
        ObjectNode json = createObjectNode();
        if (answer.verdict() == DecisionType.DENY || answer.verdict() == DecisionType.BLOCK) {
            putBlockDecision(json, Objects.toString(answer.reason(), ""));
        }
        answer.get(Field.UPDATED_INPUT)
                .ifPresent(input -> json.put("decision", "modify").set("tool_input", input));
        findContext(answer).ifPresent(text -> json.put("context", text));
        return json;
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        return HookConfigFormat.of(HookConfigFormat.Syntax.YAML);
    }

    /**
     * Serializes {@code entry}. Hermes runs commands without a shell, so a raw command line is wrapped in
     * {@code sh -c}.
     */
    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        CommandLines command = entry.command();
        String line = command.words().isEmpty()
                ? ShellQuoting.POSIX.formatCommandLine(List.of("sh", "-c", command.posix()))
                : command.posix();
        ObjectNode hook = createCommandHook(
                        line, getTimeoutSeconds(entry).map(seconds -> Math.min(seconds, MAX_TIMEOUT_SECONDS)))
                .without("type");
        if (entry.failsClosed() && entry.event().equals(EventType.PRE_TOOL_USE)) {
            hook.put("fail_closed", true);
        }
        return createMatcherNode(toNativeMatcher(entry)).setAll(hook);
    }

    @Override
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        if (installed
                .environment()
                .variables()
                .getOrDefault("HERMES_SAFE_MODE", "")
                .matches("(?i)1|true|yes|on")) {
            return List.of(new Obstacle("Hooks are switched off by the variable HERMES_SAFE_MODE.", "Unset it."));
        }
        JsonNode approvals = installed
                .readConfig(installed.file().resolveSibling("shell-hooks-allowlist.json"))
                .path("approvals");
        long untrustedCount = installed.entries().stream()
                .filter(entry -> approvals
                        .valueStream()
                        .noneMatch(approval -> getText(approval, "event").equals(entry.nativeEvent())
                                && getText(approval, "command").equals(getText(entry.hook(), "command"))))
                .count();
        boolean accepted = installed.hasVariable("HERMES_ACCEPT_HOOKS", "1")
                || installed
                        .readConfig(installed.file())
                        .path("hooks_auto_accept")
                        .asBoolean(false);
        return untrustedCount == 0 || accepted
                ? List.of()
                : List.of(new Obstacle(
                        "Installed but not trusted: Hermes skips " + untrustedCount + " hook(s) until you consent.",
                        "Start `hermes` in a terminal and approve each."));
    }
}
