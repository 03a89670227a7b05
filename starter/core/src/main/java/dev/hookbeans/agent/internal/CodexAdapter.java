package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.EventType;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.internal.SymbolicLinks;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adapter for Codex 0.177.4. If a response has an unsupported key, Codex discards it and runs the tool.
 *
 * @see <a href="https://developers.openai.com/codex/hooks">Hooks reference</a>
 */
final class CodexAdapter extends AbstractMappingAgentAdapter {

    private static final int MAX_SESSION_END_TIMEOUT_SECONDS = 3;
    private static final String PATCH_DIRECTORY_FIELD = "patch_cwd";

    /** The start of a here-document in which the shell expands nothing. */
    private static final Pattern PATCH_COMMAND = Pattern.compile("apply_patch <<'(\\w+)'\n(?=\\*{3} Begin Patch\n)");

    CodexAdapter() {
        super(
                "codex",
                "Codex",
                new AgentDirectories("CODEX_HOME", false, ".codex", ".codex", "hooks.json"),
                """
                SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse Stop SubagentStart SubagentStop
                PreCompact SessionEnd""",
                FieldNameMapping.of("turn_id", "prompt_id"),
                ToolMappings.of(
                        ToolMapping.of("Bash", "Bash"),
                        ToolMapping.ofPatch("apply_patch", "command"),
                        ToolMapping.of("spawn_agent", "Agent", "message", "prompt", "agent_type", "subagent_type")),
                EnumSet.of(
                        Capability.DENY,
                        Capability.REWRITE_INPUT,
                        Capability.ANSWER_PERMISSION,
                        Capability.REPLACE_OUTPUT,
                        Capability.REPLACE_MCP_OUTPUT,
                        Capability.CONTEXT_AT_START,
                        Capability.RELIABLE_CONTEXT_AT_START,
                        Capability.CONTEXT_WITH_PROMPT,
                        Capability.CONTEXT_BEFORE_TOOL,
                        Capability.CONTEXT_AFTER_TOOL,
                        Capability.CONTEXT_FOR_SUBAGENT,
                        Capability.BLOCK_PROMPT,
                        Capability.BLOCK_STOP,
                        Capability.BLOCK_SUBAGENT_STOP,
                        Capability.SYSTEM_MESSAGE,
                        Capability.TOOL_OUTPUT,
                        Capability.MCP_SERVER_NAME));
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        String transcript = getTranscriptPath(payload);
        return transcript.startsWith("rollout-", transcript.lastIndexOf('/') + 1);
    }

    @Override
    boolean convertFromNative(String name, ObjectNode event) {
        if (event.path(TOOL_RESPONSE_FIELD).path("content").isArray()) {
            event.set(TOOL_RESPONSE_FIELD, event.path(TOOL_RESPONSE_FIELD).path("content"));
        }
        // Use the workspace as cwd, so that a patch applied in another directory belongs to this project.
        if (event.hasNonNull("workspace_cwd")) {
            FieldNameMapping.renameField(event, "cwd", PATCH_DIRECTORY_FIELD);
            FieldNameMapping.renameField(event, "workspace_cwd", "cwd");
        }
        ToolInvocation call = getToolCall(event);
        return !(name.equals(EventType.PRE_TOOL_USE)
                && call.tool().equals("Bash")
                && isPatchOnlyCommand(call.getInputText("command")));
    }

    /** Whether {@code command} only applies a patch. Codex sends a second event for it, with the patch's directory. */
    private static boolean isPatchOnlyCommand(String command) {
        var start = PATCH_COMMAND.matcher(command);
        if (!start.lookingAt()) {
            return false;
        }
        String end = "\n" + start.group(1);
        String stripped = command.stripTrailing();
        return stripped.endsWith("\n*** End Patch" + end) && !stripped.contains(end + "\n");
    }

    @Override
    String getBaseDirectory(ObjectNode event) {
        return event.path(PATCH_DIRECTORY_FIELD).stringValueOpt().orElse(getText(event, "cwd"));
    }

    @Override
    void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent) {
        event.put("transcript_path", getText(event, "cwd") + "/.codex/sessions/rollout-test.jsonl");
    }

    @Override
    ObjectNode buildResponse(String event, Answer answer) {
        ObjectNode json = buildResponseWithout(event, answer, "updatedToolOutput");
        if (answer.get(Field.UPDATED_INPUT).isPresent()) { // Codex requires allow with a rewrite, and still prompts.
            json.withObjectProperty("hookSpecificOutput").put("permissionDecision", "allow");
        }
        answer.get(Field.UPDATED_OUTPUT).ifPresent(text -> putBlockDecision(json, text.asString()));
        return json;
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        return HookConfigFormat.of(HookConfigFormat.Syntax.JSON);
    }

    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        int maxSeconds =
                entry.event().equals(EventType.SESSION_END) ? MAX_SESSION_END_TIMEOUT_SECONDS : Integer.MAX_VALUE;
        ObjectNode hook = createCommandHook(
                entry.command().posix(), getTimeoutSeconds(entry).map(seconds -> Math.min(seconds, maxSeconds)));
        Optional.ofNullable(entry.command().win32()).ifPresent(line -> hook.put("commandWindows", line));
        return createMatcherGroup(toNativeMatcher(entry), hook);
    }

    /**
     * Returns the hook configuration file. In a linked worktree, Codex reads project hooks from the main checkout only.
     */
    @Override
    public Path getConfigFile(Scope scope, Path project, UserEnvironment environment) {
        return super.getConfigFile(scope, GitRepositories.mapToMainCheckout(project), environment);
    }

    /**
     * Returns the directories that must exist. Codex reads the main checkout's hooks only if the worktree has a
     * {@code .codex} directory, even an empty one.
     */
    @Override
    public List<Path> listRequiredDirectories(Scope scope, Path project) {
        return GitRepositories.findCheckout(project).stream()
                .filter(_ -> scope != Scope.USER)
                .flatMap(checkout ->
                        checkout.listWorktrees().stream().skip(1).map(root -> checkout.mapTo(root, project)))
                .filter(Files::isDirectory)
                .map(directory -> directory.resolve(".codex"))
                .toList();
    }

    @Override
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        Path file = getUserDirectory(installed.environment()).resolve("config.toml");
        JsonNode config = installed.readConfig(file);
        JsonNode projects = config.path("projects");
        boolean trusted = installed
                .findInnermostAncestor(projects.propertyNames())
                .or(() -> InstalledHookEntries.findInnermostAncestor(
                        projects.propertyNames(), GitRepositories.mapToMainCheckout(installed.project())))
                .filter(candidate ->
                        getText(projects.path(candidate), "trust_level").equals("trusted"))
                .isPresent();
        Path projectFile = installed.project().resolve(".codex/config.toml");
        List<Obstacle> obstacles = new ArrayList<>();
        findDisablingSetting(installed, trusted ? List.of(projectFile, file) : List.of(file))
                .ifPresent(obstacles::add);
        if (installed.scope() != Scope.USER && !trusted) {
            obstacles.add(new Obstacle(
                    "Codex does not trust this project, and so ignores its hooks.",
                    "Start `codex` there and trust it."));
        }
        Path directory = SymbolicLinks.resolveIfExists(installed.project()).resolve(".codex");
        if (installed.scope() != Scope.USER && !Files.isDirectory(directory)) {
            obstacles.add(new Obstacle(
                    "Codex ignores " + installed.file() + " in this worktree, which has no .codex directory.",
                    "Create " + directory + ", or commit the hooks file."));
        }
        long untrustedCount = installed.entries().stream()
                .filter(entry -> !isTrusted(config.at("/hooks/state"), installed, entry))
                .count();
        if (untrustedCount > 0) {
            obstacles.add(new Obstacle(
                    "Installed but not trusted: Codex skips " + untrustedCount + " new, changed or disabled hook(s) in "
                            + installed.file() + ".",
                    "Start `codex` and review them under /hooks.",
                    untrustedCount < installed.entries().size()));
        }
        return obstacles;
    }

    /**
     * Finds a setting that disables hooks. {@code requirements.toml} takes precedence, then {@code configFiles} in
     * order.
     */
    private static Optional<Obstacle> findDisablingSetting(InstalledHookEntries installed, List<Path> configFiles) {
        Path requirements = getSystemDirectory(installed.environment()).resolve("requirements.toml");
        String action = "Ask your administrator.";
        if (installed.readConfig(requirements).path("allow_managed_hooks_only").asBoolean(false)) {
            return Optional.of(new Obstacle(
                    Obstacle.disabledBy("allow_managed_hooks_only", requirements)
                            .cause(),
                    action));
        }
        for (Path file :
                Stream.concat(Stream.of(requirements), configFiles.stream()).toList()) {
            JsonNode features = installed.readConfig(file).path("features");
            String key = features.has("hooks") ? "hooks" : "codex_hooks";
            if (features.has(key)) {
                Obstacle disabled = Obstacle.disabledBy("features." + key, file);
                return Optional.of(file.equals(requirements) ? new Obstacle(disabled.cause(), action) : disabled)
                        .filter(_ -> !features.path(key).asBoolean(true));
            }
        }
        return Optional.empty();
    }

    private static Path getSystemDirectory(UserEnvironment environment) {
        return environment
                .folder("HOOKBEANS_MANAGED_DIR")
                .map(managed -> managed.resolve("codex"))
                .orElseGet(() -> Path.of(
                        environment.os() == UserEnvironment.OperatingSystem.WINDOWS
                                ? "C:\\ProgramData\\OpenAI\\Codex"
                                : "/etc/codex"));
    }

    /** Whether {@code records} has an enabled trust record with the position and hash of {@code entry}. */
    private static boolean isTrusted(
            JsonNode trustRecords, InstalledHookEntries installed, InstalledHookEntries.Entry entry) {
        String event = entry.nativeEvent().replaceAll("(?<=.)[A-Z]", "_$0").toLowerCase(Locale.ROOT);
        boolean windows = installed.environment().os() == UserEnvironment.OperatingSystem.WINDOWS
                && entry.hook().has("commandWindows");
        ObjectNode hashed = createObjectNode().put("event_name", event); // The keys are in alphabetical order.
        hashed.putArray("hooks")
                .addObject()
                .put("async", false)
                .put("command", getText(entry.hook(), windows ? "commandWindows" : "command"))
                .put("timeout", entry.hook().path("timeout").asInt(600))
                .put("type", "command");
        entry.item().path("matcher").stringValueOpt().ifPresent(matcher -> hashed.put("matcher", matcher));
        return Stream.of(installed.file(), SymbolicLinks.resolveIfExists(installed.file()))
                .map(file -> trustRecords.path(file + ":" + event + ":" + entry.index() + ":" + entry.position()))
                .anyMatch(record -> record.path("enabled").asBoolean(true)
                        && getText(record, "trusted_hash").equals("sha256:" + computeSha256(hashed.toString())));
    }

    private static String computeSha256(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
