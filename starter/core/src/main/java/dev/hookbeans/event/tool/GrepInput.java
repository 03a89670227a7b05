package dev.hookbeans.event.tool;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The input of the Grep tool, which searches the content of files.
 *
 * @param outputMode {@code files_with_matches} when absent, {@code content} or {@code count}
 */
@Tool("Grep")
public record GrepInput(
        String pattern,
        @Nullable Path path,
        @Nullable String glob,
        @Nullable String type,
        @Nullable String outputMode,
        @JsonProperty("-i") boolean ignoreCase,
        boolean multiline,
        @Nullable Integer headLimit)
        implements ToolInput {
    public GrepInput withPattern(String pattern) {
        return new GrepInput(pattern, path, glob, type, outputMode, ignoreCase, multiline, headLimit);
    }

    public GrepInput withGlob(String glob) {
        return new GrepInput(pattern, path, glob, type, outputMode, ignoreCase, multiline, headLimit);
    }
}
