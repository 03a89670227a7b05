package dev.hookbeans.event.tool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The response of the Glob tool: the matching files. */
@Tool("Glob")
public record GlobResponse(
        List<String> filenames,
        int numFiles,
        boolean truncated,
        long durationMs,
        @Nullable Integer totalMatches) implements ToolResponse {
    public GlobResponse withFilenames(List<String> filenames) {
        return new GlobResponse(filenames, numFiles, truncated, durationMs, totalMatches);
    }
}
