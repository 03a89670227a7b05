package dev.hookbeans.console.projects;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.console.cli.HookbeansCommand.ConsoleRequest;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.project.ClaudeProject;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The open projects: the startup directory, and those that the user added, which persist across restarts. */
@Component
public class ProjectRegistry {

    private final UserEnvironment environment;
    private final Optional<Path> overlay;
    private final Path rootsFile;
    private final String idKey;
    private final Set<String> openedIds = ConcurrentHashMap.newKeySet();

    private final List<OpenProject> openProjects = new CopyOnWriteArrayList<>();

    ProjectRegistry(ConsoleRequest request) {
        this.environment = request.environment();
        this.overlay = Optional.ofNullable(request.overlay());
        this.rootsFile = environment.stateDir().resolve("console/projects");
        this.idKey = loadIdKey(environment.stateDir().resolve("console/project-id-key"));
        openProject(request.directory(), environment);
        for (Path root : readStoredRoots()) {
            if (Files.isDirectory(root)) {
                openProject(root, environment);
            }
        }
    }

    public List<OpenProject> listProjects() {
        return List.copyOf(openProjects);
    }

    /** Returns the project that the console was started in. */
    public OpenProject getStartupProject() {
        return openProjects.getFirst();
    }

    public Optional<OpenProject> findProject(String id) {
        return openProjects.stream()
                .filter(project -> project.getId().equals(id))
                .findFirst();
    }

    /** Whether a project with this id is open, or has been since the console started. */
    public boolean wasOpened(String id) {
        return openedIds.contains(id);
    }

    /**
     * Returns the innermost open project that contains {@code file}, or {@code viewer} if the file is one of its
     * settings files or a user-level file.
     */
    public OpenProject findOwner(OpenProject viewer, Path file) {
        if (viewer.getClaudeProject().settings().files().stream()
                .anyMatch(settings -> settings.path().equals(file))) {
            return viewer;
        }
        return openProjects.stream()
                .filter(project -> file.startsWith(project.getRoot())
                        && !project.getEnvironment().home().startsWith(project.getRoot()))
                .max(Comparator.comparingInt(project -> project.getRoot().getNameCount()))
                .orElse(viewer);
    }

    /** Returns the access policy for {@code project}. It caches results, so use it for one request only. */
    public FileAccessPolicy createAccessPolicy(OpenProject project) {
        return new FileAccessPolicy(
                project.getClaudeProject(),
                openProjects.stream()
                        .filter(other -> other.getEnvironment().equals(project.getEnvironment()))
                        .map(OpenProject::getRoot)
                        .toList());
    }

    /** Invalidates every project's caches. Call it after writing files. */
    public void invalidateCaches() {
        openProjects.forEach(project -> project.getClaudeProject().invalidate());
    }

    /** Opens {@code root} without persisting it. */
    synchronized OpenProject openProject(Path root, UserEnvironment projectEnvironment) {
        return openProjects.stream()
                .filter(project -> project.getRoot().equals(root))
                .findFirst()
                .orElseGet(() -> {
                    OpenProject project = new OpenProject(
                            ClaudeProject.of(
                                    root,
                                    projectEnvironment,
                                    projectEnvironment.equals(environment) ? overlay : Optional.empty()),
                            idKey);
                    openedIds.add(project.getId());
                    openProjects.add(project);
                    return project;
                });
    }

    synchronized OpenProject addProject(Path root) {
        List<Path> roots = new ArrayList<>(readStoredRoots());
        roots.remove(root);
        roots.add(root);
        storeRoots(roots);
        return openProject(root, environment);
    }

    synchronized void removeProject(OpenProject project) {
        storeRoots(readStoredRoots().stream()
                .filter(root -> !root.equals(project.getRoot()))
                .toList());
        if (!project.equals(getStartupProject())) {
            openProjects.remove(project);
        }
    }

    private static String loadIdKey(Path file) {
        String key = TextFile.read(file).text().strip();
        if (key.isEmpty()) {
            key = UUID.randomUUID().toString();
            OwnerOnlyFiles.write(file, key);
        }
        return key;
    }

    /** Reads the persisted roots. The file has one URI per line, because a path may contain a line break. */
    private List<Path> readStoredRoots() {
        return TextFile.read(rootsFile)
                .text()
                .lines()
                .filter(line -> line.matches("file:///[\\w/%.~!$&'()*+,;=:@-]*"))
                .map(line -> Path.of(URI.create(line)))
                .toList();
    }

    private void storeRoots(List<Path> roots) {
        OwnerOnlyFiles.write(
                rootsFile,
                roots.stream().map(root -> root.toUri().toASCIIString() + "\n").collect(Collectors.joining()));
    }
}
