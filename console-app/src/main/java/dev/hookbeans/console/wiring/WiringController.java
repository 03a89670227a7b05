package dev.hookbeans.console.wiring;

import dev.hookbeans.agent.internal.CapabilityTable;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.view.Page;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.doctor.explain.Explanation;
import dev.hookbeans.doctor.explain.HookEvaluation;
import dev.hookbeans.doctor.explain.Question;
import dev.hookbeans.event.EventType;
import dev.hookbeans.settings.internal.HookSettings;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The Wiring pages: the hook list, Explain, and the agents' capabilities. */
@Controller
@RequestMapping("/projects/{project}/wiring")
class WiringController {

    private final HookListingService hookListing;

    WiringController(HookListingService hookListing) {
        this.hookListing = hookListing;
    }

    @GetMapping
    String listHooks(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "") String event,
            @RequestParam(defaultValue = "") String source,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        HookListingService.HookList hooks = hookListing.getHooks(project);
        List<HookListingService.Row> rows = hooks.rows().stream()
                .filter(row -> (event.isEmpty() || row.event().equals(event))
                        && (source.isEmpty() || row.source().equals(source)))
                .toList();
        model.addAttribute("hooks", hooks)
                .addAttribute("rows", Page.of(rows, page, 50))
                .addAttribute("filter", (event + " " + source).strip());
        return "wiring/hooks";
    }

    @GetMapping("/explain")
    String explainEvent(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "") String event,
            @RequestParam(defaultValue = "") String subject,
            @RequestParam(defaultValue = "") String input,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        model.addAttribute("events", HookSettings.getEventNames())
                .addAttribute("event", event)
                .addAttribute("subject", subject)
                .addAttribute("input", input);
        try {
            if (!event.isEmpty()) {
                Explanation explanation = Explanation.of(
                        project.getClaudeProject(), createQuestion(event, subject.strip(), input.strip()));
                List<HookEvaluation> firingFirst = explanation.hooks().stream()
                        .sorted(Comparator.comparing(
                                evaluation -> evaluation.outcome() == HookEvaluation.Outcome.SKIPPED))
                        .toList();
                model.addAttribute(
                        "switchedOff",
                        HookInstallation.listRegistered(project.getEnvironment()).stream()
                                .filter(HookInstallation::isOff)
                                .map(HookInstallation::name)
                                .toList());
                model.addAttribute("explanation", explanation).addAttribute("verdicts", Page.of(firingFirst, page, 50));
            }
        } catch (IllegalArgumentException e) {
            model.addAttribute("errorMessage", e.getMessage());
        }
        return "wiring/explain";
    }

    @GetMapping("/agents")
    String compareAgents(Model model) {
        model.addAttribute("capabilities", CapabilityTable.ofCapabilities())
                .addAttribute("events", CapabilityTable.ofEvents());
        return "wiring/agents";
    }

    private static Question createQuestion(String event, String subject, String input) {
        Question question = Question.of(event);
        if (subject.isEmpty()) {
            return question;
        }
        if (input.isEmpty() || !EventType.named(event).isToolEvent()) {
            return question.about(subject);
        }
        try {
            return input.matches("(?s)\\{\\s*\".*")
                    ? question.call(subject, JsonMapper.shared().readTree(input))
                    : question.call(subject, input);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("The input starts like JSON, but is not: " + e.getOriginalMessage(), e);
        }
    }
}
