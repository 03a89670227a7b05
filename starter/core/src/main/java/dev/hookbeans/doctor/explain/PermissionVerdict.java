package dev.hookbeans.doctor.explain;

import dev.hookbeans.settings.Permissions;
import java.util.List;
import java.util.Optional;

/**
 * The result of the permission rules for a tool call, unless a hook decides first.
 *
 * @param rule the rule that decides
 * @param others further rules that apply to the call, and why they do not decide
 */
public record PermissionVerdict(
        Outcome outcome, Optional<Permissions.Entry> rule, String reason, List<OverriddenRule> others) {

    /** The predicted permission decision. */
    public enum Outcome {
        DENY,
        /** The user is asked; a headless session denies the call. */
        ASK,
        ALLOW,
        /** The permission mode and Claude Code's own defaults decide. */
        NO_RULE,
        /** Depends on something that only Claude Code can evaluate. */
        UNKNOWN
    }

    /** A rule that matches or may match, but does not decide. */
    public record OverriddenRule(Permissions.Entry rule, String reason) {}
}
