package dev.hookbeans.doctor.internal;

import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.HookPolicy;
import dev.hookbeans.settings.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds hooks that a setting disables, with one finding per file and setting. */
final class SuppressionCheck {

    /** The key by which disabled hooks are grouped: their file and the disabling setting. */
    private record Cause(Path file, Setting setting) {}

    private final Map<Cause, List<HookEntry>> suppressed = new LinkedHashMap<>();

    private SuppressionCheck() {}

    static List<Finding> run(ClaudeProject project) {
        SuppressionCheck check = new SuppressionCheck();
        HookPolicy policy = project.settings().hookPolicy();
        project.settings().hooks().forEach(hook -> check.recordSuppression(hook, policy.suppressor(hook)));
        project.plugins()
                .forEach((id, plugin) ->
                        plugin.hooks().forEach(hook -> check.recordSuppression(hook, policy.suppressor(hook, id))));
        return check.suppressed.entrySet().stream()
                .map(entry -> createFinding(entry.getKey().setting(), entry.getValue()))
                .toList();
    }

    private void recordSuppression(HookEntry hook, Optional<Setting> suppressor) {
        suppressor.ifPresent(setting -> suppressed
                .computeIfAbsent(new Cause(hook.document().path(), setting), cause -> new ArrayList<>())
                .add(hook));
    }

    private static Finding createFinding(Setting setting, List<HookEntry> hooks) {
        return PolicyFindingType.HOOK_SUPPRESSED.createFinding(
                hooks.getFirst().origin(),
                FindingCollector.formatPointer(setting.pointer()) + " at " + setting.origin() + " switches off "
                        + TextReport.formatCount(hooks.size(), "hook") + " in this file.",
                "Change that " + setting.scope().label() + " setting, or remove the hooks.");
    }
}
