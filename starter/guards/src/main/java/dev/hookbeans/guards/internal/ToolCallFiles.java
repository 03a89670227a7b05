package dev.hookbeans.guards.internal;

import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.guards.internal.rule.Hit;
import dev.hookbeans.guards.internal.rule.RuleEvaluator;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the files that a tool other than the shell, or a prompt, accesses. */
public final class ToolCallFiles {

    /** {@code @path} or {@code @"path"}, with an optional line range. */
    private static final Pattern FILE_REFERENCE =
            Pattern.compile("(?<![\\w@.])@(?:\"([^\"\\n#]{1,4096}+)|([^\\s#]{1,4096}+))");

    private static final List<String> PATH_FIELDS =
            List.of("file_path", "notebook_path", "path", "source", "destination");

    private static final int PATH_CHARS = 4096;

    private ToolCallFiles() {}

    public static List<Hit> evaluateTool(PreToolUse event, HookCall call, RuleEvaluator evaluator) {
        JsonNode input = event.toolInput();
        String tool = event.toolName();
        List<Path> files = Stream.concat(
                        PATH_FIELDS.stream().map(input::path),
                        input.path("paths").valueStream())
                .flatMap(field -> findPath(field.asString(""), call).stream())
                .toList();
        if (tool.equals("Grep")) {
            // Claude Code prints only file names by default; other agents' searches print the lines.
            String outputMode = input.path("output_mode")
                    .asString(event.agent().equals("claude") ? "files_with_matches" : "content");
            if (outputMode.equals("content")) {
                evaluator.evaluateRead(
                        files.isEmpty() ? event.cwd() : files.getFirst(),
                        input.path("glob").asString("*"));
            }
        } else if (tool.equals("Read") || tool.contains("__read_")) {
            files.forEach(file -> evaluator.evaluateRead(file, null));
        } else {
            String oldText = input.path("old_string").stringValueOpt().orElse(null);
            String newText =
                    input.path(oldText == null ? "content" : "new_string").asString("");
            boolean deleted = input.path("deleted").asBoolean(false);
            files.forEach(file -> evaluator.evaluateChange(file, oldText, deleted ? null : newText));
        }
        return evaluator.getHits();
    }

    /**
     * Evaluates the files that a prompt references with {@code @}. Only existing files are attached, so other
     * references are ignored.
     */
    public static List<Hit> evaluatePrompt(UserPromptSubmit event, HookCall call, RuleEvaluator evaluator) {
        FILE_REFERENCE
                .matcher(event.prompt())
                .results()
                .map(reference -> reference.group(reference.group(1) != null ? 1 : 2))
                .distinct()
                .flatMap(name -> Stream.of(name, name.replaceFirst("(?<!\\W)\\W++$", "")))
                .flatMap(name -> findPath(name, call).stream())
                .filter(Files::isRegularFile)
                .forEach(file -> evaluator.evaluateRead(file, null));
        return evaluator.getHits();
    }

    /** Resolves {@code name} against the event's directory. It is empty for the empty string and for an invalid path. */
    public static Optional<Path> findPath(String name, HookCall call) {
        try {
            return Optional.of(
                            name.startsWith("~/")
                                    ? call.environment().home().resolve(name.substring(2))
                                    : call.event().cwd().resolve(name))
                    .filter(_ -> !name.isEmpty() && name.length() <= PATH_CHARS)
                    .map(Path::normalize);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }
}
