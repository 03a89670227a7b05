package dev.hookbeans.install.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.ApplicationId;
import dev.hookbeans.daemon.internal.BuildStatus;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.JavaRuntimes;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.internal.GitExclusion;
import dev.hookbeans.install.internal.HealthProblem.Kind;
import dev.hookbeans.install.internal.InstallStatus.InstallLocation;
import dev.hookbeans.install.internal.InstallStatus.State;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.wiring.CommandInstaller;
import dev.hookbeans.wiring.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes every {@link HealthProblem} of one application. */
final class HealthCheck {

    private final HookInstallation application;
    private final UserEnvironment environment;
    private final ApplicationInstaller installer;
    private final @Nullable ApplicationDescriptor descriptor;
    private final boolean inSession;

    /**
     * Creates a check of {@code application}.
     *
     * @param descriptor null if the application is not registered
     * @param inSession whether the agent has just run an entry, which disproves any obstacle to all of its entries
     */
    HealthCheck(HookInstallation application, @Nullable ApplicationDescriptor descriptor, boolean inSession) {
        this.application = application;
        this.environment = application.environment();
        this.installer = new ApplicationInstaller(application);
        this.descriptor = descriptor;
        this.inSession = inSession;
    }

    /** The problems that affect every agent and project. */
    List<HealthProblem> checkApplication(List<BuildStatus.Problem> buildProblems) {
        ApplicationDescriptor existing = application.readRegistration().orElse(null);
        if (existing == null || !Files.exists(application.getRelayScript())) {
            return List.of(new HealthProblem(
                    Kind.NOT_REGISTERED,
                    null,
                    application.name() + " is not installed on this machine. Its hooks do not run, and entries for its"
                            + " guards may deny every call.",
                    "Run `hooks install` or `hooks uninstall` on its jar."));
        }
        List<HealthProblem> problems = new ArrayList<>();
        if (application.isOff()) {
            problems.add(new HealthProblem(
                    Kind.SWITCHED_OFF,
                    null,
                    "The hooks are off in every project.",
                    "Run `" + existing.formatCommandLine("on") + "`."));
        }
        JavaRuntimes.findProblem(existing.launch().java())
                .ifPresent(cause -> problems.add(new HealthProblem(
                        Kind.JDK_MISSING,
                        null,
                        cause,
                        "Run `" + existing.formatCommandLine("install") + "` with such a JDK.")));
        if (application.hasFailedToStart()) {
            problems.add(new HealthProblem(
                    Kind.START_FAILED,
                    null,
                    "The application failed to start." + application.formatStartFailure(),
                    "See " + application.getLogFile() + "."));
        }
        problems.addAll(convertBuildProblems(buildProblems));
        problems.addAll(checkVariables(existing, environment));
        return List.copyOf(problems);
    }

    static List<HealthProblem> convertBuildProblems(List<BuildStatus.Problem> problems) {
        return problems.stream()
                .map(problem -> new HealthProblem(Kind.BUILD_STALE, null, problem.message(), problem.action()))
                .toList();
    }

    static List<HealthProblem> checkVariables(ApplicationDescriptor descriptor, UserEnvironment environment) {
        return descriptor.launch().variables().stream()
                .filter(name -> !environment.variables().containsKey(name))
                .map(name -> new HealthProblem(
                        Kind.VARIABLE_MISSING,
                        null,
                        "The variable " + name + " is declared in hookbeans.listener.variables, but is not set.",
                        "Export it before you start the agent."))
                .toList();
    }

    /**
     * Computes the installation status for {@code agent} in {@code project}. {@code applicationProblems} are included
     * if the agent's entries run the application on this machine.
     */
    InstallStatus checkAgent(AgentProfile agent, Path project, List<HealthProblem> applicationProblems) {
        CommandInstaller commands = installer.createCommandInstaller();
        List<InstallLocation> locations = new ArrayList<>();
        Set<HealthProblem> problems = new LinkedHashSet<>();
        boolean callsRelay = false;
        for (List<Target> targets : groupTargetsByFile(agent, project, environment)) {
            Target target = targets.getLast();
            Path file = target.file(environment);
            try {
                commands.installed(target).stream()
                        .map(installed -> new InstallLocation(
                                target.scope(), installed.file(), ApplicationInstaller.listEvents(installed, agent)))
                        .forEach(locations::add);
                if (installer.callsRelay(target)) {
                    callsRelay = true;
                    Optional<HealthProblem> identityProblem = checkIdentity(target);
                    identityProblem.ifPresent(problems::add);
                    if (identityProblem.filter(HealthProblem::isObstacle).isEmpty()) {
                        checkEntries(targets).ifPresent(problems::add);
                    }
                    checkGit(target).ifPresent(problems::add);
                }
                addObstacles(commands.findObstacles(target), file, problems);
            } catch (DocumentException e) {
                problems.add(new HealthProblem(
                        Kind.FILE_UNREADABLE,
                        file,
                        "No entry in " + file + " runs: " + e.getMessage(),
                        "Correct that file."));
            }
        }
        boolean byPlugin =
                locations.isEmpty() && !inSession && PluginEntryFactory.areLoaded(application, agent, project);
        List<String> limitations = descriptor == null ? List.of() : descriptor.getLimitations(agent);
        if (locations.isEmpty() && !byPlugin && !inSession) {
            State state = Target.isPresent(agent, project, environment) ? State.UNWIRED : State.NOT_INSTALLED;
            return new InstallStatus(agent.name(), state, locations, List.copyOf(problems), limitations);
        }
        if (byPlugin) {
            addObstacles(PluginEntryFactory.findObstacles(application, project), null, problems);
        }
        boolean registered = applicationProblems.stream().noneMatch(problem -> problem.kind() == Kind.NOT_REGISTERED);
        if (callsRelay || (registered && locations.isEmpty())) { // A plugin's first event registers the application.
            problems.addAll(applicationProblems);
        }
        checkTrust(agent, project).ifPresent(problems::add);
        checkLimitations(agent, limitations).ifPresent(problems::add);
        State state = callsRelay && !registered ? State.ORPHANED : State.WIRED;
        return new InstallStatus(agent.name(), state, locations, List.copyOf(problems), limitations);
    }

    /** The files that an agent reads in a project. In the home directory, the project's file is also the user's. */
    static Collection<List<Target>> groupTargetsByFile(AgentProfile agent, Path project, UserEnvironment environment) {
        return Stream.of(Scope.values())
                .map(scope -> new Target(agent, scope, project))
                .distinct()
                .flatMap(target -> target.findInherited(environment)
                        .map(inherited -> Stream.of(target.withFile(target.file(environment)), inherited))
                        .orElseGet(() -> Stream.of(target)))
                .collect(Collectors.groupingBy(
                        target -> target.file(environment), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private void addObstacles(List<Obstacle> obstacles, @Nullable Path file, Set<HealthProblem> problems) {
        obstacles.stream()
                .filter(obstacle -> !inSession || obstacle.partial())
                .filter(obstacle ->
                        problems.stream().noneMatch(existing -> existing.cause().equals(obstacle.cause())))
                .forEach(obstacle -> problems.add(
                        new HealthProblem(Kind.BLOCKED_BY_AGENT, file, obstacle.cause(), obstacle.action())));
    }

    private Optional<HealthProblem> checkIdentity(Target target) {
        if (!target.isShared() || descriptor == null) {
            return Optional.empty();
        }
        Path file = target.file(environment);
        ApplicationId entryId = installer.readEntryId(target);
        ApplicationId installedId = application.readId();
        if (entryId.conflictsWith(installedId)) {
            return Optional.of(new HealthProblem(
                    Kind.ENTRIES_FOREIGN,
                    file,
                    "The entries in " + file + " are for a different application than " + descriptor.jar()
                            + ", so they run no hooks.",
                    application.getNameConflictAction()));
        }
        return inSession && !entryId.isConfirmedBy(installedId)
                ? Optional.of(describeUnverifiedEntries(application, file))
                : Optional.empty();
    }

    static HealthProblem describeUnverifiedEntries(HookInstallation application, Path file) {
        return new HealthProblem(
                Kind.ENTRIES_UNVERIFIED,
                file,
                "The entries in " + file + " are served by the " + application.name() + " that is installed in "
                        + application.getDirectory()
                        + ". It cannot be verified that they were written for that application.",
                "Check with `hooks status` that it is built from this project's hooks.");
    }

    private Optional<HealthProblem> checkEntries(List<Target> targets) {
        Target target = targets.getLast();
        Path file = target.file(environment);
        return Optional.ofNullable(descriptor)
                .filter(existing -> targets.stream().allMatch(each -> installer.hasOutdatedEntries(existing, each)))
                .map(existing -> new HealthProblem(
                        Kind.ENTRIES_OUTDATED,
                        file,
                        "The entries in " + file + " no longer fit the hooks of " + existing.name()
                                + ", so some may not run.",
                        "Run `" + formatInstallCommand(existing, target) + "`."));
    }

    private static String formatInstallCommand(ApplicationDescriptor descriptor, Target target) {
        return descriptor.formatCommandLine("install --agent " + target.agent().name() + " --scope "
                + target.scope().label() + " --project " + POSIX.quote(target.project()));
    }

    private Optional<HealthProblem> checkGit(Target target) {
        Path file = target.file(environment);
        return GitExclusion.of(file)
                .filter(exclusion -> exclusion.isAddable(environment))
                .map(exclusion -> {
                    boolean tracked = exclusion.isTracked(environment);
                    String action;
                    if (tracked) {
                        action = "Run `git rm --cached " + POSIX.quote(file) + "`, and commit.";
                    } else if (exclusion.isPresent() || descriptor == null) {
                        action = "Ignore it in the last line of .gitignore.";
                    } else {
                        action = "Run `" + formatInstallCommand(descriptor, target) + "`.";
                    }
                    return new HealthProblem(
                            Kind.FILE_EXPOSED_TO_GIT,
                            file,
                            "Git " + (tracked ? "tracks " : "does not ignore ") + file
                                    + ". Its entries contain an absolute path, and deny guarded calls in other clones.",
                            action);
                });
    }

    private Optional<HealthProblem> checkTrust(AgentProfile agent, Path project) {
        boolean pending = !inSession
                && agent.equals(AgentProfile.named("claude"))
                && Files.exists(environment.claudeStateFile())
                && !ClaudeProject.of(project, environment).isTrusted();
        return pending
                ? Optional.of(new HealthProblem(
                        Kind.TRUST_PENDING,
                        null,
                        "Claude Code does not trust this directory yet, so only a headless session runs its hooks.",
                        "Start `claude` there and accept the trust dialog."))
                : Optional.empty();
    }

    /**
     * Returns a problem if {@code agent} has limitations that affect the hooks. Omits built-in hooks, which the user
     * can neither change nor remove.
     */
    private static Optional<HealthProblem> checkLimitations(AgentProfile agent, List<String> limitations) {
        String limits = limitations.stream()
                .filter(limitation -> !limitation.startsWith("hookbeans#"))
                .collect(Collectors.joining("; "));
        return limits.isEmpty()
                ? Optional.empty()
                : Optional.of(new HealthProblem(
                        Kind.AGENT_LIMIT,
                        null,
                        agent.displayName() + " cannot serve these hooks in full. " + limits + ".",
                        "Check that they do not depend on what it lacks."));
    }
}
