package dev.hookbeans.event.tool;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The content that the Read tool returned.
 *
 * @param type {@code text}, {@code notebook}, {@code image} or {@code pdf}, among others
 */
@Tool("Read")
public record ReadResponse(String type, File file) implements ToolResponse {

    /** Returns the text that was read. Empty for an image, a notebook or a PDF. */
    public String text() {
        return Objects.requireNonNullElse(file.content(), "");
    }

    public ReadResponse withContent(String content) {
        return new ReadResponse(
                type,
                new File(
                        file.filePath(),
                        content,
                        file.numLines(),
                        file.startLine(),
                        file.totalLines(),
                        file.cells(),
                        file.notText(),
                        file.part()));
    }

    /**
     * The file that was read. A text file has {@code content}; a notebook has {@code cells}.
     *
     * @param notText why Edit and Write would reject the file, such as {@code not_utf8}
     * @param part set if {@code cells} is only a range of the notebook
     */
    public record File(
            @Nullable Path filePath,
            @Nullable String content,
            int numLines,
            int startLine,
            int totalLines,
            List<JsonNode> cells,
            @Nullable String notText,
            @Nullable Part part) {

        /** Creates the result for a valid text file or a complete notebook. */
        public File(
                @Nullable Path filePath,
                @Nullable String content,
                int numLines,
                int startLine,
                int totalLines,
                List<JsonNode> cells) {
            this(filePath, content, numLines, startLine, totalLines, cells, null, null);
        }
    }

    /** A range of a notebook's cells; {@code firstCell} counts from 1. */
    public record Part(int firstCell, int totalCells) {}
}
