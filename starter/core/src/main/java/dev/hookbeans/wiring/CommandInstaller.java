package dev.hookbeans.wiring;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.agent.internal.HookConfigFile;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.wiring.internal.HookConfigEditor;
import dev.hookbeans.wiring.internal.HookEntryEditor;
import dev.hookbeans.wiring.internal.OwnerMarker;
import dev.hookbeans.wiring.internal.PreInstallSnapshot;
import dev.hookbeans.wiring.internal.SettingsPreconditions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Installs and uninstalls any command in the agents' configuration files. If a file cannot be read or parsed, methods
 * throw a {@link DocumentException} and change nothing.
 *
 * @param marker whole words that occur in each of the owner's commands and in no other. The marker, not the
 *     executable's path, identifies the entries that an install replaces and an uninstall removes.
 */
public record CommandInstaller(String marker, UserEnvironment environment) {

    /**
     * Plans to replace the owner's entries in {@code target} with {@code entries}.
     *
     * @throws IllegalArgumentException if the agent lacks an event, or a command lacks the marker
     */
    public EditPlan planInstall(Target target, List<HookEntry> entries) {
        Map<String, List<JsonNode>> desiredEntries = entries.stream()
                .map(entry -> Map.entry(
                        AgentAdapter.of(target.agent()).toNativeEvent(entry.event()), toNativeEntry(target, entry)))
                .distinct()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        LinkedHashMap::new,
                        Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        List<HookEntryEditor> files = openEditors(target);
        HookEntryEditor main = files.getFirst();
        EditPlan plan = EditPlan.none();
        for (HookEntryEditor hidden : files.subList(1, files.size())) {
            // Adding the event to the main file would hide the user's hooks in this file, so the entry is added here.
            Map<String, List<JsonNode>> hiddenFileEntries = new LinkedHashMap<>(desiredEntries);
            hiddenFileEntries
                    .keySet()
                    .removeIf(event -> !hidden.hasEventWithoutMarker(event) || main.hasEventWithoutMarker(event));
            desiredEntries.keySet().removeAll(hiddenFileEntries.keySet());
            plan = plan.and(hidden.plan(hiddenFileEntries, environment));
        }
        return main.plan(desiredEntries, environment).and(plan);
    }

    public EditPlan planUninstall(Target target) {
        EditPlan plan = planInstall(target, List.of());
        Path file = resolveFile(target);
        return plan.files().contains(file) && plan.text(file).isEmpty()
                ? plan.pruning(listRequiredDirectories(target))
                : plan;
    }

    /** Installs in all targets or in none, and returns what was changed. */
    public EditPlan install(List<Target> targets, Function<Target, List<HookEntry>> entries) {
        EditPlan applied = apply(() -> {
            EditPlan plan = EditPlan.all(targets.stream()
                    .map(target -> planInstall(target, entries.apply(target)))
                    .toList());
            targets.stream()
                    .flatMap(target -> openEditors(target).stream())
                    .filter(file -> plan.files().contains(file.getPath()))
                    .forEach(file -> PreInstallSnapshot.save(file, marker, environment));
            return plan;
        });
        for (Target target : targets) {
            for (Path directory : listRequiredDirectories(target)) {
                try {
                    Files.createDirectories(directory);
                } catch (IOException _) {
                    // Another worktree may be read-only. Its status reports the missing directory.
                }
            }
        }
        return applied;
    }

    public EditPlan uninstall(List<Target> targets) {
        return apply(
                () -> EditPlan.all(targets.stream().map(this::planUninstall).toList()));
    }

    /** The complete text that the target's file has after a plan, whether or not the plan changes it. */
    public String textAfter(EditPlan plan, Target target) {
        Path file = resolveFile(target);
        return plan.files().contains(file)
                ? plan.text(file).orElse("")
                : TextFile.read(file).text();
    }

    /** The target's own file, unless only the {@linkplain Target#findInherited inherited} one has the owner's entries. */
    public Path resolveFile(Target target) {
        Path ownFile = target.file(environment);
        return target.findInherited(environment)
                .filter(inherited -> installed(target.withFile(ownFile)).isEmpty() && hasEntries(inherited))
                .map(inherited -> inherited.file(environment))
                .orElse(ownFile);
    }

    /**
     * Whether {@code target} has the owner's entries. Claude Code discards a file that does not parse, so such a file
     * must not prevent an install into another one.
     */
    private boolean hasEntries(Target target) {
        try {
            return !installed(target).isEmpty();
        } catch (DocumentException _) {
            return false;
        }
    }

    private static List<Path> listRequiredDirectories(Target target) {
        return target.otherFile() == null
                ? AgentAdapter.of(target.agent()).listRequiredDirectories(target.scope(), target.project())
                : List.of();
    }

    /** Returns the target's file, and any other file to which its entries may be written. */
    public List<Path> files(Target target) {
        return openEditors(target).stream().map(HookEntryEditor::getPath).toList();
    }

    /** The owner's entries, for each of the target's files that has any. */
    public List<InstalledHookEntries> installed(Target target) {
        return openEditors(target).stream()
                .map(file -> new InstalledHookEntries(
                        target.scope(),
                        file.getPath(),
                        file.findMarkedEntries(),
                        target.project(),
                        environment,
                        HookConfigEditor::readValues))
                .filter(installed -> !installed.entries().isEmpty())
                .toList();
    }

    /**
     * Returns why the agent will not run the owner's entries, each reason with its fix. Trust is never granted
     * automatically.
     */
    public List<String> obstacles(Target target) {
        return findObstacles(target).stream().map(Obstacle::toString).toList();
    }

    /** As {@link #obstacles}, but with separate cause and action. */
    public List<Obstacle> findObstacles(Target target) {
        List<InstalledHookEntries> files = installed(target);
        try {
            return files.stream()
                    .flatMap(installed -> Stream.concat(
                            AgentAdapter.of(target.agent()).findObstacles(installed).stream(),
                            SettingsPreconditions.findObstacles(installed).stream()))
                    .distinct()
                    .toList();
        } catch (DocumentException e) {
            return List.of(new Obstacle(
                    "Cannot determine whether " + target.agent().displayName() + " will run them: " + e.getMessage(),
                    "Correct that file."));
        }
    }

    private JsonNode toNativeEntry(Target target, HookEntry entry) {
        AgentAdapter agent = AgentAdapter.of(target.agent());
        if (!agent.supportsEvent(entry.event())) {
            throw agent.createUnsupportedEventException(entry.event());
        }
        CommandLines command = isReadWithoutExecForm(target) ? entry.command().inShellForm() : entry.command();
        JsonNode item = agent.serializeEntry(
                new HookEntry(
                        entry.event(), entry.matcher(), command, entry.timeout(), entry.failsClosed(), entry.post()),
                environment.os());
        if (!HookEntryEditor.listHooksInItem(entry.event(), 0, item)
                .allMatch(hook -> new OwnerMarker(marker).matchesHook(hook.hook()))) {
            throw new IllegalArgumentException("The marker '" + marker + "' must occur in the command, as whole words;"
                    + " otherwise the entry could never be replaced or removed.");
        }
        return item;
    }

    /**
     * Whether an agent without exec form also reads the target's file. For the user's file, only agents on this machine
     * count.
     */
    private boolean isReadWithoutExecForm(Target target) {
        Path file = target.file(environment);
        boolean isUserFile =
                file.equals(AgentAdapter.of(target.agent()).getConfigFile(Scope.USER, target.project(), environment));
        return AgentAdapter.all().stream()
                .filter(other -> other.runsClaudeHooksIn(file, environment) && !other.supports(Capability.EXEC_FORM))
                .anyMatch(other -> !isUserFile || Files.isDirectory(other.getUserDirectory(environment)));
    }

    /** Returns editors for the target's file and for the file whose entries it overrides, if any. */
    private List<HookEntryEditor> openEditors(Target target) {
        Path main = resolveFile(target);
        Optional<HookConfigFile> hidden = AgentAdapter.of(target.agent()).findOverriddenFile(main);
        boolean isThatFile = hidden.filter(file -> file.path().equals(main)).isPresent();
        Stream<HookConfigFile> defaultFile = isThatFile
                ? Stream.empty()
                : Stream.of(
                        new HookConfigFile(main, AgentAdapter.of(target.agent()).getConfigFormat()));
        return Stream.concat(defaultFile, hidden.stream())
                .map(file -> new HookEntryEditor(file, new OwnerMarker(marker)))
                .toList();
    }

    private EditPlan apply(Supplier<EditPlan> planner) {
        EditPlan[] applied = {EditPlan.none()};
        EditPlan.planAndApply(environment, () -> applied[0] = planner.get());
        return applied[0];
    }
}
