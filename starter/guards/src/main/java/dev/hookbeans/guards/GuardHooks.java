package dev.hookbeans.guards;

import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.guards.internal.GuardProject;
import dev.hookbeans.guards.internal.GuardService;
import dev.hookbeans.guards.internal.ToolCallFiles;
import dev.hookbeans.guards.internal.Verdict;
import dev.hookbeans.guards.internal.rule.BuiltInRule;
import dev.hookbeans.guards.internal.rule.Hit;
import dev.hookbeans.guards.internal.rule.OutputRedactor;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.store.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Provides the guards' hooks. The starter registers it; without Spring, pass {@link #hooks()} to the dispatcher. */
public final class GuardHooks implements HookProvider {

    private static final int REPORTED_FINDING_COUNT = 5;

    private final GuardService service = new GuardService();
    private final boolean perProject;

    /** Creates hooks that apply in every project in which they are installed. */
    public GuardHooks() {
        this(false);
    }

    /** Creates hooks that, if {@code perProject} is true, apply only after {@code hookbeans guards on}. */
    public GuardHooks(boolean perProject) {
        this.perProject = perProject;
    }

    @Override
    public boolean needsProject() {
        return true;
    }

    @Override
    public List<Hook> hooks() {
        String prefix = GuardService.HOOK_NAME_PREFIX;
        return List.of(
                Hook.on(PreToolUse.class)
                        .named(prefix + "checkCommand")
                        .tool(ShellScript.class)
                        .decide((script, call) -> decideToolCall(call, project -> project.decideScript(script))),
                Hook.on(PreToolUse.class)
                        .named(prefix + "checkFile")
                        .matcher("Read|Grep|Write|Edit|NotebookEdit")
                        .decide(this::checkFiles),
                Hook.on(PreToolUse.class)
                        .named(prefix + "checkMcpFile")
                        .matcher("mcp__.*__(read|write|edit|move)_.*file")
                        .decide(this::checkFiles),
                Hook.on(UserPromptSubmit.class).named(prefix + "checkPrompt").decide(this::checkPrompt),
                Hook.on(PostToolUse.class)
                        .named(prefix + "redactOutput")
                        .matcher("^(Bash|PowerShell|Read|Grep|mcp__.*)$")
                        .onFailure(OnFailure.BLOCK)
                        .decide(this::redactOutput),
                Hook.on(SessionStart.class)
                        .named(prefix + "reportProblems")
                        .decide((_, call) -> openActiveProject(call)
                                .map(project -> formatFindings(project.collectFindings()))
                                .filter(message -> !message.isEmpty())
                                .map(SessionStart.pass()::withSystemMessage)
                                .orElse(SessionStart.pass())));
    }

    private PreToolUse.Decision checkFiles(PreToolUse event, HookCall call) {
        return decideToolCall(
                call, project -> project.decide(evaluator -> ToolCallFiles.evaluateTool(event, call, evaluator)));
    }

    private PreToolUse.Decision decideToolCall(HookCall call, Function<GuardProject, Verdict> evaluation) {
        GuardProject project = openActiveProject(call).orElse(null);
        if (project == null) {
            return PreToolUse.pass();
        }
        Verdict verdict = logHits(call, project, evaluation.apply(project));
        PreToolUse.Decision decision = switch (verdict.getDecision()) {
            case DENY -> PreToolUse.deny(verdict.formatReason());
            case ASK -> PreToolUse.ask(verdict.formatReason());
            case REPORT ->
                PreToolUse.deny(verdict.formatReason())
                        .reportOnly(verdict.matches().getFirst().hit().rule().id());
            case OFF -> PreToolUse.pass();
        };
        String errors = findNewErrors(project, call);
        return errors.isEmpty() ? decision : decision.withSystemMessage(errors);
    }

    /** Evaluates the prompt. This event does not support {@code ask}, so that decision blocks it too. */
    private UserPromptSubmit.Decision checkPrompt(UserPromptSubmit event, HookCall call) {
        return Optional.of(call)
                .filter(_ -> event.prompt().contains("@"))
                .flatMap(this::openActiveProject)
                .map(project -> logHits(
                        call,
                        project,
                        project.decide(evaluator -> ToolCallFiles.evaluatePrompt(event, call, evaluator))))
                .filter(verdict -> verdict.getDecision().isStricterThan(RuleDecision.REPORT))
                .map(verdict ->
                        UserPromptSubmit.block("An @ reference would attach a protected file. Name it without the @. "
                                + verdict.formatReason()))
                .orElse(UserPromptSubmit.pass());
    }

    private PostToolUse.Decision redactOutput(PostToolUse event, HookCall call) {
        GuardProject project = openActiveProject(call).orElse(null);
        if (project == null || project.getDecision(BuiltInRule.REDACT_OUTPUT) == RuleDecision.OFF) {
            return PostToolUse.pass();
        }
        JsonNode redacted = OutputRedactor.redactResponse(event.toolResponse());
        if (redacted.equals(event.toolResponse())) {
            return PostToolUse.pass();
        }
        Hit hit = new Hit(
                BuiltInRule.REDACT_OUTPUT,
                null,
                ToolCallFiles.findPath(event.toolInput().path("file_path").asString(""), call)
                        .orElse(null));
        Verdict verdict = logHits(call, project, project.decide(_ -> List.of(hit)));
        return verdict.getDecision().isStricterThan(RuleDecision.REPORT)
                ? PostToolUse.replaceOutput(redacted).withContext(hit.rule().reason())
                : PostToolUse.pass();
    }

    private Optional<GuardProject> openActiveProject(HookCall call) {
        return Optional.of(service.openProject(call.projectRoot(), call.environment()))
                .filter(project -> !perProject || project.isOn());
    }

    private static Verdict logHits(HookCall call, GuardProject project, Verdict verdict) {
        if (verdict.getDecision() != RuleDecision.OFF && !call.isTrial()) {
            project.getHitLog().append(verdict);
        }
        return verdict;
    }

    /** Reports a file that became invalid during the session, once for each set of errors. */
    private static String findNewErrors(GuardProject project, HookCall call) {
        String errors = formatFindings(project.getConfiguration().findings().stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .toList());
        if (errors.isEmpty()) {
            return "";
        }
        var reported = call.state(GuardService.HOOK_NAME_PREFIX + "errors", String.class);
        try {
            if (reported.get().filter(errors::equals).isPresent()) {
                return "";
            }
            reported.set(errors);
        } catch (StoreException _) {
            // Without the store, the message repeats instead of failing the guard.
        }
        return errors;
    }

    private static String formatFindings(List<Finding> findings) {
        return findings.stream()
                .limit(REPORTED_FINDING_COUNT)
                .map(finding ->
                        "Hookbeans guards: " + finding.origin() + ": " + finding.message() + " " + finding.action())
                .collect(Collectors.joining("\n"));
    }
}
