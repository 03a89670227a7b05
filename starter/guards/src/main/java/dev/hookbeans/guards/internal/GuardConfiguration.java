package dev.hookbeans.guards.internal;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import dev.hookbeans.guards.internal.rule.TeamRule;
import java.util.List;
import java.util.Map;

/**
 * The valid entries of a {@code guards.yaml}.
 *
 * @param stricterDecisions by the id of a built-in rule
 * @param relaxations empty if there is any error
 */
public record GuardConfiguration(
        List<TeamRule> rules,
        List<Example> examples,
        Map<String, RuleDecision> stricterDecisions,
        List<Relaxation> relaxations,
        List<Finding> findings) {

    /** The file's path relative to the project. */
    public static final String FILE = ".hookbeans/guards.yaml";

    static final GuardConfiguration EMPTY =
            new GuardConfiguration(List.of(), List.of(), Map.of(), List.of(), List.of());

    /** A command that {@code rule} must match, or must not. */
    public record Example(TeamRule rule, String command, boolean stopped, Origin origin) {}
}
