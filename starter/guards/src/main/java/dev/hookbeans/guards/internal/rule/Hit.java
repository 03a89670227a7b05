package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.ShellCommand;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One match of a rule.
 *
 * @param command null for a tool other than the shell
 * @param path the file that matched, with any wildcards; null if the rule is not about a file, or the path is unknown
 */
public record Hit(
        Rule rule, @Nullable ShellCommand command, @Nullable Path path) {}
