package dev.hookbeans.doctor.internal;

import static dev.hookbeans.doctor.internal.DoctorFindingType.*;

import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.HealthProblem;
import dev.hookbeans.install.internal.InstallStatus;
import dev.hookbeans.plugin.internal.ConfiguredCommand;
import dev.hookbeans.plugin.internal.ScriptCheck;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the hook entries that call Hookbeans applications with those applications. */
public final class InstalledHooksCheck {

    private static final Pattern MARKER = Pattern.compile("(?s).* # hookbeans:([\\w.-]+)");

    private final ClaudeProject project;
    private final List<Finding> findings = new ArrayList<>();

    private InstalledHooksCheck(ClaudeProject project) {
        this.project = project;
    }

    /**
     * Checks the hook entries of {@code project}. {@code running} is an application as its beans currently declare it,
     * and overrides its stored descriptor.
     */
    static List<Finding> run(ClaudeProject project, Optional<ApplicationDescriptor> running) {
        InstalledHooksCheck check = new InstalledHooksCheck(project);
        running.ifPresent(descriptor -> check.reportProblems(ApplicationHealth.check(
                new HookInstallation(descriptor.name(), project.environment()), descriptor, project.root())));
        ApplicationHealth.listApplications(project.root(), project.environment()).stream()
                .filter(application -> running.filter(
                                descriptor -> descriptor.name().equals(application.name()))
                        .isEmpty())
                .map(application -> ApplicationHealth.check(application, project.root()))
                .filter(ApplicationHealth::hasEntries)
                .forEach(check::reportProblems);
        check.checkRewrites();
        return check.findings;
    }

    private void reportProblems(ApplicationHealth health) {
        for (HealthProblem problem : health.problems()) {
            if (problem.kind() == HealthProblem.Kind.NOT_REGISTERED && !health.hasEntries()) {
                continue; // NOT_WIRED has the same action.
            }
            DoctorFindingType type = switch (problem.kind()) {
                case NOT_REGISTERED -> WIRING_ORPHANED;
                case NOT_WIRED -> WIRING_ABSENT;
                case ENTRIES_OUTDATED -> WIRING_OUT_OF_STEP;
                default -> problem.isObstacle() ? WIRING_OBSTRUCTED : WIRING_LIMITED;
            };
            String prefix = type == WIRING_OBSTRUCTED || type == WIRING_LIMITED ? health.name() + ": " : "";
            findings.add(type.createFinding(findOrigin(health, problem), prefix + problem.cause(), problem.action()));
        }
    }

    /** The application's first entry in the file that the problem affects. */
    private Origin findOrigin(ApplicationHealth health, HealthProblem problem) {
        Path file = Optional.ofNullable(problem.file())
                .or(() -> health.agents().stream()
                        .filter(status -> status.problems().contains(problem))
                        .flatMap(status -> status.places().stream())
                        .map(InstallStatus.InstallLocation::file)
                        .findFirst())
                .orElseGet(() -> project.settings(SettingsScope.LOCAL).path());
        return project.settings().hooks().stream()
                .filter(hook -> findOwner(hook).equals(Optional.of(health.name())))
                .map(HookEntry::origin)
                .filter(origin -> origin.file().equals(file))
                .findFirst()
                .orElse(Origin.of(file));
    }

    /**
     * Reports hooks that may rewrite a guarded input. Hooks run in parallel on the original input, so a guard cannot
     * evaluate another program's rewrite.
     */
    private void checkRewrites() {
        List<HookEntry> guards = filterPreToolUse(project.settings().hooks())
                .filter(hook -> findOwner(hook).isPresent() && hook.handler().blocksOnFailure())
                .toList();
        if (guards.isEmpty()) {
            return;
        }
        checkRewrites(
                project.settings().hooks(),
                ScriptCheck.inProject(project.root(), project.environment().home(), project.files()),
                guards);
        project.plugins()
                .values()
                .forEach(plugin ->
                        checkRewrites(plugin.hooks(), ScriptCheck.inPlugin(plugin.root(), plugin.files()), guards));
    }

    private void checkRewrites(List<HookEntry> hooks, ScriptCheck scripts, List<HookEntry> guards) {
        filterPreToolUse(hooks)
                .filter(hook ->
                        findOwner(hook).isEmpty() && guards.stream().anyMatch(guard -> matchersOverlap(guard, hook)))
                .filter(hook -> scripts.containsText(ConfiguredCommand.ofHook(hook), "updatedInput"))
                .forEach(hook -> findings.add(HOOK_REWRITES_PAST_GUARD.createFinding(
                        hook.origin(),
                        "This hook appears to rewrite tool input. A Hookbeans guard on the same tool judges the original, not what then runs.",
                        "Make the rewrite a bean of the same application, where guards see its result.")));
    }

    private static boolean matchersOverlap(HookEntry one, HookEntry other) {
        var first = Matcher.of(one.matcher());
        var second = Matcher.of(other.matcher());
        return Stream.of(BuiltInTools.ALL, first.names(), second.names())
                .flatMap(List::stream)
                .anyMatch(tool -> first.matches(tool) && second.matches(tool));
    }

    private static Stream<HookEntry> filterPreToolUse(List<HookEntry> hooks) {
        return hooks.stream().filter(hook -> hook.event().equals(EventType.PRE_TOOL_USE));
    }

    /** Returns the name of the Hookbeans application that {@code hook} calls. */
    public static Optional<String> findOwner(HookEntry hook) {
        return Optional.of(MARKER.matcher(hook.handler().json().path("command").stringValue("")))
                .filter(marker -> marker.matches())
                .map(marker -> marker.group(1));
    }
}
