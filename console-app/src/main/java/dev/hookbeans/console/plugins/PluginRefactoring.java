package dev.hookbeans.console.plugins;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.plugins.PluginLocator.MarketplacePlugin;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginEdits;
import dev.hookbeans.plugin.PluginManifest;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsScope;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Plans one change to a whole plugin, together with the marketplace, dependents and settings that refer to it. */
final class PluginRefactoring {

    private final ClaudeProject project;
    private final PluginTarget plugin;
    private final TextEdits edits = new TextEdits();

    PluginRefactoring(ClaudeProject project, PluginTarget plugin) {
        this.project = project;
        this.plugin = plugin;
    }

    /** Plans to rename the plugin to {@code name}. The directory is not renamed, so paths to it stay valid. */
    EditPlan planRename(String name) {
        Plugin.named(name).build();
        if (plugin.listing().isEmpty() || (plugin.hasManifest() && !plugin.isDirectoryShared())) {
            edits.editJson(plugin.getManifestFile(), edit -> edit.set("/name", name));
        }
        if (!plugin.getName().equals(name)) {
            plugin.listing().ifPresent(listed -> renameEntry(listed, name));
            plugin.install()
                    .ifPresent(install -> editSettingsKeys(install, (edit, pointer) -> {
                        String id = name + "@" + install.marketplace();
                        edit.remove(JsonDocument.pointer(pointer.substring(0, pointer.lastIndexOf('/')), id))
                                .rename(pointer, id);
                    }));
        }
        return edits.toPlan();
    }

    /**
     * Plans to delete the plugin. Only its marketplace entry is deleted if other entries or the marketplace share its
     * directory.
     */
    EditPlan planDelete() {
        plugin.listing()
                .ifPresent(listed -> edits.editJson(listed.getMarketplaceFile(), edit -> {
                    edit.remove(listed.getEntryPointer());
                    recordRename(edit, listed.entry().name(), NullNode.getInstance());
                }));
        plugin.install().ifPresent(install -> editSettingsKeys(install, JsonEdit::remove));
        return edits.toPlan().and(keepsFilesOnDelete() ? EditPlan.none() : PluginEdits.delete(plugin.root()));
    }

    boolean keepsFilesOnDelete() {
        return plugin.isDirectoryShared()
                || plugin.listing()
                        .filter(listed -> listed.marketplace().root().equals(plugin.root()))
                        .isPresent();
    }

    EditPlan planVersionBump() {
        EditPlan bump = PluginEdits.bumpVersion(plugin.root());
        String version = Plugin.scan(plugin.root(), FileView.disk().with(bump))
                .manifest()
                .version()
                .orElseThrow();
        plugin.directoryEntries().stream()
                .filter(listed -> listed.entry().manifest().version().isPresent())
                .forEach(listed -> edits.editJson(
                        listed.getMarketplaceFile(), edit -> edit.set(listed.getEntryPointer() + "/version", version)));
        return bump.and(edits.toPlan());
    }

    private void renameEntry(MarketplacePlugin listed, String name) {
        Marketplace marketplace = listed.marketplace();
        if (marketplace.entry(name).isPresent()) {
            throw RequestRejectedException.invalid(
                    "The marketplace " + marketplace.name() + " already has a plugin called " + name + ".");
        }
        edits.editJson(listed.getMarketplaceFile(), edit -> {
            edit.set(listed.getEntryPointer() + "/name", name).remove(JsonDocument.pointer("/renames", name));
            recordRename(edit, listed.entry().name(), name);
            for (int index = 0; index < marketplace.entries().size(); index++) {
                renameDependency(edit, "/plugins/" + index, listed, name);
            }
        });
        for (Marketplace.Entry other : marketplace.entries()) {
            other.directory()
                    .filter(directory ->
                            !Plugin.scan(directory).manifest().dependencies().isEmpty())
                    .ifPresent(directory -> edits.editJson(
                            directory.resolve(PluginManifest.PATH), edit -> renameDependency(edit, "", listed, name)));
        }
    }

    /**
     * Records in {@code renames} that {@code oldName} maps to {@code target}, so that Claude Code migrates other users'
     * settings.
     */
    private static void recordRename(JsonEdit marketplace, String oldName, Object target) {
        marketplace.set(JsonDocument.pointer("/renames", oldName), target);
    }

    private static void renameDependency(JsonEdit edit, String owner, MarketplacePlugin listed, String name) {
        String oldName = listed.entry().name();
        String marketplace = listed.marketplace().name();
        JsonNode dependencies = edit.at(owner + "/dependencies");
        for (int index = 0; dependencies.isArray() && index < dependencies.size(); index++) {
            JsonNode dependency = dependencies.get(index);
            String pointer = owner + "/dependencies/" + index + (dependency.isObject() ? "/name" : "");
            String text = edit.at(pointer).stringValue("");
            if ((text.equals(oldName) || text.equals(oldName + "@" + marketplace))
                    && dependency.path("marketplace").stringValue(marketplace).equals(marketplace)) {
                edit.set(pointer, name + text.substring(oldName.length()));
            }
        }
    }

    /** Calls {@code change} with the pointer of each writable setting that is keyed by the plugin's id. */
    private void editSettingsKeys(InstalledPlugin install, BiConsumer<JsonEdit, String> change) {
        Set<SettingsScope> writable = Set.of(SettingsScope.USER, SettingsScope.PROJECT, SettingsScope.LOCAL);
        project.settings().files().stream()
                .filter(file -> writable.contains(file.scope()))
                .forEach(file -> {
                    for (String parent : List.of("/enabledPlugins", "/pluginConfigs")) {
                        String pointer = JsonDocument.pointer(parent, install.id());
                        if (file.get(pointer).isPresent()) {
                            edits.editJson(file.path(), edit -> {
                                if (!edit.at(pointer).isMissingNode()) {
                                    change.accept(edit, pointer);
                                }
                            });
                        }
                    }
                });
    }
}
