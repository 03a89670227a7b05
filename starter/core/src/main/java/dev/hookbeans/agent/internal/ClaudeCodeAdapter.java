package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.internal.EventCodec;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adapter for Claude Code 2.1.359. Its schema is the canonical one, so payloads need no conversion.
 *
 * @see <a href="https://code.claude.com/docs/en/hooks">The hooks reference</a>
 */
final class ClaudeCodeAdapter extends AgentAdapter {

    private static final Set<String> BLOCKED_BY_EXIT_CODE =
            Set.of(EventType.TEAMMATE_IDLE, EventType.WORKTREE_CREATE, EventType.WORKTREE_REMOVE);

    ClaudeCodeAdapter() {
        super(
                "claude",
                "Claude Code",
                EnumSet.complementOf(EnumSet.of(
                        Capability.LOOP_COUNTER,
                        Capability.USAGE,
                        Capability.THOUGHTS,
                        Capability.SHELL_EVENT,
                        Capability.CHAINS_CHANGES,
                        Capability.RUNS_CLAUDE_HOOKS)));
    }

    /** Whether {@code file} is the shared or local settings file of a project. */
    static boolean isProjectSettings(Path file, UserEnvironment environment) {
        return (file.endsWith(".claude/settings.json") || file.endsWith(".claude/settings.local.json"))
                && !file.startsWith(environment.home().resolve(".claude"));
    }

    @Override
    public List<String> getEvents() {
        return EventType.known().stream().map(EventType::name).toList();
    }

    @Override
    public boolean supportsEvent(String event) {
        return true;
    }

    @Override
    public String toNativeEvent(String event) {
        return event;
    }

    @Override
    public String toClaudeEvent(String nativeEvent) {
        return nativeEvent;
    }

    @Override
    boolean matchesPayload(JsonNode payload) {
        return false; // Claude Code has no unique fields; it is the default.
    }

    @Override
    public AgentAdapter resolveSender(JsonNode payload) {
        return detectSender(payload);
    }

    @Override
    public DecodedPayload decodePayload(ObjectNode payload, @Nullable String entryEvent, UserEnvironment environment) {
        return new DecodedPayload(payload.path("hook_event_name").asString(""), List.of(payload), payload);
    }

    @Override
    public ObjectNode toNativePayload(ObjectNode event) {
        return event;
    }

    @Override
    public AdaptedResult adaptAnswers(DecodedPayload decoded, List<Answer> answers) {
        return decoded.event().equals(EventType.PRE_SKILL_SHELL_COMMAND)
                ? SkillCommandResultAdapter.adaptAnswer(decoded.raw(), answers.getFirst())
                : new AdaptedResult(answers.getFirst(), List.of());
    }

    @Override
    public HookCommandOutput encodeAnswer(String event, Answer answer, JsonNode raw) {
        return encodeAnswer(event, answer);
    }

    @Override
    public HookCommandOutput encodeAnswer(String event, Answer answer) {
        if (answer.verdict() == DecisionType.BLOCK && BLOCKED_BY_EXIT_CODE.contains(event)) {
            return new HookCommandOutput("", Objects.toString(answer.reason(), ""), 2);
        }
        if (event.equals(EventType.WORKTREE_CREATE)) { // Any stdout, even JSON, is read as the path.
            return answer.get(Field.WORKTREE_PATH)
                    .map(path -> HookCommandOutput.of(path.asString()))
                    .orElse(new HookCommandOutput("", "Hookbeans: no hook created the worktree.", 1));
        }
        return HookCommandOutput.of(
                answer.equals(Answer.PASS)
                        ? "{}"
                        : EventCodec.getMapper()
                                .writeValueAsString(ClaudeResponseEncoder.buildResponse(event, event, answer)));
    }

    @Override
    public List<String> findLimitations(String event, Matcher matcher, Class<?> responseType) {
        return List.of();
    }

    @Override
    public Path getUserDirectory(UserEnvironment environment) {
        return environment.claudeConfigDir();
    }

    @Override
    public Scope resolveScope(Scope scope) {
        return scope;
    }

    @Override
    public Path getConfigFile(Scope scope, Path project, UserEnvironment environment) {
        return switch (scope) {
            case LOCAL -> project.resolve(".claude/settings.local.json");
            case PROJECT -> project.resolve(".claude/settings.json");
            case USER -> getUserDirectory(environment).resolve("settings.json");
        };
    }

    @Override
    public HookConfigFormat getConfigFormat() {
        return HookConfigFormat.of(HookConfigFormat.Syntax.JSON);
    }

    @Override
    public boolean canFilter(String event, Matcher matcher) {
        return true;
    }

    /** Whether {@code event} supports HTTP hooks. Claude Code silently skips HTTP hooks for SessionStart and Setup. */
    @Override
    public boolean supportsHttpHook(String event) {
        return !BLOCKED_BY_EXIT_CODE.contains(event)
                && !event.equals(EventType.SESSION_START)
                && !event.equals(EventType.SETUP);
    }

    /**
     * Serializes {@code entry} with the POSIX command line on every platform, because Claude Code uses Git Bash on
     * Windows.
     */
    @Override
    public ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os) {
        ObjectNode hook = createObjectNode().put("type", "command");
        List<String> words = entry.command().words();
        HookEntry.HttpTarget post = entry.post();
        if (post != null) {
            hook.put("type", "http").put("url", post.url());
            hook.putObject("headers").put("Authorization", "Bearer ${" + post.tokenVariable() + "}");
            hook.putArray("allowedEnvVars").add(post.tokenVariable());
        } else if (words.isEmpty()) {
            hook.put("command", entry.command().posix());
        } else {
            words.stream().skip(1).forEach(hook.put("command", words.getFirst()).putArray("args")::add);
        }
        getTimeoutSeconds(entry).ifPresent(seconds -> hook.put("timeout", seconds));
        if (entry.failsClosed()) {
            hook.put("onFailure", "block");
        }
        return createMatcherGroup(entry.matcher().toString(), hook);
    }
}
