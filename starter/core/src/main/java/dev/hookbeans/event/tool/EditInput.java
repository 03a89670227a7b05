package dev.hookbeans.event.tool;

import java.nio.file.Path;

/** The input of the Edit tool, which replaces {@code oldString} with {@code newString} in a file. */
@Tool("Edit")
public record EditInput(Path filePath, String oldString, String newString, boolean replaceAll) implements ToolInput {
    public EditInput withFilePath(Path filePath) {
        return new EditInput(filePath, oldString, newString, replaceAll);
    }

    public EditInput withNewString(String newString) {
        return new EditInput(filePath, oldString, newString, replaceAll);
    }
}
