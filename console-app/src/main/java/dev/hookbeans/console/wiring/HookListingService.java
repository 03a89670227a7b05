package dev.hookbeans.console.wiring;

import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.console.projects.FileAccessPolicy;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.projects.RefreshingProjectCache;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.internal.HookSettings;
import dev.hookbeans.wiring.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Collects a project's hooks from Claude Code's settings, its plugins, and the other agents' files. */
@Component
public class HookListingService {

    /**
     * One hook. {@code source} is a scope, {@code plugins} or an agent; {@code owner} is the plugin id or the agent's
     * scope. The last component is the reason why the hook is disabled, or null.
     */
    public record Row(
            String event,
            String source,
            String owner,
            String matcher,
            String handlerSummary,
            Origin origin,
            @Nullable String disabledReason) {}

    /** The listed hooks. {@code counts} is keyed by event, then by source. */
    public record HookList(
            List<Row> rows,
            List<String> sources,
            Map<String, Map<String, Integer>> counts,
            List<String> readErrors,
            int pluginCount) {}

    private static final Pattern APPLICATION_MARKER = Pattern.compile(" # hookbeans:(\\w[\\w.-]{0,63})$");

    private final ProjectRegistry projects;
    private final RefreshingProjectCache<HookList> cache;

    HookListingService(ProjectRegistry projects) {
        this.projects = projects;
        this.cache = new RefreshingProjectCache<>(this::collectHooks, HookList::pluginCount);
    }

    public HookList getHooks(OpenProject project) {
        return cache.get(project);
    }

    private HookList collectHooks(OpenProject project) {
        Settings settings = project.getClaudeProject().settings();
        List<Row> rows = new ArrayList<>();
        for (SettingsFile file : settings.files()) {
            String scope = file.scope().label();
            file.hooks()
                    .forEach(hook -> rows.add(createRow(
                            hook,
                            scope,
                            "",
                            findDisabledReason(hook, settings.hookPolicy().suppressor(hook)))));
            file.lostHooks().forEach(hook -> rows.add(createRow(hook, scope, "", "Its file is discarded.")));
        }
        project.getClaudeProject()
                .plugins()
                .forEach((id, plugin) -> plugin.hooks()
                        .forEach(hook -> rows.add(createRow(
                                hook,
                                "plugins",
                                id,
                                findDisabledReason(hook, settings.hookPolicy().suppressor(hook, id))))));
        List<String> unread = new ArrayList<>();
        settings.files().stream()
                .filter(SettingsFile::isDiscarded)
                .forEach(file -> unread.add(
                        "Claude Code discards " + file.path() + ", so its hooks do not run. Doctor shows why."));
        FileAccessPolicy accessPolicy = projects.createAccessPolicy(project);
        addOtherAgents(project, accessPolicy, rows, unread);

        List<String> sources = Stream.concat(
                        Stream.of("user", "project", "local", "managed", "plugins"),
                        rows.stream().map(Row::source))
                .distinct()
                .toList();
        List<String> order = HookSettings.getEventNames();
        List<Row> sorted = rows.stream()
                .filter(row -> accessPolicy.isDisplayable(row.origin().file()))
                .map(row -> describeApplicationEntry(row, project))
                .sorted(Comparator.comparingInt((Row row) -> order.indexOf(row.event()))
                        .thenComparing(Row::event))
                .toList();
        Map<String, Map<String, Integer>> counts = new LinkedHashMap<>();
        sorted.forEach(row -> counts.computeIfAbsent(row.event(), event -> new LinkedHashMap<>())
                .merge(row.source(), 1, Integer::sum));
        return new HookList(
                sorted,
                sources,
                counts,
                unread,
                project.getClaudeProject().plugins().size());
    }

    private static void addOtherAgents(
            OpenProject project, FileAccessPolicy accessPolicy, List<Row> rows, List<String> unread) {
        Set<Path> visitedFiles = new HashSet<>();
        for (AgentProfile agent :
                AgentAdapter.all().subList(1, AgentAdapter.all().size())) {
            for (Scope scope : Scope.values()) {
                Target target = new Target(agent, scope, project.getRoot());
                Path file = target.file(project.getEnvironment());
                if (!visitedFiles.add(file) || !file.toFile().exists() || !accessPolicy.isReadable(file)) {
                    continue;
                }
                try {
                    for (InstalledHookEntries.Entry entry : target.hooks(project.getEnvironment())) {
                        rows.add(new Row(
                                AgentAdapter.of(agent).toClaudeEvent(entry.nativeEvent()),
                                agent.name(),
                                target.scope().label(),
                                entry.item().path("matcher").stringValue(""),
                                formatCommand(entry.hook()),
                                findOrigin(file, agent, entry),
                                null));
                    }
                } catch (DocumentException e) {
                    unread.add(e.getMessage());
                }
            }
        }
    }

    private static Origin findOrigin(Path file, AgentProfile agent, InstalledHookEntries.Entry entry) {
        String pointer = JsonDocument.pointer(
                AgentAdapter.of(agent).getConfigFormat().eventsPointer(), entry.nativeEvent(), entry.index());
        return file.toString().endsWith(".json")
                ? JsonDocument.parseLenient(TextFile.read(file)).origin(pointer)
                : file.toString().endsWith(".yaml") ? YamlDocument.read(file).origin(pointer) : Origin.of(file);
    }

    /** Replaces the relay command of a registered application with the names of its hooks for that event. */
    private static Row describeApplicationEntry(Row row, OpenProject project) {
        var marker = APPLICATION_MARKER.matcher(row.handlerSummary());
        if (!marker.find()) {
            return row;
        }
        HookInstallation application = new HookInstallation(marker.group(1), project.getEnvironment());
        return application
                .readRegistration()
                .map(registration -> new Row(
                        row.event(),
                        row.source(),
                        row.owner(),
                        row.matcher(),
                        application.name()
                                + registration.hooks().stream()
                                        .filter(hook -> hook.event().equals(row.event()))
                                        .map(hook -> hook.name())
                                        .distinct()
                                        .reduce((names, name) -> names + ", " + name)
                                        .map(names -> ": " + names)
                                        .orElse(""),
                        row.origin(),
                        application.isOff() ? "The application is switched off." : row.disabledReason()))
                .orElse(row);
    }

    private static String formatCommand(JsonNode hook) {
        return Secrets.mask(Stream.of("command", "bash", "url", "prompt")
                .flatMap(field -> hook.path(field).stringValueOpt().stream())
                .findFirst()
                .orElseGet(hook::toString));
    }

    private static Row createRow(HookEntry hook, String source, String owner, @Nullable String off) {
        return new Row(
                hook.event(), source, owner, hook.matcher(), hook.handler().summary(), hook.origin(), off);
    }

    private static @Nullable String findDisabledReason(HookEntry hook, Optional<Setting> suppressor) {
        return suppressor
                .map(setting -> "Switched off by " + setting.pointer().substring(1) + " in "
                        + setting.scope().label() + " settings.")
                .orElse(hook.isSupported() ? null : "This event does not run hooks of this type.");
    }
}
