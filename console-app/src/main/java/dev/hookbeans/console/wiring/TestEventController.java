package dev.hookbeans.console.wiring;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.activity.ChartLayout;
import dev.hookbeans.console.activity.PayloadFormatter;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.event.EventType;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import tools.jackson.databind.json.JsonMapper;

/** The Try page: sends a sample or recorded event to an application. */
@Controller
@RequestMapping("/projects/{project}/wiring/try")
class TestEventController {

    private final Map<String, Resource> samples = new TreeMap<>();
    private final Journal journal;

    TestEventController(Store store) throws IOException {
        this.journal = store.journal();
        for (Resource sample : new PathMatchingResourcePatternResolver().getResources("classpath:/samples/*.json")) {
            samples.put(Objects.requireNonNull(sample.getFilename()).replace(".json", ""), sample);
        }
    }

    /** Renders the form with {@code sample}, or with the payload of the journal entry whose id is {@code event}. */
    @GetMapping
    String showForm(
            @PathVariable OpenProject project,
            @RequestParam(defaultValue = "PreToolUse-Bash") String sample,
            @RequestParam @Nullable Long event,
            @RequestParam(defaultValue = "") String application,
            Model model)
            throws IOException {
        model.addAttribute("applications", HookInstallation.listRegistered(project.getEnvironment()))
                .addAttribute("samples", samples.keySet())
                .addAttribute("sample", sample)
                .addAttribute("event", event)
                .addAttribute(
                        "chosen",
                        event == null
                                ? application
                                : requireRecordedEntry(event).application())
                .addAttribute(
                        "payload",
                        event == null
                                ? loadSample(sample, project.getRoot())
                                : Secrets.maskText(formatPayload(requireRecordedEntry(event))));
        return "wiring/try";
    }

    @PostMapping
    String sendEvent(
            @PathVariable OpenProject project,
            @RequestParam String application,
            @RequestParam String payload,
            @RequestParam @Nullable Long event,
            @RequestHeader(name = "HX-Request", defaultValue = "false") boolean partialUpdate,
            Model model)
            throws IOException {
        try {
            JournalEntry recorded = event == null ? null : requireRecordedEntry(event);
            TestEventSender sender = new TestEventSender(
                    ApplicationsController.requireApplication(application, project),
                    ApplicationsController.requireAgent(recorded == null ? "claude" : recorded.agent()),
                    recorded == null || recorded.project() == null ? project.getRoot() : Path.of(recorded.project()),
                    journal);
            TestEventSender.Result result = recorded == null
                    ? sender.sendEvent(payload, EventType.PRE_TOOL_USE)
                    : sender.sendEvent(
                            Secrets.restore(payload, TextFile.of(Path.of("event"), formatPayload(recorded))),
                            recorded.event());
            model.addAttribute("result", result)
                    .addAttribute("eventProject", sender.project())
                    .addAttribute("responseText", Secrets.mask(PayloadFormatter.formatJson(result.response())))
                    .addAttribute(
                            "steps",
                            result.row() == null
                                    ? null
                                    : ChartLayout.layOutExecutions(result.row().entry()));
        } catch (RequestRejectedException rejection) {
            model.addAttribute("errorMessage", rejection.getMessage());
        }
        if (partialUpdate) {
            return "wiring/try :: #result";
        }
        String page = showForm(project, "PreToolUse-Bash", event, application, model);
        model.addAttribute("payload", payload).addAttribute("chosen", application);
        return page;
    }

    /** Reads a sample payload, and replaces its working directory with {@code project}. */
    private String loadSample(String name, Path project) throws IOException {
        Resource sample = samples.get(name);
        if (sample == null) {
            throw RequestRejectedException.notFound("There is no sample " + name + ".");
        }
        String text = sample.getContentAsString(StandardCharsets.UTF_8);
        String capturedIn = JsonMapper.shared().readTree(text).path("cwd").toString();
        String projectJson = JsonMapper.shared().writeValueAsString(project.toString());
        return PayloadFormatter.formatJson(text.replace(stripClosingQuote(capturedIn), stripClosingQuote(projectJson)));
    }

    private static String stripClosingQuote(String json) {
        return json.substring(0, json.length() - 1);
    }

    private JournalEntry requireRecordedEntry(long id) {
        return journal.find(id)
                .filter(Journal.StoredEntry::recorded)
                .orElseThrow(() -> RequestRejectedException.notFound("The journal has no payload for that event."))
                .entry();
    }

    private static String formatPayload(JournalEntry recorded) {
        return PayloadFormatter.formatJson(Objects.requireNonNull(recorded.payload()));
    }
}
