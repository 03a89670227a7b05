package dev.hookbeans.event;

import dev.hookbeans.event.internal.EventCodec;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import tools.jackson.databind.JsonNode;

/** An event that an agent sends to its hooks, converted to Claude Code's schema. */
public sealed interface HookEvent
        permits ToolEvent,
                PostToolBatch,
                UserPromptSubmit,
                UserPromptExpansion,
                Stop,
                SubagentStop,
                SubagentStart,
                StopFailure,
                Interrupt,
                SessionStart,
                Setup,
                SessionEnd,
                PreCompact,
                PostCompact,
                PreModelSwitch,
                PostModelSwitch,
                TaskCreated,
                TaskCompleted,
                TeammateIdle,
                Elicitation,
                ElicitationResult,
                ConfigChange,
                WorktreeCreate,
                WorktreeRemove,
                InstructionsLoaded,
                CwdChanged,
                FileChanged,
                DirectoryAdded,
                Notification,
                MessageDisplay,
                UnknownEvent {

    /** The sender and payload that back the other accessors. */
    EventMetadata envelope();

    /** The event's name in Claude Code, such as {@code PreToolUse}. */
    default String eventName() {
        return envelope().eventName();
    }

    /** The agent that sent it, such as {@code claude}. */
    default String agent() {
        return envelope().agent();
    }

    default String sessionId() {
        return envelope().sessionId();
    }

    /** The current working directory. It follows the agent's {@code cd}, so it may differ from the project root. */
    default Path cwd() {
        return EventCodec.parsePath(envelope().cwd());
    }

    /** The directory that the session works from. It follows worktrees and {@code /cd}, but not a shell's {@code cd}. */
    default Optional<Path> sessionRootDir() {
        return envelope().findText("/session_root_dir").map(EventCodec::parsePath);
    }

    /** The model in use, which inside a subagent is the subagent's. */
    default Optional<String> modelId() {
        return envelope().findText("/model");
    }

    /** The size of that model's context window, in tokens. */
    default OptionalLong contextWindowSize() {
        return envelope().json().at("/context_window/context_window_size").longValueOpt();
    }

    /** The session's transcript file, which may not contain this event yet, or may not exist. */
    default Optional<Path> transcriptPath() {
        return envelope().findText("/transcript_path").map(Path::of);
    }

    default Optional<String> promptId() {
        return envelope().findText("/prompt_id");
    }

    default Optional<String> permissionMode() {
        return envelope().findText("/permission_mode");
    }

    default Optional<String> effort() {
        return envelope().findText("/effort/level");
    }

    /** The subagent's id; empty in the main agent. */
    default Optional<String> agentId() {
        return envelope().findText("/agent_id");
    }

    default Optional<String> agentType() {
        return envelope().findText("/agent_type");
    }

    /** A copy of the payload as the agent sent it, with the fields that this library does not know. */
    default JsonNode raw() {
        return envelope().raw().deepCopy();
    }
}
