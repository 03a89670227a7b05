package dev.hookbeans.event.tool;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/** The response of the NotebookEdit tool. */
@Tool("NotebookEdit")
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record NotebookEditResponse(
        Path notebookPath,
        @Nullable String cellId,
        String newSource,
        @Nullable String oldSource,
        @Nullable String cellType,
        @Nullable String language,
        @Nullable String editMode,
        @Nullable String error,
        @Nullable String originalFile,
        @Nullable String updatedFile)
        implements ToolResponse {}
