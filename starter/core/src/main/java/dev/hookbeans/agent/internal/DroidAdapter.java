package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adapter for Factory Droid 0.215.0.
 *
 * @see <a href="https://docs.factory.ai/reference/hooks-reference">Hooks reference</a>
 */
final class DroidAdapter extends AbstractMappingAgentAdapter {

    DroidAdapter() {
        super(
                "droid",
                "Droid",
                new AgentDirectories("FACTORY_HOME_OVERRIDE", true, ".factory", ".factory", "hooks.json"),
                "SessionStart UserPromptSubmit PreToolUse PostToolUse Notification Stop SubagentStop PreCompact SessionEnd",
                FieldNameMapping.of(),
                ToolMappings.of(
                        ToolMapping.of(
                                        "Execute",
                                        "Bash",
                                        "summary",
                                        "description",
                                        "fireAndForget",
                                        "run_in_background")
                                .withTimeoutInSeconds(),
                        ToolMapping.of("Read", "Read"),
                        ToolMapping.of("Create", "Write"),
                        ToolMapping.of(
                                "Edit",
                                "Edit",
                                "old_str",
                                "old_string",
                                "new_str",
                                "new_string",
                                "change_all",
                                "replace_all"),
                        ToolMapping.ofPatch("ApplyPatch", "input"),
                        ToolMapping.readOnly("Glob", "Glob", DroidAdapter::readPatterns)
                                .withInputFilter(input -> input.path("patterns").isArray()),
                        ToolMapping.of("Glob", "Glob", "patterns", "pattern", "folder", "path"),
                        ToolMapping.of("Grep", "Grep", "glob_pattern", "glob", "case_insensitive", "-i"),
                        ToolMapping.of("Task", "Agent"),
                        ToolMapping.of("FetchUrl", "WebFetch"),
                        ToolMapping.of("WebSearch", "WebSearch"),
                        ToolMapping.of("Skill", "Skill")),
                EnumSet.of(
                        Capability.DENY,
                        Capability.ALLOW,
                        Capability.REWRITE_INPUT,
                        Capability.CONTEXT_AT_START,
                        Capability.RELIABLE_CONTEXT_AT_START,
                        Capability.CONTEXT_WITH_PROMPT,
                        Capability.CONTEXT_AFTER_TOOL,
                        Capability.BLOCK_PROMPT,
                        Capability.BLOCK_STOP,
                        Capability.BLOCK_SUBAGENT_STOP,
                        Capability.END_TURN,
                        Capability.SYSTEM_MESSAGE,
                        Capability.TOOL_OUTPUT,
                        Capability.MCP_SERVER_NAME,
                        Capability.SESSION_ENVIRONMENT));
    }

    private static List<ToolInvocation> readPatterns(JsonNode input) {
        ToolInvocation glob =
                new ToolInvocation("Glob", FieldNameMapping.of("folder", "path").toClaude(input));
        return input.path("patterns")
                .valueStream()
                .map(pattern -> glob.withInputField("pattern", pattern))
                .toList();
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return getTranscriptPath(payload).contains("/.factory/sessions/");
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        mapFieldValue(event, "permission_mode", Map.of("off", "default", "spec", "plan"));
        String[] mcp = getText(event, "tool_name").split("___", 2);
        if (mcp.length == 2) {
            event.put("tool_name", super.formatMcpToolName(mcp[0], mcp[1]));
        }
        String trailer = "\n\n[Process exited with code 0]";
        String result = getText(event, TOOL_RESPONSE_FIELD);
        if (mcp[0].equals("Execute") && result.endsWith(trailer)) {
            event.put(TOOL_RESPONSE_FIELD, result.substring(0, result.length() - trailer.length()));
        }
        return true;
    }

    @Override
    String formatMcpToolName(String server, String tool) {
        return server + "___" + tool;
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        event.put("transcript_path", getText(event, "cwd") + "/.factory/sessions/test.jsonl")
                .remove("tool_use_id");
    }

    /**
     * Returns a format with events as top-level members. Droid silently ignores those inside a {@code hooks} member.
     */
    @Override
    public HookConfigFormat getConfigFormat() {
        return new HookConfigFormat(HookConfigFormat.Syntax.JSON_WITH_COMMENTS, "", Map.of(), null);
    }

    @Override
    public Optional<HookConfigFile> findOverriddenFile(Path configFile) {
        return Optional.of(new HookConfigFile(
                configFile.resolveSibling("settings.json"),
                HookConfigFormat.of(HookConfigFormat.Syntax.JSON_WITH_COMMENTS)));
    }

    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        return createMatcherGroup(
                toNativeMatcher(entry),
                createCommandHook(ShellQuoting.WIN32.selectCommandLine(entry.command(), os), getTimeoutSeconds(entry)));
    }

    @Override
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        return Stream.of(getUserDirectory(installed.environment()).resolve("settings.json"), installed.file())
                .distinct()
                .filter(file -> installed.readConfig(file).findValues("hooksDisabled").stream()
                        .anyMatch(disabled -> disabled.asBoolean(false)))
                .map(file -> Obstacle.disabledBy("hooksDisabled", file))
                .toList();
    }
}
