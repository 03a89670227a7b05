package dev.hookbeans.console.plugins;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.plugins.PluginLocator.MarketplacePlugin;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.FileView;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.plugin.PluginManifest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.springframework.web.util.UriUtils;

/**
 * The plugin that a request names. Several marketplace entries can share a directory, so the entry's name is part of
 * the identity.
 *
 * @param directoryEntries all entries whose source is {@code root}
 */
record PluginTarget(
        Path root,
        List<MarketplacePlugin> directoryEntries,
        Optional<MarketplacePlugin> listing,
        Optional<InstalledPlugin> install) {

    /**
     * Resolves the plugin that a request names, or rejects the request. An empty {@code entryName} selects the
     * directory's first entry, if it has any.
     */
    static PluginTarget requireTarget(OpenProject project, FileAccessPolicy accessPolicy, Path root, String entryName) {
        List<MarketplacePlugin> entries =
                PluginLocator.listMarketplaceEntries(accessPolicy.requireReadable(root), accessPolicy);
        Optional<MarketplacePlugin> listing = entries.stream()
                .filter(listed -> entryName.isEmpty() || listed.entry().name().equals(entryName))
                .findFirst();
        String name = entries.size() > 1 && listing.isPresent()
                ? listing.get().entry().name()
                : entryName;
        Optional<InstalledPlugin> install = project.getClaudeProject().installedPlugins().all().stream()
                .filter(plugin -> plugin.folder().equals(root)
                        && (name.isEmpty() || plugin.name().equals(name)))
                .findFirst();
        boolean found = listing.isPresent()
                || (install.isPresent() && Files.isDirectory(root))
                || (entryName.isEmpty()
                        && PluginLocator.findContainingPlugin(root, project, accessPolicy)
                                .filter(layout -> layout.root().equals(root))
                                .isPresent());
        if (!found) {
            throw RequestRejectedException.notFound(("There is no plugin " + entryName).strip() + " in " + root + ".");
        }
        return new PluginTarget(root, entries, listing, install);
    }

    static String buildUrl(OpenProject project, Path root, String entryName) {
        return project.getUrl("/plugin", "path", root)
                + (entryName.isEmpty() ? "" : "&entry=" + UriUtils.encode(entryName, StandardCharsets.UTF_8));
    }

    String buildUrl(OpenProject project) {
        return buildUrl(project, root, getEntryParameter());
    }

    /** Returns the entry's name, or an empty string if the directory alone identifies the plugin. */
    String getEntryParameter() {
        return isDirectoryShared() ? getName() : "";
    }

    boolean isDirectoryShared() {
        return directoryEntries.size() > 1;
    }

    /** Returns the name under which the plugin is installed. */
    String getName() {
        return listing.map(listed -> listed.entry().name())
                .orElseGet(() -> scan(FileView.disk()).name());
    }

    Path getManifestFile() {
        return root.resolve(PluginManifest.PATH);
    }

    boolean hasManifest() {
        return Files.exists(getManifestFile());
    }

    /** Scans the plugin through {@code files}, including its marketplace entry. */
    PluginLayout scan(FileView files) {
        return listing.flatMap(listed -> Marketplace.load(listed.marketplace().root(), files)
                        .entry(listed.entry().name()))
                .flatMap(Marketplace.Entry::scan)
                .or(() -> install.map(plugin -> plugin.scan(files)))
                .orElseGet(() -> Plugin.scan(root, files));
    }
}
