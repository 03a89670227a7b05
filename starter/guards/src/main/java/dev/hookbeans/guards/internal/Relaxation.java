package dev.hookbeans.guards.internal;

import dev.hookbeans.document.Origin;
import dev.hookbeans.guards.internal.rule.CommandPattern;
import dev.hookbeans.guards.internal.rule.Hit;
import dev.hookbeans.guards.internal.rule.PathPatterns;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exemption, or a decision that is less strict than the built-in one. It applies only after the user accepts it.
 *
 * @param description the text that the user accepts; it includes every field that determines the effect
 * @param commands the commands to which it applies; empty for every command and tool
 * @param paths the paths to which it applies; null for every path
 */
public record Relaxation(
        String description,
        Origin origin,
        String ruleId,
        RuleDecision decision,
        List<CommandPattern> commands,
        @Nullable PathPatterns paths) {

    boolean appliesTo(Hit hit) {
        return hit.rule().id().equals(ruleId)
                && (commands.isEmpty()
                        || commands.stream()
                                .anyMatch(pattern -> hit.command() != null && pattern.matchesExactly(hit.command())))
                && (paths == null || (hit.path() != null && paths.matches(hit.path())));
    }

    /** Whether it applies to every command and path. */
    boolean isUnconditional() {
        return commands.isEmpty() && paths == null;
    }
}
