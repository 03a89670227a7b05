package dev.hookbeans.doctor.internal;

import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.internal.GitExclusion;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds configuration files that a session started in the project's directory never reads. */
final class LayoutCheck {

    private static final String INTO_SETTINGS = "Move its content under `hooks` in .claude/settings.json.";
    private static final String INTO_MCP = "Move it to .mcp.json in the project's directory.";
    private static final Map<String, String> NEVER_READ = new TreeMap<>(Map.of(
            ".claude/hooks.json", INTO_SETTINGS,
            ".claude/hooks/hooks.json", INTO_SETTINGS,
            ".claude/mcp.json", INTO_MCP,
            ".claude/.mcp.json", INTO_MCP));

    private LayoutCheck() {}

    static List<Finding> run(ClaudeProject project) {
        List<Finding> findings = new ArrayList<>();
        NEVER_READ.forEach((path, action) -> {
            Path file = project.root().resolve(path);
            if (project.files().isFile(file)) {
                findings.add(DoctorFindingType.PROJECT_FILE_MISPLACED.createFinding(
                        Origin.of(file), "Claude Code does not read " + path + ".", action));
            }
        });
        Stream.iterate(project.root(), Objects::nonNull, Path::getParent)
                .filter(directory -> project.files().exists(directory.resolve(".git")))
                .findFirst()
                .filter(repositoryRoot -> !repositoryRoot.equals(project.root())
                        && !repositoryRoot.equals(project.environment().home()))
                .map(repositoryRoot -> repositoryRoot.resolve(".claude/settings.json"))
                .filter(project.files()::isFile)
                .ifPresent(
                        file -> findings.add(
                                DoctorFindingType.PROJECT_SETTINGS_NOT_INHERITED.createFinding(
                                        Origin.of(file),
                                        "A session started in " + project.root().getFileName()
                                                + " does not read this file, so its hooks and deny rules do not apply there.",
                                        "Start the agent in the repository's root, or repeat the required settings in the subdirectory.")));
        checkLocalSettings(project).ifPresent(findings::add);
        return findings;
    }

    /**
     * Reports a local settings file that git would add. A file with an application's entries is skipped, because that
     * application's health check reports it.
     */
    private static Optional<Finding> checkLocalSettings(ClaudeProject project) {
        SettingsFile local = project.settings(SettingsScope.LOCAL);
        if (!FileView.disk().isFile(local.path())
                || local.hooks().stream()
                        .anyMatch(hook -> InstalledHooksCheck.findOwner(hook).isPresent())) {
            return Optional.empty();
        }
        return GitExclusion.of(local.path())
                .filter(exclusion -> exclusion.isAddable(project.environment()))
                .map(exclusion -> DoctorFindingType.PROJECT_LOCAL_SETTINGS_EXPOSED.createFinding(
                        Origin.of(local.path()),
                        "Git would commit this file, which holds one user's approvals and variables.",
                        (exclusion.isTracked(project.environment()) ? "Run `git rm --cached` on it, and add" : "Add")
                                + " .claude/settings.local.json to .gitignore."));
    }
}
