package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule from {@code guards.yaml}.
 *
 * @param commands the commands that it applies to; empty for every command and tool
 * @param exceptions commands that it does not apply to
 * @param paths if not null, the rule applies only to an access of one of {@code accessKinds} to these paths
 */
public record TeamRule(
        String id,
        RuleDecision decision,
        String reason,
        List<CommandPattern> commands,
        List<CommandPattern> exceptions,
        @Nullable PathPatterns paths,
        Set<FileAccess.Kind> accessKinds)
        implements Rule {

    boolean appliesTo(@Nullable ShellCommand command) {
        if (command == null) {
            return commands.isEmpty();
        }
        return (commands.isEmpty() || commands.stream().anyMatch(pattern -> pattern.matches(command)))
                && exceptions.stream().noneMatch(pattern -> pattern.matches(command));
    }
}
