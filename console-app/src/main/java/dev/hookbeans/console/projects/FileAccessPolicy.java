package dev.hookbeans.console.projects;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.internal.SymbolicLinks;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.Marketplace;
import dev.hookbeans.plugin.PluginManifest;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Decides which files the console may read and write. Symbolic links are resolved first, so a link in a repository or
 * plugin cannot expose a file outside it. The user's own configuration may link to any dotfiles directory.
 */
public final class FileAccessPolicy {

    private static final Pattern CREDENTIAL_FILES = Pattern.compile("""
            \\.?credentials(\\.json)? | \\.claude\\.json.* | (auth|oauth_creds|.*auth[-_]tokens?)\\.json
            | \\.env(rc)? | \\.env\\.(?!example$|sample$|template$).* | [._]netrc | \\.(npmrc|pypirc|pgpass|git-credentials)
            | id_(rsa|dsa|ecdsa|ed25519) | .*\\.(pem|key|p12|pfx|jks)""", Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

    private static final Pattern CREDENTIAL_DIRECTORIES = Pattern.compile("(?i)\\.(git|ssh|aws|gnupg|kube)");

    /**
     * The accessible entries of Claude Code's configuration directory, which also contains transcripts and credentials.
     */
    private static final Set<String> USER_CONFIGURATION =
            Set.of("skills", "commands", "agents", "output-styles", "rules", "hooks", "CLAUDE.md");

    private final ClaudeProject project;
    private final UserEnvironment environment;
    private final List<Path> openRoots;
    private final Map<Path, Path> realPaths = new HashMap<>();
    private final Map<Path, Optional<String>> denialReasons = new HashMap<>();

    FileAccessPolicy(ClaudeProject project, List<Path> openRoots) {
        this.project = project;
        this.environment = project.environment();
        this.openRoots = openRoots;
    }

    public boolean isReadable(Path path) {
        return findDenialReason(path).isEmpty();
    }

    /** Whether a plugin's manifest, and so its name and description, may be shown. */
    public boolean isPluginReadable(@Nullable Path directory) {
        return directory != null && isReadable(directory.resolve(PluginManifest.PATH));
    }

    /** Whether values from a file may be shown. Of {@code .claude.json}, the loaders take only the MCP servers. */
    public boolean isDisplayable(Path file) {
        return file.equals(environment.claudeStateFile()) || isReadable(file);
    }

    /** Returns {@code finding}, with its message replaced if it could quote an inaccessible file. */
    public Finding redactFinding(Finding finding) {
        Path file = finding.origin().file();
        return isDisplayable(file)
                ? finding
                : new Finding(
                        finding.code(),
                        finding.severity(),
                        finding.origin(),
                        findDenialReason(file).orElseThrow(),
                        "Run `hookbeans doctor` in a terminal to read this finding.");
    }

    /** Returns the path, or throws a {@link RequestRejectedException}. */
    public Path requireReadable(Path path) {
        findDenialReason(path).ifPresent(reason -> {
            throw RequestRejectedException.forbidden(reason);
        });
        return path;
    }

    /** Returns the path, or throws a {@link RequestRejectedException}. */
    public Path requireWritable(Path path) {
        findReadOnlyReason(requireReadable(path)).ifPresent(reason -> {
            throw RequestRejectedException.forbidden(reason);
        });
        return path;
    }

    public Optional<String> findReadOnlyReason(Path path) {
        if (path.startsWith(environment.managedDir()) || resolvesUnder(path, environment.managedDir())) {
            return Optional.of("This is your organisation's policy. It is read-only here.");
        }
        Path plugins = environment.claudeConfigDir().resolve("plugins");
        if (resolvesUnder(path, plugins.resolve("cache")) || resolvesUnder(path, plugins.resolve("marketplaces"))) {
            return Optional.of("This is Claude Code's own copy, which an update replaces. It is read-only here.");
        }
        return Optional.empty();
    }

    private Optional<String> findDenialReason(Path path) {
        return denialReasons.computeIfAbsent(path, this::evaluatePath);
    }

    private Optional<String> evaluatePath(Path path) {
        if (!path.isAbsolute() || !path.normalize().equals(path)) {
            return Optional.of("path must be absolute and normalized, but was '" + path + "'");
        }
        if (mayContainCredentials(path)) {
            return Optional.of(path + " may contain credentials. The console never opens it.");
        }
        return isInOpenProject(path) || isAgentConfiguration(path) || isInPlugin(path)
                ? Optional.empty()
                : Optional.of(path + " leads outside the open projects, their plugins and your agents' configuration.");
    }

    private boolean mayContainCredentials(Path path) {
        return isNamedLikeCredentials(path)
                || isNamedLikeCredentials(resolveRealPath(path))
                || resolvesUnder(path, environment.stateDir())
                || isSameFile(path, environment.claudeStateFile())
                || isSameFile(path, environment.claudeConfigDir().resolve(".credentials.json"));
    }

    private static boolean isNamedLikeCredentials(Path path) {
        return (CREDENTIAL_FILES.matcher(String.valueOf(path.getFileName())).matches() && !Files.isDirectory(path))
                || StreamSupport.stream(path.spliterator(), false)
                        .anyMatch(name ->
                                CREDENTIAL_DIRECTORIES.matcher(name.toString()).matches());
    }

    private boolean isAgentConfiguration(Path path) {
        for (SettingsFile settings : project.settings().files()) {
            if (settings.path().equals(path)) {
                return switch (settings.scope()) {
                    case USER, OVERLAY, MANAGED -> true;
                    // The file may be above the project, at the git root.
                    case PROJECT, LOCAL ->
                        resolvesUnder(path, path.resolve("../..").normalize());
                    case PLUGIN -> false;
                };
            }
        }
        Path config = environment.claudeConfigDir();
        if (path.startsWith(config)) {
            Path inside = config.relativize(path);
            if (USER_CONFIGURATION.contains(inside.getName(0).toString())) {
                return resolvesUnder(path, config.resolve(inside.subpath(0, Math.min(2, inside.getNameCount()))));
            }
        }
        // In a linked worktree, Codex reads the hooks file of the main checkout.
        if (AgentAdapter.named("codex")
                        .getConfigFile(Scope.PROJECT, project.root(), environment)
                        .equals(path)
                && resolvesUnder(path, path.resolve("../..").normalize())
                && !path.startsWith(project.root())) {
            return true;
        }
        return path.startsWith(environment.managedDir())
                || AgentAdapter.all().stream()
                        .anyMatch(agent -> agent.getConfigFile(Scope.USER, project.root(), environment)
                                        .equals(path)
                                && agent.resolveScope(Scope.USER) == Scope.USER)
                || (path.endsWith(".mcp.json")
                        && project.root().startsWith(path.resolveSibling(""))
                        && !Files.isSymbolicLink(path));
    }

    /**
     * Whether an open project grants access to {@code path}. A project that contains the home directory grants none,
     * and no project grants access to an agent's directory inside it.
     */
    private boolean isInOpenProject(Path path) {
        boolean inAgentDirectory = AgentAdapter.all().stream()
                .map(agent -> agent.getUserDirectory(environment))
                .anyMatch(home -> resolvesUnder(path, home)
                        && openRoots.stream().noneMatch(root -> isBelow(root, home) && resolvesUnder(path, root)));
        return !inAgentDirectory
                && openRoots.stream()
                        .anyMatch(root -> resolvesUnder(path, root) && !resolvesUnder(environment.home(), root));
    }

    private boolean isInPlugin(Path path) {
        var installed = project.installedPlugins();
        return Stream.concat(
                        installed.marketplaces().values().stream().map(Marketplace::root),
                        installed.all().stream().map(InstalledPlugin::folder))
                .filter(path::startsWith)
                // The outermost root, because a marketplace entry may itself be a symbolic link.
                .min(Comparator.comparingInt(Path::getNameCount))
                .filter(root -> resolvesUnder(path, root) && !resolvesUnder(environment.home(), root))
                .isPresent();
    }

    private boolean isBelow(Path directory, Path above) {
        return resolvesUnder(directory, above) && !resolvesUnder(above, directory);
    }

    private boolean resolvesUnder(Path path, Path directory) {
        return resolveRealPath(path).startsWith(resolveRealPath(directory));
    }

    /** Resolves symbolic links, even if the file or the link target does not exist. */
    private Path resolveRealPath(Path path) {
        return realPaths.computeIfAbsent(path, FileAccessPolicy::resolveOrReject);
    }

    private static Path resolveOrReject(Path path) {
        try {
            return SymbolicLinks.resolve(path);
        } catch (IOException e) {
            throw RequestRejectedException.forbidden("Cannot resolve " + path + ": " + e.getMessage());
        }
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other);
        } catch (IOException _) {
            return true;
        }
    }
}
