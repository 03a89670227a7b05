package dev.hookbeans.instructions;

import static dev.hookbeans.instructions.internal.InstructionFindingType.INSTRUCTIONS_UNREADABLE;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Component;
import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.internal.ComponentScanner;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.instructions.InstructionFile.Kind;
import dev.hookbeans.instructions.InstructionFile.Trigger;
import dev.hookbeans.instructions.InstructionImport.Status;
import dev.hookbeans.internal.GitRepositories;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Discovers instruction files and follows their imports as Claude Code does. Not thread-safe. */
final class InstructionLoader {

    static final int MAX_IMPORT_DEPTH = 4;
    static final int MAX_MEMORY_LINES = 200;
    static final int MAX_MEMORY_CHARACTERS = 25_000;

    private static final int MAX_FILE_BYTES = 4 << 20;
    private static final int NESTED_SEARCH_DEPTH = 4;
    private static final List<String> CLAUDE_FILES = List.of("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md");
    private static final Pattern UNSEARCHED_DIRECTORY =
            Pattern.compile("\\..*|node_modules|target|build|dist|out|vendor|venv|__pycache__");

    private final Path root;
    private final UserEnvironment environment;
    private final Settings settings;
    private final boolean externalImportsApproved;
    private final FileView files;
    private final Set<Path> loadedPaths = new HashSet<>();
    private final Deque<Path> importChain = new ArrayDeque<>();
    private final List<InstructionFile> roots = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private int entryCount;

    InstructionLoader(
            Path root,
            UserEnvironment environment,
            Settings settings,
            boolean externalImportsApproved,
            FileView files) {
        this.root = root;
        this.environment = environment;
        this.settings = settings;
        this.externalImportsApproved = externalImportsApproved;
        this.files = files;
    }

    /** Returns a loader that reads through {@code view} and skips the files that this one has loaded. */
    InstructionLoader fork(FileView view) {
        InstructionLoader fork = new InstructionLoader(root, environment, settings, externalImportsApproved, view);
        fork.loadedPaths.addAll(loadedPaths);
        fork.findings.addAll(findings);
        return fork;
    }

    Path getRoot() {
        return root;
    }

    List<Finding> getFindings() {
        return findings;
    }

    List<InstructionFile> loadRoots() {
        Trigger start = Trigger.SESSION_START;
        addFile(environment.managedDir().resolve("CLAUDE.md"), Kind.CLAUDE_MD, SettingsScope.MANAGED, start, List.of());
        settings.get("/claudeMd")
                .ifPresent(setting -> addText(
                        TextFile.of(setting.origin().file(), setting.value().asString()),
                        Kind.SETTING,
                        SettingsScope.MANAGED,
                        setting.value().asString().length()));
        addRules(environment.managedDir().resolve(".claude/rules"), SettingsScope.MANAGED, start);
        addFile(getUserFile(), Kind.CLAUDE_MD, SettingsScope.USER, start, List.of());
        addRules(environment.claudeConfigDir().resolve("rules"), SettingsScope.USER, start);
        boolean readsAgentsFiles = readsAgentsFiles();
        listAncestors().forEach(directory -> addDirectory(directory, start, readsAgentsFiles));
        addMemory();
        return List.copyOf(roots);
    }

    List<InstructionFile> loadNested() {
        addSubdirectories(root, 1, readsAgentsFiles());
        return List.copyOf(roots);
    }

    private Path getUserFile() {
        return environment.claudeConfigDir().resolve("CLAUDE.md");
    }

    private List<Path> listAncestors() {
        return Stream.iterate(root, Objects::nonNull, Path::getParent).toList().reversed();
    }

    private boolean readsAgentsFiles() {
        return listAncestors().stream().noneMatch(this::hasClaudeFile);
    }

    private boolean hasClaudeFile(Path directory) {
        return CLAUDE_FILES.stream()
                .map(directory::resolve)
                .anyMatch(file -> !file.equals(getUserFile()) && files.isFile(file));
    }

    private void addSubdirectories(Path parent, int depth, boolean readsAgentsFiles) {
        List<Path> children;
        try {
            children = entryCount > Limits.FOLDER_ENTRIES ? List.of() : files.list(parent);
        } catch (DocumentException _) {
            return; // The agent cannot read files there either.
        }
        entryCount += children.size();
        for (Path child : children) {
            if (!UNSEARCHED_DIRECTORY
                            .matcher(String.valueOf(child.getFileName()))
                            .matches()
                    && files.isDirectory(child)
                    && !files.exists(child.resolve(".git"))) {
                addDirectory(child, Trigger.FILE_IN_DIRECTORY, readsAgentsFiles && !hasClaudeFile(child));
                if (depth < NESTED_SEARCH_DEPTH) {
                    addSubdirectories(child, depth + 1, readsAgentsFiles);
                }
            }
        }
    }

    private void addDirectory(Path directory, Trigger trigger, boolean readsAgentsFiles) {
        for (String prefix : List.of("", ".claude/")) {
            addFile(directory.resolve(prefix + "CLAUDE.md"), Kind.CLAUDE_MD, SettingsScope.PROJECT, trigger, List.of());
            if (readsAgentsFiles && !directory.resolve(prefix).equals(environment.claudeConfigDir())) {
                addFile(
                        directory.resolve(prefix + "AGENTS.md"),
                        Kind.AGENTS_MD,
                        SettingsScope.PROJECT,
                        trigger,
                        List.of());
            }
        }
        addRules(directory.resolve(".claude/rules"), SettingsScope.PROJECT, trigger);
        addFile(directory.resolve("CLAUDE.local.md"), Kind.CLAUDE_MD, SettingsScope.LOCAL, trigger, List.of());
    }

    private void addRules(Path directory, SettingsScope scope, Trigger trigger) {
        ComponentScanner scanner = new ComponentScanner(files, "");
        scanner.scan(ComponentKind.RULE, directory);
        scanner.getComponentFiles().stream()
                .filter(source -> source.path().toString().endsWith(".md"))
                .map(source -> Component.read(source, files))
                .filter(Component::isLoaded)
                .forEach(rule -> {
                    List<String> paths = rule.getList("paths");
                    boolean unconditional = paths.stream().allMatch("**"::equals);
                    addFile(rule.file(), Kind.RULE, scope, trigger, unconditional ? List.of() : paths);
                });
    }

    private void addMemory() {
        if (!settings.effective().path("autoMemoryEnabled").asBoolean(true)) {
            return;
        }
        String projectName = GitRepositories.getProjectKey(root, files::isFile).replaceAll("[^A-Za-z0-9]", "-");
        Path file = settings.get("/autoMemoryDirectory")
                .flatMap(setting -> resolveTarget(root, setting.value().asString()))
                .orElse(environment.claudeConfigDir().resolve("projects/" + projectName + "/memory"))
                .resolve("MEMORY.md");
        if (files.isFile(file)) {
            readFile(file).ifPresent(memory -> {
                int length = String.join(
                                "\n",
                                memory.text()
                                        .strip()
                                        .lines()
                                        .limit(MAX_MEMORY_LINES)
                                        .toList())
                        .length();
                addText(memory, Kind.MEMORY, SettingsScope.LOCAL, Math.min(length, MAX_MEMORY_CHARACTERS));
            });
        }
    }

    private void addText(TextFile file, Kind kind, SettingsScope scope, int characterCount) {
        roots.add(new InstructionFile(file, kind, scope, Trigger.SESSION_START, List.of(), characterCount, List.of()));
    }

    private void addFile(Path path, Kind kind, SettingsScope scope, Trigger trigger, List<String> paths) {
        if (files.isFile(path) && !isExcluded(path, scope) && !loadedPaths.contains(files.toRealPath(path))) {
            loadFile(path, kind, scope, trigger, paths).ifPresent(roots::add);
        }
    }

    /**
     * Loads one instruction file with its imports. The imports of a rule with {@code paths} are unconditional, so they
     * get {@code trigger} unchanged.
     */
    private Optional<InstructionFile> loadFile(
            Path path, Kind kind, SettingsScope scope, Trigger trigger, List<String> paths) {
        Path realPath = files.toRealPath(path);
        loadedPaths.add(realPath);
        return readFile(path).map(file -> {
            Markdown markdown = Markdown.parse(file);
            // The imports of a symbolic link start from its target's directory.
            boolean isLink =
                    !realPath.equals(files.toRealPath(path.resolveSibling("")).resolve(path.getFileName()));
            Path directory = (isLink ? realPath : path).resolveSibling("");
            List<InstructionImport> imports = new ArrayList<>();
            importChain.push(realPath);
            for (ImportReference reference : ImportReference.findAll(markdown)) {
                resolveTarget(directory, reference.target())
                        .filter(target -> files.isFile(target) || isIntendedImport(reference, directory, file))
                        .ifPresent(target -> imports.add(loadImport(reference, target, scope, trigger)));
            }
            importChain.pop();
            Trigger ownTrigger = paths.isEmpty() ? trigger : Trigger.MATCHING_FILE;
            return new InstructionFile(
                    file, kind, scope, ownTrigger, paths, markdown.body().length(), List.copyOf(imports));
        });
    }

    private InstructionImport loadImport(ImportReference reference, Path path, SettingsScope scope, Trigger trigger) {
        Status status = evaluateImport(reference, path, scope);
        Optional<InstructionFile> file =
                status == Status.LOADED ? loadFile(path, Kind.IMPORT, scope, trigger, List.of()) : Optional.empty();
        boolean unreadable = status == Status.LOADED && file.isEmpty();
        return new InstructionImport(
                reference.target(), reference.origin(), path, unreadable ? Status.UNREADABLE : status, file);
    }

    private Status evaluateImport(ImportReference reference, Path path, SettingsScope scope) {
        if (!files.isFile(path)) {
            return files.isDirectory(path) ? Status.DIRECTORY : Status.MISSING;
        }
        Path realPath = files.toRealPath(path);
        String extension = reference.getExtension();
        if (loadedPaths.contains(realPath)) {
            return importChain.contains(realPath) ? Status.CYCLE : Status.ALREADY_LOADED;
        }
        if (!extension.isEmpty() && !ImportReference.TEXT_EXTENSIONS.contains(extension)) {
            return Status.UNSUPPORTED_TYPE;
        }
        if (importChain.size() > MAX_IMPORT_DEPTH) {
            return Status.TOO_DEEP;
        }
        if (isExcluded(path, scope)) {
            return Status.EXCLUDED;
        }
        boolean inProject = path.startsWith(root) || path.startsWith(files.toRealPath(root));
        return inProject || externalImportsApproved || scope == SettingsScope.USER ? Status.LOADED : Status.UNAPPROVED;
    }

    /** Distinguishes a broken import from an annotation, a user name, a package name or a module alias in prose. */
    private boolean isIntendedImport(ImportReference reference, Path directory, TextFile file) {
        String target = reference.target();
        if (reference.isInCode() || target.matches(".*[*<>{}\\[$`].*|[./]+")) {
            return false;
        }
        if (target.matches("(\\.\\.?|~)/.+|(?i:.*\\w\\.(md|mdx|mdc|markdown|txt)\\b.*)")) {
            return true;
        }
        String firstSegment = target.substring(0, Math.max(0, target.indexOf('/')));
        boolean namesFile = ImportReference.TEXT_EXTENSIONS.contains(reference.getExtension());
        return Stream.of(directory, root)
                        .anyMatch(base -> firstSegment.isEmpty()
                                ? namesFile
                                        && resolveTarget(base, target)
                                                .filter(files::isFile)
                                                .isPresent()
                                : resolveTarget(base, namesFile ? firstSegment : target)
                                        .filter(files::exists)
                                        .isPresent())
                || InstructionCheck.findPathWithSpaces(file, reference.origin(), directory, files)
                        .isPresent();
    }

    private Optional<TextFile> readFile(Path path) {
        String cause;
        try {
            TextFile file = files.read(path);
            if (file.bytes().length <= MAX_FILE_BYTES) {
                return Optional.of(file);
            }
            cause = "The file is larger than 4 MiB.";
        } catch (DocumentException e) {
            cause = e.reason();
        }
        findings.add(INSTRUCTIONS_UNREADABLE.createFinding(
                Origin.of(path), cause + " Claude Code skips it.", "Make it readable, and smaller than 4 MiB."));
        return Optional.empty();
    }

    private boolean isExcluded(Path path, SettingsScope scope) {
        return scope != SettingsScope.MANAGED
                && settings.effective().path("claudeMdExcludes").valueStream().anyMatch(glob -> {
                    try {
                        // In Claude Code's globs, /**/ also matches a single slash.
                        String pattern = glob.asString().replace("/**/", "/{**/,}");
                        return path.getFileSystem()
                                .getPathMatcher("glob:" + pattern)
                                .matches(path);
                    } catch (PatternSyntaxException _) {
                        return false;
                    }
                });
    }

    private Optional<Path> resolveTarget(Path directory, String target) {
        try {
            return Optional.of((target.startsWith("~/")
                            ? environment.home().resolve(target.substring(2))
                            : directory.resolve(target))
                    .normalize());
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }
}
