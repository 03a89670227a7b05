package dev.hookbeans.console.editor;

import dev.hookbeans.component.Component;
import dev.hookbeans.component.ComponentFile;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.console.forms.Form;
import dev.hookbeans.console.forms.FormDefinitions;
import dev.hookbeans.console.plugins.PluginLocator;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.RefreshingProjectCache;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.mcp.McpScope;
import dev.hookbeans.mcp.internal.McpFindingType;
import dev.hookbeans.mcp.internal.McpServerDefinitions;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.plugin.PluginManifest;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A file's type in the editor: its navigation {@code section}, the {@code plugin} that contains it, if any, the forms
 * that edit it, and the function that validates its text.
 */
record EditableFile(
        String section,
        String kind,
        @Nullable PluginLayout plugin,
        List<Form> forms,
        Function<String, ValidationResult> validator) {

    /** The findings in a text, and a warning if Claude Code would reject the file. */
    record ValidationResult(
            List<Finding> findings, @Nullable String rejectionWarning) {}

    static EditableFile classifyFile(Path path, OpenProject project, FileAccessPolicy accessPolicy) {
        Optional<SettingsFile> settings = project.getClaudeProject().settings().files().stream()
                .filter(file -> file.path().equals(path) && file.scope() != SettingsScope.PLUGIN)
                .findFirst();
        if (settings.isPresent()) {
            return ofSettings(path, settings.get().scope(), project);
        }
        if (path.endsWith(Marketplace.PATH)) {
            Path directory = path.resolve("../..").normalize();
            return new EditableFile(
                    "Plugins",
                    "marketplace",
                    null,
                    List.of(),
                    text -> createResult(
                            path,
                            Marketplace.load(directory, createFileView(path, text))
                                    .findings(),
                            null));
        }
        Optional<PluginLayout> plugin = PluginLocator.findContainingPlugin(path, project, accessPolicy);
        if (plugin.isPresent()) {
            return ofPluginFile(path, plugin.get(), project, accessPolicy);
        }
        if (path.endsWith(".mcp.json") || path.endsWith("managed-mcp.json")) {
            return ofMcpServers(path, project);
        }
        return project.getClaudeProject().components().all().stream()
                .filter(component -> component.file().equals(path))
                .findFirst()
                .map(component -> ofComponent(component.source()))
                .orElseGet(() ->
                        new EditableFile("", "file", null, List.of(), text -> new ValidationResult(List.of(), null)));
    }

    private static EditableFile ofSettings(Path path, SettingsScope scope, OpenProject project) {
        List<Form> forms = List.of(
                FormDefinitions.createPermissionsForm(),
                FormDefinitions.createEnvironmentForm(),
                FormDefinitions.createHooksForm());
        return new EditableFile("Settings", scope.label() + " settings", null, forms, text -> {
            SettingsFile file = SettingsFile.of(scope, TextFile.of(path, text));
            String rejectionWarning =
                    "Claude Code would reject this file and ignore its hooks and allow rules. The findings state what still applies.";
            return createResult(
                    path,
                    addDoctorFindings(file.findings(), path, text, project),
                    file.isDiscarded() ? rejectionWarning : null);
        });
    }

    private static EditableFile ofMcpServers(Path path, OpenProject project) {
        return new EditableFile(
                "MCP servers",
                "MCP servers",
                null,
                List.of(FormDefinitions.createMcpServersForm("/mcpServers")),
                text -> {
                    List<Finding> findings = McpServerDefinitions.read(
                                    path, McpScope.PROJECT, createFileView(path, text))
                            .findings();
                    List<String> fatal =
                            List.of(McpFindingType.MCP_UNREADABLE.code(), McpFindingType.MCP_NO_WRAPPER.code());
                    boolean rejected = findings.stream().anyMatch(finding -> fatal.contains(finding.code()));
                    return createResult(
                            path,
                            addDoctorFindings(findings, path, text, project),
                            rejected ? "Claude Code would start none of this file's servers." : null);
                });
    }

    private static EditableFile ofComponent(ComponentFile file) {
        ComponentKind kind = file.kind();
        return new EditableFile(
                "Context", kind.label(), null, List.of(FormDefinitions.createComponentForm(kind)), text -> {
                    Component component = Component.read(file, createFileView(file.path(), text));
                    String rejectionWarning = "Claude Code would skip this " + kind.label() + ".";
                    return createResult(
                            file.path(), component.findings(), component.isLoaded() ? null : rejectionWarning);
                });
    }

    private static EditableFile ofPluginFile(
            Path path, PluginLayout layout, OpenProject project, FileAccessPolicy accessPolicy) {
        Path root = layout.root();
        List<Form> forms = new ArrayList<>();
        String kind = "file";
        if (path.equals(root.resolve(PluginManifest.PATH))) {
            kind = "manifest";
            forms.add(FormDefinitions.createManifestForm());
            JsonNode manifest = layout.manifest().json();
            if (manifest.path("hooks").isObject()) {
                forms.add(FormDefinitions.createHooksForm());
            }
            if (manifest.path("mcpServers").isObject()) {
                forms.add(FormDefinitions.createMcpServersForm("/mcpServers"));
            }
        } else if (path.endsWith("hooks.json") || readJson(path).path("hooks").isObject()) {
            kind = "hooks";
            forms.add(FormDefinitions.createHooksForm());
        } else if (path.endsWith(".mcp.json") || readJson(path).has("mcpServers")) {
            kind = "MCP servers";
            // A plugin may omit the mcpServers wrapper.
            forms.add(FormDefinitions.createMcpServersForm(
                    readJson(path).isEmpty() || readJson(path).has("mcpServers") ? "/mcpServers" : ""));
        }
        for (ComponentFile component : layout.componentFiles()) {
            if (component.path().equals(path) && forms.isEmpty()) {
                kind = component.kind().label();
                forms.add(FormDefinitions.createComponentForm(component.kind()));
            }
        }
        return new EditableFile("Plugins", kind, layout, forms, text -> {
            Plugin plugin = PluginLocator.scanPlugin(root, project, accessPolicy, createFileView(path, text))
                    .load();
            return createResult(
                    path,
                    project.getDoctor().check(plugin),
                    plugin.isLoadable() ? null : "Claude Code would reject the entire plugin.");
        });
    }

    /**
     * Adds doctor's findings, unless so many plugins are enabled that doctor is too slow to run while the user types.
     */
    private static List<Finding> addDoctorFindings(
            List<Finding> fileFindings, Path path, String text, OpenProject project) {
        if (project.getClaudeProject().installedPlugins().enabled().size()
                > RefreshingProjectCache.MAX_UNCACHED_PLUGINS) {
            return fileFindings;
        }
        List<Finding> doctorFindings =
                project.getDoctor().check(project.getClaudeProject().withUnsaved(path, text));
        return Stream.concat(fileFindings.stream(), doctorFindings.stream())
                .map(Finding::withoutFix)
                .distinct()
                .toList();
    }

    private static JsonNode readJson(Path path) {
        try {
            return path.toString().endsWith(".json") ? JsonDocument.read(path).root() : MissingNode.getInstance();
        } catch (DocumentException _) {
            return MissingNode.getInstance();
        }
    }

    private static FileView createFileView(Path path, String text) {
        return FileView.disk().with(path, text);
    }

    private static ValidationResult createResult(Path path, List<Finding> findings, @Nullable String rejectionWarning) {
        return new ValidationResult(
                findings.stream()
                        .filter(finding -> finding.origin().file().equals(path))
                        .toList(),
                rejectionWarning);
    }
}
