package dev.hookbeans.harness.hooks;

import dev.hookbeans.Limits;
import dev.hookbeans.event.ToolEvent;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A Write or Edit tool call. Other agents' write tools and patches are mapped to these two. */
record FileWrite(Path file, String tool, JsonNode input) {

    static Optional<FileWrite> of(ToolEvent event) {
        JsonNode input = event.toolInput();
        return input.path("file_path")
                .stringValueOpt()
                .filter(path -> !input.path("deleted").asBoolean(false))
                .map(path -> new FileWrite(event.cwd().resolve(path).normalize(), event.toolName(), input));
    }

    /** Returns the file's path before the call, which differs from {@link #file} if the call moves it. */
    Path resolveSourcePath(Path cwd) {
        return input.has("moved_from") ? cwd.resolve(getInputString("moved_from")) : file;
    }

    /** Returns the content after the call. If {@code old_string} is not found, returns only {@code new_string}. */
    String predictContent(String current) {
        if (!isEdit()) {
            return getInputString("content");
        }
        return replaceText(current, getInputString("old_string"), getInputString("new_string"))
                .orElse(getInputString("new_string"));
    }

    /** Estimates the content before the call by reversing the edit. Used when that content was not recorded. */
    String estimatePreviousContent(String written) {
        if (!isEdit()) {
            return "";
        }
        return replaceText(written, getInputString("new_string"), getInputString("old_string"))
                .orElse(written);
    }

    private Optional<String> replaceText(String text, String target, String replacement) {
        // Agents treat CRLF and LF as equal when they match text.
        String normalized = text.contains(target) ? text : text.replace("\r\n", "\n");
        int index = target.isEmpty() ? -1 : normalized.indexOf(target);
        if (index < 0) {
            return Optional.empty();
        }
        long remainingReplacements =
                input.path("replace_all").asBoolean(false) ? normalized.length() / target.length() : 1;
        // Replacement stops at the scan size limit, however large the call would make the file.
        StringBuilder result = new StringBuilder();
        int from = 0;
        for (;
                index >= 0 && remainingReplacements-- > 0 && result.length() <= Limits.SCANNED_FILE_BYTES;
                index = normalized.indexOf(target, from)) {
            result.append(normalized, from, index).append(replacement);
            from = index + target.length();
        }
        return Optional.of(result.append(normalized, from, normalized.length()).toString());
    }

    private boolean isEdit() {
        return tool.equals("Edit");
    }

    private String getInputString(String field) {
        return input.path(field).stringValueOpt().orElse("");
    }
}
