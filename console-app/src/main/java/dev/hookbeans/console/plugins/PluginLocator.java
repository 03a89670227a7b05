package dev.hookbeans.console.plugins;

import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.plugin.PluginManifest;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds plugins and their files on disk. */
public final class PluginLocator {

    private static final Set<String> SKIPPED_DIRECTORIES =
            Set.of(".git", "node_modules", "target", "build", "__pycache__", ".venv");
    private static final int SEARCH_DEPTH = 3;
    private static final int MAX_LISTED_FILES = 500;

    private PluginLocator() {}

    /** A plugin's marketplace entry, with that marketplace and the plugin's directory. */
    record MarketplacePlugin(Marketplace marketplace, Marketplace.Entry entry, Path directory) {

        Path getMarketplaceFile() {
            return marketplace.root().resolve(Marketplace.PATH);
        }

        String getEntryPointer() {
            return "/plugins/" + marketplace.entries().indexOf(entry);
        }
    }

    /** Returns the plugin that contains {@code path}. */
    public static Optional<PluginLayout> findContainingPlugin(
            Path path, OpenProject project, FileAccessPolicy accessPolicy) {
        for (Path directory = path;
                directory != null && accessPolicy.isReadable(directory);
                directory = directory.getParent()) {
            if (Files.exists(directory.resolve(PluginManifest.PATH))
                    || needsNoManifest(directory, project, accessPolicy)) {
                return Optional.of(scanPlugin(directory, project, accessPolicy, FileView.disk()));
            }
        }
        // A marketplace entry alone can define a plugin. The project's dot directories are not part of such a plugin.
        return streamAncestorEntries(path, accessPolicy, FileView.disk())
                .filter(listed -> path.startsWith(listed.directory()) && accessPolicy.isReadable(listed.directory()))
                .filter(listed ->
                        !listed.directory().relativize(path).toString().startsWith("."))
                .max(Comparator.comparingInt(listed -> listed.directory().getNameCount()))
                .map(listed -> scanPlugin(listed.directory(), project, accessPolicy, FileView.disk()));
    }

    /** Scans the plugin in a directory, including what its marketplace entry declares. */
    public static PluginLayout scanPlugin(
            Path directory, OpenProject project, FileAccessPolicy accessPolicy, FileView files) {
        return findInstalledPlugin(directory, project)
                .map(install -> install.scan(files))
                .or(() -> findMarketplaceEntry(directory, accessPolicy, files)
                        .flatMap(listed -> listed.entry().scan()))
                .orElseGet(() -> Plugin.scan(directory, files));
    }

    static Optional<MarketplacePlugin> findMarketplaceEntry(
            Path directory, FileAccessPolicy accessPolicy, FileView files) {
        return streamAncestorEntries(directory, accessPolicy, files)
                .filter(listed -> listed.directory().equals(directory))
                .findFirst();
    }

    static List<MarketplacePlugin> listMarketplaceEntries(Path directory, FileAccessPolicy accessPolicy) {
        List<MarketplacePlugin> entries = streamAncestorEntries(directory, accessPolicy, FileView.disk())
                .filter(listed -> listed.directory().equals(directory))
                .toList();
        return entries.stream()
                .filter(listed ->
                        listed.getMarketplaceFile().equals(entries.getFirst().getMarketplaceFile()))
                .toList();
    }

    /** Returns the installed plugin that sessions load from the given directory. */
    static Optional<InstalledPlugin> findInstalledPlugin(Path directory, OpenProject project) {
        return project.getClaudeProject().installedPlugins().all().stream()
                .filter(plugin -> plugin.folder().equals(directory))
                .findFirst();
    }

    /**
     * Whether {@code directory} is a plugin even without a manifest, such as one that a marketplace entry or an
     * installation record names.
     */
    private static boolean needsNoManifest(Path directory, OpenProject project, FileAccessPolicy accessPolicy) {
        boolean isPluginsSkill = directory.resolveSibling("").endsWith("skills")
                && Files.exists(directory.resolve("../..").resolve(PluginManifest.PATH));
        return !isPluginsSkill
                && Files.isDirectory(directory)
                && PluginLayout.isPlugin(directory, FileView.disk())
                && (findInstalledPlugin(directory, project).isPresent()
                        || directory.equals(project.getRoot())
                        || findMarketplaceEntry(directory, accessPolicy, FileView.disk())
                                .isPresent());
    }

    /** A plugin in the project. {@code entryName} is empty unless several marketplace entries share its directory. */
    public record LocalPlugin(PluginLayout layout, String entryName) {}

    /** The plugins in a project, and the root directories of its marketplaces. */
    public record LocalSources(List<LocalPlugin> plugins, List<Path> marketplaces) {}

    /** Searches the project itself, its subdirectories, and its marketplaces' entries. */
    public static LocalSources findLocalSources(OpenProject project, FileAccessPolicy accessPolicy) {
        Set<Path> found = new TreeSet<>();
        List<Path> marketplaces = new ArrayList<>();
        Map<Path, Map<String, Marketplace.Entry>> entries = new HashMap<>();
        if (PluginLayout.isPlugin(project.getRoot(), FileView.disk())) {
            found.add(project.getRoot());
        }
        if (!project.getEnvironment().home().startsWith(project.getRoot())) {
            searchDirectory(project.getRoot(), 0, found, marketplace -> {
                marketplaces.add(marketplace);
                streamEntries(marketplace, accessPolicy, FileView.disk()).forEach(listed -> {
                    found.add(listed.directory());
                    entries.computeIfAbsent(listed.directory(), _ -> new LinkedHashMap<>())
                            .putIfAbsent(listed.entry().name(), listed.entry());
                });
            });
        }
        return new LocalSources(
                List.copyOf(found).parallelStream()
                        .flatMap(directory -> scanEntries(
                                directory,
                                entries.getOrDefault(directory, Map.of()).values()))
                        .toList(),
                marketplaces);
    }

    private static Stream<LocalPlugin> scanEntries(Path directory, Collection<Marketplace.Entry> entries) {
        return entries.isEmpty()
                ? Stream.of(new LocalPlugin(Plugin.scan(directory), ""))
                : entries.stream()
                        .flatMap(entry -> entry.scan().stream()
                                .map(layout -> new LocalPlugin(layout, entries.size() > 1 ? entry.name() : "")));
    }

    private static void searchDirectory(Path directory, int depth, Set<Path> found, Consumer<Path> marketplaces) {
        if (Files.isDirectory(directory.resolve(".claude-plugin"))) {
            if (Files.exists(directory.resolve(Marketplace.PATH))) {
                marketplaces.accept(directory);
            }
            if (Files.exists(directory.resolve(PluginManifest.PATH)) && found.add(directory)) {
                return;
            }
        }
        if (depth == SEARCH_DEPTH || (depth > 0 && found.contains(directory))) {
            return;
        }
        try {
            for (Path child : FileView.disk().list(directory)) {
                String name = child.getFileName().toString();
                boolean skipped = SKIPPED_DIRECTORIES.contains(name)
                        || (name.startsWith(".") && !name.equals(".claude"))
                        || name.equals("worktrees");
                if (!skipped && Files.isDirectory(child) && !Files.isSymbolicLink(child)) {
                    searchDirectory(child, depth + 1, found, marketplaces);
                }
            }
        } catch (DocumentException _) {
            // An unreadable directory contains no editable plugin.
        }
    }

    /** Returns the entries of the marketplaces at and above {@code path}, nearest first. */
    private static Stream<MarketplacePlugin> streamAncestorEntries(
            Path path, FileAccessPolicy accessPolicy, FileView files) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent)
                .filter(directory -> Files.exists(directory.resolve(Marketplace.PATH)))
                .flatMap(directory -> streamEntries(directory, accessPolicy, files));
    }

    private static Stream<MarketplacePlugin> streamEntries(
            Path directory, FileAccessPolicy accessPolicy, FileView files) {
        if (!accessPolicy.isReadable(directory.resolve(Marketplace.PATH))) {
            return Stream.empty();
        }
        Marketplace marketplace = Marketplace.load(directory, files);
        return marketplace.entries().stream()
                .flatMap(entry -> entry.directory().filter(Files::isDirectory).stream()
                        .map(plugin -> new MarketplacePlugin(marketplace, entry, plugin)));
    }

    /** Returns a bounded, sorted list of the files under {@code start}. Symbolic links are not followed. */
    static List<Path> listFiles(Path start) {
        List<Path> files = new ArrayList<>();
        try {
            Files.walkFileTree(start, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                    boolean skipped = !directory.equals(start)
                            && SKIPPED_DIRECTORIES.contains(
                                    directory.getFileName().toString());
                    return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    files.add(file);
                    return files.size() < MAX_LISTED_FILES ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
                }
            });
        } catch (IOException e) {
            throw new DocumentException.Read(start, e);
        }
        return files.stream().sorted().toList();
    }
}
