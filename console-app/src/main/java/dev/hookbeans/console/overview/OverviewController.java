package dev.hookbeans.console.overview;

import dev.hookbeans.console.doctor.DoctorService;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.wiring.HookListingService;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.install.internal.ApplicationHealth;
import dev.hookbeans.install.internal.HealthProblem;
import dev.hookbeans.mcp.McpServers;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.store.Journal;
import dev.hookbeans.store.Store;
import dev.hookbeans.store.StoreException;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** The Overview page of a project. */
@Controller
class OverviewController {

    private static final int MAX_FINDINGS = 6;

    private final DoctorService doctorService;
    private final HookListingService hookListing;
    private final Journal journal;

    OverviewController(DoctorService doctorService, HookListingService hookListing, Store store) {
        this.doctorService = doctorService;
        this.hookListing = hookListing;
        this.journal = store.journal();
    }

    @GetMapping("/projects/{project}")
    String showOverview(@PathVariable OpenProject project, Model model) {
        ClaudeProject claude = project.getClaudeProject();
        DoctorService.ProjectFindings projectFindings = doctorService.getFindings(project);
        List<Finding> mostSevere = projectFindings.findings().stream()
                .filter(finding -> finding.severity() != Severity.INFO)
                .filter(finding -> !finding.code().startsWith("wiring-")) // The page lists these by application.
                .limit(MAX_FINDINGS)
                .toList();
        List<ApplicationHealth> unhealthy =
                ApplicationHealth.listApplications(project.getRoot(), project.getEnvironment()).stream()
                        .map(application -> ApplicationHealth.check(application, project.getRoot()))
                        .filter(health -> health.hasEntries()
                                && health.problems().stream().anyMatch(HealthProblem::isObstacle))
                        .toList();
        List<SettingsFile> files =
                claude.settings().files().stream().filter(SettingsFile::exists).toList();
        int hooks = hookListing.getHooks(project).rows().size();
        boolean unconfigured = files.isEmpty()
                && projectFindings.pluginCount() == 0
                && hooks == 0
                && claude.mcpServers().all().isEmpty()
                && claude.components().all().isEmpty();
        model.addAttribute("projectFindings", projectFindings)
                .addAttribute("worst", mostSevere)
                .addAttribute("unhealthy", unhealthy)
                .addAttribute("unconfigured", unconfigured && mostSevere.isEmpty() && unhealthy.isEmpty())
                .addAttribute("settingsFiles", files.size())
                .addAttribute(
                        "discarded",
                        files.stream().filter(SettingsFile::isDiscarded).count())
                .addAttribute("rules", claude.settings().permissions().inForce().size())
                .addAttribute("hooks", hooks)
                .addAttribute("plugins", claude.installedPlugins().enabled().size())
                .addAttribute(
                        "servers",
                        claude.mcpServers().all().stream()
                                .filter(server -> server.status() == McpServers.Status.ACTIVE)
                                .count());
        try {
            model.addAttribute(
                    "recent",
                    journal.findLatest(
                            Map.of(
                                    Journal.FilterField.PROJECT,
                                    project.getRoot().toString()),
                            2 * MAX_FINDINGS));
        } catch (StoreException e) {
            model.addAttribute("recent", List.of()).addAttribute("noJournal", e.getMessage());
        }
        return "overview";
    }
}
