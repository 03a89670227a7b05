package dev.hookbeans.agent.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.internal.EventCodec;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Base class for agents other than Claude Code. Subclasses supply name mappings and override irregular cases. */
abstract class AbstractMappingAgentAdapter extends AgentAdapter {

    static final String EVENT_NAME_FIELD = "hook_event_name";
    static final String TOOL_RESPONSE_FIELD = "tool_response";

    /** Default field values by event, for agents that omit fields which Claude Code always sends. */
    private static final Map<String, Map.Entry<String, String>> DEFAULT_FIELDS = Map.of(
            EventType.SESSION_START, Map.entry("source", "startup"),
            EventType.SESSION_END, Map.entry("reason", "other"),
            EventType.PRE_COMPACT, Map.entry("trigger", "auto"),
            EventType.POST_COMPACT, Map.entry("trigger", "auto"));

    private static final Set<String> FILTERABLE_EVENTS =
            Set.of(EventType.PRE_TOOL_USE, EventType.POST_TOOL_USE, EventType.POST_TOOL_USE_FAILURE);

    private static final Set<String> OTHER_SHELL_TOOLS = Set.of("Monitor", "PowerShell");

    private final AgentDirectories directories;
    private final Map<String, String> nativeEvents = new LinkedHashMap<>();
    private final FieldNameMapping fields;
    private final ToolMappings toolMappings;

    /**
     * Creates an adapter from its name mappings.
     *
     * @param events space-separated event names, each as {@code Name} or {@code Name=nativeName}
     * @param fields the mapping of top-level payload fields
     */
    AbstractMappingAgentAdapter(
            String name,
            String displayName,
            AgentDirectories directories,
            String events,
            FieldNameMapping fields,
            ToolMappings toolMappings,
            Set<Capability> capabilities) {
        super(name, displayName, capabilities);
        this.directories = directories;
        this.fields = fields;
        this.toolMappings = toolMappings;
        for (String event : events.strip().split("\\s+", -1)) {
            nativeEvents.put(event.replaceFirst("=.*", ""), event.replaceFirst(".*=", ""));
        }
    }

    // Subclass extension points

    /**
     * Applies agent-specific conversions to {@code event}, a shallow copy whose event and field names are already
     * mapped. A tool result must be stored as text in {@code tool_response}.
     *
     * @return false to skip a payload that has no Claude Code equivalent
     */
    abstract boolean convertFromNative(String name, ObjectNode event);

    /** The inverse of {@link #convertFromNative}. Runs before field names are mapped, and adds the agent's identifying fields. */
    abstract void convertToNative(String name, ObjectNode event, ObjectNode claudeEvent);

    /**
     * Builds the response for {@code answer}, whose updated input is already native and whose updated output is text.
     */
    ObjectNode buildResponse(String event, Answer answer) {
        return ClaudeResponseEncoder.buildResponse(event, toNativeEvent(event), answer);
    }

    /** Formats the native name of an MCP tool. */
    String formatMcpToolName(String server, String tool) {
        return "mcp__" + server + "__" + tool;
    }

    // Events

    @Override
    public final List<String> getEvents() {
        return List.copyOf(nativeEvents.keySet());
    }

    @Override
    public final String toNativeEvent(String event) {
        return nativeEvents.getOrDefault(event, event);
    }

    @Override
    public final String toClaudeEvent(String nativeEvent) {
        return nativeEvents.entrySet().stream()
                .filter(pair -> pair.getValue().equals(nativeEvent))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(nativeEvent);
    }

    /** Infers the event name of a payload that has none. */
    String inferEvent(ObjectNode event) {
        throw new HookException(
                HookException.Kind.MISSING_FIELD, "the input lacks the required field " + EVENT_NAME_FIELD);
    }

    // Decoding

    @Override
    public final DecodedPayload decodePayload(
            ObjectNode payload, @Nullable String entryEvent, UserEnvironment environment) {
        ObjectNode event = fields.toClaude(payload);
        String eventName = getText(event, EVENT_NAME_FIELD).isEmpty()
                ? entryEvent
                : toClaudeEvent(getText(event, EVENT_NAME_FIELD));
        event.put(EVENT_NAME_FIELD, eventName == null ? inferEvent(event) : eventName);
        boolean isRelevant = convertFromNative(getText(event, EVENT_NAME_FIELD), event);
        String name = getText(event, EVENT_NAME_FIELD);
        if (!isRelevant) {
            return new DecodedPayload(name, List.of(), payload);
        }
        Map.Entry<String, String> defaultField = DEFAULT_FIELDS.get(name);
        if (defaultField != null && !event.hasNonNull(defaultField.getKey())) {
            event.put(defaultField.getKey(), defaultField.getValue());
        }
        if (getText(event, "tool_name").isEmpty()) {
            return new DecodedPayload(name, List.of(event), payload);
        }
        List<ObjectNode> events =
                toolMappings.toClaudeCalls(getToolCall(event), getBaseDirectory(event), environment).stream()
                        .map(call -> withToolCall(call, event))
                        .toList();
        return new DecodedPayload(name, events, payload);
    }

    /** Returns the directory against which relative tool paths are resolved. */
    String getBaseDirectory(ObjectNode event) {
        return getText(event, "cwd");
    }

    /** Copies {@code event} with the tool name, input and converted response of {@code call}. */
    private static ObjectNode withToolCall(ToolInvocation call, ObjectNode event) {
        ObjectNode callEvent =
                createObjectNode().setAll(event).put("tool_name", call.tool()).set("tool_input", call.input());
        event.path(TOOL_RESPONSE_FIELD)
                .stringValueOpt()
                .ifPresent(text -> callEvent.set(TOOL_RESPONSE_FIELD, ToolResponseConverter.toResponse(call, text)));
        return callEvent;
    }

    @Override
    public final ObjectNode toNativePayload(ObjectNode claudeEvent) {
        String name = getText(claudeEvent, EVENT_NAME_FIELD);
        if (!supportsEvent(name)) {
            throw createUnsupportedEventException(name);
        }
        ObjectNode event = claudeEvent.deepCopy().without(List.of("effort", "mcp_server"));
        if (event.has("tool_name")) {
            ToolInvocation call = toolMappings.toNativeCall(getToolCall(event));
            event.put("tool_name", toNativeToolName(call.tool())).set("tool_input", call.input());
        }
        if (event.has(TOOL_RESPONSE_FIELD)) {
            event.put(
                    TOOL_RESPONSE_FIELD,
                    ToolResponseConverter.extractText(event.path(TOOL_RESPONSE_FIELD))
                            .orElse(""));
        }
        event.put(EVENT_NAME_FIELD, toNativeEvent(name));
        convertToNative(name, event, claudeEvent);
        return renameToNative(event);
    }

    ObjectNode renameToNative(ObjectNode event) {
        return fields.toNative(event);
    }

    private String toNativeToolName(String tool) {
        String[] parts = tool.split("__", 3);
        return parts.length == 3 && parts[0].equals("mcp") ? formatMcpToolName(parts[1], parts[2]) : tool;
    }

    // Encoding

    @Override
    public final AdaptedResult adaptAnswers(DecodedPayload decoded, List<Answer> answers) {
        return new ResultAdapter(this, decoded).adaptAnswers(answers);
    }

    /** Converts {@code changed} to native input for the call in {@code raw}; empty if the tool cannot express it. */
    final Optional<JsonNode> toNativeInput(JsonNode raw, JsonNode changed) {
        return toolMappings.toNativeInput(getToolCall(fields.toClaude(raw)), changed);
    }

    @Override
    public final HookCommandOutput encodeAnswer(String event, Answer answer, JsonNode raw) {
        if (answer.equals(Answer.PASS)) {
            return HookCommandOutput.of("{}");
        }
        Answer nativeAnswer = answer.get(Field.UPDATED_INPUT)
                .flatMap(input -> toNativeInput(raw, input))
                .map(input -> answer.with(Field.UPDATED_INPUT, input))
                .or(() -> answer.get(Field.UPDATED_OUTPUT)
                        .flatMap(ToolResponseConverter::extractText)
                        .map(text -> answer.with(Field.UPDATED_OUTPUT, text)))
                .orElse(answer);
        return HookCommandOutput.of(EventCodec.getMapper().writeValueAsString(buildResponse(event, nativeAnswer)));
    }

    @Override
    public final HookCommandOutput encodeAnswer(String event, Answer answer) {
        // If the agent cannot display a system message, ask the model to relay it.
        Answer deliverableAnswer = answer.get(Field.SYSTEM_MESSAGE)
                .filter(notice -> !supports(Capability.SYSTEM_MESSAGE))
                .map(notice -> answer.withContext("Tell the user: " + notice.asString()))
                .orElse(answer);
        ObjectNode emptyPayload = createObjectNode();
        AdaptedResult adapted = adaptAnswers(
                new DecodedPayload(event, List.of(emptyPayload), emptyPayload), List.of(deliverableAnswer));
        return encodeAnswer(event, adapted.answer(), emptyPayload);
    }

    /** Builds Claude Code's response without {@code specificFields}, which the caller encodes differently. */
    final ObjectNode buildResponseWithout(String event, Answer answer, String... specificFields) {
        ObjectNode json = ClaudeResponseEncoder.buildResponse(event, toNativeEvent(event), answer);
        if (json.get("hookSpecificOutput") instanceof ObjectNode specific
                && specific.without(List.of(specificFields)).size() == 1) {
            json.remove("hookSpecificOutput");
        }
        return json;
    }

    /** Adds a block decision to {@code json}. A blank {@code reason} is replaced with a placeholder. */
    static ObjectNode putBlockDecision(ObjectNode json, String reason) {
        return json.put("decision", "block").put("reason", reason.isBlank() ? "(no output)" : reason);
    }

    static Optional<String> findContext(Answer answer) {
        return Optional.of(answer.formatContext(ClaudeResponseEncoder.CONTEXT_LIMIT))
                .filter(text -> !text.isEmpty());
    }

    @Override
    public final List<String> findLimitations(String event, Matcher matcher, Class<?> responseType) {
        return CompatibilityAnalyzer.findLimitations(this, toolMappings, event, matcher, responseType);
    }

    // Configuration

    @Override
    public final Path getUserDirectory(UserEnvironment environment) {
        return directories.resolveUserDirectory(environment);
    }

    @Override
    public final Scope resolveScope(Scope scope) {
        return scope == Scope.USER || directories.projectDirectory().isEmpty() ? Scope.USER : Scope.PROJECT;
    }

    @Override
    public Path getConfigFile(Scope scope, Path project, UserEnvironment environment) {
        Path directory = resolveScope(scope) == Scope.USER
                ? getUserDirectory(environment)
                : project.resolve(directories.projectDirectory());
        return directory.resolve(directories.hookFile());
    }

    @Override
    public final boolean canFilter(String event, Matcher matcher) {
        return FILTERABLE_EVENTS.contains(event)
                && !matcher.names().isEmpty()
                && getToolNames(matcher)
                        .noneMatch(name -> toolMappings.getNativeNames(name).isEmpty());
    }

    /**
     * Returns the matcher's tool names. Monitor and PowerShell are redundant with Bash, to which all shell tools map. So is NotebookEdit with Edit, if the agent has no notebook tool.
     */
    private Stream<String> getToolNames(Matcher matcher) {
        boolean hasOtherTool = !OTHER_SHELL_TOOLS.containsAll(matcher.names());
        boolean omitsNotebookEdit = matcher.names().contains("Edit")
                && toolMappings.getNativeNames("NotebookEdit").isEmpty();
        return matcher.names().stream()
                .filter(name -> !hasOtherTool || !OTHER_SHELL_TOOLS.contains(name))
                .filter(name -> !(omitsNotebookEdit && name.equals("NotebookEdit")));
    }

    @Override
    public final List<String> getNativeToolNames(String tool) {
        return toolMappings.getNativeNames(tool);
    }

    /** Returns the matcher of {@code entry} with native tool names. A regular expression is returned unchanged. */
    final String toNativeMatcher(HookEntry entry) {
        Matcher matcher = entry.matcher();
        if (matcher.names().isEmpty() || !EventType.named(entry.event()).isToolEvent()) {
            return matcher.toString();
        }
        return getToolNames(matcher)
                .flatMap(name -> toolMappings.getNativeNames(name).isEmpty()
                        ? Stream.of(toNativeToolName(name))
                        : toolMappings.getNativeNames(name).stream())
                .distinct()
                .collect(Collectors.joining("|"));
    }

    /** Creates a command hook object in Claude Code's format. */
    static ObjectNode createCommandHook(String command, Optional<Integer> timeout) {
        ObjectNode hook = createObjectNode().put("type", "command").put("command", command);
        timeout.ifPresent(value -> hook.put("timeout", value));
        return hook;
    }

    // Helpers for subclasses

    static String getText(JsonNode object, String field) {
        return object.path(field).stringValueOpt().orElse("");
    }

    /** Returns the payload's {@code transcript_path} with forward slashes. */
    static String getTranscriptPath(JsonNode payload) {
        return getText(payload, "transcript_path").replace('\\', '/');
    }

    /** Converts {@code event} to a PostToolUseFailure with the given {@code error}. */
    static void convertToFailure(ObjectNode event, String error) {
        event.put(EVENT_NAME_FIELD, EventType.POST_TOOL_USE_FAILURE)
                .put("error", error)
                .remove(TOOL_RESPONSE_FIELD);
    }

    /** Replaces the value of {@code field} with its Claude Code equivalent, if the map has one. */
    static void mapFieldValue(ObjectNode event, String field, Map<String, String> claudeByNative) {
        Optional.ofNullable(claudeByNative.get(getText(event, field)))
                .ifPresent(claudeValue -> event.put(field, claudeValue));
    }

    static ToolInvocation getToolCall(JsonNode event) {
        JsonNode input = event.path("tool_input");
        return new ToolInvocation(
                getText(event, "tool_name"), input.isMissingNode() || input.isNull() ? createObjectNode() : input);
    }
}
