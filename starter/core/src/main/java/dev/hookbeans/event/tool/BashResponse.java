package dev.hookbeans.event.tool;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The output of a command that exited with 0. The agent merges standard error into {@code stdout}, and truncates it at
 * 30,000 characters.
 *
 * @param persistedOutputPath the file with the complete output, if it was truncated
 */
@Tool("Bash")
public record BashResponse(
        String stdout,
        @Nullable String stderr,
        boolean interrupted,
        boolean isImage,
        @Nullable String backgroundTaskId,
        @Nullable Path persistedOutputPath)
        implements ToolResponse {
    public BashResponse withStdout(String stdout) {
        return new BashResponse(stdout, stderr, interrupted, isImage, backgroundTaskId, persistedOutputPath);
    }
}
