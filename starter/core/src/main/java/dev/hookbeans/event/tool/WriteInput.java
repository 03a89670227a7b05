package dev.hookbeans.event.tool;

import java.nio.file.Path;

/** The input of the Write tool: a file's path and its complete new content. */
@Tool("Write")
public record WriteInput(Path filePath, String content) implements ToolInput {
    public WriteInput withFilePath(Path filePath) {
        return new WriteInput(filePath, content);
    }

    public WriteInput withContent(String content) {
        return new WriteInput(filePath, content);
    }
}
