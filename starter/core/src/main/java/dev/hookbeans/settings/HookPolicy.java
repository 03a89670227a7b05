package dev.hookbeans.settings;

import static dev.hookbeans.settings.SettingsScope.MANAGED;
import static dev.hookbeans.settings.SettingsScope.PLUGIN;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.util.Optional;

/**
 * Determines which hooks the settings disable. Each method returns the responsible setting, or empty if the hook may
 * run.
 */
public final class HookPolicy {

    private final Settings settings;

    HookPolicy(Settings settings) {
        this.settings = settings;
    }

    /** Returns the setting that disables all hooks of {@code scope}. */
    public Optional<Setting> suppressor(SettingsScope scope) {
        Optional<Setting> disabled = settings.findEnabledFlag("/disableAllHooks");
        if (scope == MANAGED) {
            return disabled.filter(setting -> setting.scope() == MANAGED);
        }
        return disabled.or(() -> settings.findEnabledFlag("/allowManagedHooksOnly"))
                .or(() -> settings.get("/strictPluginOnlyCustomization")
                        .filter(setting -> scope != PLUGIN && includesHooks(setting)));
    }

    /** Returns the setting that disables {@code hook}, which is defined in a settings file. */
    public Optional<Setting> suppressor(HookEntry hook) {
        return suppressor(hook.scope()).or(() -> findUrlRestriction(hook));
    }

    /**
     * Returns the setting that disables {@code hook} of the plugin {@code pluginId} ({@code name@marketplace}). A
     * plugin that managed settings enable is treated as managed.
     */
    public Optional<Setting> suppressor(HookEntry hook, String pluginId) {
        boolean enabledByPolicy = settings.findEnabledFlag(JsonDocument.pointer("/enabledPlugins", pluginId))
                .filter(setting -> setting.scope() == MANAGED)
                .isPresent();
        return suppressor(enabledByPolicy ? MANAGED : PLUGIN).or(() -> findUrlRestriction(hook));
    }

    private Optional<Setting> findUrlRestriction(HookEntry hook) {
        if (!(hook.handler() instanceof HookHandler.Http http)) {
            return Optional.empty();
        }
        return settings.get("/allowedHttpHookUrls")
                .filter(allowed -> SettingsSchema.toStrings(allowed.value()).stream()
                        .noneMatch(pattern -> WildcardMatcher.matches(pattern, http.url())));
    }

    private static boolean includesHooks(Setting pluginOnlySetting) {
        return pluginOnlySetting.value().asBoolean(false)
                || SettingsSchema.toStrings(pluginOnlySetting.value()).contains("hooks");
    }
}
