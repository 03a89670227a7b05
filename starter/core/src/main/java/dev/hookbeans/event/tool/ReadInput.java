package dev.hookbeans.event.tool;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The input of the Read tool.
 *
 * @param offset the number of the first line to read
 */
@Tool("Read")
public record ReadInput(
        Path filePath,
        @Nullable Integer offset,
        @Nullable Integer limit,
        @Nullable String pages) implements ToolInput {
    public ReadInput withFilePath(Path filePath) {
        return new ReadInput(filePath, offset, limit, pages);
    }

    public ReadInput withLimit(Integer limit) {
        return new ReadInput(filePath, offset, limit, pages);
    }
}
