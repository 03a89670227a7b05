package dev.hookbeans.doctor.internal;

import dev.hookbeans.component.Component;
import dev.hookbeans.component.ComponentRegistry;
import dev.hookbeans.component.FrontmatterField;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.internal.HookSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Checks the tools and hooks that a component's frontmatter references. */
final class ComponentUseCheck {

    static final Set<String> TOOL_LISTS = Set.of("tools", "disallowedTools", "allowed-tools", "disallowed-tools");

    private ComponentUseCheck() {}

    /**
     * Checks the components and returns their findings. {@code hookCheck} returns the findings for the valid hooks of
     * one component.
     */
    static List<Finding> run(
            ComponentRegistry components, BiFunction<Component, List<HookEntry>, List<Finding>> hookCheck) {
        List<Finding> findings = new ArrayList<>();
        for (Component component : components.all()) {
            if (!component.file().toString().endsWith(".md")) {
                continue;
            }
            for (FrontmatterField field : component.kind().fields()) {
                if (TOOL_LISTS.contains(field.key())) {
                    checkTools(component, field.key()).ifPresent(findings::add);
                } else if (field.key().equals("hooks")
                        && !(component instanceof Subagent && component.source().isInPlugin())) {
                    findings.addAll(checkHooks(component, hookCheck));
                }
            }
        }
        return findings;
    }

    private static Optional<Finding> checkTools(Component component, String key) {
        List<String> unknown = component.getList(key).stream()
                .map(rule -> rule.replaceFirst("(?s)\\(.*", ""))
                .filter(tool ->
                        !tool.contains("*") && !BuiltInTools.exists(tool) && !BuiltInTools.REMOVED.contains(tool))
                .distinct()
                .toList();
        if (unknown.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(DoctorFindingType.COMPONENT_TOOL_UNKNOWN.createFinding(
                findOrigin(component, "/" + key),
                "Claude Code has no tool `" + Secrets.mask(String.join("`, `", unknown)) + "`, so naming it in `" + key
                        + "` has no effect.",
                NameSuggester.findClosestName(unknown.getFirst(), BuiltInTools.ALL)
                        .map(tool -> "Write `" + tool + "`.")
                        .orElse("Name a built-in tool, or an MCP tool as mcp__server__tool.")));
    }

    /**
     * Checks the hooks of one component. Hooks are parsed from JSON, so their findings are relocated to the line of
     * {@code hooks}.
     */
    private static List<Finding> checkHooks(
            Component component, BiFunction<Component, List<HookEntry>, List<Finding>> hookCheck) {
        JsonNode block = component.fields().path("hooks");
        boolean isAgent = component instanceof Subagent;
        if (isAgent ? !block.isObject() : !block.isContainer()) {
            return List.of();
        }
        HookSettings hooks = HookSettings.readFrontmatter(
                component.file(),
                block,
                isAgent
                        ? "Claude Code skips this agent, so it does not load."
                        : "None of this " + component.kind().label() + "'s hooks runs.");
        Origin origin = findOrigin(component, "/hooks");
        return Stream.concat(hooks.getFindings().stream(), hookCheck.apply(component, hooks.getEntries()).stream())
                .map(each -> new Finding(each.code(), each.severity(), origin, each.message(), each.action()))
                .toList();
    }

    static Origin findOrigin(Component component, String pointer) {
        try {
            return component.markdown().frontmatter().origin(pointer);
        } catch (DocumentException _) {
            return Origin.of(component.file());
        }
    }
}
