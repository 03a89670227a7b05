package dev.hookbeans.command.internal;

import dev.hookbeans.doctor.explain.Question;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.TextFile;
import java.nio.file.Path;

/** The {@code TOOL INPUT} arguments of {@code hooks try} and {@code hookbeans explain}. */
public final class ToolCallArguments {

    private ToolCallArguments() {}

    /** Whether {@code input} is a tool's complete input, as opposed to its command, path or URL. */
    static boolean isJson(String input) {
        return input.matches("(?s)\\s*\\{\\s*[\"}].*");
    }

    public static Question parse(String event, String tool, String input) {
        return isJson(input)
                ? Question.of(event)
                        .call(
                                tool,
                                JsonDocument.parse(TextFile.of(Path.of("INPUT"), input))
                                        .root())
                : Question.of(event).call(tool, input);
    }
}
