package dev.hookbeans.console.guards;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.guards.internal.GuardFindingType;
import dev.hookbeans.guards.internal.GuardProject;
import dev.hookbeans.guards.internal.GuardService;
import dev.hookbeans.guards.internal.GuardsCheck;
import dev.hookbeans.guards.internal.HitLog;
import dev.hookbeans.guards.internal.Relaxation;
import dev.hookbeans.guards.internal.ScriptReport;
import dev.hookbeans.guards.internal.rule.Rule;
import dev.hookbeans.guards.internal.rule.TeamRule;
import dev.hookbeans.shell.ShellScript.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The Guards page: the switch, the rules with their hits, exemptions, and a command checker. */
@Controller
@RequestMapping("/projects/{project}/guards")
class GuardsController {

    private static final String SAMPLE_COMMAND = "cd api && git push -uf origin main";

    record RuleRow(String id, String decision, String reason, boolean team, HitLog.@Nullable Summary hits) {}

    record RelaxationRow(String description, boolean accepted) {}

    private final GuardService service = new GuardService();

    @GetMapping
    String showGuards(@PathVariable OpenProject project, Model model) {
        return checkCommand(project, SAMPLE_COMMAND, Dialect.BASH, model);
    }

    /** Decides {@code command} without running it. */
    @PostMapping
    String checkCommand(
            @PathVariable OpenProject project,
            @RequestParam String command,
            @RequestParam Dialect dialect,
            Model model) {
        GuardProject guards = openGuards(project);
        Map<String, HitLog.Summary> hits = guards.getHitLog().readSummaries();
        model.addAttribute("on", guards.isOn())
                .addAttribute("applications", GuardsCheck.listIncludingApplications(guards))
                .addAttribute("command", command)
                .addAttribute("dialect", dialect.name())
                .addAttribute("report", ScriptReport.create(guards, command.replace("\r\n", "\n"), dialect))
                .addAttribute(
                        "findings",
                        GuardsCheck.collectFindings(guards).stream()
                                .filter(finding ->
                                        !finding.code().equals(GuardFindingType.GUARDS_EXEMPTION_PENDING.code()))
                                .toList())
                .addAttribute(
                        "relaxations",
                        guards.getConfiguration().relaxations().stream()
                                .map(relaxation -> new RelaxationRow(
                                        Secrets.mask(relaxation.description()), guards.isAccepted(relaxation)))
                                .toList())
                .addAttribute("pending", !guards.listPendingRelaxations().isEmpty())
                .addAttribute("digest", computeDigest(guards))
                .addAttribute(
                        "rules",
                        guards.listRules().stream()
                                .sorted(Comparator.comparing((Rule rule) -> !hits.containsKey(rule.id())))
                                .map(rule -> new RuleRow(
                                        rule.id(),
                                        guards.getDecision(rule).toString(),
                                        rule.reason(),
                                        rule instanceof TeamRule,
                                        hits.get(rule.id())))
                                .toList());
        return "guards/page";
    }

    @PostMapping("/switch")
    String setEnabled(@PathVariable OpenProject project, @RequestParam boolean on) {
        openGuards(project).setOn(on);
        return "redirect:" + project.getUrl() + "/guards";
    }

    /** Accepts the exemptions only if they are still those that the page showed. */
    @PostMapping("/accept")
    String acceptRelaxations(@PathVariable OpenProject project, @RequestParam String digest) {
        GuardProject guards = openGuards(project);
        if (!computeDigest(guards).equals(digest)) {
            throw RequestRejectedException.invalid(
                    "guards.yaml changed after the page was loaded. Reload it, and review again.");
        }
        guards.acceptRelaxations();
        return "redirect:" + project.getUrl() + "/guards";
    }

    private GuardProject openGuards(OpenProject project) {
        return service.openProject(project.getRoot(), project.getEnvironment());
    }

    private static String computeDigest(GuardProject guards) {
        String descriptions = guards.getConfiguration().relaxations().stream()
                .map(Relaxation::description)
                .collect(Collectors.joining("\n"));
        return UUID.nameUUIDFromBytes(descriptions.getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
