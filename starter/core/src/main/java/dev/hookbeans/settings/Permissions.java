package dev.hookbeans.settings;

import dev.hookbeans.settings.PermissionRule.Behavior;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The permission rules and mode of all scopes.
 *
 * @param rules all valid rules in evaluation order: deny, ask, allow
 * @param managedOnly the setting, if any, that restricts evaluation to managed rules
 * @param defaultMode {@code default}, {@code acceptEdits}, {@code plan}, {@code auto}, {@code dontAsk} or
 *     {@code bypassPermissions}
 */
public record Permissions(
        List<Entry> rules, Optional<Setting> managedOnly, String defaultMode, List<String> additionalDirectories) {

    /** One rule in one list of one file. */
    public record Entry(Behavior behavior, PermissionRule rule, Setting source) {

        /** The rule as written. */
        public String text() {
            return source.value().asString();
        }

        /** Returns the directory at which a path with one leading slash starts, in a session in {@code projectRoot}. */
        public Path getBaseDirectory(Path projectRoot) {
            return switch (source.scope()) {
                case USER, OVERLAY -> source.document().path().toAbsolutePath().resolveSibling("");
                default -> projectRoot;
            };
        }

        /** Whether this is a project allow rule, which applies only after the user has trusted the directory. */
        public boolean needsTrust() {
            return behavior == Behavior.ALLOW && source.scope() == SettingsScope.PROJECT;
        }
    }

    /** The rules that apply: all of them, or only the managed ones if {@link #managedOnly()} is present. */
    public List<Entry> inForce() {
        return rules.stream()
                .filter(entry -> managedOnly.isEmpty() || entry.source().scope() == SettingsScope.MANAGED)
                .toList();
    }

    public List<String> deny() {
        return getRuleTexts(Behavior.DENY);
    }

    public List<String> ask() {
        return getRuleTexts(Behavior.ASK);
    }

    public List<String> allow() {
        return getRuleTexts(Behavior.ALLOW);
    }

    private List<String> getRuleTexts(Behavior behavior) {
        return inForce().stream()
                .filter(entry -> entry.behavior() == behavior)
                .map(Entry::text)
                .distinct()
                .toList();
    }
}
