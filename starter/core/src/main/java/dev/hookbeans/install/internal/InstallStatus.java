package dev.hookbeans.install.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.HookInstallation;
import java.nio.file.Path;
import java.util.List;

/**
 * The installation state of an application for one agent in one project.
 *
 * @param places the files with its entries; empty if it is installed only through a {@link PluginExporter plugin}
 * @param shortfalls the agent's limitations that affect the hooks
 */
public record InstallStatus(
        String agent,
        State state,
        List<InstallLocation> places,
        List<HealthProblem> problems,
        List<String> shortfalls) {

    /** Whether the agent is present, and whether it has entries of the application. */
    public enum State {
        WIRED,
        /** The agent has entries that call an application which is not registered on this machine. */
        ORPHANED,
        /** The agent is on this machine, and none of its files has an entry of the application. */
        UNWIRED,
        /** The agent has no directory in the user's home or in the project. */
        NOT_INSTALLED
    }

    /** A file with entries of the application. */
    public record InstallLocation(Scope scope, Path file, List<String> events) {}

    public static InstallStatus of(HookInstallation application, AgentProfile agent, Path project) {
        HealthCheck check =
                new HealthCheck(application, application.readRegistration().orElse(null), false);
        return check.checkAgent(agent, project, ApplicationHealth.findGeneralProblems(application));
    }

    /** Whether the agent calls the application in this project. */
    public boolean hasEntries() {
        return state == State.WIRED || state == State.ORPHANED;
    }

    /** The problems that need a repair, as text. */
    @JsonProperty
    public List<String> obstacles() {
        return problems.stream()
                .filter(HealthProblem::isObstacle)
                .map(HealthProblem::toString)
                .toList();
    }
}
