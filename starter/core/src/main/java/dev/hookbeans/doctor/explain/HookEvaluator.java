package dev.hookbeans.doctor.explain;

import static dev.hookbeans.doctor.explain.HookEvaluation.Outcome.FIRES;
import static dev.hookbeans.doctor.explain.HookEvaluation.Outcome.SKIPPED;
import static dev.hookbeans.doctor.explain.HookEvaluation.Outcome.UNKNOWN;

import dev.hookbeans.daemon.internal.ApplicationDescriptor.HookDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.doctor.explain.HookEvaluation.Outcome;
import dev.hookbeans.doctor.internal.InstalledHooksCheck;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.HookPolicy;
import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.settings.Permissions;
import dev.hookbeans.settings.Setting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Evaluates the preconditions that Claude Code applies before it runs a hook. */
final class HookEvaluator {

    /** The result of one precondition, with its explanation. */
    private record Precondition(Outcome outcome, String reason) {}

    private static final Precondition SATISFIED = new Precondition(FIRES, "");

    private final ClaudeProject project;
    private final Question question;
    private final HookPolicy policy;
    private final Optional<ToolCallMatcher> call;
    private final Precondition eventPrecondition;
    private final Map<List<?>, HookEntry> firing = new HashMap<>();

    HookEvaluator(
            ClaudeProject project,
            Question question,
            HookPolicy policy,
            Optional<ToolCallMatcher> call,
            Optional<PermissionVerdict> permission) {
        this.project = project;
        this.question = question;
        this.policy = policy;
        this.call = call;
        this.eventPrecondition = permission.map(this::evaluateEventOccurrence).orElse(SATISFIED);
    }

    HookEvaluation evaluate(HookEntry hook, Optional<String> plugin) {
        Optional<Setting> suppressor =
                plugin.map(id -> policy.suppressor(hook, id)).orElseGet(() -> policy.suppressor(hook));
        List<Precondition> preconditions = List.of(
                suppressor.map(HookEvaluator::describeSuppression).orElse(SATISFIED),
                evaluateType(hook),
                evaluateMatcher(hook),
                evaluateCondition(hook),
                eventPrecondition,
                evaluateApplication(hook));
        Optional<Precondition> unsatisfied = Stream.of(SKIPPED, UNKNOWN)
                .flatMap(outcome -> preconditions.stream().filter(precondition -> precondition.outcome() == outcome))
                .findFirst();
        if (unsatisfied.isPresent()) {
            return new HookEvaluation(
                    hook, plugin, unsatisfied.get().outcome(), unsatisfied.get().reason());
        }
        HookEntry duplicate = firing.putIfAbsent(computeDeduplicationKey(hook, plugin), hook);
        if (duplicate != null) {
            return new HookEvaluation(
                    hook, plugin, SKIPPED, "The same hook is declared at " + duplicate.origin() + ", and runs once.");
        }
        List<String> reasons = preconditions.stream()
                .map(Precondition::reason)
                .filter(reason -> !reason.isEmpty())
                .toList();
        return new HookEvaluation(hook, plugin, FIRES, String.join(" ", reasons));
    }

    private static List<?> computeDeduplicationKey(HookEntry hook, Optional<String> plugin) {
        return List.of(
                plugin,
                hook.handler()
                        .json()
                        .retain("type", "command", "args", "url", "prompt", "server", "tool", "input", "if"));
    }

    private static Precondition describeSuppression(Setting setting) {
        return new Precondition(
                SKIPPED,
                FindingCollector.formatPointer(setting.pointer()) + " at " + setting.origin() + " switches it off.");
    }

    /** For an entry that calls a Hookbeans application, names the beans that receive the event. */
    private Precondition evaluateApplication(HookEntry hook) {
        HookInstallation application = InstalledHooksCheck.findOwner(hook)
                .flatMap(name -> HookInstallation.listRegistered(project.environment()).stream()
                        .filter(each -> each.name().equals(name))
                        .findFirst())
                .orElse(null);
        if (application == null) {
            return SATISFIED;
        }
        if (application.isOff()) {
            return new Precondition(
                    SKIPPED, "The application `" + application.name() + "` is turned off, so none of its beans runs.");
        }
        List<String> beanNames = application.readRegistration().stream()
                .flatMap(registration -> registration.hooks().stream())
                .filter(this::receivesEvent)
                .map(HookDescriptor::name)
                .distinct()
                .toList();
        return beanNames.isEmpty()
                ? SATISFIED
                : new Precondition(
                        FIRES, "It calls " + String.join(", ", beanNames) + " in `" + application.name() + "`.");
    }

    /**
     * Whether {@code bean} receives the event. PreToolUse beans for Bash also receive Monitor calls and skills' inline
     * commands.
     */
    private boolean receivesEvent(HookDescriptor bean) {
        Matcher matcher = Matcher.of(bean.matcher());
        boolean guard = bean.event().equals(EventType.PRE_TOOL_USE);
        return (bean.event().equals(question.event())
                        || (guard && question.event().equals(EventType.PRE_SKILL_SHELL_COMMAND)))
                && question.subject()
                        .map(subject -> matcher.matches(subject)
                                || (guard && subject.equals("Monitor") && matcher.matches("Bash")))
                        .orElse(true);
    }

    private static Precondition evaluateType(HookEntry hook) {
        return hook.isSupported()
                ? SATISFIED
                : new Precondition(
                        SKIPPED, "Claude Code skips " + hook.handler().type() + " hooks on " + hook.event() + ".");
    }

    private Precondition evaluateMatcher(HookEntry hook) {
        Matcher matcher = Matcher.of(hook.matcher());
        Optional<String> field = EventType.named(hook.event()).matchedField();
        if (matcher.matchesAll() || field.isEmpty()) {
            return new Precondition(
                    FIRES, matcher.matchesAll() ? "It has no matcher." : hook.event() + " ignores matchers.");
        }
        String quoted = "The matcher `" + matcher + "`";
        if (!matcher.isValid()) {
            return new Precondition(SKIPPED, quoted + " is no valid regular expression, so it matches nothing.");
        }
        if (question.event().equals(EventType.PRE_TOOL_USE)
                && question.subject().equals(Optional.of("Monitor"))
                && !matcher.matches("Monitor")
                && matcher.matches("Bash")) {
            return new Precondition(
                    FIRES, quoted + " matches Bash, so the hook receives the Monitor call as a Bash call.");
        }
        return question.subject()
                .map(subject -> matcher.matches(subject)
                        ? new Precondition(FIRES, quoted + " matches " + subject + ".")
                        : new Precondition(SKIPPED, quoted + " does not match " + subject + "."))
                .orElse(new Precondition(UNKNOWN, quoted + " tests " + field.get() + ", which was not given."));
    }

    private Precondition evaluateCondition(HookEntry hook) {
        Optional<PermissionRule> condition = hook.handler().condition().map(PermissionRule::parse);
        if (condition.isEmpty()) {
            return SATISFIED;
        }
        if (!question.isAboutTool()) {
            return new Precondition(
                    SKIPPED, "A hook with `if` never runs on " + hook.event() + ", which has no tool call.");
        }
        String quoted = "condition `" + condition.get() + "`";
        return switch (call.map(callMatcher -> callMatcher.satisfies(condition.get()))
                .orElse(RuleMatch.MAYBE)) {
            case YES -> new Precondition(FIRES, "Its " + quoted + " holds.");
            case NO -> new Precondition(SKIPPED, "Its " + quoted + " does not hold.");
            case MAYBE -> new Precondition(UNKNOWN, "Cannot know whether its " + quoted + " holds for this call.");
        };
    }

    /** Evaluates whether the event occurs at all, given the permission {@code verdict}. */
    private Precondition evaluateEventOccurrence(PermissionVerdict verdict) {
        boolean denied = verdict.outcome() == PermissionVerdict.Outcome.DENY;
        boolean allowed = verdict.outcome() == PermissionVerdict.Outcome.ALLOW;
        boolean mayBeDenied = verdict.outcome() == PermissionVerdict.Outcome.UNKNOWN
                && verdict.others().stream().anyMatch(other -> deniesBeforeHooks(other.rule()));
        if (mayBeDenied) {
            return new Precondition(UNKNOWN, "A deny rule may refuse the call before any hook sees it.");
        }
        return switch (question.event()) {
            case EventType.PRE_TOOL_USE ->
                denied && verdict.rule().filter(this::deniesBeforeHooks).isPresent()
                        ? new Precondition(SKIPPED, "The deny rule refuses the call before any hook sees it.")
                        : SATISFIED;
            case EventType.PERMISSION_REQUEST ->
                denied || allowed
                        ? new Precondition(SKIPPED, "A rule decides the call, so nobody is asked.")
                        : new Precondition(FIRES, "It runs if the user would be asked.");
            case EventType.POST_TOOL_USE, EventType.POST_TOOL_USE_FAILURE ->
                denied
                        ? new Precondition(SKIPPED, "The call is denied, so it never runs.")
                        : new Precondition(
                                FIRES,
                                "It runs if the call " + (question.event().endsWith("Use") ? "succeeds." : "fails."));
            default -> new Precondition(FIRES, "It runs if the mode auto denies the call.");
        };
    }

    private boolean deniesBeforeHooks(Permissions.Entry rule) {
        return rule.behavior() == PermissionRule.Behavior.DENY
                && (rule.rule().content().isEmpty()
                        || question.subject().orElse("").matches("Read|Edit|Write"));
    }
}
