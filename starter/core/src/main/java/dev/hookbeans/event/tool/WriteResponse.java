package dev.hookbeans.event.tool;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The response of the Write tool.
 *
 * @param type {@code create} or {@code update}
 * @param originalFile the text before, or null for a new file
 */
@Tool("Write")
public record WriteResponse(
        String type,
        Path filePath,
        String content,
        @Nullable String originalFile,
        List<Hunk> structuredPatch,
        boolean userModified)
        implements ToolResponse {}
