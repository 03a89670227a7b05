package dev.hookbeans.console.cli;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.guards.internal.GuardProject;
import dev.hookbeans.guards.internal.GuardService;
import dev.hookbeans.guards.internal.GuardsCheck;
import dev.hookbeans.guards.internal.HitLog;
import dev.hookbeans.guards.internal.Relaxation;
import dev.hookbeans.guards.internal.ScriptReport;
import dev.hookbeans.guards.internal.rule.Rule;
import dev.hookbeans.shell.ShellScript.Dialect;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code hookbeans guards}: switches a project's guards, prints their state, and decides a command without running it. */
@Command(
        name = "guards",
        description = "Switch the guards on or off in a project, or check a command against them.",
        mixinStandardHelpOptions = true)
final class GuardsCommand implements Callable<Integer> {

    enum Operation {
        STATUS,
        ON,
        OFF,
        ACCEPT,
        CHECK
    }

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = {
                "status (the default), on or off;",
                "accept: apply the exemptions of .hookbeans/guards.yaml;",
                "check: decide COMMAND without running it. Exits 1 if it would be denied or asked about."
            })
    private Operation action = Operation.STATUS;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "COMMAND",
            description = "The command to check, as one quoted argument.")
    private @Nullable String command;

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description = "A directory of the project. Default: this directory.")
    private Path directory = Path.of("");

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            description = "With on: install for this agent, or for all. Default: claude. Repeatable.")
    private List<String> agents = List.of();

    @Option(names = "--powershell", description = "With check: COMMAND is PowerShell.")
    private boolean powerShell;

    @Override
    public Integer call() {
        if ((action == Operation.CHECK) == (command == null)) {
            throw new IllegalArgumentException(
                    "Only `guards check` takes a COMMAND, and it requires one: guards check 'git push -f'.");
        }
        ProjectOutputSupport output = ProjectOutputSupport.openProject(shared, directory);
        boolean json = shared.isJsonFormat();
        GuardProject project = new GuardService().openProject(directory, shared.getEnvironment());
        if (command != null) {
            ScriptReport report = ScriptReport.create(project, command, powerShell ? Dialect.POWERSHELL : Dialect.BASH);
            if (json) {
                shared.printJson(report);
            } else {
                printReport(output, project, report);
            }
            return report.decision().matches("deny|ask") ? HookbeansCommand.ERRORS_FOUND : HookbeansCommand.OK;
        }
        List<String> changes = applyAction(project);
        List<Finding> findings = GuardsCheck.collectFindings(project);
        if (json) {
            shared.printJson(toJson(project, findings));
        } else {
            changes.forEach(line -> output.print("%s", line));
            printStatus(output, project);
            output.print(findings);
        }
        return ProjectOutputSupport.getExitCode(findings);
    }

    /** Returns the lines that describe what changed. */
    private List<String> applyAction(GuardProject project) {
        switch (action) {
            case ON -> {
                List<String> installed = agents.isEmpty()
                        ? BuiltInHooksInstaller.installIfMissing(
                                shared.getEnvironment(), project.getRoot(), GuardService.HOOK_NAME_PREFIX)
                        : BuiltInHooksInstaller.install(shared.getEnvironment(), project.getRoot(), agents);
                project.setOn(true);
                return installed;
            }
            case OFF -> project.setOn(false);
            case ACCEPT -> {
                List<Relaxation> pending = project.listPendingRelaxations();
                if (pending.isEmpty()) {
                    return List.of("No exemption awaits acceptance.");
                }
                project.acceptRelaxations();
                return pending.stream()
                        .map(relaxation -> "Accepted: " + Secrets.mask(relaxation.description()))
                        .toList();
            }
            case STATUS, CHECK -> {}
        }
        return List.of();
    }

    private void printStatus(ProjectOutputSupport output, GuardProject project) {
        output.print("The guards are %s in %s.", project.isOn() ? "on" : "off", project.getRoot());
        GuardsCheck.listIncludingApplications(project)
                .forEach(name ->
                        output.print("The application %s includes them, and applies them whether on or off.", name));
        if (action == Operation.STATUS) {
            Map<String, HitLog.Summary> hits = project.getHitLog().readSummaries();
            for (Rule rule : project.listRules()) {
                HitLog.Summary summary = hits.get(rule.id());
                output.print(
                        "  %-6s  %-28s %s",
                        project.getDecision(rule), rule.id(), summary == null ? "" : "hits: " + summary.count());
            }
            project.getConfiguration().relaxations().stream()
                    .filter(project::isAccepted)
                    .forEach(relaxation -> output.print("Accepted: %s", Secrets.mask(relaxation.description())));
        }
    }

    private static void printReport(ProjectOutputSupport output, GuardProject project, ScriptReport report) {
        output.print("%s", report.decision());
        report.rules().forEach(rule -> output.print("  %s (%s): %s", rule.id(), rule.decision(), rule.reason()));
        output.print("Commands:");
        for (ScriptReport.ParsedCommand parsed : report.commands()) {
            output.print("  %s", parsed.text());
            parsed.listDetails().forEach((name, value) -> output.print("    %s: %s", name, value));
        }
        if (report.problem() != null) {
            output.print("Not fully analyzed: %s", report.problem());
        }
        if (!project.isOn() && GuardsCheck.listIncludingApplications(project).isEmpty()) {
            output.print(
                    "The guards are off in %s: run `hookbeans guards on` to apply this decision.", project.getRoot());
        }
        if (!project.collectFindings().isEmpty()) {
            output.print(project.collectFindings());
        }
    }

    private static ObjectNode toJson(GuardProject project, List<Finding> findings) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("project", project.getRoot().toString())
                .put("on", project.isOn());
        Map<String, HitLog.Summary> hits = project.getHitLog().readSummaries();
        ArrayNode rules = json.putArray("rules");
        for (Rule rule : project.listRules()) {
            rules.addObject()
                    .put("id", rule.id())
                    .put("decision", project.getDecision(rule).toString())
                    .put(
                            "hits",
                            hits.getOrDefault(rule.id(), new HitLog.Summary(0, Instant.EPOCH))
                                    .count());
        }
        ProjectOutputSupport.putFindings(json.putArray("findings"), findings);
        return json;
    }
}
