package dev.hookbeans.console.activity;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.internal.TrialSessions;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.Journal.FilterField;
import dev.hookbeans.store.Journal.StoredEntry;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.Store;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The Activity pages: the journal's events, a session's timeline, and payload recording. */
@Controller
@RequestMapping("/activity")
class ActivityController {

    private static final int PAGE_SIZE = 50;
    private static final int MAX_CHART_EVENTS = 500;
    private static final int TIMELINE_PAGE_SIZE = 200;
    private static final int MAX_FILTER_VALUES = 100;

    /** One of the filters above the table. */
    record FilterOption(
            String name,
            String label,
            List<String> values,
            @Nullable String selected) {}

    private final Journal journal;

    ActivityController(Store store) {
        this.journal = store.journal();
    }

    @GetMapping
    String listEvents(@RequestParam Map<String, String> query, @RequestParam @Nullable Long before, Model model) {
        Map<FilterField, String> filters = parseFilters(query);
        List<StoredEntry> rows =
                journal.findBefore(before == null ? Long.MAX_VALUE : before, filters, MAX_CHART_EVENTS);
        List<JournalEntry> realEvents = rows.stream()
                .map(StoredEntry::entry)
                .filter(entry -> !TrialSessions.isTrial(entry.session()))
                .toList();
        List<String> sessions = Stream.concat(
                        rows.stream()
                                .flatMap(row -> Stream.ofNullable(row.entry().session())),
                        journal.listFilterValues(FilterField.SESSION, MAX_FILTER_VALUES).stream())
                .distinct()
                .limit(MAX_FILTER_VALUES)
                .toList();
        model.addAttribute("rows", rows.subList(0, Math.min(PAGE_SIZE, rows.size())))
                .addAttribute(
                        "older",
                        rows.size() > PAGE_SIZE ? rows.get(PAGE_SIZE - 1).id() : null)
                .addAttribute("live", before == null)
                .addAttribute("shown", computeViewVersion(rows))
                .addAttribute("filtered", !filters.isEmpty())
                .addAttribute("charts", realEvents.isEmpty() ? null : ChartLayout.of(realEvents))
                .addAttribute("recordingUntil", journal.recordingUntil().orElse(null))
                .addAttribute("dropped", journal.dropped())
                .addAttribute(
                        "choices",
                        List.of(
                                createFilterOption(
                                        FilterField.PROJECT,
                                        "projects",
                                        journal.listFilterValues(FilterField.PROJECT, MAX_FILTER_VALUES),
                                        filters),
                                createFilterOption(FilterField.SESSION, "sessions", sessions, filters),
                                createFilterOption(
                                        FilterField.AGENT,
                                        "agents",
                                        journal.listFilterValues(FilterField.AGENT, MAX_FILTER_VALUES),
                                        filters),
                                createFilterOption(
                                        FilterField.APPLICATION,
                                        "applications",
                                        journal.listFilterValues(FilterField.APPLICATION, MAX_FILTER_VALUES),
                                        filters),
                                createFilterOption(
                                        FilterField.HOOK,
                                        "beans",
                                        journal.listFilterValues(FilterField.HOOK, MAX_FILTER_VALUES),
                                        filters),
                                createFilterOption(
                                        FilterField.DECISION, "decisions", JournalEntry.DECISIONS, filters)));
        return "activity/list";
    }

    /** Polled every second. Returns 204 unless the view's version differs from {@code shown}. */
    @GetMapping(params = "shown", headers = "HX-Request")
    @Nullable
    String pollEvents(
            @RequestParam Map<String, String> query,
            @RequestParam String shown,
            Model model,
            HttpServletResponse response) {
        if (computeViewVersion(journal.findLatest(parseFilters(query), 1)).equals(shown)) {
            response.setStatus(HttpServletResponse.SC_NO_CONTENT);
            return null;
        }
        listEvents(query, null, model);
        return "activity/list :: #live";
    }

    @GetMapping("/{id:\\d{1,18}}")
    String showEvent(@PathVariable long id, @RequestParam(defaultValue = "false") boolean reveal, Model model) {
        StoredEntry row = journal.find(id)
                .orElseThrow(() -> RequestRejectedException.notFound("That event is not in the journal any more."));
        model.addAttribute("row", row)
                .addAttribute("steps", ChartLayout.layOutExecutions(row.entry()))
                .addAttribute("reveal", reveal);
        if (row.entry().payload() != null) {
            String payload = PayloadFormatter.formatJson(row.entry().payload());
            model.addAttribute("payload", reveal ? payload : Secrets.mask(payload));
        }
        return "activity/event";
    }

    @GetMapping("/timeline")
    String showTimeline(@RequestParam("session") String id, @RequestParam @Nullable Long before, Model model) {
        List<StoredEntry> entries = journal.findBefore(
                before == null ? Long.MAX_VALUE : before, Map.of(FilterField.SESSION, id), TIMELINE_PAGE_SIZE + 1);
        if (entries.isEmpty()) {
            throw RequestRejectedException.notFound("The journal has no event of that session.");
        }
        List<StoredEntry> rows = new ArrayList<>(entries.subList(0, Math.min(TIMELINE_PAGE_SIZE, entries.size())));
        Collections.reverse(rows);
        model.addAttribute("rows", rows)
                .addAttribute("latest", before == null)
                .addAttribute(
                        "older",
                        entries.size() > TIMELINE_PAGE_SIZE ? rows.getFirst().id() : null)
                .addAttribute(
                        "charts",
                        ChartLayout.of(rows.stream().map(StoredEntry::entry).toList()));
        return "activity/timeline";
    }

    @PostMapping("/recording")
    String switchRecording(@RequestParam int minutes) {
        try {
            journal.recordFor(Duration.ofMinutes(minutes));
        } catch (IllegalArgumentException e) {
            throw RequestRejectedException.invalid(String.valueOf(e.getMessage()));
        }
        return "redirect:/activity";
    }

    @GetMapping("/forget")
    String confirmDeletion() {
        return "activity/forget";
    }

    @PostMapping("/forget")
    String deletePayloads(RedirectAttributes redirect) {
        redirect.addFlashAttribute("deletedCount", journal.deletePayloads());
        return "redirect:/activity/forget";
    }

    /**
     * Returns the version token that polling compares. It changes with the newest entry, and when a recording starts or
     * ends.
     */
    private String computeViewVersion(List<StoredEntry> rows) {
        return (rows.isEmpty() ? 0 : rows.getFirst().id())
                + (journal.recordingUntil().isPresent() ? "-recording" : "");
    }

    private static Map<FilterField, String> parseFilters(Map<String, String> query) {
        Map<FilterField, String> filters = new EnumMap<>(FilterField.class);
        for (FilterField field : FilterField.values()) {
            String value = query.getOrDefault(getParameterName(field), "");
            if (!value.isEmpty()) {
                filters.put(field, value);
            }
        }
        return filters;
    }

    private static FilterOption createFilterOption(
            FilterField field, String label, List<String> values, Map<FilterField, String> filters) {
        String chosen = filters.get(field);
        List<String> options = Stream.concat(values.stream(), Stream.ofNullable(chosen))
                .distinct()
                .toList();
        return new FilterOption(getParameterName(field), label, options, chosen);
    }

    private static String getParameterName(FilterField field) {
        return field.name().toLowerCase(Locale.ROOT);
    }
}
