package dev.hookbeans.doctor.internal;

import static dev.hookbeans.doctor.internal.DoctorFindingType.*;

import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.HookConfigFormat;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.internal.HookSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds hook files of agents other than Claude Code that do not parse, and hooks in them that cannot fire. */
final class AgentHookFileCheck {

    private final AgentAdapter agent;
    private final JsonNode root;
    private final Function<String, Origin> origins;
    private final List<Finding> findings = new ArrayList<>();

    private AgentHookFileCheck(AgentAdapter agent, JsonNode root, Function<String, Origin> origins) {
        this.agent = agent;
        this.root = root;
        this.origins = origins;
    }

    static List<Finding> run(ClaudeProject project) {
        List<Finding> findings = new ArrayList<>();
        for (AgentAdapter agent : AgentAdapter.all()) {
            if (!agent.name().equals("claude") && agent.getConfigFormat().syntax() != HookConfigFormat.Syntax.SCRIPT) {
                try {
                    for (Path file : listFiles(agent, project)) {
                        findings.addAll(checkFile(agent, project, file));
                    }
                } catch (DocumentException e) {
                    findings.add(createUnreadableFinding(agent, e));
                }
            }
        }
        return findings;
    }

    /**
     * Lists the hook files of {@code agent} in {@code project}. Copilot reads every JSON file in its hooks directory.
     */
    private static List<Path> listFiles(AgentAdapter agent, ClaudeProject project) {
        return Stream.of(Scope.PROJECT, Scope.USER)
                .map(scope -> agent.getConfigFile(scope, project.root(), project.environment()))
                .flatMap(file -> agent.name().equals("copilot")
                        ? project.files().list(file.resolveSibling("")).stream()
                                .filter(each -> each.toString().endsWith(".json"))
                        : Stream.of(file))
                .filter(project.files()::isFile)
                .distinct()
                .toList();
    }

    private static List<Finding> checkFile(AgentAdapter agent, ClaudeProject project, Path path) {
        try {
            TextFile file = project.files().read(path);
            HookConfigFormat.Syntax syntax = agent.getConfigFormat().syntax();
            if (syntax == HookConfigFormat.Syntax.YAML) {
                YamlDocument yaml = YamlDocument.parse(file);
                return new AgentHookFileCheck(agent, yaml.root(), yaml::origin).check();
            }
            JsonDocument json =
                    syntax == HookConfigFormat.Syntax.JSON ? JsonDocument.parse(file) : JsonDocument.parseLenient(file);
            return new AgentHookFileCheck(agent, json.root(), json::origin).check();
        } catch (DocumentException e) {
            return List.of(createUnreadableFinding(agent, e));
        }
    }

    private static Finding createUnreadableFinding(AgentAdapter agent, DocumentException cause) {
        return new Finding(
                AGENT_HOOKS_UNREADABLE.code(),
                agent.isTestedWithClient() ? Severity.ERROR : Severity.WARNING,
                cause.origin(),
                cause.reason() + " " + agent.displayName() + " cannot load hooks from it.",
                "Correct the file, or remove it.");
    }

    private List<Finding> check() {
        String eventsPointer = agent.getConfigFormat().eventsPointer();
        if (eventsPointer.isEmpty() && root.path("hooks").isObject()) {
            reportShape("hooks", "reads events only at the top level", "Remove the `hooks` wrapper.");
        } else if (!eventsPointer.isEmpty()) {
            root.propertyNames().stream()
                    .filter(key -> agent.supportsEvent(agent.toClaudeEvent(key)))
                    .findFirst()
                    .ifPresent(event -> reportShape(
                            event, "reads events only under `hooks`", "Move `" + event + "` into `hooks`."));
        }
        if (agent.name().equals("codex") && findings.isEmpty()) {
            root.propertyNames().stream()
                    .filter(key -> !key.matches("hooks|description"))
                    .findFirst()
                    .ifPresent(key ->
                            reportShape(key, "rejects a file with an unknown top-level key", "Remove `" + key + "`."));
        }
        root.at(eventsPointer)
                .forEachEntry((event, groups) -> checkEvent(JsonDocument.pointer(eventsPointer, event), event, groups));
        return findings;
    }

    private void reportShape(String key, String behavior, String action) {
        findings.add(AGENT_HOOKS_UNREADABLE.createFinding(
                origins.apply(JsonDocument.pointer("", key)),
                agent.displayName() + " " + behavior + ", so these hooks never run.",
                action));
    }

    /**
     * Validates one {@code event} key. An agent has more events than its adapter maps, so only Claude Code's names and
     * misspellings are reported.
     */
    private void checkEvent(String pointer, String event, JsonNode groups) {
        List<String> nativeEvents =
                agent.getEvents().stream().map(agent::toNativeEvent).toList();
        if (nativeEvents.contains(event)) {
            for (int i = 0; groups.isArray() && i < groups.size(); i++) {
                checkMatcher(pointer + "/" + i + "/matcher", agent.toClaudeEvent(event));
            }
        } else if (agent.isTestedWithClient() && !(agent.name().equals("copilot") && event.matches("[a-z].*"))) {
            Optional<String> intendedEvent = HookSettings.getEventNames().contains(event)
                    ? Optional.of(agent.toNativeEvent(event)).filter(name -> !name.equals(event))
                    : NameSuggester.findClosestName(event, nativeEvents);
            intendedEvent.ifPresent(name -> findings.add(AGENT_HOOK_NEVER_FIRES.createFinding(
                    origins.apply(pointer),
                    agent.displayName() + " has no event `" + event + "`, so these hooks never run.",
                    "Write `" + name + "`.")));
        }
    }

    private void checkMatcher(String pointer, String event) {
        List<String> names = Matcher.of(root.at(pointer).asString("")).names();
        // Codex, Copilot and Qwen also accept Claude Code's tool names.
        if (agent.name().matches("gemini|droid") && EventType.named(event).isToolEvent()) {
            List<String> nativeNames = names.stream()
                    .flatMap(name -> agent.getNativeToolNames(name).stream())
                    .toList();
            if (!nativeNames.isEmpty()
                    && BuiltInTools.ALL.containsAll(names)
                    && nativeNames.stream().noneMatch(names::contains)) {
                findings.add(AGENT_HOOK_NEVER_FIRES.createFinding(
                        origins.apply(pointer),
                        "The matcher has Claude Code's tool names, which " + agent.displayName() + " does not use.",
                        "Write `" + String.join("|", nativeNames) + "`."));
            }
        }
    }
}
