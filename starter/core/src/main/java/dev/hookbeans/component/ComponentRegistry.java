package dev.hookbeans.component;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.internal.ComponentFindingType;
import dev.hookbeans.component.internal.ComponentScanner;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of components that resolves names with Claude Code's precedence rules. */
public final class ComponentRegistry {

    /** A component's name within the namespace of its kind. */
    private record Name(ComponentKind kind, String name) {}

    private final List<Component> all;
    private final List<Finding> scanFindings;
    private final Map<Name, Component> activeByName = new HashMap<>();
    private final @Nullable Path userDirectory;

    private ComponentRegistry(
            List<Component> byDescendingPrecedence, List<Finding> scanFindings, @Nullable Path userDirectory) {
        this.all = List.copyOf(byDescendingPrecedence);
        this.scanFindings = List.copyOf(scanFindings);
        this.userDirectory = userDirectory;
        List<Component> loaded = all.stream().filter(Component::isLoaded).toList();
        loaded.forEach(component -> activeByName.putIfAbsent(getName(component), component));
        loaded.forEach(component -> component
                .getAliases()
                .forEach(alias ->
                        activeByName.putIfAbsent(new Name(component.kind().getNamespaceKind(), alias), component)));
    }

    /** Creates a registry. If two components have the same name, the earlier one takes precedence. */
    public static ComponentRegistry of(List<Component> byDescendingPrecedence) {
        return new ComponentRegistry(byDescendingPrecedence, List.of(), null);
    }

    /** Loads the managed, user and project components for a session started in {@code root}. */
    public static ComponentRegistry load(Path root, UserEnvironment environment, FileView files) {
        Path managed = environment.managedDir().resolve(".claude");
        Path user = environment.claudeConfigDir();
        List<Path> project = findProjectDirectories(root, environment.home());
        ComponentScanner scanner = new ComponentScanner(files, "");
        for (ComponentKind kind : ComponentKind.values()) {
            List<Path> directories = new ArrayList<>(project);
            // For skills and commands the user scope overrides the project; for other kinds the project overrides it.
            directories.add(kind.getNamespaceKind() == ComponentKind.SKILL ? 0 : directories.size(), user);
            directories.addFirst(managed);
            directories.forEach(directory -> scanner.scan(kind, directory.resolve(kind.directory())));
        }
        List<Component> components = scanner.getComponentFiles().stream()
                .map(file -> Component.read(file, files))
                .toList();
        return new ComponentRegistry(components, scanner.getFindings(), user);
    }

    /** Returns the {@code .claude} directories from {@code root} up to its repository's root, nearest first. */
    private static List<Path> findProjectDirectories(Path root, Path home) {
        List<Path> directories = new ArrayList<>();
        for (Path directory = root; directory != null && !directory.equals(home); directory = directory.getParent()) {
            directories.add(directory.resolve(".claude"));
            if (Files.exists(directory.resolve(".git"))) {
                break;
            }
        }
        return directories;
    }

    /** Returns a registry that also contains another registry's components, with lower precedence. */
    public ComponentRegistry withFallback(ComponentRegistry fallback) {
        return new ComponentRegistry(
                Stream.concat(all.stream(), fallback.all.stream()).toList(),
                Stream.concat(scanFindings.stream(), fallback.scanFindings.stream())
                        .toList(),
                userDirectory);
    }

    /** All components, including skipped and shadowed ones. */
    public List<Component> all() {
        return all;
    }

    /** Returns the components of type {@code kind} that are loaded and not shadowed. */
    public <C extends Component> List<C> active(Class<C> kind) {
        return all.stream()
                .filter(component -> kind.isInstance(component)
                        && component.isLoaded()
                        && findShadowingComponent(component).isEmpty())
                .map(kind::cast)
                .toList();
    }

    /** Returns the component that shadows {@code component}, if any. Rules never shadow each other. */
    public Optional<Component> findShadowingComponent(Component component) {
        return Optional.ofNullable(activeByName.get(getName(component)))
                .filter(shadowing ->
                        !shadowing.equals(component) && component.isLoaded() && !(component instanceof Rule));
    }

    public Optional<Skill> skill(String name) {
        return findComponent(ComponentKind.SKILL, name, Skill.class);
    }

    /** Finds a command by {@code name}. Empty if a skill shadows it. */
    public Optional<Command> command(String name) {
        return findComponent(ComponentKind.SKILL, name, Command.class);
    }

    public Optional<Subagent> agent(String name) {
        return findComponent(ComponentKind.AGENT, name, Subagent.class);
    }

    public Optional<OutputStyle> outputStyle(String name) {
        return findComponent(ComponentKind.OUTPUT_STYLE, name, OutputStyle.class);
    }

    public List<Rule> rules() {
        return active(Rule.class);
    }

    /** Validates each file and reports name conflicts. The result is computed on each call. */
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(scanFindings);
        Set<Map.Entry<Name, Path>> checkedFiles = new HashSet<>();
        for (Component component : all) {
            // A second link to the same file is the same component.
            if (checkedFiles.add(Map.entry(getName(component), FileView.disk().toRealPath(component.file())))) {
                findings.addAll(component.findings());
                findShadowingComponent(component)
                        .ifPresent(shadowing -> findings.add(createNameConflictFinding(component, shadowing)));
            }
        }
        return findings;
    }

    private Finding createNameConflictFinding(Component shadowed, Component shadowing) {
        boolean overridden = userDirectory != null
                && shadowed.file().startsWith(userDirectory)
                && !shadowing.file().startsWith(userDirectory);
        Path shadowingPath = shadowed.isInPlugin()
                ? shadowed.file().resolveSibling("").relativize(shadowing.file())
                : shadowing.file();
        return (overridden ? ComponentFindingType.COMPONENT_OVERRIDDEN : ComponentFindingType.COMPONENT_NAME_TAKEN)
                .createFinding(
                        Origin.of(shadowed.file()),
                        "The " + shadowing + " in " + shadowingPath
                                + " has the same name, so only one of the two is used.",
                        "Rename or remove one of them.");
    }

    private <C extends Component> Optional<C> findComponent(ComponentKind kind, String name, Class<C> type) {
        return Optional.ofNullable(activeByName.get(new Name(kind, name)))
                .filter(type::isInstance)
                .map(type::cast);
    }

    private static Name getName(Component component) {
        return new Name(component.kind().getNamespaceKind(), component.name());
    }
}
