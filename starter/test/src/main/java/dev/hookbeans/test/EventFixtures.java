package dev.hookbeans.test;

import dev.hookbeans.event.EventType;
import org.springframework.lang.CheckReturnValue;

/** A request for each event, with the fields that Claude Code sends. Change any with {@link HookRequest#with}. */
@CheckReturnValue
public abstract sealed class EventFixtures permits HookTester {

    EventFixtures() {}

    /**
     * Creates a request for the event {@code name}. A tool event defaults to a shell command; an unknown event has only
     * the common fields.
     */
    public HookRequest event(String name) {
        return EventType.named(name).isToolEvent() ? createToolCallSpec(name).bash("ls") : createBaseRequest(name);
    }

    abstract HookRequest createBaseRequest(String event);

    /** The project that the events happen in. */
    public abstract Sandbox.Directory project();

    public ToolCallSpec preToolUse() {
        return createToolCallSpec(EventType.PRE_TOOL_USE);
    }

    /** A skill's inline command; choose {@code bash} or {@code powerShell}. PreToolUse hooks receive it too. */
    public ToolCallSpec preSkillShellCommand() {
        return createToolCallSpec(EventType.PRE_SKILL_SHELL_COMMAND);
    }

    public ToolCallSpec permissionRequest() {
        return createToolCallSpec(EventType.PERMISSION_REQUEST);
    }

    public ToolCallSpec permissionDenied() {
        return createToolCallSpec(EventType.PERMISSION_DENIED);
    }

    public ToolCallSpec postToolUse() {
        return createToolCallSpec(EventType.POST_TOOL_USE);
    }

    public ToolCallSpec postToolUseFailure() {
        return createToolCallSpec(EventType.POST_TOOL_USE_FAILURE);
    }

    public HookRequest postToolBatch() {
        return event(EventType.POST_TOOL_BATCH);
    }

    public HookRequest userPromptSubmit(String prompt) {
        return event(EventType.USER_PROMPT_SUBMIT).with("prompt", prompt);
    }

    public HookRequest userPromptExpansion(String command, String arguments) {
        return event(EventType.USER_PROMPT_EXPANSION)
                .with("command_name", command)
                .with("command_args", arguments)
                .with("prompt", ("/" + command + " " + arguments).strip());
    }

    public HookRequest stop() {
        return event(EventType.STOP);
    }

    public HookRequest stopFailure() {
        return event(EventType.STOP_FAILURE);
    }

    public HookRequest interrupt() {
        return event(EventType.INTERRUPT);
    }

    public HookRequest subagentStart() {
        return event(EventType.SUBAGENT_START);
    }

    public HookRequest subagentStop() {
        return event(EventType.SUBAGENT_STOP);
    }

    public HookRequest sessionStart() {
        return event(EventType.SESSION_START);
    }

    public HookRequest sessionEnd() {
        return event(EventType.SESSION_END);
    }

    public HookRequest setup() {
        return event(EventType.SETUP);
    }

    public HookRequest preCompact() {
        return event(EventType.PRE_COMPACT);
    }

    public HookRequest postCompact() {
        return event(EventType.POST_COMPACT);
    }

    public HookRequest preModelSwitch() {
        return event(EventType.PRE_MODEL_SWITCH);
    }

    public HookRequest postModelSwitch() {
        return event(EventType.POST_MODEL_SWITCH);
    }

    public HookRequest taskCreated() {
        return event(EventType.TASK_CREATED);
    }

    public HookRequest taskCompleted() {
        return event(EventType.TASK_COMPLETED);
    }

    public HookRequest teammateIdle() {
        return event(EventType.TEAMMATE_IDLE);
    }

    public HookRequest elicitation() {
        return event(EventType.ELICITATION);
    }

    public HookRequest elicitationResult() {
        return event(EventType.ELICITATION_RESULT);
    }

    public HookRequest configChange() {
        return event(EventType.CONFIG_CHANGE);
    }

    public HookRequest worktreeCreate() {
        return event(EventType.WORKTREE_CREATE);
    }

    public HookRequest worktreeRemove() {
        return event(EventType.WORKTREE_REMOVE);
    }

    public HookRequest instructionsLoaded() {
        return event(EventType.INSTRUCTIONS_LOADED);
    }

    public HookRequest cwdChanged() {
        return event(EventType.CWD_CHANGED);
    }

    public HookRequest fileChanged(String file) {
        return event(EventType.FILE_CHANGED).with("file_path", project().root().resolve(file));
    }

    public HookRequest directoryAdded() {
        return event(EventType.DIRECTORY_ADDED);
    }

    public HookRequest notification() {
        return event(EventType.NOTIFICATION);
    }

    public HookRequest messageDisplay() {
        return event(EventType.MESSAGE_DISPLAY);
    }

    private ToolCallSpec createToolCallSpec(String name) {
        return new ToolCallSpec(
                createBaseRequest(name),
                name.equals(EventType.POST_TOOL_USE),
                project().root());
    }
}
