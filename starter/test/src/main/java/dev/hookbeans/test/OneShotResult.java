package dev.hookbeans.test;

import dev.hookbeans.event.HookException;
import org.jspecify.annotations.Nullable;

/**
 * The output and exit code of a one-shot hook run.
 *
 * @param error the kind of the first failure, or null if nothing failed
 */
public record OneShotResult(String stdout, String stderr, int exitCode, HookException.@Nullable Kind error) {}
