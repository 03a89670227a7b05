package dev.hookbeans.guards.internal;

import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.install.internal.InstalledFeatures;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** The doctor check for a project's guards. */
public final class GuardsCheck implements ProjectCheck {

    @Override
    public List<Finding> check(ClaudeProject project) {
        return collectFindings(GuardService.openProject(project.root(), project.environment(), project.files()));
    }

    /** Returns the project's findings, plus one if its guards are expected to run but are not installed. */
    public static List<Finding> collectFindings(GuardProject project) {
        List<Finding> findings = new ArrayList<>(project.collectFindings());
        if (project.isOn() && !isInstalled(project)) {
            findings.add(GuardFindingType.GUARDS_NOT_INSTALLED.createFinding(
                    Origin.of(project.getRoot()),
                    "The guards are on, but their hooks are not installed for any agent in this project.",
                    "Run `hookbeans guards on` here."));
        } else if (Files.exists(project.getConfigurationFile())
                && !project.isOn()
                && listIncludingApplications(project).isEmpty()) {
            findings.add(GuardFindingType.GUARDS_OFF.createFinding(
                    Origin.of(project.getConfigurationFile()),
                    "The guards are off in this project, so this file has no effect.",
                    "Run `hookbeans guards on` here."));
        }
        return findings;
    }

    public static boolean isInstalled(GuardProject project) {
        return InstalledFeatures.isInstalled(
                GuardService.HOOK_NAME_PREFIX, project.getRoot(), project.getEnvironment());
    }

    /** Returns the names of the installed applications that apply the guards regardless of the project's switch. */
    public static List<String> listIncludingApplications(GuardProject project) {
        return InstalledFeatures.listApplications(
                        GuardService.HOOK_NAME_PREFIX, project.getRoot(), project.getEnvironment())
                .stream()
                .filter(application -> !application.mainClass().equals("dev.hookbeans.console.HookbeansApplication"))
                .map(application -> application.name())
                .toList();
    }
}
