package dev.hookbeans.doctor.explain;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.plugin.InstalledPlugin;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.internal.SettingsFindingType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a session started in a project would do at one event.
 *
 * @param hooks every hook that is configured for the event, lowest precedence first
 * @param permission present if the question names a tool call
 * @param findings the errors that make Claude Code discard hooks or rules
 * @param unseen inputs that could change the result and are not in any file
 */
public record Explanation(
        List<HookEvaluation> hooks,
        Optional<PermissionVerdict> permission,
        List<Finding> findings,
        List<String> unseen) {

    public static Explanation of(ClaudeProject project, Question question) {
        Settings settings = project.settings();
        Optional<ToolCallMatcher> call = question.subject()
                .filter(subject -> question.isAboutTool())
                .map(tool -> new ToolCallMatcher(project, tool, question.getArgument(), question.input()));
        String mode = question.mode().orElse(settings.permissions().defaultMode());
        Optional<PermissionVerdict> permission =
                call.map(matcher -> new PermissionEvaluator(matcher, settings, mode).evaluate());

        HookEvaluator evaluator = new HookEvaluator(project, question, settings.hookPolicy(), call, permission);
        List<HookEvaluation> hooks = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        Map<String, Plugin> plugins = project.plugins();
        plugins.forEach((id, plugin) -> filterByEvent(question, plugin.hooks())
                .forEach(hook -> hooks.add(evaluator.evaluate(hook, Optional.of(id)))));
        for (InstalledPlugin unloaded : project.installedPlugins().all()) {
            if (!plugins.containsKey(unloaded.id())) {
                String reason = unloaded.isEnabled()
                        ? "Its plugin does not load; doctor says why."
                        : "Its plugin is not switched on in `enabledPlugins`.";
                filterByEvent(question, unloaded.scan(project.files()).load().hooks())
                        .forEach(hook -> hooks.add(createSkippedEvaluation(hook, Optional.of(unloaded.id()), reason)));
            }
        }
        plugins.values().stream()
                .flatMap(plugin -> plugin.configurationFindings().stream())
                .filter(finding -> finding.code().contains("hook") && discardsConfiguration(finding))
                .forEach(findings::add);
        for (SettingsFile file : settings.files()) {
            filterByEvent(question, file.hooks())
                    .forEach(hook -> hooks.add(evaluator.evaluate(hook, Optional.empty())));
            for (HookEntry hook : filterByEvent(question, file.lostHooks())) {
                hooks.add(createSkippedEvaluation(
                        hook, Optional.empty(), "An error in its file makes Claude Code ignore it."));
            }
            file.findings().stream().filter(Explanation::discardsConfiguration).forEach(findings::add);
        }
        return new Explanation(List.copyOf(hooks), permission, List.copyOf(findings), listUnseenInputs(settings, call));
    }

    /** Returns the hooks that are certain to run. */
    public List<HookEvaluation> firing() {
        return hooks.stream()
                .filter(hook -> hook.outcome() == HookEvaluation.Outcome.FIRES)
                .toList();
    }

    private static List<HookEntry> filterByEvent(Question question, List<HookEntry> hooks) {
        return hooks.stream()
                .filter(hook -> hook.event().equals(question.event()))
                .toList();
    }

    private static HookEvaluation createSkippedEvaluation(HookEntry hook, Optional<String> plugin, String reason) {
        return new HookEvaluation(hook, plugin, HookEvaluation.Outcome.SKIPPED, reason);
    }

    private static boolean discardsConfiguration(Finding finding) {
        return finding.severity() == Severity.ERROR
                || finding.code().equals(SettingsFindingType.HOOK_UNKNOWN_EVENT.code())
                || (finding.code().equals(SettingsFindingType.SETTINGS_DUPLICATE_KEY.code())
                        && finding.message().matches("(?s)`(hooks|permissions)\\b.*"));
    }

    private static List<String> listUnseenInputs(Settings settings, Optional<ToolCallMatcher> call) {
        List<String> unseen = new ArrayList<>(List.of(
                "Policy delivered by a server, a device profile or the registry.",
                "Command-line flags, and approvals given during the session.",
                "Hooks in the frontmatter of a skill or subagent, which run only while it is active."));
        call.ifPresent(
                matcher -> unseen.add("What PreToolUse hooks answer: they may deny, approve or rewrite the call."));
        if (settings.sandbox().enabled()
                && call.filter(matcher -> matcher.tool().equals("Bash")).isPresent()) {
            unseen.add("Whether the sandbox takes the command, in which case it may run unasked.");
        }
        return List.copyOf(unseen);
    }
}
