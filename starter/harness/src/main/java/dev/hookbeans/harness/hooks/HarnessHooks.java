package dev.hookbeans.harness.hooks;

import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookBuilder;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.DecisionTyped;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.HookResponse;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreCompact;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.SubagentStart;
import dev.hookbeans.event.UserPromptExpansion;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.harness.Harness;
import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.harness.internal.HarnessSettings;
import dev.hookbeans.harness.internal.text.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Provides the hooks of a {@link Harness}. All of them fail open, and none checks a project where the harness is off.
 * The starter registers this provider automatically; without Spring, pass {@link #hooks()} to the dispatcher.
 */
public final class HarnessHooks implements HookProvider {

    /** Matches a prompt that consists only of the command, for agents without the {@code /harness} slash command. */
    private static final Pattern TYPED_COMMAND = Pattern.compile("\\s*+/?harness\\s++(on|off|status)\\s*+");

    /** The prompt sources of Claude Code and Pi that cannot originate from a model. */
    private static final Set<String> USER_PROMPT_SOURCES = Set.of("user", "sdk", "interactive", "rpc");

    private static final Pattern TYPED_SKILL = Pattern.compile("\\s*+[/$]([\\w:.-]++)");

    private final HarnessService service;
    private final ShellChangeHandler shellHandler;
    private final FileWriteHandler writeHandler;

    /** Creates the hooks for all projects of the user of {@code harness}. */
    public HarnessHooks(Harness harness) {
        this.service = new HarnessService(harness.environment());
        this.shellHandler = new ShellChangeHandler(service.getScanner());
        this.writeHandler = new FileWriteHandler(service.getScanner(), shellHandler);
    }

    @Override
    public boolean needsProject() {
        return true;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                defineHook(SessionStart.class, "header").decide(this::startSession),
                defineHook(SubagentStart.class, "subagentHeader")
                        .addContext(toContextHandler((_, invocation) -> PolicyHeader.renderPendingHeader(invocation))),
                defineHook(UserPromptSubmit.class, "prompt").decide(this::handlePrompt),
                defineHook(UserPromptExpansion.class, "slashCommand").decide(this::handleSlashCommand),
                // Some agents report an automatic compaction before they know whether there will be one.
                defineHook(PreCompact.class, "compaction")
                        .observe((event, call) -> createInvocation(call)
                                .filter(_ -> event.trigger().equals("manual"))
                                .ifPresent(HarnessInvocation::clearContextState)),
                defineHook(PreToolUse.class, "gate")
                        .matcher("Edit|Write")
                        .decide(whenEnabled(PreToolUse.pass(), writeHandler::checkBeforeWrite)),
                defineHook(PreToolUse.class, "command")
                        .matcher("Bash")
                        .decide(whenEnabled(PreToolUse.pass(), shellHandler::checkBeforeCommand)),
                defineHook(PreToolUse.class, "subagentModel")
                        .matcher("Agent")
                        .decide(whenEnabled(PreToolUse.pass(), HarnessHooks::checkSubagentModel)),
                defineHook(PostToolUse.class, "feedback")
                        .matcher("Edit|Write")
                        .addContext(toContextHandler(writeHandler::checkAfterWrite)),
                defineHook(PostToolUse.class, "commandFeedback")
                        .matcher("Bash")
                        .addContext(toContextHandler(shellHandler::checkAfterCommand)),
                defineHook(PostToolUse.class, "skillRead")
                        .matcher("Bash|Read|Skill")
                        .observe((event, call) -> createInvocation(call)
                                .ifPresent(invocation -> SkillGate.recordSkillRead(event, invocation))),
                defineHook(Stop.class, "shellFeedback").decide(whenEnabled(Stop.pass(), (_, invocation) -> {
                    String report = shellHandler.checkChangedFiles(invocation);
                    return report.isEmpty() ? Stop.pass() : Stop.addContext(report);
                })));
    }

    private SessionStart.Decision startSession(SessionStart event, HookCall call) {
        HarnessProject project = service.openProject(call.projectRoot());
        if (project.isOn()) {
            return startEnabledSession(event, new HarnessInvocation(project, call));
        }
        return project.findOrphanedSkills()
                .map(finding -> SessionStart.pass().withSystemMessage(finding.message() + " " + finding.action()))
                .orElse(SessionStart.pass());
    }

    private static SessionStart.Decision startEnabledSession(SessionStart event, HarnessInvocation invocation) {
        if (!event.source().equals("resume")) {
            invocation.clearContextState();
        }
        SessionStart.Decision decision = SessionStart.pass();
        try {
            // A new worktree has no copies yet, and a pack or the library's version may have changed.
            decision = !invocation.call().isTrial() && invocation.project().refreshSkills()
                    ? SessionStart.reloadSkills()
                    : decision;
        } catch (DocumentException e) {
            decision = decision.withSystemMessage("The harness cannot install its skills. " + e.getMessage());
        }
        boolean deferHeader = !invocation.hasAgentCapability(Capability.RELIABLE_CONTEXT_AT_START)
                && invocation.hasAgentCapability(Capability.CONTEXT_WITH_PROMPT);
        String header = deferHeader ? "" : PolicyHeader.renderPendingHeader(invocation);
        return header.isEmpty() ? decision : decision.withContext(header);
    }

    private UserPromptSubmit.Decision handlePrompt(UserPromptSubmit event, HookCall call) {
        Matcher command = TYPED_COMMAND.matcher(event.prompt());
        // The model can write a subagent's prompt or schedule a prompt, so those must not switch the harness.
        boolean typedByUser =
                event.agentId().isEmpty() && USER_PROMPT_SOURCES.contains(Objects.toString(event.source(), "user"));
        if (typedByUser && command.matches() && (!event.prompt().contains("/") || ownsSlashCommand(call))) {
            return UserPromptSubmit.block(runHarnessCommand(command.group(1), call));
        }
        return createInvocation(call)
                .map(invocation -> {
                    Matcher skill = TYPED_SKILL.matcher(event.prompt());
                    if (skill.lookingAt()) {
                        SkillGate.recordSkillRead(skill.group(1), invocation);
                    }
                    String header = PolicyHeader.renderPendingHeader(invocation);
                    return UserPromptSubmit.addContext(
                            header.isEmpty() ? PolicyHeader.renderStatusLine(invocation) : header);
                })
                .orElse(UserPromptSubmit.pass());
    }

    private UserPromptExpansion.Decision handleSlashCommand(UserPromptExpansion event, HookCall call) {
        if (event.commandName().equals("harness") && event.agentId().isEmpty() && ownsSlashCommand(call)) {
            return UserPromptExpansion.block(runHarnessCommand(
                            Objects.toString(event.commandArgs(), "").strip(), call))
                    .suppressOriginalPrompt();
        }
        createInvocation(call).ifPresent(invocation -> SkillGate.recordSkillRead(event.commandName(), invocation));
        return UserPromptExpansion.pass();
    }

    private boolean ownsSlashCommand(HookCall call) {
        return !service.openProject(call.projectRoot()).hasCustomCommand();
    }

    /** Runs {@code /harness on}, {@code off} or {@code status}, and returns the message for the user. */
    private String runHarnessCommand(String subcommand, HookCall call) {
        HarnessProject project = service.openProject(call.projectRoot());
        String detail = "";
        boolean switches = subcommand.equals("on") || subcommand.equals("off");
        if (switches && call.isTrial()) {
            detail = " A real session would switch it " + subcommand + ".";
        } else if (switches) {
            try {
                List<Path> keptFiles = project.findEditedSkillFiles();
                project.withPreferences(project.getPreferences().withSwitch(subcommand.equals("on")))
                        .save();
                detail = keptFiles.isEmpty() ? "" : " Kept the files that you edited or added: " + keptFiles + ".";
            } catch (DocumentException e) {
                detail = " Its files in the project could not be changed. " + e.getMessage();
            }
            project = service.openProject(call.projectRoot());
        } else if (!subcommand.isEmpty() && !subcommand.equals("status")) {
            detail = " Use /harness on, /harness off or /harness status.";
        }
        return (project.isOn()
                        ? PolicyHeader.ENABLED_MESSAGE + " Skill gate: " + project.getGateMode() + "."
                        : "Hookbeans harness: off.")
                + detail;
    }

    /**
     * Denies a subagent model that the settings do not allow. A call without a model passes, because it uses the model
     * that the user configured for the subagent or the session.
     */
    private static PreToolUse.Decision checkSubagentModel(PreToolUse event, HarnessInvocation invocation) {
        List<Glob> allowed = invocation.project().getSettings().subagentModels();
        String model = event.toolInput().path("model").asString("");
        if (model.isEmpty() || model.equals("inherit")) {
            return PreToolUse.pass();
        }
        List<Glob> blocked = invocation.project().getSettings().blockedSubagentModels();
        if (blocked.stream().anyMatch(glob -> glob.matches(model))) {
            return PreToolUse.deny("Hookbeans harness: " + HarnessSettings.FILE + " blocks these models for subagents: "
                    + blocked + ". Choose another, or name none.");
        }
        boolean passes = allowed.isEmpty() || allowed.stream().anyMatch(glob -> glob.matches(model));
        return passes
                ? PreToolUse.pass()
                : PreToolUse.deny("Hookbeans harness: " + HarnessSettings.FILE + " allows subagents only these models: "
                        + allowed + ". Choose one of them, or name none.");
    }

    private static <D extends HookResponse<D>, E extends HookEvent & DecisionTyped<D>> HookBuilder<E, D> defineHook(
            Class<E> event, String name) {
        return Hook.on(event).named(HarnessService.HOOK_NAME_PREFIX + name).onFailure(OnFailure.PASS);
    }

    /** Adapts a handler so that it runs only where the harness is on, and returns the first argument elsewhere. */
    private <E, R> HookBuilder.ContextualHandler<E, R> whenEnabled(
            R disabledResult, BiFunction<E, HarnessInvocation, R> handler) {
        return (event, call) -> createInvocation(call)
                .map(invocation -> handler.apply(event, invocation))
                .orElse(disabledResult);
    }

    /** Adapts a handler that returns text. Empty text adds no context. */
    private <E> HookBuilder.ContextualHandler<E, Context> toContextHandler(
            BiFunction<E, HarnessInvocation, String> handler) {
        return whenEnabled(Context.none(), handler.andThen(text -> text.isEmpty() ? Context.none() : Context.of(text)));
    }

    /** Returns the invocation for {@code call}, or empty if the harness is off in its project. */
    private Optional<HarnessInvocation> createInvocation(HookCall call) {
        return Optional.of(service.openProject(call.projectRoot()))
                .filter(HarnessProject::isOn)
                .map(project -> new HarnessInvocation(project, call));
    }
}
