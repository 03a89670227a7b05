package dev.hookbeans.event.tool;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The search results: {@code filenames} or {@code content}, depending on {@code mode}. */
@Tool("Grep")
public record GrepResponse(
        @Nullable String mode,
        List<String> filenames,
        int numFiles,
        @Nullable String content,
        @Nullable Integer numLines,
        @Nullable Integer numMatches)
        implements ToolResponse {
    public GrepResponse withFilenames(List<String> filenames) {
        return new GrepResponse(mode, filenames, numFiles, content, numLines, numMatches);
    }

    public GrepResponse withContent(String content) {
        return new GrepResponse(mode, filenames, numFiles, content, numLines, numMatches);
    }
}
