package dev.hookbeans.event.tool;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The response of the Edit tool.
 *
 * @param originalFile the file's complete text before the edit
 */
@Tool("Edit")
public record EditResponse(
        Path filePath,
        String oldString,
        String newString,
        @Nullable String originalFile,
        List<Hunk> structuredPatch,
        boolean userModified,
        boolean replaceAll)
        implements ToolResponse {}
