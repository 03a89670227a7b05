package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Matcher;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Implements an {@link AgentProfile}: decodes the agent's payloads, encodes its responses and describes its
 * configuration files. Event, tool and matcher names are Claude Code's unless they are called "native".
 */
public abstract class AgentAdapter implements AgentProfile {

    private final String name;
    private final String displayName;
    private final Set<Capability> capabilities;

    AgentAdapter(String name, String displayName, Set<Capability> capabilities) {
        this.name = name;
        this.displayName = displayName;
        this.capabilities = Set.copyOf(capabilities);
    }

    /** Returns the implementation of {@code profile}. */
    public static AgentAdapter of(AgentProfile profile) {
        return (AgentAdapter) profile;
    }

    /** Returns the adapters of all supported agents, Claude Code first. */
    public static List<AgentAdapter> all() {
        return BuiltInAdapters.ALL;
    }

    /** Returns the adapter whose name equals {@code name}, ignoring case. */
    public static AgentAdapter named(String name) {
        for (AgentAdapter profile : all()) {
            if (profile.name.equalsIgnoreCase(name)) {
                return profile;
            }
        }
        String supportedNames = all().stream().map(AgentAdapter::name).collect(Collectors.joining(", "));
        throw new IllegalArgumentException("There is no agent '" + name + "'. Choose from: " + supportedNames + ".");
    }

    /** Identifies the sender of {@code payload} by its agent-specific fields; defaults to Claude Code. */
    public static AgentAdapter detectSender(JsonNode payload) {
        for (AgentAdapter profile : all()) {
            if (profile.matchesPayload(payload)) {
                return profile;
            }
        }
        return all().getFirst();
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String displayName() {
        return displayName;
    }

    public final boolean supports(Capability capability) {
        return capabilities.contains(capability);
    }

    /** Returns false if the adapter is based only on the agent's documentation and source code. */
    public boolean isTestedWithClient() {
        return true;
    }

    // Events

    /** Returns the names of the events that the agent sends. */
    public abstract List<String> getEvents();

    /** Whether the agent sends {@code event}. Claude Code is assumed to send events unknown to this library. */
    public boolean supportsEvent(String event) {
        return getEvents().contains(event);
    }

    /** Creates the exception for an {@code event} that is not in {@link #getEvents()}. */
    public final IllegalArgumentException createUnsupportedEventException(String event) {
        return new IllegalArgumentException(
                displayName + " has no event '" + event + "'. It has: " + String.join(", ", getEvents()) + ".");
    }

    /** Maps a Claude Code event name to the name used in the agent's configuration. */
    public abstract String toNativeEvent(String event);

    /** Maps {@code nativeEvent} to Claude Code's event name. An unknown name is returned unchanged. */
    public abstract String toClaudeEvent(String nativeEvent);

    /**
     * Returns the events to subscribe to in order to receive {@code event}. For example, most agents report a failed
     * tool call as PostToolUse.
     */
    public List<String> getSourceEvents(String event) {
        return supportsEvent(event) ? List.of(toClaudeEvent(toNativeEvent(event))) : List.of();
    }

    // Decoding

    /** Whether {@code payload} has fields that only this agent sends. */
    abstract boolean matchesPayload(JsonNode payload);

    /** The input field in which the agent's shell tool can name a directory to start in, if it has one. */
    public Optional<String> getShellDirectoryField() {
        return Optional.empty();
    }

    /** Identifies the sender of a payload received through this agent's entry, which other agents may also run. */
    public AgentAdapter resolveSender(JsonNode payload) {
        return this;
    }

    /**
     * Converts {@code payload} to Claude Code's schema without modifying it.
     *
     * @param entryEvent the event of the delivering entry, used if the payload has no event name
     * @throws dev.hookbeans.event.HookException if the payload is invalid
     */
    public abstract DecodedPayload decodePayload(
            ObjectNode payload, @Nullable String entryEvent, UserEnvironment environment);

    /**
     * Converts {@code event} from Claude Code's schema to this agent's, for tests. The inverse of {@link #decodePayload}. A
     * tool without a mapping keeps its name.
     *
     * @throws IllegalArgumentException if the agent has no such event
     */
    public abstract ObjectNode toNativePayload(ObjectNode event);

    // Encoding

    /**
     * Merges {@code answers}, one per decoded event, into an answer that the agent supports. An unsupported ask or
     * rewrite becomes a denial with an explanation.
     */
    public abstract AdaptedResult adaptAnswers(DecodedPayload decoded, List<Answer> answers);

    /**
     * Encodes an {@linkplain #adaptAnswers adapted} answer in the agent's response format.
     *
     * @param raw the original payload
     */
    public abstract HookCommandOutput encodeAnswer(String event, Answer answer, JsonNode raw);

    /** Encodes an answer that does not depend on a payload, such as a fallback denial. */
    public abstract HookCommandOutput encodeAnswer(String event, Answer answer);

    /**
     * Describes the agent's limitations for a hook; empty if the hook is fully supported.
     *
     * @param responseType the hook's return type: the event's decision, a rewrite, context, or {@code void.class}
     */
    public abstract List<String> findLimitations(String event, Matcher matcher, Class<?> responseType);

    // Configuration

    /** Returns the agent's user configuration directory, honoring its environment variable override. */
    public abstract Path getUserDirectory(UserEnvironment environment);

    /** Returns {@code scope} if the agent supports it, otherwise the closest supported scope. */
    public abstract Scope resolveScope(Scope scope);

    /** Returns the hook configuration file for the {@linkplain #resolveScope resolved} scope. */
    public abstract Path getConfigFile(Scope scope, Path project, UserEnvironment environment);

    /** Directories that must exist, in each worktree of the project, for the agent to read {@link #getConfigFile}. */
    public List<Path> listRequiredDirectories(Scope scope, Path project) {
        return List.of();
    }

    public abstract HookConfigFormat getConfigFormat();

    /** Returns a second file whose hooks for an event are ignored once {@code configFile} defines that event. */
    public Optional<HookConfigFile> findOverriddenFile(Path configFile) {
        return Optional.empty();
    }

    /** Whether the agent also runs the entries in Claude Code's settings {@code file}. */
    public boolean runsClaudeHooksIn(Path file, UserEnvironment environment) {
        return false;
    }

    /** Whether the agent can apply {@code matcher} itself, with few or no false positives. */
    public abstract boolean canFilter(String event, Matcher matcher);

    /** Returns the native tool names that may map to Claude Code's {@code tool}. */
    public List<String> getNativeToolNames(String tool) {
        return List.of(tool);
    }

    /** Whether the agent can send {@code event} to an HTTP hook, apply every answer, and fail closed. */
    public boolean supportsHttpHook(String event) {
        return false;
    }

    /** Serializes {@code entry} as an element of its event's list in the configuration file. */
    public abstract ObjectNode serializeEntry(HookEntry entry, UserEnvironment.OperatingSystem os);

    /** Returns what prevents the agent from running the {@code installed} entries, such as missing trust. */
    public List<Obstacle> findObstacles(InstalledHookEntries installed) {
        return List.of();
    }

    /** Returns the timeout of {@code entry} rounded up, because 0 seconds would expire immediately. */
    static Optional<Integer> getTimeoutSeconds(HookEntry entry) {
        return Optional.ofNullable(entry.timeout())
                .map(timeout -> Math.toIntExact(Math.ceilDiv(timeout.toMillis(), 1000)));
    }

    /** Creates a matcher group that contains {@code hook}. */
    static ObjectNode createMatcherGroup(String matcher, ObjectNode hook) {
        ObjectNode group = createMatcherNode(matcher);
        group.putArray("hooks").add(hook);
        return group;
    }

    /** Creates an object with a {@code matcher} field, or an empty object if {@code matcher} is empty. */
    static ObjectNode createMatcherNode(String matcher) {
        return matcher.isEmpty() ? createObjectNode() : createObjectNode().put("matcher", matcher);
    }

    static ObjectNode createObjectNode() {
        return JsonNodeFactory.instance.objectNode();
    }

    @Override
    public final String toString() {
        return name;
    }

    /** Holder class: instantiating subclasses in the superclass's static initializer can deadlock. */
    private static final class BuiltInAdapters {
        static final List<AgentAdapter> ALL = List.of(
                new ClaudeCodeAdapter(),
                new CodexAdapter(),
                new CopilotAdapter(),
                new CursorAdapter(),
                new DroidAdapter(),
                new GeminiAdapter(),
                new HermesAdapter(),
                new PiAdapter(),
                new QwenAdapter());
    }
}
