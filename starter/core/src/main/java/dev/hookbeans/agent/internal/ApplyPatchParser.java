package dev.hookbeans.agent.internal;

import dev.hookbeans.event.HookException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.StringNode;

/**
 * Converts between the {@code *** Begin Patch} format and tool calls: one Write for each added, deleted or moved file,
 * and one Edit for each hunk.
 *
 * @see <a href="https://github.com/openai/codex/tree/main/codex-rs/apply-patch">The format</a>
 */
final class ApplyPatchParser {

    private static final Pattern HEADER =
            Pattern.compile("(?sU)\\s*+\\*{3}\\s*(Add|Update|Delete|Move)\\s+(?:File|to):\\s*+(.*\\S)\\s*");

    private final List<ToolInvocation> calls = new ArrayList<>();
    private final StringBuilder oldText = new StringBuilder();
    private final StringBuilder newText = new StringBuilder();
    private String action = "";
    private String path = "";
    private @Nullable String movedTo;
    private int firstCallOfFile;

    private ApplyPatchParser() {}

    static List<ToolInvocation> parse(String text) {
        ApplyPatchParser parser = new ApplyPatchParser();
        String lines = text.stripTrailing() + "\n";
        // String.split would allocate all lines at once, possibly millions.
        for (int from = 0, to; (to = lines.indexOf('\n', from)) >= 0; from = to + 1) {
            String line = lines.substring(from, to);
            parser.parseLine(line.endsWith("\r") ? line.substring(0, line.length() - 1) : line);
        }
        parser.endFile();
        if (parser.calls.isEmpty()) {
            throw new HookException(HookException.Kind.INVALID_FIELD, "the input's patch names no file");
        }
        return parser.calls;
    }

    /** Formats a Write or Edit {@code call} as a patch. */
    static String formatPatch(ToolInvocation call) {
        String body = call.tool().equals("Write")
                ? "*** Add File: " + call.getInputText("file_path") + "\n"
                        + prefixLines('+', call.getInputText("content"))
                : "*** Update File: " + call.getInputText("file_path") + "\n@@\n"
                        + prefixLines('-', call.getInputText("old_string"))
                        + prefixLines('+', call.getInputText("new_string"));
        return "*** Begin Patch\n" + body + "*** End Patch\n";
    }

    private static String prefixLines(char prefix, String text) {
        StringBuilder lines = new StringBuilder();
        for (int from = 0, to; from < text.length(); from = to + 1) {
            int newlineIndex = text.indexOf('\n', from);
            to = newlineIndex < 0 ? text.length() : newlineIndex;
            lines.append(prefix).append(text, from, to).append('\n');
        }
        return lines.toString();
    }

    /** Parses one line. Headers may be indented, except in an update, where a leading space marks a context line. */
    private void parseLine(String line) {
        boolean updating = action.equals("Update");
        if (line.startsWith("+")) {
            newText.append(line.substring(1)).append('\n');
        } else if (updating && line.startsWith("-")) {
            oldText.append(line.substring(1)).append('\n');
        } else if (updating && (line.isEmpty() || line.startsWith(" "))) {
            oldText.append(line.substring(Math.min(1, line.length()))).append('\n');
            newText.append(line.substring(Math.min(1, line.length()))).append('\n');
        } else if (updating && line.startsWith("@@")) {
            endHunk();
        } else {
            var header = HEADER.matcher(line);
            if (header.matches()) {
                parseHeader(header.group(1), header.group(2));
            }
        }
    }

    private void parseHeader(String verb, String target) {
        if (verb.equals("Move") && !target.contains(" -> ")) {
            movedTo = target;
            return;
        }
        endFile();
        String[] paths = verb.equals("Move") ? target.split(" -> ", 2) : new String[] {target, null};
        action = verb;
        path = paths[0].strip();
        movedTo = paths[1];
    }

    private void endHunk() {
        if (oldText.compareTo(newText) != 0) {
            addCall(ToolInvocation.ofEdit(path, stripFinalNewline(oldText), stripFinalNewline(newText)));
        }
        oldText.setLength(0);
        newText.setLength(0);
    }

    private void endFile() {
        switch (action) {
            case "Add" -> addCall(ToolInvocation.ofWrite(path, newText.toString()));
            case "Delete" -> addCall(ToolInvocation.ofDeletion(path));
            case "Update" -> {
                endHunk();
                if (calls.size() == firstCallOfFile) {
                    addCall(ToolInvocation.ofEdit(path, "", ""));
                }
            }
            default -> {}
        }
        if (movedTo != null) { // Only the changed hunks of the destination file are known.
            String partialContent = calls.subList(firstCallOfFile, calls.size()).stream()
                    .map(hunk -> hunk.getInputText("new_string") + "\n")
                    .collect(Collectors.joining());
            addCall(ToolInvocation.ofDeletion(path));
            addCall(ToolInvocation.ofWrite(movedTo.strip(), partialContent)
                    .withInputField("moved_from", StringNode.valueOf(path)));
        }
        newText.setLength(0);
        firstCallOfFile = calls.size();
    }

    private void addCall(ToolInvocation call) {
        calls.add(call);
        ToolMappings.checkChangeLimit(calls);
    }

    private static String stripFinalNewline(StringBuilder lines) {
        return lines.substring(0, Math.max(0, lines.length() - 1));
    }
}
