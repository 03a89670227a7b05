package dev.hookbeans.install.internal.protection;

import dev.hookbeans.Limits;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.HookConfigFile;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.install.internal.PluginExporter;
import dev.hookbeans.internal.LruCache;
import dev.hookbeans.internal.SymbolicLinks;
import dev.hookbeans.shell.ShellScript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The built-in hook that asks the user before a tool call that would disable the guards: with a {@code hooks} command,
 * by changing the state directory or the plugin, or by editing the settings that contain the entries. It detects direct
 * attempts, not obfuscated ones.
 */
public final class TamperProtectionHook {

    /**
     * The hook's name. If the registration includes it, the relay applies a simpler check while the application is
     * down.
     */
    public static final String NAME = "hookbeans#protection";

    /** Caches the agents' settings paths per project and environment, since computing them dominates this hook's time. */
    private static final LruCache<List<Object>, List<Path>> DEFAULT_SETTINGS_FILES =
            new LruCache<>(Limits.OPEN_PROJECTS);

    /** Matches the words that cause a permission prompt for a script that could not be fully analyzed. */
    private static final Pattern RELEVANT_WORD = Pattern.compile("hookbeans|hooks|settings\\.|\\.claude");

    /**
     * The maximum number of git commands whose effect is predicted, since each prediction starts processes. A script
     * with more causes a permission prompt.
     */
    private static final int PREDICTED_GIT_COMMANDS = 50;

    private final HookInstallation application;
    private final Pattern disablingPattern;
    private final HookCall call;

    private TamperProtectionHook(HookInstallation application, Pattern disablingPattern, HookCall call) {
        this.application = application;
        this.disablingPattern = disablingPattern;
        this.call = call;
    }

    /** Returns {@code hooks} with this hook added, if any of them is a guard or fails closed. */
    public static List<Hook> addTo(List<Hook> hooks, HookInstallation application) {
        if (hooks.stream().noneMatch(hook -> hook.isGuard() || hook.failsClosed())) {
            return hooks;
        }
        Pattern disablingPattern = Pattern.compile("disableAllHooks\\W{1,8}true|\""
                + PluginExporter.toPluginName(application.name()) + "@[\\w.-]++\\W{1,8}false");
        Hook own = Hook.on(PreToolUse.class)
                .named(NAME)
                .matcher("Bash|PowerShell|Write|Edit|NotebookEdit")
                .order(Integer.MIN_VALUE)
                // Fails open, so that a broken application does not deny writes that its guards do not match.
                .onFailure(OnFailure.PASS)
                .decide((event, call) -> new TamperProtectionHook(application, disablingPattern, call)
                        .findThreat(event.toolName(), event.toolInput())
                        .map(threat -> PreToolUse.ask("Hookbeans (" + application.name() + "): this would " + threat
                                + ", which can switch its guards off. That is for the user to decide."))
                        .orElseGet(PreToolUse::pass));
        return Stream.concat(Stream.of(own), hooks.stream()).toList();
    }

    private Optional<String> findThreat(String tool, JsonNode input) {
        Optional<String> command = input.path("command").stringValueOpt();
        if (command.isPresent()) {
            return findShellThreat(ShellScript.parse(
                    command.get(),
                    tool.equals("PowerShell") ? ShellScript.Dialect.POWERSHELL : ShellScript.Dialect.BASH,
                    call.event().cwd(),
                    AgentVariables.addDefaults(command.get(), call.environment(), call.projectRoot())));
        }
        return input.path(tool.equals("NotebookEdit") ? "notebook_path" : "file_path")
                .stringValueOpt()
                .map(path -> path.startsWith("~/") ? call.environment().home() + path.substring(1) : path)
                .map(path ->
                        List.of(FileChange.of(call.event().cwd().resolve(path).normalize())))
                .flatMap(changes -> findProtectedDirectoryThreat(changes)
                        .or(() -> findAffectedSettings(changes)
                                .filter(settings -> weakensHooks(settings, input))
                                .findFirst()
                                .map(settings -> "change the hook settings in " + settings)));
    }

    private Optional<String> findShellThreat(ShellScript script) {
        var analyzer = new ShellCommandAnalyzer(
                script, application.name(), call.environment().home());
        return analyzer.findSwitchCommand()
                .map(name -> "run `" + name + "`")
                .or(() -> findChangeThreat(script, analyzer.listChanges()))
                .or(() -> findGitThreat(script))
                .or(() -> script.problem()
                        .filter(_ -> RELEVANT_WORD.matcher(script.source()).find())
                        .map(problem -> "run a script that names hook files and was not fully analyzed ("
                                + problem.message() + ")"));
    }

    private Optional<String> findChangeThreat(ShellScript script, List<FileChange> changes) {
        if (changes.isEmpty()) {
            return Optional.empty();
        }
        return findProtectedDirectoryThreat(changes)
                .or(() -> findAffectedSettings(changes)
                        .filter(settings ->
                                disablingPattern.matcher(script.source()).find()
                                        || !findEntries(TextFile.read(settings)).isEmpty())
                        .findFirst()
                        .map(settings -> "change the hook settings in " + settings));
    }

    private Optional<String> findGitThreat(ShellScript script) {
        var commands = script.commands().stream()
                .filter(GitWorktreeEffect::mayDiscardChanges)
                .toList();
        if (commands.isEmpty()) {
            return Optional.empty();
        }
        return getDefaultSettingsFiles().stream()
                .filter(settings -> Files.isRegularFile(settings)
                        && !findEntries(TextFile.read(settings)).isEmpty())
                .filter(settings -> commands.size() > PREDICTED_GIT_COMMANDS
                        || commands.stream()
                                .map(git -> new GitWorktreeEffect(
                                        git,
                                        git.workingDirectory()
                                                .orElse(call.event().cwd()),
                                        settings,
                                        call.environment().variables()))
                                .flatMap(effect -> effect.predictText().stream())
                                .anyMatch(after -> weakensHooks(TextFile.read(settings), settings, after)))
                .findFirst()
                .map(settings -> "let git discard the hook settings in " + settings);
    }

    private Optional<String> findProtectedDirectoryThreat(List<FileChange> changes) {
        Path state = call.environment().stateDir().toAbsolutePath().normalize();
        return Stream.concat(Stream.of(state), findPluginDirectory().stream())
                .filter(directory -> isAffected(directory, changes))
                .findFirst()
                .map(directory -> "change " + directory);
    }

    private static boolean isAffected(Path directory, List<FileChange> changes) {
        Path real = SymbolicLinks.resolveQuietly(directory);
        return changes.stream()
                        .anyMatch(change -> change.within().test(directory)
                                || change.affects().test(directory))
                || changes.stream()
                        .map(FileChange::path)
                        .distinct()
                        .anyMatch(path -> SymbolicLinks.resolveQuietly(path).startsWith(real));
    }

    /** The directory of the jar and its setup script, if the application came as a plugin. */
    private Optional<Path> findPluginDirectory() {
        return Optional.of(application)
                .filter(adopted -> Files.exists(adopted.getDirectory().resolve("plugin")))
                .flatMap(HookInstallation::readRegistration)
                .map(registration -> registration.jar().getParent())
                .filter(directory -> Files.exists(directory.resolve("setup")));
    }

    /**
     * Returns the settings files that {@code changes} affect: those at the agents' default paths, and any file of the
     * same name with entries of the application. This process knows neither relocated agent homes nor other projects.
     */
    private Stream<Path> findAffectedSettings(List<FileChange> changes) {
        List<Path> defaultFiles = getDefaultSettingsFiles();
        Set<String> names =
                defaultFiles.stream().map(file -> "" + file.getFileName()).collect(Collectors.toSet());
        Stream<Path> others = changes.stream()
                .flatMap(change -> Stream.concat(
                                Stream.of(change.path()), names.stream().map(change.path()::resolve))
                        .filter(change.affects()))
                .filter(file -> names.contains("" + file.getFileName()) && Files.isRegularFile(file))
                .filter(file -> !findEntries(TextFile.read(file)).isEmpty());
        return Stream.concat(
                Stream.concat(
                                defaultFiles.stream(),
                                findPluginDirectory().map(own -> own.resolveSibling("hooks/hooks.json")).stream())
                        .filter(settings -> changes.stream()
                                .anyMatch(change ->
                                        change.affects().test(settings) || isSameFile(settings, change.path()))),
                others);
    }

    private List<Path> getDefaultSettingsFiles() {
        return DEFAULT_SETTINGS_FILES.getOrLoad(
                List.of(call.projectRoot(), call.environment()),
                _ -> listSettingsFiles().distinct().toList());
    }

    private Stream<Path> listSettingsFiles() {
        return AgentAdapter.all().stream()
                .flatMap(agent -> Arrays.stream(Scope.values())
                        .map(scope -> agent.getConfigFile(scope, call.projectRoot(), call.environment()))
                        .flatMap(file -> Stream.concat(
                                Stream.of(file), agent.findOverriddenFile(file).map(HookConfigFile::path).stream())));
    }

    /** Whether the edit loses or alters an entry of the application, or disables all hooks. */
    private boolean weakensHooks(Path settings, JsonNode edit) {
        TextFile before = TextFile.read(settings);
        String after = edit.has("old_string")
                ? before.text()
                        .replace("\r\n", "\n")
                        .replace(
                                edit.path("old_string").asString("").replace("\r\n", "\n"),
                                edit.path("new_string").asString(""))
                : edit.path("content").asString("");
        return weakensHooks(before, settings, after);
    }

    private boolean weakensHooks(TextFile before, Path settings, String after) {
        return (disablingPattern.matcher(after).find()
                        && !disablingPattern.matcher(before.text()).find())
                || !findEntries(TextFile.of(settings, after)).containsAll(findEntries(before));
    }

    /**
     * Returns the application's entries in {@code file}, including the one that enables its plugin. If the file is not
     * JSON, returns the lines that contain the marker.
     */
    private List<?> findEntries(TextFile file) {
        String marker = "hookbeans:" + application.name();
        String plugin = PluginExporter.toPluginName(application.name()) + "@";
        try {
            JsonNode root = JsonDocument.parse(file).root();
            Stream<?> enabling = root.path("enabledPlugins")
                    .propertyStream()
                    .filter(entry -> entry.getKey().startsWith(plugin)
                            && entry.getValue().asBoolean(false))
                    .map(Map.Entry::getKey);
            Stream<?> hooks = root.optional("hooks").orElse(root).properties().stream()
                    .flatMap(event -> event.getValue().valueStream().map(entry -> List.of(event.getKey(), entry)))
                    .filter(entry -> entry.toString().contains(marker));
            return Stream.concat(hooks, enabling).toList();
        } catch (DocumentException _) {
            return file.text().lines().filter(line -> line.contains(marker)).toList();
        }
    }

    private static boolean isSameFile(Path settings, Path path) {
        return path.endsWith("" + settings.getFileName())
                && SymbolicLinks.resolveQuietly(settings).equals(SymbolicLinks.resolveQuietly(path));
    }
}
