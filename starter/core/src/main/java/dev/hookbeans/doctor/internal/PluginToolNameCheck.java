package dev.hookbeans.doctor.internal;

import dev.hookbeans.component.Component;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.Origin;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds names such as {@code mcp__notes__save} for a plugin's server, whose tools have the plugin in their names. */
final class PluginToolNameCheck {

    private static final Pattern MCP_TOOL = Pattern.compile("mcp__([\\w-]+?)(?:__([\\w-]*+)|(?![\\w-]))");

    private final Map<String, String> prefixesByServer = new HashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    private PluginToolNameCheck(Collection<Plugin> plugins) {
        for (Plugin plugin : plugins) {
            for (McpEntry server : plugin.mcpServers()) {
                prefixesByServer.put(
                        normalizeName(server.name()),
                        "mcp__" + normalizeName(server.inPlugin(plugin.name()).name()) + "__");
            }
        }
    }

    static List<Finding> checkPlugin(Plugin plugin) {
        PluginToolNameCheck check = new PluginToolNameCheck(List.of(plugin));
        plugin.hooks().forEach(check::checkHook);
        for (Component component : plugin.components().all()) {
            for (String key : ComponentUseCheck.TOOL_LISTS) {
                if (component.fields().has(key)) {
                    String tools = String.join(" ", component.getList(key));
                    check.checkText(
                            tools,
                            _ -> false,
                            DoctorFindingType.COMPONENT_TOOL_UNKNOWN,
                            ComponentUseCheck.findOrigin(component, "/" + key));
                }
            }
        }
        return check.findings;
    }

    static List<Finding> checkProject(ClaudeProject project) {
        PluginToolNameCheck check = new PluginToolNameCheck(project.plugins().values());
        project.mcpServers()
                .all()
                .forEach(server -> check.prefixesByServer.remove(
                        normalizeName(server.entry().name())));
        if (!check.prefixesByServer.isEmpty()) {
            project.settings().hooks().forEach(check::checkHook);
            project.settings()
                    .permissions()
                    .inForce()
                    .forEach(entry -> check.checkText(
                            entry.rule().tool(),
                            _ -> false,
                            PolicyFindingType.RULE_NEVER_CONSULTED,
                            entry.source().origin()));
        }
        return check.findings;
    }

    private void checkHook(HookEntry hook) {
        if (EventType.named(hook.event()).isToolEvent()) {
            checkText(
                    hook.matcher(),
                    Matcher.of(hook.matcher())::matches,
                    DoctorFindingType.HOOK_MATCHER_NEVER_MATCHES,
                    hook.document().origin(hook.groupPointer() + "/matcher"));
            hook.handler()
                    .condition()
                    .ifPresent(condition -> checkText(
                            condition,
                            _ -> false,
                            DoctorFindingType.HOOK_CONDITION_NEVER_HOLDS,
                            hook.document().origin(hook.pointer() + "/if")));
        }
    }

    /** Reports the first unqualified name in {@code text}, unless {@code text} also covers the qualified one. */
    private void checkText(String text, Predicate<String> matchesTool, FindingType type, Origin origin) {
        var name = MCP_TOOL.matcher(text);
        while (name.find()) {
            String prefix = prefixesByServer.get(name.group(1));
            if (prefix != null && !text.contains(prefix) && !matchesTool.test(prefix + name.group(2))) {
                findings.add(type.createFinding(
                        origin,
                        "`" + name.group() + "` does not match the tools of the plugin's server `" + name.group(1)
                                + "`, which start with `" + prefix + "`.",
                        "Write `" + prefix + "` in place of `mcp__" + name.group(1) + "__`."));
                return;
            }
        }
    }

    private static String normalizeName(String name) {
        return name.replaceAll("[^\\w-]", "_");
    }
}
