import dev.hookbeans.annotation.*;
import dev.hookbeans.event.*;
import dev.hookbeans.event.tool.*;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The events, decisions and typed tools that the manual of release 0.1.0 shows. */
@ClaudeHooks
class EventApi {

    @OnPreToolUse
    PreToolUse.Decision handle(PreToolUse event) {
        PreToolUse.allow();
        PreToolUse.ask("reason");
        PreToolUse.defer();
        PreToolUse.deny("reason");
        PreToolUse.rewrite(Map.of());
        PreToolUse.unchanged();
        PreToolUse.addContext("text");
        PreToolUse.pass()
                .withSystemMessage("text")
                .andStop("reason")
                .suppressOutput()
                .withTerminalSequence("")
                .withContext("text");
        return PreToolUse.pass();
    }

    @OnPermissionRequest
    PermissionRequest.Decision handle(PermissionRequest event) {
        PermissionRequest.allow();
        PermissionRequest.allow(List.of());
        PermissionRequest.allowChanged(Map.of());
        PermissionRequest.deny("reason");
        PermissionRequest.denyAndInterrupt("reason");
        return PermissionRequest.pass();
    }

    @OnPermissionDenied
    PermissionDenied.Decision handle(PermissionDenied event) {
        PermissionDenied.retry();
        return PermissionDenied.pass();
    }

    @OnPostToolUse
    PostToolUse.Decision handle(PostToolUse event) {
        PostToolUse.block("reason");
        PostToolUse.addContext("text");
        PostToolUse.replaceOutput(Map.of());
        PostToolUse.replaceMcpOutput("text");
        PostToolUse.pass().withClassifierContext("text");
        return PostToolUse.pass();
    }

    @OnPostToolUseFailure
    PostToolUseFailure.Decision handle(PostToolUseFailure event) {
        PostToolUseFailure.block("reason");
        PostToolUseFailure.addContext("text");
        return PostToolUseFailure.pass();
    }

    @OnPostToolBatch
    PostToolBatch.Decision handle(PostToolBatch event) {
        PostToolBatch.block("reason");
        PostToolBatch.addContext("text");
        return PostToolBatch.pass();
    }

    @OnUserPromptSubmit
    UserPromptSubmit.Decision handle(UserPromptSubmit event) {
        UserPromptSubmit.block("reason").suppressOriginalPrompt();
        UserPromptSubmit.addContext("text");
        UserPromptSubmit.renameSession("title");
        return UserPromptSubmit.pass();
    }

    @OnUserPromptExpansion
    UserPromptExpansion.Decision handle(UserPromptExpansion event) {
        UserPromptExpansion.block("reason").suppressOriginalPrompt();
        UserPromptExpansion.addContext("text");
        return UserPromptExpansion.pass();
    }

    @OnStop
    Stop.Decision handle(Stop event) {
        Stop.block("reason");
        Stop.addContext("text");
        return Stop.pass();
    }

    @OnSubagentStop
    SubagentStop.Decision handle(SubagentStop event) {
        SubagentStop.block("reason");
        SubagentStop.addContext("text");
        return SubagentStop.pass();
    }

    @OnSubagentStart
    SubagentStart.Decision handle(SubagentStart event) {
        SubagentStart.addContext("text");
        return SubagentStart.pass();
    }

    @OnStopFailure
    StopFailure.Decision handle(StopFailure event) {
        return StopFailure.pass();
    }

    @OnSessionStart
    SessionStart.Decision handle(SessionStart event) {
        SessionStart.renameSession("title");
        SessionStart.initialMessage("text");
        SessionStart.watchPaths(List.of(Path.of("file")));
        SessionStart.reloadSkills();
        SessionStart.addContext("text");
        return SessionStart.pass();
    }

    @OnSetup
    Setup.Decision handle(Setup event) {
        Setup.addContext("text");
        return Setup.pass();
    }

    @OnSessionEnd
    SessionEnd.Decision handle(SessionEnd event) {
        return SessionEnd.pass();
    }

    @OnPreCompact
    PreCompact.Decision handle(PreCompact event) {
        PreCompact.block("reason");
        return PreCompact.pass();
    }

    @OnPostCompact
    PostCompact.Decision handle(PostCompact event) {
        return PostCompact.pass();
    }

    @OnPreModelSwitch
    PreModelSwitch.Decision handle(PreModelSwitch event) {
        PreModelSwitch.allow();
        PreModelSwitch.ask("reason");
        PreModelSwitch.deny("reason");
        return PreModelSwitch.pass();
    }

    @OnPostModelSwitch
    PostModelSwitch.Decision handle(PostModelSwitch event) {
        PostModelSwitch.addContext("text");
        return PostModelSwitch.pass();
    }

    @OnTaskCreated
    TaskCreated.Decision handle(TaskCreated event) {
        TaskCreated.block("reason");
        return TaskCreated.pass();
    }

    @OnTaskCompleted
    TaskCompleted.Decision handle(TaskCompleted event) {
        TaskCompleted.block("reason");
        return TaskCompleted.pass();
    }

    @OnTeammateIdle
    TeammateIdle.Decision handle(TeammateIdle event) {
        TeammateIdle.keepWorking("reason");
        return TeammateIdle.pass();
    }

    @OnElicitation
    Elicitation.Decision handle(Elicitation event) {
        Elicitation.accept(Map.of());
        Elicitation.decline();
        Elicitation.cancel();
        return Elicitation.pass();
    }

    @OnElicitationResult
    ElicitationResult.Decision handle(ElicitationResult event) {
        ElicitationResult.accept(Map.of());
        ElicitationResult.decline();
        ElicitationResult.cancel();
        return ElicitationResult.pass();
    }

    @OnConfigChange
    ConfigChange.Decision handle(ConfigChange event) {
        ConfigChange.block("reason");
        return ConfigChange.pass();
    }

    @OnWorktreeCreate
    WorktreeCreate.Decision handle(WorktreeCreate event) {
        WorktreeCreate.block("reason");
        WorktreeCreate.created(Path.of("worktree"));
        return WorktreeCreate.pass();
    }

    @OnWorktreeRemove
    WorktreeRemove.Decision handle(WorktreeRemove event) {
        WorktreeRemove.block("reason");
        return WorktreeRemove.pass();
    }

    @OnInstructionsLoaded
    InstructionsLoaded.Decision handle(InstructionsLoaded event) {
        return InstructionsLoaded.pass();
    }

    @OnCwdChanged
    CwdChanged.Decision handle(CwdChanged event) {
        CwdChanged.watchPaths(List.of(Path.of("file")));
        return CwdChanged.pass();
    }

    @OnFileChanged
    FileChanged.Decision handle(FileChanged event) {
        FileChanged.watchPaths(List.of(Path.of("file")));
        return FileChanged.pass();
    }

    @OnDirectoryAdded
    DirectoryAdded.Decision handle(DirectoryAdded event) {
        return DirectoryAdded.pass();
    }

    @OnNotification
    Notification.Decision handle(Notification event) {
        Notification.addContext("text");
        return Notification.pass();
    }

    @OnMessageDisplay
    MessageDisplay.Decision handle(MessageDisplay event) {
        MessageDisplay.display("text");
        return MessageDisplay.pass();
    }

    List<Class<?>> listTypedTools() {
        return List.of(
                BashInput.class, BashResponse.class,
                ReadInput.class, ReadResponse.class,
                WriteInput.class, WriteResponse.class,
                EditInput.class, EditResponse.class,
                NotebookEditInput.class, NotebookEditResponse.class,
                GlobInput.class, GlobResponse.class,
                GrepInput.class, GrepResponse.class,
                WebFetchInput.class, WebFetchResponse.class,
                WebSearchInput.class, WebSearchResponse.class,
                AgentInput.class, AgentResponse.class,
                SkillInput.class, SkillResponse.class,
                AskUserQuestionInput.class, AskUserQuestionResponse.class,
                ExitPlanModeInput.class, ExitPlanModeResponse.class,
                McpInput.class, McpResponse.class);
    }
}
