package dev.hookbeans.test;

import dev.hookbeans.internal.SymbolicLinks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Applies the file change of a Write or Edit call, but never to a file outside the sandbox. */
final class FileToolSimulator {

    private FileToolSimulator() {}

    static void applyCall(Sandbox sandbox, String tool, JsonNode input) {
        boolean isWrite = tool.equals("Write") && input.path("content").isString();
        boolean isEdit = tool.equals("Edit")
                && input.path("old_string").isString()
                && input.path("new_string").isString();
        if (!(isWrite || isEdit) || !input.path("file_path").isString()) {
            return;
        }
        Path file = SymbolicLinks.resolveQuietly(sandbox.project()
                .root()
                .resolve(input.path("file_path").asString())
                .normalize());
        if (Stream.of(sandbox.project(), sandbox.home()).noneMatch(directory -> file.startsWith(directory.root()))
                || Files.isDirectory(file)) {
            return;
        }
        try {
            String content = isWrite ? input.path("content").asString() : applyEdit(file, input);
            Files.createDirectories(file.resolveSibling(""));
            Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot apply " + tool + " to " + file, e);
        }
    }

    /**
     * Returns the text of {@code file} after the edit in {@code input}. An edit that the file already contains is not
     * repeated, because a request can be sent several times.
     */
    private static String applyEdit(Path file, JsonNode input) throws IOException {
        String oldString = input.path("old_string").asString();
        String newString = input.path("new_string").asString();
        String text = Files.exists(file) ? Files.readString(file) : oldString;
        int index = text.indexOf(oldString);
        if (index < 0 || (newString.contains(oldString) && text.contains(newString))) {
            return text;
        }
        return input.path("replace_all").asBoolean(false)
                ? text.replace(oldString, newString)
                : text.substring(0, index) + newString + text.substring(index + oldString.length());
    }
}
