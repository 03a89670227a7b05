package dev.hookbeans.doctor.internal;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.ComponentRegistry;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.internal.ComponentFindingType;
import dev.hookbeans.doctor.PluginCheck;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.instructions.internal.InstructionFindingType;
import dev.hookbeans.mcp.McpScope;
import dev.hookbeans.mcp.internal.McpFindingType;
import dev.hookbeans.plugin.InstalledPlugins;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.internal.ConfiguredCommand;
import dev.hookbeans.plugin.internal.PluginFindingType;
import dev.hookbeans.plugin.internal.ScriptCheck;
import dev.hookbeans.plugin.internal.ScriptFindingType;
import dev.hookbeans.plugin.internal.SearchPath;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.internal.SettingsFindingType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The checks that doctor always runs. */
public final class BuiltInChecks {

    /** Returns all finding types, grouped by their heading in the documented list of checks. */
    public static Map<String, List<FindingType>> groupFindingTypes() {
        Map<String, List<FindingType>> typesByHeading = new LinkedHashMap<>();
        typesByHeading.put("Settings", List.of(SettingsFindingType.values()));
        typesByHeading.put("MCP servers", List.of(McpFindingType.values()));
        typesByHeading.put("Permission rules, policy and secrets", List.of(PolicyFindingType.values()));
        typesByHeading.put("Scripts", List.of(ScriptFindingType.values()));
        typesByHeading.put("Instructions", List.of(InstructionFindingType.values()));
        typesByHeading.put("Components", List.of(ComponentFindingType.values()));
        typesByHeading.put("Plugins and marketplaces", List.of(PluginFindingType.values()));
        typesByHeading.put("Hooks, installs and wiring", List.of(DoctorFindingType.values()));
        return typesByHeading;
    }

    private BuiltInChecks() {}

    /** Returns the built-in checks followed by {@code custom}, whose {@link ApplicationCheck} replaces the default. */
    public static List<ProjectCheck> createProjectChecks(List<ProjectCheck> custom) {
        List<ProjectCheck> checks = new ArrayList<>(List.of(
                project -> project.settings().findings(),
                project -> project.mcpServers().findings(),
                BuiltInChecks::checkComponents,
                BuiltInChecks::checkHooks,
                BuiltInChecks::checkServers,
                project -> project.instructions().findings(),
                ComponentReferenceCheck::checkProject,
                PluginToolNameCheck::checkProject,
                RiskCheck::checkProject,
                AgentHookFileCheck::run,
                SecretCheck::checkProjectProse,
                RuleCheck::run,
                SuppressionCheck::run,
                SecretCheck::checkProject,
                LayoutCheck::run,
                InstalledPluginsCheck::checkProject));
        if (custom.stream().noneMatch(ApplicationCheck.class::isInstance)) {
            checks.add(new ApplicationCheck(Optional.empty()));
        }
        checks.addAll(custom);
        return checks;
    }

    public static List<PluginCheck> createPluginChecks(
            UserEnvironment environment, Supplier<InstalledPlugins> installed) {
        return List.of(
                Plugin::findings,
                SecretCheck::checkPlugin,
                SecretCheck::checkPluginProse,
                ComponentReferenceCheck::checkPlugin,
                PluginToolNameCheck::checkPlugin,
                RiskCheck::checkPlugin,
                plugin -> ComponentUseCheck.run(
                        plugin.components(),
                        (_, hooks) ->
                                checkHooks(hooks, ScriptCheck.inPlugin(plugin.root(), plugin.files()), environment)),
                plugin -> checkHooks(plugin.hooks(), ScriptCheck.inPlugin(plugin.root(), plugin.files()), environment),
                plugin -> InstalledPluginsCheck.checkSource(plugin, installed.get()));
    }

    private static List<Finding> checkComponents(ClaudeProject project) {
        ComponentRegistry components = ComponentRegistry.load(project.root(), project.environment(), project.files());
        ScriptCheck scripts = createScriptCheck(project);
        List<Finding> usageFindings = ComponentUseCheck.run(
                components,
                (component, hooks) -> checkHooks(
                        hooks,
                        component instanceof Skill
                                ? scripts.inSkill(component.file().resolveSibling(""))
                                : scripts,
                        getSessionEnvironment(project)));
        return Stream.concat(components.findings().stream(), usageFindings.stream())
                .toList();
    }

    private static List<Finding> checkHooks(ClaudeProject project) {
        ScriptCheck scripts = createScriptCheck(project);
        List<Finding> findings = checkHooks(project.settings().hooks(), scripts, getSessionEnvironment(project));
        project.settings()
                .get("/statusLine/command")
                .map(line -> ConfiguredCommand.ofShellCommand(line.document(), "/statusLine"))
                .ifPresent(command -> findings.addAll(scripts.checkScripts(command)));
        return findings;
    }

    private static List<Finding> checkHooks(List<HookEntry> hooks, ScriptCheck scripts, UserEnvironment environment) {
        SearchPath path = new SearchPath(environment);
        List<Finding> findings = new ArrayList<>(HookCheck.run(hooks, environment.variables()));
        for (HookEntry hook : hooks) {
            ConfiguredCommand command = ConfiguredCommand.ofHook(hook);
            findings.addAll(scripts.checkScripts(command));
            findings.addAll(scripts.checkPrograms(command, path));
            findings.addAll(
                    scripts.checkVariables(command, environment.variables().keySet()));
        }
        return findings;
    }

    private static List<Finding> checkServers(ClaudeProject project) {
        ScriptCheck scripts = createScriptCheck(project);
        return project.mcpServers().started().stream()
                .filter(entry -> entry.scope() != McpScope.PLUGIN)
                .flatMap(entry ->
                        scripts.checkScripts(ConfiguredCommand.ofServer(entry.document(), entry.pointer())).stream())
                .toList();
    }

    private static ScriptCheck createScriptCheck(ClaudeProject project) {
        return ScriptCheck.inProject(project.root(), project.environment().home(), project.files());
    }

    private static UserEnvironment getSessionEnvironment(ClaudeProject project) {
        Map<String, String> variables = new HashMap<>(project.environment().variables());
        variables.putAll(project.settings().env());
        return new UserEnvironment(variables, project.environment().os());
    }
}
