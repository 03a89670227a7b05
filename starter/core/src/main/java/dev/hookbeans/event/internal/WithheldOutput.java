package dev.hookbeans.event.internal;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Creates the PostToolUse answer that keeps a tool's output from the model. */
public final class WithheldOutput {

    /** The tools and the MCP prefix that have their own answer. The relay scripts list the same names. */
    public static final List<String> TOOL_NAMES =
            List.of("Bash", "PowerShell", "Read", "Grep", "Write", "Edit", "NotebookEdit", "mcp__");

    /** The tools for which the model receives a confirmation instead of the response. */
    private static final Set<String> WRITE_TOOLS = Set.of("Write", "Edit", "NotebookEdit");

    private WithheldOutput() {}

    /**
     * Replaces the output of {@code tool} with {@code cause}, and tells the user. The agent ignores a replacement that
     * does not have the tool's own schema, so the turn is ended too where that schema is unknown.
     */
    public static Answer createAnswer(String tool, String cause) {
        if (WRITE_TOOLS.contains(tool)) {
            return Answer.PASS.with(Field.SYSTEM_MESSAGE, cause);
        }
        String message = cause + " The tool ran, but its output was withheld.";
        // Installed entries contain this output as text, and the order of Map.of differs between JVMs.
        Map<String, Object> shellOutput = new TreeMap<>(Map.of("stdout", message, "stderr", "", "interrupted", false));
        Object output = switch (tool) {
            case "Bash", "PowerShell" -> shellOutput;
            case "Read" ->
                new TreeMap<>(Map.of(
                        "type",
                        "text",
                        "file",
                        new TreeMap<>(Map.of(
                                "filePath", "", "content", message, "numLines", 1, "startLine", 1, "totalLines", 1))));
            case "Grep" ->
                new TreeMap<>(Map.of("mode", "content", "numFiles", 0, "filenames", List.of(), "content", message));
            default -> tool.startsWith("mcp__") ? message : null;
        };
        Answer replaced = Answer.PASS
                .with(Field.UPDATED_OUTPUT, Objects.requireNonNullElse(output, shellOutput))
                .with(Field.SYSTEM_MESSAGE, message);
        return output == null ? replaced.with(Field.STOP_REASON, message) : replaced;
    }
}
