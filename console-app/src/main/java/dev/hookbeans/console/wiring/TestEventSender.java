package dev.hookbeans.console.wiring;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.HealthProblem;
import dev.hookbeans.install.internal.InstallStatus;
import dev.hookbeans.install.internal.SubscriptionMapper;
import dev.hookbeans.internal.TrialSessions;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.store.Journal;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Sends an event in a trial session through the application's relay, as its installed entry does. */
record TestEventSender(HookInstallation application, AgentProfile agent, Path project, Journal journal) {

    /**
     * The outcome of one event.
     *
     * @param row its journal entry; null if no hook received it, or the application uses another store
     * @param warnings the reasons why the agent would not get this response from the hooks
     */
    record Result(String response, Journal.@Nullable StoredEntry row, List<String> warnings) {}

    private static final List<String> SESSION_FIELDS = List.of("session_id", "sessionId", "conversation_id");
    private static final Duration JOURNAL_TIMEOUT = Duration.ofSeconds(10);

    /**
     * Sends {@code payload} and returns the outcome. {@code defaultEventName} applies if the payload names no event.
     */
    Result sendEvent(String payload, String defaultEventName) {
        if (!Files.isDirectory(project)) {
            throw RequestRejectedException.invalid("The event's project " + project + " is not on this machine.");
        }
        String session = TrialSessions.createId();
        ObjectNode event = parseEvent(payload);
        SESSION_FIELDS.stream().filter(event::has).forEach(field -> event.put(field, session));
        if (SESSION_FIELDS.stream().noneMatch(event::has)) {
            event.put("session_id", session);
        }
        Optional<EventSubscription> subscription = findSubscription(event, defaultEventName);
        if (subscription.isEmpty()) {
            return new Result(
                    "",
                    null,
                    List.of("No entry of " + application.name()
                            + " matches this event, so the agent would not send it."));
        }
        long previousId = listLatestRows().stream()
                .mapToLong(Journal.StoredEntry::id)
                .max()
                .orElse(0);
        ProcessResult response = runRelay(subscription.get(), event);
        boolean received =
                !application.isOff() && application.findRunningEndpoint().isPresent();
        return new Result(response.output(), received ? awaitJournalEntry(session, previousId) : null, listWarnings());
    }

    private Optional<EventSubscription> findSubscription(ObjectNode event, String defaultEventName) {
        String eventName = event.path("hook_event_name")
                .stringValueOpt()
                .map(AgentAdapter.of(agent)::toClaudeEvent)
                .orElse(defaultEventName);
        List<EventSubscription> ofEvent = new SubscriptionMapper(agent)
                .mapSubscriptions(application.readRegistration().orElseThrow().routes()).stream()
                        .filter(subscription -> subscription.event().equals(eventName))
                        .toList();
        Optional<String> tool = event.path("tool_name").stringValueOpt();
        return ofEvent.stream()
                .filter(subscription ->
                        tool.map(Matcher.of(subscription.matcher())::matches).orElse(true))
                .findFirst()
                // Another agent's payload has a native tool name, which only the application can map.
                .or(() -> ofEvent.stream()
                        .filter(_ -> !agent.name().equals("claude"))
                        .findFirst());
    }

    private ProcessResult runRelay(EventSubscription subscription, ObjectNode event) {
        List<String> command = new ArrayList<>(
                application.environment().os() == UserEnvironment.OperatingSystem.WINDOWS
                        ? List.of(
                                "powershell",
                                "-NoProfile",
                                "-ExecutionPolicy",
                                "Bypass",
                                "-File",
                                application.getRelayScript() + ".ps1")
                        : List.of("bash", "-p", application.getRelayScript().toString()));
        command.addAll(List.of("local", agent.name(), subscription.event(), Long.toString(subscription.seconds())));
        if (subscription.guarded()) {
            command.add("guard");
        }
        try {
            return ProcessRunner.of(project, application.environment())
                    .withVariable("CLAUDE_PROJECT_DIR", project.toString())
                    .withVariable("CLAUDE_ENV_FILE", null)
                    .withInput(event.toString())
                    .run(command);
        } catch (UncheckedIOException e) {
            throw RequestRejectedException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private List<String> listWarnings() {
        InstallStatus status = InstallStatus.of(application, agent, project);
        if (status.hasEntries()) {
            return status.obstacles();
        }
        List<String> warnings = new ArrayList<>(ApplicationHealth.findGeneralProblems(application).stream()
                .map(HealthProblem::toString)
                .toList());
        warnings.add(application.name() + " is not installed for " + agent.displayName() + " in " + project + ".");
        return warnings;
    }

    private static ObjectNode parseEvent(String payload) {
        try {
            if (JsonMapper.shared().readTree(payload) instanceof ObjectNode event) {
                return event;
            }
            throw RequestRejectedException.invalid("An event is a JSON object.");
        } catch (JacksonException e) {
            throw RequestRejectedException.invalid("The event is not JSON: " + e.getOriginalMessage());
        }
    }

    /** Polls for the entry, because the application writes its journal after it responds. Returns null on timeout. */
    private Journal.@Nullable StoredEntry awaitJournalEntry(String session, long previousId) {
        long deadline = System.nanoTime() + JOURNAL_TIMEOUT.toNanos();
        while (System.nanoTime() - deadline < 0) {
            // The entry of an unreadable event has no session.
            Optional<Journal.StoredEntry> row =
                    journal.findLatest(Map.of(Journal.FilterField.SESSION, session), 1).stream()
                            .findFirst()
                            .or(() -> listLatestRows().stream()
                                    .filter(each -> each.id() > previousId
                                            && each.entry().session() == null)
                                    .findFirst());
            if (row.isPresent()) {
                return row.get();
            }
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
        return null;
    }

    private List<Journal.StoredEntry> listLatestRows() {
        return journal.findLatest(Map.of(Journal.FilterField.APPLICATION, application.name()), 20);
    }
}
