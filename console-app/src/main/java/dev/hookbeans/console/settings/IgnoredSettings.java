package dev.hookbeans.console.settings;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.Permissions;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.settings.internal.SettingsFindingType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the settings that have the highest precedence for their key, but that Claude Code ignores. */
final class IgnoredSettings {

    private final Map<Origin, String> reasons = new HashMap<>();

    IgnoredSettings(ClaudeProject project) {
        for (Finding finding : project.settings().findings()) {
            if (finding.code().equals(SettingsFindingType.SETTINGS_UNKNOWN_KEY.code())
                    || finding.code().equals(SettingsFindingType.HOOK_UNKNOWN_EVENT.code())
                    || finding.code().equals(SettingsFindingType.SETTINGS_WRONG_SCOPE.code())) {
                reasons.put(finding.origin(), finding.message());
            }
        }
        Map<Origin, Optional<Setting>> suppressors = new HashMap<>();
        for (HookEntry hook : project.settings().hooks()) {
            // A row is a group, which applies if any of its handlers does.
            suppressors.merge(
                    hook.document().origin(hook.groupPointer()),
                    project.settings().hookPolicy().suppressor(hook),
                    (first, next) -> first.isEmpty() ? first : next);
        }
        suppressors.forEach((group, suppressor) -> suppressor.ifPresent(setting ->
                reasons.put(group, "Switched off by " + FindingCollector.formatPointer(setting.pointer()) + ".")));
        Permissions permissions = project.settings().permissions();
        for (Permissions.Entry rule : permissions.rules()) {
            if (permissions.managedOnly().isPresent() && rule.source().scope() != SettingsScope.MANAGED) {
                reasons.put(rule.source().origin(), "The policy `allowManagedPermissionRulesOnly` is set.");
            } else if (rule.needsTrust() && !project.isTrusted()) {
                reasons.put(rule.source().origin(), "The trust dialog has not been accepted in this project.");
            }
        }
    }

    /**
     * Returns the occurrence of the setting that takes effect, if any. An ignored list element may be repeated in a
     * scope where it applies.
     */
    Optional<Setting> findApplied(SettingRow row) {
        return Stream.concat(
                        Stream.of(row.setting()), row.element() ? row.setting().shadows().stream() : Stream.empty())
                .filter(setting -> findReason(setting) == null)
                .findFirst();
    }

    /** Why the row has no effect; null if it applies. */
    public @Nullable String findIgnoredReason(SettingRow row) {
        return findApplied(row).isPresent() ? null : findReason(row.setting());
    }

    /** {@code applies}, {@code ignored}, {@code shadowed}, or nothing if the scope does not set the row. */
    public String getStatus(SettingRow row, SettingsScope scope) {
        if (findApplied(row).filter(setting -> setting.scope() == scope).isPresent()) {
            return "applies";
        }
        if (row.setting().scope() == scope) {
            return "ignored";
        }
        return row.setting().shadows().stream().anyMatch(setting -> setting.scope() == scope) ? "shadowed" : "";
    }

    private @Nullable String findReason(Setting setting) {
        for (String pointer = setting.pointer();
                !pointer.isEmpty();
                pointer = pointer.substring(0, pointer.lastIndexOf('/'))) {
            String reason = reasons.get(setting.document().origin(pointer));
            if (reason != null) {
                return reason;
            }
        }
        return null;
    }
}
