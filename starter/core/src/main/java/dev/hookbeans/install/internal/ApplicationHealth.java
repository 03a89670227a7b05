package dev.hookbeans.install.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.BuildStatus;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether an application's hooks run in one project. This is what {@code status}, {@code doctor} and the console show;
 * a session gets the same problems from {@link HealthNotifier}.
 *
 * @param build the build that serves; null if the application is not registered
 * @param problems of the application and of every agent, each once
 */
public record ApplicationHealth(
        String name, @Nullable BuildStatus build, List<HealthProblem> problems, List<InstallStatus> agents) {

    /** The end of a command, in the JSON text of its entry. */
    private static final Pattern MARKER = Pattern.compile(" # hookbeans:(\\w[\\w.-]{0,63})\"");

    public static ApplicationHealth check(HookInstallation application, Path project) {
        return check(application, application.readRegistration().orElse(null), project);
    }

    /** Compares the entries with {@code descriptor}, which may be newer than the registration. */
    public static ApplicationHealth check(
            HookInstallation application, @Nullable ApplicationDescriptor descriptor, Path project) {
        HealthCheck check = new HealthCheck(application, descriptor, false);
        BuildStatus build = application.readBuildStatus().orElse(null);
        List<HealthProblem> general = check.checkApplication(build == null ? List.of() : build.problems());
        List<InstallStatus> agents = AgentProfile.all().stream()
                .map(agent -> check.checkAgent(agent, project, general))
                .toList();
        Set<HealthProblem> problems = new LinkedHashSet<>();
        if (agents.stream().noneMatch(InstallStatus::hasEntries)) {
            problems.addAll(general);
            if (descriptor != null) {
                problems.add(new HealthProblem(
                        HealthProblem.Kind.NOT_WIRED,
                        null,
                        "No agent calls " + application.name() + " in this project, so its hooks do not run.",
                        "Run `" + descriptor.formatCommandLine("install --project " + POSIX.quote(project)) + "`."));
            }
        }
        agents.forEach(status -> problems.addAll(status.problems()));
        return new ApplicationHealth(application.name(), build, List.copyOf(problems), agents);
    }

    /** The problems that affect every agent and project. */
    public static List<HealthProblem> findGeneralProblems(HookInstallation application) {
        return new HealthCheck(application, null, false)
                .checkApplication(
                        application.readBuildStatus().map(BuildStatus::problems).orElse(List.of()));
    }

    /** The applications that are registered, or that an entry of any agent calls in this project, by name. */
    public static List<HookInstallation> listApplications(Path project, UserEnvironment environment) {
        Set<String> names = new TreeSet<>();
        HookInstallation.listRegistered(environment).forEach(application -> names.add(application.name()));
        AgentProfile.all().stream()
                .flatMap(agent -> HealthCheck.groupTargetsByFile(agent, project, environment).stream())
                .flatMap(targets -> findOwners(targets.getLast(), environment))
                .forEach(names::add);
        return names.stream()
                .map(name -> new HookInstallation(name, environment))
                .toList();
    }

    /** Whether any agent calls the application in this project. */
    public boolean hasEntries() {
        return agents.stream().anyMatch(InstallStatus::hasEntries);
    }

    private static Stream<String> findOwners(Target target, UserEnvironment environment) {
        try {
            return target.hooks(environment).stream()
                    .flatMap(entry -> MARKER.matcher(entry.hook().toString()).results())
                    .map(match -> match.group(1));
        } catch (DocumentException _) {
            return Stream.empty(); // The agent runs no entry of such a file.
        }
    }
}
