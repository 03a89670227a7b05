package dev.hookbeans.wiring.internal;

import dev.hookbeans.agent.InstalledHookEntries;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.document.Severity;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsFile;
import dev.hookbeans.settings.SettingsScope;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the settings that prevent Claude Code from running the entries of a settings file. */
public final class SettingsPreconditions {

    private SettingsPreconditions() {}

    public static List<Obstacle> findObstacles(InstalledHookEntries installed) {
        if (!installed.file().toString().matches(".*settings(\\.local)?\\.json")) {
            return List.of();
        }
        Settings settings =
                ClaudeProject.of(installed.project(), installed.environment()).settings();
        return settings.files().stream()
                .filter(file -> file.path().equals(installed.file()))
                .flatMap(file -> Stream.concat(
                        describeDiscardedFile(file),
                        describeSuppressor(settings.hookPolicy().suppressor(file.scope()))))
                .toList();
    }

    private static Stream<Obstacle> describeDiscardedFile(SettingsFile file) {
        return file.findings().stream()
                .filter(finding -> file.isDiscarded() && finding.severity() == Severity.ERROR)
                .map(finding -> new Obstacle(
                        "Claude Code discards all of " + file.path() + ", these hooks included. Line "
                                + finding.origin().line() + ": " + finding.message(),
                        finding.action()));
    }

    public static Stream<Obstacle> describeSuppressor(Optional<Setting> suppressor) {
        return suppressor.stream()
                .map(setting -> new Obstacle(
                        "Hooks are switched off by " + setting.pointer().substring(1) + " in "
                                + setting.origin().file() + ":"
                                + setting.origin().line() + ".",
                        (setting.scope() == SettingsScope.MANAGED ? "Ask your administrator." : "Remove it.")));
    }
}
