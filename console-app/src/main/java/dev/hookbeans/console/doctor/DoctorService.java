package dev.hookbeans.console.doctor;

import dev.hookbeans.console.plugins.PluginLocator;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.projects.RefreshingProjectCache;
import dev.hookbeans.doctor.CheckTarget;
import dev.hookbeans.doctor.Examination;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.PluginLayout;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Runs doctor on a project, its marketplace and its local plugins. */
@Component
public class DoctorService {

    /** The result for one project. {@code findings} are distinct, most severe first. */
    public record ProjectFindings(Examination examination, List<Finding> findings, int pluginCount, Instant checkedAt) {

        public long countBySeverity(String severity) {
            Severity expected = Severity.valueOf(severity);
            return findings.stream()
                    .filter(finding -> finding.severity() == expected)
                    .count();
        }
    }

    private final ProjectRegistry projects;
    private final List<ProjectCheck> checks;
    private final RefreshingProjectCache<ProjectFindings> cache;

    DoctorService(ProjectRegistry projects, ObjectProvider<ProjectCheck> checks) {
        this.checks = checks.orderedStream().toList();
        this.projects = projects;
        this.cache = new RefreshingProjectCache<>(this::runChecks, ProjectFindings::pluginCount);
    }

    public ProjectFindings getFindings(OpenProject project) {
        return cache.get(project);
    }

    /**
     * Returns the current findings in {@code file}. The stream is lazy, and checks the containing plugin before the
     * entire project.
     */
    Stream<Finding> streamFindingsIn(OpenProject project, Path file) {
        Stream<Finding> ofPlugin =
                PluginLocator.findContainingPlugin(file, project, projects.createAccessPolicy(project)).stream()
                        .flatMap(layout -> project.getDoctor().check(layout.load()).stream());
        return Stream.concat(
                        ofPlugin,
                        Stream.of(project).flatMap(openProject -> cache.reloadValue(openProject).findings().stream()))
                .filter(finding -> finding.origin().file().equals(file));
    }

    private ProjectFindings runChecks(OpenProject project) {

        PluginLocator.LocalSources sources =
                PluginLocator.findLocalSources(project, projects.createAccessPolicy(project));
        List<PluginLayout> local = sources.plugins().stream()
                .map(PluginLocator.LocalPlugin::layout)
                .toList();
        Examination ofProject =
                project.getDoctor().withProjectChecks(checks).examine(project.getClaudeProject(), local);
        Stream<Examination.TargetResult> ofNestedMarketplaces = sources.marketplaces().stream()
                .filter(root -> !root.equals(project.getRoot()))
                .map(root -> new Examination.TargetResult(
                        new CheckTarget(root, CheckTarget.Kind.MARKETPLACE, Optional.empty()),
                        Marketplace.load(root).findings()));
        Examination examination = new Examination(Stream.concat(ofProject.results().stream(), ofNestedMarketplaces)
                .toList());
        return new ProjectFindings(
                examination,
                examination.findings().stream()
                        .sorted(Comparator.comparing(Finding::severity))
                        .toList(),
                local.size()
                        + project.getClaudeProject().installedPlugins().all().size(),
                Instant.now());
    }
}
