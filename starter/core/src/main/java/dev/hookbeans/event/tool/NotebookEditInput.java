package dev.hookbeans.event.tool;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The input of the NotebookEdit tool: a change to one cell of a Jupyter notebook.
 *
 * @param editMode {@code replace} when absent, {@code insert} or {@code delete}
 */
@Tool("NotebookEdit")
public record NotebookEditInput(
        Path notebookPath,
        @Nullable String cellId,
        String newSource,
        @Nullable String cellType,
        @Nullable String editMode)
        implements ToolInput {
    public NotebookEditInput withNewSource(String newSource) {
        return new NotebookEditInput(notebookPath, cellId, newSource, cellType, editMode);
    }
}
