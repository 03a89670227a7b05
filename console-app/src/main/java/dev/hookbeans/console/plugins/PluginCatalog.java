package dev.hookbeans.console.plugins;

import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.InstalledPlugins;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.PluginManifest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A project's plugins: those in the project, those installed, and those available from marketplaces. */
record PluginCatalog(List<Entry> local, List<Entry> installed, List<Entry> offered) {

    /**
     * One plugin. Its marketplace is empty for a local plugin, and its directory is null if it has not been fetched.
     */
    record Entry(
            String name,
            String version,
            String description,
            String marketplace,
            @Nullable Path directory,
            @Nullable InstalledPlugin install,
            String entryName) {

        static Entry of(
                PluginManifest manifest,
                String from,
                @Nullable Path directory,
                @Nullable InstalledPlugin install,
                String entryName) {
            return new Entry(
                    install == null || from.isEmpty() ? manifest.name() : install.name(),
                    manifest.version().orElse(""),
                    manifest.description().orElse(""),
                    from,
                    directory,
                    install,
                    entryName);
        }

        public String buildUrl(OpenProject project) {
            return PluginTarget.buildUrl(project, Objects.requireNonNull(directory), entryName);
        }

        public String getMaskedDescription() {
            return Secrets.mask(description);
        }
    }

    static PluginCatalog of(OpenProject project, FileAccessPolicy accessPolicy) {
        InstalledPlugins installedPlugins = project.getClaudeProject().installedPlugins();
        Map<Path, List<InstalledPlugin>> byDirectory =
                installedPlugins.all().stream().collect(Collectors.groupingBy(InstalledPlugin::folder));
        List<Entry> offered = new ArrayList<>();
        installedPlugins.marketplaces().forEach((name, marketplace) -> {
            for (Marketplace.Entry entry : marketplace.entries()) {
                Optional<InstalledPlugin> install = installedPlugins.find(entry.name() + "@" + name);
                Optional<Path> directory = entry.directory().or(() -> install.map(InstalledPlugin::folder));
                offered.add(
                        Entry.of(entry.manifest(), name, directory.orElse(null), install.orElse(null), entry.name()));
            }
        });
        return new PluginCatalog(
                sortByName(PluginLocator.findLocalSources(project, accessPolicy).plugins().stream()
                        .map(plugin -> Entry.of(
                                plugin.layout().manifest(),
                                "",
                                plugin.layout().root(),
                                byDirectory.getOrDefault(plugin.layout().root(), List.of()).stream()
                                        .filter(install -> plugin.entryName().isEmpty()
                                                || install.name().equals(plugin.entryName()))
                                        .findFirst()
                                        .orElse(null),
                                plugin.entryName()))
                        .toList()),
                sortByName(installedPlugins.all().stream()
                        .map(plugin -> Entry.of(
                                plugin.scan().manifest(), plugin.marketplace(), plugin.folder(), plugin, plugin.name()))
                        .toList()),
                sortByName(offered));
    }

    int countEntries() {
        return local.size() + installed.size() + offered.size();
    }

    private static List<Entry> sortByName(List<Entry> entries) {
        return entries.stream()
                .sorted(Comparator.comparing(Entry::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }
}
