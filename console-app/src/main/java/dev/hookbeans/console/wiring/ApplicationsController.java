package dev.hookbeans.console.wiring;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.activity.ChartLayout;
import dev.hookbeans.console.changes.ChangeReviewService;
import dev.hookbeans.console.changes.PendingChange;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.install.internal.InstallStatus;
import dev.hookbeans.internal.TrialSessions;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.Journal.FilterField;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.Store;
import dev.hookbeans.wiring.Target;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The Applications page: shows each registered application's hooks and health, and installs or uninstalls it. */
@Controller
@RequestMapping("/projects/{project}/wiring/applications")
class ApplicationsController {

    private static final int LATENCY_SAMPLE_SIZE = 100;

    record ApplicationView(
            HookInstallation application,
            ApplicationDescriptor registration,
            List<HandlerStatistics> beans,
            ApplicationHealth health,
            List<InstallStatus> agents) {}

    /** A hook, with the latency of its latest executions in any project. */
    record HandlerStatistics(
            ApplicationDescriptor.HookDescriptor handler,
            @Nullable Instant lastFired,
            long medianMicros,
            long p95Micros,
            boolean mayHaveFiredEarlier) {}

    private final Journal journal;
    private final ChangeReviewService reviews;

    ApplicationsController(Store store, ChangeReviewService reviews) {
        this.journal = store.journal();
        this.reviews = reviews;
    }

    @GetMapping
    String listApplications(@PathVariable OpenProject project, Model model) {
        List<ApplicationView> views = HookInstallation.listRegistered(project.getEnvironment()).stream()
                .flatMap(application -> application.readRegistration().stream()
                        .map(registration -> createView(application, registration, project)))
                .toList();
        List<ApplicationHealth> orphans =
                ApplicationHealth.listApplications(project.getRoot(), project.getEnvironment()).stream()
                        .filter(application -> application.readRegistration().isEmpty())
                        .map(application -> ApplicationHealth.check(application, project.getRoot()))
                        .filter(ApplicationHealth::hasEntries)
                        .toList();
        model.addAttribute("cards", views)
                .addAttribute("orphans", orphans)
                .addAttribute("agents", AgentProfile.all())
                .addAttribute("scopes", Scope.values());
        return "wiring/applications";
    }

    @PostMapping("/install")
    ModelAndView proposeInstall(
            @PathVariable OpenProject project,
            @RequestParam String name,
            @RequestParam String agent,
            @RequestParam Scope scope) {
        HookInstallation application = requireApplication(name, project);
        ApplicationDescriptor registration = application.readRegistration().orElseThrow();
        ApplicationInstaller installer = new ApplicationInstaller(application);
        List<Target> targets = createTargets(agent, scope, project);
        Scope actualScope = targets.getFirst().scope();
        return reviews.proposeChange(project, () -> {
            PendingChange change = new PendingChange(
                            "Install " + name + " for " + agent,
                            installer.planInstall(registration, targets, false),
                            getPageUrl(project))
                    .withWriter(() -> installer.install(registration, targets, false));
            return actualScope == scope
                    ? change
                    : change.addWarning(requireAgent(agent).displayName() + " has no " + scope.label()
                            + " scope, so this changes the file that "
                            + (actualScope == Scope.USER ? "all your projects use." : "your team shares."));
        });
    }

    @PostMapping("/uninstall")
    ModelAndView proposeUninstall(
            @PathVariable OpenProject project,
            @RequestParam String name,
            @RequestParam String agent,
            @RequestParam Scope scope) {
        ApplicationInstaller installer = new ApplicationInstaller(requireApplication(name, project));
        List<Target> targets = createTargets(agent, scope, project);
        return reviews.proposeChange(
                project,
                () -> new PendingChange(
                                "Uninstall " + name + " for " + agent,
                                installer.planUninstall(targets),
                                getPageUrl(project))
                        .withWriter(() -> installer.uninstall(targets)));
    }

    static HookInstallation requireApplication(String name, OpenProject project) {
        return HookInstallation.listRegistered(project.getEnvironment()).stream()
                .filter(application -> application.name().equals(name)
                        && application.readRegistration().isPresent())
                .findFirst()
                .orElseThrow(() -> RequestRejectedException.notFound("No application is registered as " + name + "."));
    }

    static AgentProfile requireAgent(String name) {
        return AgentProfile.all().stream()
                .filter(agent -> agent.name().equals(name))
                .findFirst()
                .orElseThrow(() -> RequestRejectedException.invalid("There is no agent " + name + "."));
    }

    private static List<Target> createTargets(String agent, Scope scope, OpenProject project) {
        return List.of(new Target(requireAgent(agent), scope, project.getRoot()));
    }

    private ApplicationView createView(
            HookInstallation application, ApplicationDescriptor registration, OpenProject project) {
        List<HandlerStatistics> beans = registration.hooks().stream()
                .map(handler -> computeStatistics(application, registration, handler))
                .toList();
        ApplicationHealth health = ApplicationHealth.check(application, registration, project.getRoot());
        List<InstallStatus> agents = health.agents().stream()
                .filter(status -> status.state() != InstallStatus.State.NOT_INSTALLED)
                .toList();
        return new ApplicationView(application, registration, beans, health, agents);
    }

    private HandlerStatistics computeStatistics(
            HookInstallation application,
            ApplicationDescriptor registration,
            ApplicationDescriptor.HookDescriptor handler) {
        List<Journal.StoredEntry> sample = journal.findLatest(
                Map.of(FilterField.HOOK, handler.name(), FilterField.APPLICATION, application.name()),
                LATENCY_SAMPLE_SIZE);
        // One method can handle several events and matchers, and the journal has only its name.
        boolean nameIsShared = registration.hooks().stream()
                        .filter(other -> other.name().equals(handler.name()))
                        .count()
                > 1;
        List<Journal.StoredEntry> rows = sample.stream()
                .filter(row -> !TrialSessions.isTrial(row.entry().session())
                        && (!nameIsShared || matchesEntry(handler, row.entry())))
                .toList();
        if (rows.isEmpty()) {
            return new HandlerStatistics(handler, null, 0, 0, sample.size() == LATENCY_SAMPLE_SIZE);
        }
        long[] micros = rows.stream()
                .flatMap(row -> row.entry().parts().stream())
                .filter(part -> part.hook().equals(handler.name()))
                .mapToLong(JournalEntry.HookExecution::micros)
                .sorted()
                .toArray();
        return new HandlerStatistics(
                handler,
                rows.getFirst().entry().at(),
                ChartLayout.computePercentile(micros, 50),
                ChartLayout.computePercentile(micros, 95),
                false);
    }

    private static boolean matchesEntry(ApplicationDescriptor.HookDescriptor handler, JournalEntry entry) {
        return handler.event().equals(entry.event())
                && (entry.tool() == null || Matcher.of(handler.matcher()).matches(entry.tool()));
    }

    private static String getPageUrl(OpenProject project) {
        return project.getUrl() + "/wiring/applications";
    }
}
