package dev.hookbeans.doctor;

import dev.hookbeans.Limits;
import dev.hookbeans.component.internal.ComponentScanner;
import dev.hookbeans.doctor.CheckTarget.Kind;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.PluginLayout;
import dev.hookbeans.plugin.PluginManifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the projects, plugins and marketplaces at or under a path. */
final class CheckTargetScanner {

    private static final Set<String> BUILD_OUTPUT = Set.of("node_modules", "target", "build", "dist", "vendor", "venv");

    private final FileView files = FileView.disk();
    private final Map<List<Object>, CheckTarget> targets = new LinkedHashMap<>();
    private final Set<Path> visited = new HashSet<>();

    private final Path home;

    private CheckTargetScanner(Path home) {
        this.home = files.toRealPath(home);
    }

    static List<CheckTarget> scan(List<Path> paths, Path home) {
        CheckTargetScanner scanner = new CheckTargetScanner(home);
        for (Path path : paths) {
            Path directory = findOwningDirectory(path.toAbsolutePath().normalize());
            scanner.visited.clear();
            if (!scanner.search(directory, 0, false)) {
                scanner.addTarget(new CheckTarget(directory, Kind.PROJECT));
            }
        }
        return List.copyOf(scanner.targets.values());
    }

    /** Maps a file, such as one passed by a commit hook, to the nearest enclosing plugin, marketplace or project. */
    private static Path findOwningDirectory(Path path) {
        if (!Files.isReadable(path)) {
            throw new IllegalArgumentException(path + (Files.exists(path) ? " cannot be read." : " does not exist."));
        }
        if (Files.isDirectory(path) && !path.endsWith(".claude") && !path.endsWith(".claude-plugin")) {
            return path;
        }
        return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
                .filter(directory -> Stream.of(".claude-plugin", ".claude", ".mcp.json", ".git")
                        .map(directory::resolve)
                        .anyMatch(Files::exists))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(path + " is in no project, plugin or marketplace."));
    }

    /** Returns whether any target was found. Inside a repository, a plugin must have a manifest. */
    private boolean search(Path directory, int depth, boolean inRepository) {
        if (!visited.add(files.toRealPath(directory))) {
            return false;
        }
        boolean marketplace = files.exists(directory.resolve(Marketplace.PATH));
        boolean plugin = files.exists(directory.resolve(PluginManifest.PATH))
                || (!inRepository && PluginLayout.isPlugin(directory, files));
        boolean project = files.isDirectory(directory.resolve(".claude"))
                || (!plugin && !marketplace && files.exists(directory.resolve(".mcp.json")));
        boolean listed = marketplace && addMarketplace(directory);
        if (plugin && !listed) {
            addTarget(new CheckTarget(directory, Kind.PLUGIN));
        }
        if (project) {
            addTarget(new CheckTarget(directory, Kind.PROJECT));
        }
        if (marketplace || plugin) {
            return true;
        }
        boolean repository = files.exists(directory.resolve(".git"));
        if (project) {
            // A session creates .claude in any start directory, so that directory must not hide other targets.
            if (!files.toRealPath(directory).equals(home)) {
                searchProject(directory, 1, !repository && !inRepository);
            }
            return true;
        }
        boolean foundAny = false;
        for (Path child : depth < Limits.SEARCH_DEPTH ? listSubdirectories(directory) : List.<Path>of()) {
            foundAny |= search(child, depth + 1, inRepository || repository);
        }
        if (!foundAny && repository) {
            addTarget(new CheckTarget(directory, hasSkills(directory) ? Kind.PLUGIN : Kind.PROJECT));
        }
        return foundAny || repository;
    }

    /** Finds the plugins and marketplaces in a project, and the repositories if it is not itself part of one. */
    private void searchProject(Path directory, int depth, boolean forRepositories) {
        for (Path child : listSubdirectories(directory)) {
            if (Files.isSymbolicLink(child)) {
                continue;
            }
            boolean repository = files.exists(child.resolve(".git"));
            if (repository ? forRepositories : files.isDirectory(child.resolve(".claude-plugin"))) {
                search(child, depth, !repository);
            } else if (!repository && depth < Limits.PROJECT_SEARCH_DEPTH) {
                searchProject(child, depth + 1, forRepositories);
            }
        }
    }

    /** Adds a marketplace and its local plugins. Returns whether it lists its own directory as a plugin. */
    private boolean addMarketplace(Path directory) {
        addTarget(new CheckTarget(directory, Kind.MARKETPLACE));
        boolean listsItself = false;
        for (Marketplace.Entry entry : Marketplace.load(directory).entries()) {
            Path source = entry.directory().filter(files::isDirectory).orElse(null);
            if (source != null) {
                addTarget(new CheckTarget(source, Kind.PLUGIN, Optional.of(entry)));
                listsItself |= source.equals(directory);
            }
        }
        return listsItself;
    }

    private boolean hasSkills(Path directory) {
        return listSubdirectories(directory.resolve("skills")).stream()
                .anyMatch(skill -> files.isFile(skill.resolve(ComponentScanner.SKILL_FILE)));
    }

    private List<Path> listSubdirectories(Path directory) {
        try {
            return files.list(directory).stream()
                    .filter(child -> {
                        String name = String.valueOf(child.getFileName());
                        return !name.startsWith(".")
                                && files.isDirectory(child)
                                && (!BUILD_OUTPUT.contains(name) || hasMarkerDirectory(child));
                    })
                    .toList();
        } catch (DocumentException _) {
            return List.of();
        }
    }

    private boolean hasMarkerDirectory(Path directory) {
        return Stream.of(".claude-plugin", ".claude", ".git")
                .map(directory::resolve)
                .anyMatch(files::exists);
    }

    private void addTarget(CheckTarget target) {
        String name = target.entry().map(Marketplace.Entry::name).orElse("");
        targets.putIfAbsent(List.of(target.path(), target.kind(), name), target);
    }
}
