package dev.hookbeans.doctor.internal;

import static dev.hookbeans.doctor.internal.DoctorFindingType.*;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.InstalledPlugins;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginManifest;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compares the enabled plugins with the installed ones. */
final class InstalledPluginsCheck {

    private InstalledPluginsCheck() {}

    static List<Finding> checkProject(ClaudeProject project) {
        InstalledPlugins installed = project.installedPlugins();
        List<Finding> findings = new ArrayList<>(installed.findings());
        project.settings().enabledPlugins().forEach((id, enabled) -> {
            if (enabled && installed.find(id).isEmpty() && !id.matches(".*@(builtin|inline|skills-dir|synced)")) {
                boolean marketplaceKnown = installed.marketplaces().containsKey(id.substring(id.lastIndexOf('@') + 1))
                        || !id.contains("@");
                findings.add((marketplaceKnown ? INSTALL_MISSING : INSTALL_MARKETPLACE_UNKNOWN)
                        .createFinding(
                                findEnablingOrigin(project, id),
                                "`" + id + "` is switched on, but "
                                        + (marketplaceKnown
                                                ? "it is not installed"
                                                : "its marketplace is not added here")
                                        + ", so nothing of it loads.",
                                (marketplaceKnown
                                                ? "Run `claude plugin install`"
                                                : "Run `claude plugin marketplace add`")
                                        + ", or remove the entry."));
            }
        });
        for (InstalledPlugin each : installed.enabled()) {
            Origin origin = findEnablingOrigin(project, each.id());
            if (installed.isDelisted(each)) {
                findings.add(DoctorFindingType.INSTALL_DELISTED.createFinding(
                        origin,
                        "The marketplace no longer lists `" + each.id() + "`, so nothing of it loads.",
                        "Uninstall it, or install its successor."));
                continue;
            }
            if (!project.files().isDirectory(each.folder())) {
                findings.add(INSTALL_MISSING.createFinding(
                        origin,
                        "The directory of `" + each.id() + "` is gone, so nothing of it loads.",
                        "Install it again, or remove the entry."));
                continue;
            }
            Plugin plugin = Optional.ofNullable(project.plugins().get(each.id()))
                    .orElseGet(() -> each.scan(project.files()).load());
            installed
                    .findMissingDependencies(plugin)
                    .forEach(dependency -> findings.add(INSTALL_DEPENDENCY_MISSING.createFinding(
                            origin,
                            "`" + each.id() + "` does not load, because it needs `" + dependency + "`.",
                            "Install that plugin and switch it on.")));
            each.sourceDirectory()
                    .flatMap(source -> checkStaleCopy(each, source, origin))
                    .ifPresent(findings::add);
            // Warnings and fixes concern only the plugin's author.
            plugin.findings().stream()
                    .filter(finding -> finding.severity() == Severity.ERROR)
                    .map(Finding::withoutFix)
                    .forEach(findings::add);
        }
        return findings;
    }

    /** Reports installed copies that have the version of {@code plugin} but different content. */
    static List<Finding> checkSource(Plugin plugin, InstalledPlugins installed) {
        return installed.all().stream()
                .filter(each -> each.name().equals(plugin.name())
                        && each.version().equals(plugin.manifest().version()))
                .flatMap(each ->
                        checkStaleCopy(
                                each, plugin.root(), Origin.of(plugin.root().resolve(PluginManifest.PATH)))
                                .stream())
                .toList();
    }

    private static Optional<Finding> checkStaleCopy(InstalledPlugin installed, Path source, Origin origin) {
        List<String> differing;
        try {
            differing = installed.isCachedCopy() ? installed.findFilesDifferingFrom(source) : List.of();
        } catch (DocumentException _) {
            return Optional.empty();
        }
        return differing.stream()
                .findFirst()
                .map(first -> INSTALL_STALE.createFinding(
                        origin,
                        "Sessions read the installed copy of `" + installed.id()
                                + "`, which differs from its source in " + first
                                + (differing.size() > 1 ? " and " + (differing.size() - 1) + " more." : "."),
                        "Raise the plugin's version if it is unchanged, then run `claude plugin update`."));
    }

    private static Origin findEnablingOrigin(ClaudeProject project, String id) {
        return project.settings()
                .get(JsonDocument.pointer("/enabledPlugins", id))
                .map(Setting::origin)
                .orElseGet(() -> Origin.of(project.settings(SettingsScope.USER).path()));
    }
}
