package dev.hookbeans.event;

import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The name and record class of an event. A name unknown to this library maps to {@link UnknownEvent}. */
public record EventType(String name, Class<? extends HookEvent> eventClass) {

    // The names of the known events, as constants for annotations and switch labels.
    public static final String CONFIG_CHANGE = "ConfigChange";
    public static final String CWD_CHANGED = "CwdChanged";
    public static final String DIRECTORY_ADDED = "DirectoryAdded";
    public static final String ELICITATION = "Elicitation";
    public static final String ELICITATION_RESULT = "ElicitationResult";
    public static final String FILE_CHANGED = "FileChanged";
    public static final String INSTRUCTIONS_LOADED = "InstructionsLoaded";
    public static final String INTERRUPT = "Interrupt";
    public static final String MESSAGE_DISPLAY = "MessageDisplay";
    public static final String NOTIFICATION = "Notification";
    public static final String PERMISSION_DENIED = "PermissionDenied";
    public static final String PERMISSION_REQUEST = "PermissionRequest";
    public static final String POST_COMPACT = "PostCompact";
    public static final String POST_MODEL_SWITCH = "PostModelSwitch";
    public static final String POST_TOOL_BATCH = "PostToolBatch";
    public static final String POST_TOOL_USE = "PostToolUse";
    public static final String POST_TOOL_USE_FAILURE = "PostToolUseFailure";
    public static final String PRE_COMPACT = "PreCompact";
    public static final String PRE_MODEL_SWITCH = "PreModelSwitch";
    public static final String PRE_SKILL_SHELL_COMMAND = "PreSkillShellCommand";
    public static final String PRE_TOOL_USE = "PreToolUse";
    public static final String SESSION_END = "SessionEnd";
    public static final String SESSION_START = "SessionStart";
    public static final String SETUP = "Setup";
    public static final String STOP = "Stop";
    public static final String STOP_FAILURE = "StopFailure";
    public static final String SUBAGENT_START = "SubagentStart";
    public static final String SUBAGENT_STOP = "SubagentStop";
    public static final String TASK_COMPLETED = "TaskCompleted";
    public static final String TASK_CREATED = "TaskCreated";
    public static final String TEAMMATE_IDLE = "TeammateIdle";
    public static final String USER_PROMPT_EXPANSION = "UserPromptExpansion";
    public static final String USER_PROMPT_SUBMIT = "UserPromptSubmit";
    public static final String WORKTREE_CREATE = "WorktreeCreate";
    public static final String WORKTREE_REMOVE = "WorktreeRemove";

    /** The events on which a failed hook can deny the call, most common first. */
    public static final List<String> GUARDED =
            List.of(PRE_TOOL_USE, PERMISSION_REQUEST, USER_PROMPT_SUBMIT, PRE_SKILL_SHELL_COMMAND);

    private static final List<EventType> KNOWN = Stream.of(ToolEvent.class, HookEvent.class)
            .flatMap(family -> Arrays.stream(family.getPermittedSubclasses()))
            .filter(type -> type.isRecord() && type != UnknownEvent.class)
            .map(type -> new EventType(type.getSimpleName(), type.asSubclass(HookEvent.class)))
            .toList();

    public static List<EventType> known() {
        return KNOWN;
    }

    public static EventType named(String name) {
        for (EventType type : KNOWN) {
            if (type.name.equals(name)) {
                return type;
            }
        }
        return new EventType(name, UnknownEvent.class);
    }

    /** Returns the event's nested {@code Decision} class. */
    public Class<?> decisionClass() {
        ParameterizedType decisionTyped = (ParameterizedType) eventClass.getGenericInterfaces()[1];
        return (Class<?>) decisionTyped.getActualTypeArguments()[0];
    }

    /** Whether the event accepts context for the model without any other effect. */
    public boolean acceptsContext() {
        return ContextualResponse.class.isAssignableFrom(decisionClass());
    }

    public boolean isToolEvent() {
        return ToolEvent.class.isAssignableFrom(eventClass);
    }

    /** Returns the payload field that a matcher tests; empty if the agent ignores matchers for this event. */
    public Optional<String> matchedField() {
        return Optional.ofNullable(eventClass.getAnnotation(MatcherField.class)).map(MatcherField::value);
    }

    /** Returns the value in {@code payload} that a matcher tests. If it is empty, every matcher matches. */
    public Optional<String> findMatcherSubject(JsonNode payload) {
        return matchedField()
                .flatMap(field -> payload.path(field).stringValueOpt())
                .map(text -> eventClass == FileChanged.class ? text.replaceFirst("(?s).*[/\\\\]", "") : text);
    }
}
