package dev.hookbeans.harness.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import dev.hookbeans.install.internal.InstalledFeatures;
import dev.hookbeans.project.ClaudeProject;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** The doctor check for a project's harness. */
public final class HarnessCheck implements ProjectCheck {

    @Override
    public List<Finding> check(ClaudeProject claude) {
        HarnessProject project = new HarnessService(claude.environment()).openProject(claude.root());
        boolean used = project.isOn() || Files.isDirectory(project.getRoot().resolve(".hookbeans"));
        return used
                ? collectFindings(project, claude.environment())
                : project.findOrphanedSkills().stream().toList();
    }

    /** Returns the project's findings, plus one if the harness is on but its hooks are not installed for any agent. */
    public static List<Finding> collectFindings(HarnessProject project, UserEnvironment environment) {
        List<Finding> findings = new ArrayList<>(project.collectFindings());
        if (project.isOn()
                && !InstalledFeatures.isInstalled(HarnessService.HOOK_NAME_PREFIX, project.getRoot(), environment)) {
            findings.add(HarnessFindingType.HARNESS_NOT_WIRED.createFinding(
                    Origin.of(project.getRoot()),
                    "The harness is on, but its hooks are not installed for any agent in this project.",
                    "Run `java -jar hookbeans.jar hooks install` here."));
        }
        return findings;
    }
}
