package dev.hookbeans.event.tool;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The input of the Glob tool, which searches for files by name. */
@Tool("Glob")
public record GlobInput(String pattern, @Nullable Path path) implements ToolInput {
    public GlobInput withPattern(String pattern) {
        return new GlobInput(pattern, path);
    }
}
