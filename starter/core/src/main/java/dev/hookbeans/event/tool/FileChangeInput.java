package dev.hookbeans.event.tool;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields common to Write and Edit, for a hook that handles both, including each file of a patch.
 *
 * @param content the content of a Write
 * @param newString the replacement text of an Edit
 * @param deleted whether the call deletes the file; other agents' deletions arrive as a Write of empty content
 */
@Tool("Write|Edit")
public record FileChangeInput(
        Path filePath, @Nullable String content, @Nullable String newString, boolean deleted) implements ToolInput {

    /** The text that the call puts into the file. */
    public String newText() {
        return Objects.requireNonNullElse(content != null ? content : newString, "");
    }
}
