package dev.hookbeans.console.plugins;

import dev.hookbeans.component.ComponentFile;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.changes.ChangeReviewService;
import dev.hookbeans.console.changes.PendingChange;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.PluginEdits;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Creates, renames and deletes plugins and their files. Each request returns a review. */
@Controller
@RequestMapping("/projects/{project}/plugins")
class PluginChangeController {

    private final ChangeReviewService reviews;
    private final ProjectRegistry projects;

    PluginChangeController(ChangeReviewService reviews, ProjectRegistry projects) {
        this.reviews = reviews;
        this.projects = projects;
    }

    @PostMapping("/create")
    ModelAndView createPlugin(
            @PathVariable OpenProject project,
            @RequestParam String name,
            @RequestParam(defaultValue = "") String description,
            @RequestParam(defaultValue = "") String author,
            @RequestParam(defaultValue = "project") String place) {
        Path parent = place.equals("user")
                ? project.getEnvironment().claudeConfigDir().resolve("skills")
                : project.getRoot().resolve("plugins");
        Path directory = parent.resolve(PluginFileEdits.requireValidName(name));
        return reviews.proposeChange(
                project,
                "Create the plugin " + name,
                () -> PluginEdits.create(PluginFileEdits.requireAbsent(directory), name, description, author)
                        .and(
                                place.equals("user")
                                        ? EditPlan.none()
                                        : planNewEntry(project.getRoot(), name, description)),
                PluginTarget.buildUrl(project, directory, ""));
    }

    /** Plans to list a new plugin in the project's marketplace, if it has one. */
    private static EditPlan planNewEntry(Path root, String name, String description) {
        if (!Files.exists(root.resolve(Marketplace.PATH))) {
            return EditPlan.none();
        }
        if (Marketplace.load(root).entry(name).isPresent()) {
            throw RequestRejectedException.invalid("The marketplace already has a plugin called " + name + ".");
        }
        ObjectNode entry =
                JsonNodeFactory.instance.objectNode().put("name", name).put("source", "./plugins/" + name);
        return JsonDocument.read(root.resolve(Marketplace.PATH))
                .edit()
                .append("/plugins", description.isBlank() ? entry : entry.put("description", description))
                .remove(JsonDocument.pointer("/renames", name))
                .plan();
    }

    /** Enables or disables a plugin in the scope that currently sets it, or else in the local scope. */
    @PostMapping("/switch")
    ModelAndView setEnabled(
            @PathVariable OpenProject project,
            @RequestParam String id,
            @RequestParam boolean on,
            @RequestParam(defaultValue = "false") boolean fromDetail) {
        String key = JsonDocument.pointer("/enabledPlugins", id);
        return reviews.proposeChange(project, () -> {
            ClaudeProject claude = project.getClaudeProject();
            SettingsScope scope = claude.settings().get(key).map(Setting::scope).orElse(SettingsScope.LOCAL);
            EditPlan plan = claude.settings(scope).edit().set(key, on).plan();
            if (claude.withUnsaved(plan).settings(scope).isDiscarded()) {
                throw RequestRejectedException.invalid(
                        "Claude Code discards " + claude.settings(scope).path()
                                + ", so this switch would have no effect. Fix the errors that Doctor reports in that file first.");
            }
            Optional<InstalledPlugin> install = claude.installedPlugins().find(id);
            PendingChange change = new PendingChange(
                    (on ? "Enable " : "Disable ") + id,
                    plan,
                    install.filter(_ -> fromDetail)
                            .map(plugin -> PluginTarget.buildUrl(project, plugin.folder(), plugin.name()))
                            .orElse(project.getUrl("/plugins", "tab", "installed")));
            if (on) {
                install.ifPresent(plugin -> claude.installedPlugins()
                        .findMissingDependencies(plugin.scan().load())
                        .forEach(dependency -> change.addRiskWarning(
                                id + " does not load until " + dependency + " is enabled.", "Save anyway")));
            }
            return warnOfUnloadedPlugins(change, claude, plan, id);
        });
    }

    /** Warns of each plugin other than {@code changedId} that loads now and would not after {@code plan}. */
    private static PendingChange warnOfUnloadedPlugins(
            PendingChange change, ClaudeProject claude, EditPlan plan, String changedId) {
        Set<String> loadedAfter = claude.withUnsaved(plan).plugins().keySet();
        claude.plugins().keySet().stream()
                .filter(id -> !id.equals(changedId) && !loadedAfter.contains(id))
                .forEach(id -> change.addRiskWarning(
                        id + " requires " + changedId + ", and would no longer load.", "Save anyway"));
        return change;
    }

    /** The request parameters that identify a plugin; see {@link PluginTarget}. */
    record PluginParameters(Path plugin, @Nullable String entry) {}

    @PostMapping("/bump")
    ModelAndView bumpVersion(@PathVariable OpenProject project, PluginParameters parameters) {
        return proposeChange(project, parameters, target -> {
            target.listing().filter(_ -> !target.hasManifest()).ifPresent(listed -> {
                throw RequestRejectedException.invalid("This plugin has no manifest. Raise the version of its entry in "
                        + listed.getMarketplaceFile() + ".");
            });
            return new PendingChange(
                    "Raise the version of " + target.getName(),
                    new PluginRefactoring(project.getClaudeProject(), target).planVersionBump(),
                    target.buildUrl(project));
        });
    }

    @PostMapping("/rename")
    ModelAndView renamePlugin(
            @PathVariable OpenProject project, PluginParameters parameters, @RequestParam String name) {
        return proposeChange(project, parameters, target -> {
            PendingChange change = new PendingChange(
                    "Rename the plugin " + target.getName() + " to " + name,
                    new PluginRefactoring(project.getClaudeProject(), target)
                            .planRename(PluginFileEdits.requireValidName(name)),
                    PluginTarget.buildUrl(project, target.root(), target.isDirectoryShared() ? name : ""));
            target.install()
                    .filter(install ->
                            target.listing().isPresent() && !install.name().equals(name))
                    .ifPresent(install -> change.addWarning(
                            "Sessions load it under the new name, but `claude plugin list` shows it only after `claude plugin install "
                                    + name + "@" + install.marketplace() + "`."));
            return target.listing().isEmpty() && target.install().isEmpty()
                    ? change
                    : change.addWarning("Permission rules and prompts that use the old name are not updated.");
        });
    }

    @PostMapping("/delete")
    ModelAndView deletePlugin(@PathVariable OpenProject project, PluginParameters parameters) {
        return proposeChange(project, parameters, target -> {
            PluginRefactoring refactoring = new PluginRefactoring(project.getClaudeProject(), target);
            EditPlan plan = refactoring.planDelete();
            PendingChange change = new PendingChange(
                            "Delete the plugin " + target.getName(), plan, project.getUrl() + "/plugins")
                    .addRiskWarning(
                            refactoring.keepsFilesOnDelete()
                                    ? "Only the marketplace entry is deleted, because its directory is shared."
                                    : "Every file in " + target.root() + " will be deleted.",
                            "Delete");
            return warnOfUnloadedPlugins(
                    change,
                    project.getClaudeProject(),
                    plan,
                    target.install().map(InstalledPlugin::id).orElseGet(target::getName));
        });
    }

    @PostMapping("/add-component")
    ModelAndView addComponent(
            @PathVariable OpenProject project,
            PluginParameters parameters,
            @RequestParam ComponentKind kind,
            @RequestParam String name,
            @RequestParam String description) {
        return proposeChange(project, parameters, target -> {
            Path file = target.root().resolve(kind.defaultPath(PluginFileEdits.requireValidName(name)));
            return new PendingChange(
                    "Add the " + kind.label() + " " + name,
                    new PluginPathRefactoring(target)
                            .planAddComponent(kind, file, PluginFileEdits.renderComponent(kind, name, description)),
                    project.getUrl("/file", "path", file));
        });
    }

    @PostMapping("/add-file")
    ModelAndView addFile(@PathVariable OpenProject project, PluginParameters parameters, @RequestParam String name) {
        return proposeChange(project, parameters, target -> {
            Path file = resolveInPlugin(project, target, name);
            if (name.strip().endsWith("/")) {
                throw RequestRejectedException.invalid(
                        "name must end in a file name, as in docs/usage.md, but was '" + name + "'.");
            }
            return new PendingChange(
                    "Add " + name,
                    PluginFileEdits.planCreate(file, name.endsWith(".sh") ? "#!/bin/sh\n" : ""),
                    project.getUrl("/file", "path", file));
        });
    }

    @PostMapping("/rename-file")
    ModelAndView renameFile(
            @PathVariable OpenProject project,
            PluginParameters parameters,
            @RequestParam String name,
            @RequestParam String to) {
        return proposeChange(project, parameters, target -> {
            Path from = resolveInPlugin(project, target, name);
            List<ComponentFile> components = target.scan(FileView.disk()).componentFiles();
            boolean isComponent = components.stream()
                    .anyMatch(component ->
                            component.path().equals(from) || component.path().equals(from.resolve("SKILL.md")));
            Path destination = resolveInPlugin(
                    project, target, isComponent ? completeComponentPath(name.strip(), to.strip()) : to);
            EditPlan plan = new PluginPathRefactoring(target).planMove(from, destination);
            PendingChange change = createFileChange(
                    "Rename " + name + " to " + target.root().relativize(destination), plan, project, target, from);
            Set<Path> loadedAfter = target.scan(FileView.disk().with(plan)).componentFiles().stream()
                    .map(ComponentFile::path)
                    .collect(Collectors.toSet());
            components.stream()
                    .filter(component -> component.path().startsWith(from)
                            && !loadedAfter.contains(destination.resolve(from.relativize(component.path()))))
                    .forEach(component -> change.addRiskWarning(
                            "The " + component.kind().label() + " " + component.name() + " would no longer load.",
                            "Save anyway"));
            return change;
        });
    }

    /** Adds the directory and extension of {@code oldPath} to a {@code newPath} that omits them. */
    private static String completeComponentPath(String oldPath, String newPath) {
        return (newPath.contains("/") ? "" : oldPath.substring(0, oldPath.lastIndexOf('/') + 1))
                + newPath
                + (oldPath.endsWith(".md") && !newPath.matches(".*\\.[a-zA-Z]+") ? ".md" : "");
    }

    @PostMapping("/delete-file")
    ModelAndView deleteFile(@PathVariable OpenProject project, PluginParameters parameters, @RequestParam String name) {
        return proposeChange(project, parameters, target -> {
            Path path = resolveInPlugin(project, target, name);
            return createFileChange(
                    "Delete " + name, new PluginPathRefactoring(target).planDelete(path), project, target, path);
        });
    }

    private static PendingChange createFileChange(
            String title, EditPlan plan, OpenProject project, PluginTarget target, Path removedPath) {
        return target.getManifestFile().startsWith(removedPath)
                ? new PendingChange(title, plan, project.getUrl() + "/plugins")
                        .addRiskWarning(
                                "The plugin loses its manifest, with its name, version and all that it declares.",
                                "Save anyway")
                : new PendingChange(title, plan, target.buildUrl(project));
    }

    private ModelAndView proposeChange(
            OpenProject project, PluginParameters parameters, Function<PluginTarget, PendingChange> planner) {
        if (Objects.isNull(parameters.plugin())) {
            throw RequestRejectedException.invalid("The parameter plugin is missing.");
        }
        return reviews.proposeChange(project, () -> {
            FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
            return planner.apply(PluginTarget.requireTarget(
                    project,
                    accessPolicy,
                    accessPolicy.requireWritable(parameters.plugin()),
                    Objects.toString(parameters.entry(), "")));
        });
    }

    private Path resolveInPlugin(OpenProject project, PluginTarget target, String name) {
        if (name.indexOf(0) < 0) {
            Path path = target.root().resolve(name.strip()).normalize();
            if (path.startsWith(target.root()) && !path.equals(target.root())) {
                return projects.createAccessPolicy(project).requireWritable(path);
            }
        }
        throw RequestRejectedException.forbidden(name + " is not inside the plugin.");
    }
}
