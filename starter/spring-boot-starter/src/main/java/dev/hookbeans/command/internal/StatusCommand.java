package dev.hookbeans.command.internal;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.daemon.internal.BuildStatus;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.HealthProblem;
import dev.hookbeans.install.internal.InstallStatus;
import dev.hookbeans.relay.internal.RelayEndpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.cfg.EnumFeature;

/** {@code hooks status}: prints the application's health and its installation state for each agent. */
@Command(name = "status", description = "Shows for each agent whether the hooks are wired, and whether they will run.")
final class StatusCommand extends Subcommand {

    enum Format {
        TEXT,
        JSON
    }

    /** The JSON output. */
    record StatusReport(
            String application,
            boolean registered,
            boolean off,
            @Nullable Long pid,
            Path log,
            @Nullable Build build,
            List<HealthProblem> problems,
            List<InstallStatus> agents) {}

    record Build(String digest, String version, Path jar) {}

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    Format format = Format.TEXT;

    @Option(names = "--project", paramLabel = "DIR", description = "Default: the current directory.")
    Path project = Path.of("");

    @Override
    public Integer call() {
        HookInstallation application = getParent().getInstallation();
        ApplicationHealth health = ApplicationHealth.check(application, TargetOptions.requireDirectory(project));
        BuildStatus build = health.build();
        StatusReport report = new StatusReport(
                application.name(),
                application.readRegistration().isPresent(),
                application.isOff(),
                application.findRunningEndpoint().map(RelayEndpoint::pid).orElse(null),
                application.getLogFile(),
                build == null ? null : new Build(build.digest(), build.version(), build.jar()),
                health.problems(),
                health.agents());
        if (format == Format.JSON) {
            getOut().println(EventCodec.getMapper()
                    .writerWithDefaultPrettyPrinter()
                    .with(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                    .writeValueAsString(report));
        } else {
            printReport(report);
        }
        return 0;
    }

    private void printReport(StatusReport report) {
        String process =
                report.pid() == null ? "not running; an event starts it" : "running as process " + report.pid();
        getOut().println(report.application() + ": "
                + (report.registered() ? (report.off() ? "off" : "on") + ", " + process : "not registered"));
        Build build = report.build();
        if (build != null) {
            getOut().println("  build " + build.digest()
                    + (build.version().isEmpty() ? "" : ", version " + build.version()) + ", from " + build.jar());
        }
        Predicate<HealthProblem> isGeneral = problem -> problem.file() == null && problem.isObstacle();
        report.problems().stream().filter(isGeneral).forEach(problem -> getOut().println("  ! " + problem));
        List<String> absentAgents = new ArrayList<>();
        for (InstallStatus status : report.agents()) {
            if (status.state() == InstallStatus.State.NOT_INSTALLED
                    && status.problems().isEmpty()) {
                absentAgents.add(AgentProfile.named(status.agent()).displayName());
                continue;
            }
            String state = switch (status.state()) {
                case WIRED -> "wired";
                case ORPHANED -> "has entries, but no application to run them";
                case UNWIRED -> "detected, not wired";
                case NOT_INSTALLED -> "agent not found";
            };
            getOut().println(AgentProfile.named(status.agent()).displayName() + ": " + state);
            for (InstallStatus.InstallLocation location : status.places()) {
                getOut().println("  " + location.scope().label() + " " + location.file() + ": "
                        + String.join(", ", location.events()));
            }
            status.problems().stream()
                    .filter(isGeneral.negate())
                    .filter(problem -> problem.kind() != HealthProblem.Kind.AGENT_LIMIT)
                    .forEach(problem -> getOut().println((problem.isObstacle() ? "  ! " : "  - ") + problem));
            if (status.state() == InstallStatus.State.WIRED) {
                status.shortfalls().forEach(limitation -> getOut().println("  - " + limitation));
            }
        }
        if (!absentAgents.isEmpty()) {
            getOut().println("Agents not found on this machine: " + String.join(", ", absentAgents));
        }
    }
}
