package dev.hookbeans.test;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.DeltaType;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.tool.Hunk;
import dev.hookbeans.event.tool.McpInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.lang.CheckReturnValue;
import tools.jackson.databind.node.ObjectNode;

/** Selects the tool call of a tool event. Relative paths are resolved against the project and sent as absolute. */
@CheckReturnValue
public final class ToolCallSpec {

    private final HookRequest event;
    private final boolean hasResponse;
    private final Path project;

    ToolCallSpec(HookRequest event, boolean hasResponse, Path project) {
        this.event = event;
        this.hasResponse = hasResponse;
        this.project = project;
    }

    public HookRequest bash(String command) {
        return tool("Bash", createObjectNode().put("command", command).put("description", "Run a command"));
    }

    /** A command that the Monitor tool runs in the background. Hooks on Bash receive it too. */
    public HookRequest monitor(String command) {
        return tool(
                "Monitor",
                createObjectNode()
                        .put("command", command)
                        .put("description", "Watch a command")
                        .put("timeout_ms", 300_000));
    }

    public HookRequest powerShell(String command) {
        return tool("PowerShell", createObjectNode().put("command", command).put("description", "Run a command"));
    }

    /** Selects a Read of {@code file}. The response contains the file's text if the project has that file. */
    public HookRequest read(String file) {
        HookRequest read = tool("Read", createObjectNode().put("file_path", toAbsolutePath(file)));
        return hasResponse ? read.withOutput(readProjectFile(file).orElse("")) : read;
    }

    public HookRequest write(String file, String content) {
        HookRequest write = tool(
                "Write",
                createObjectNode().put("file_path", toAbsolutePath(file)).put("content", content));
        return readProjectFile(file)
                .map(before -> withPatch(withResponseField(write, "type", "update"), before, content))
                .orElse(write);
    }

    public HookRequest edit(String file, String oldString, String newString) {
        HookRequest edit = tool(
                "Edit",
                createObjectNode()
                        .put("file_path", toAbsolutePath(file))
                        .put("old_string", oldString)
                        .put("new_string", newString)
                        .put("replace_all", false));
        String before = readProjectFile(file).orElse(oldString);
        int matchIndex = before.indexOf(oldString);
        String after = matchIndex < 0
                ? before
                : before.substring(0, matchIndex) + newString + before.substring(matchIndex + oldString.length());
        return withPatch(edit, before, after);
    }

    public HookRequest notebookEdit(String notebook, String newSource) {
        return tool(
                "NotebookEdit",
                createObjectNode()
                        .put("notebook_path", toAbsolutePath(notebook))
                        .put("cell_id", "c1")
                        .put("new_source", newSource));
    }

    public HookRequest glob(String pattern) {
        return tool("Glob", Map.of("pattern", pattern));
    }

    public HookRequest grep(String pattern) {
        return tool("Grep", Map.of("pattern", pattern));
    }

    public HookRequest webFetch(String url) {
        return tool("WebFetch", createObjectNode().put("url", url).put("prompt", "Summarize this page."));
    }

    public HookRequest webSearch(String query) {
        return tool("WebSearch", Map.of("query", query));
    }

    /** Selects an Agent call that gives {@code prompt} to a subagent. */
    public HookRequest agent(String prompt) {
        return tool(
                "Agent",
                createObjectNode()
                        .put("description", "Run a task")
                        .put("prompt", prompt)
                        .put("subagent_type", "general-purpose")
                        .put("run_in_background", false));
    }

    public HookRequest skill(String name) {
        return withResponseField(tool("Skill", Map.of("skill", name)), "commandName", name);
    }

    /** Selects an AskUserQuestion call. In the response, the user has chosen {@code firstOption}. */
    public HookRequest askUserQuestion(String question, String firstOption, String... otherOptions) {
        List<ObjectNode> options = Stream.concat(Stream.of(firstOption), Stream.of(otherOptions))
                .map(label -> createObjectNode().put("label", label).put("description", label))
                .toList();
        ObjectNode questionNode = createObjectNode()
                .put("question", question)
                .put("header", "Question")
                .put("multiSelect", false);
        questionNode.putArray("options").addAll(options);
        return withResponseField(
                tool("AskUserQuestion", Map.of("questions", List.of(questionNode))),
                "answers",
                Map.of(question, firstOption));
    }

    public HookRequest exitPlanMode(String plan) {
        return tool("ExitPlanMode", Map.of("plan", plan));
    }

    /** A tool of an MCP server, whose arguments are a map or a record. */
    public HookRequest mcp(String server, String tool, Object arguments) {
        return tool("mcp__" + server + "__" + tool, arguments);
    }

    /** Any tool, whose input is a map or a record. A record's null components are left out. */
    public HookRequest tool(String name, Object input) {
        ObjectNode fields = ((ObjectNode) EventCodec.toTree(input).deepCopy()).removeNulls();
        HookRequest call = event.with("tool_name", name).with("tool_input", fields);
        if (name.startsWith("mcp__")) {
            call = call.with(
                    "mcp_server", Map.of("name", McpInput.of(name, fields).server(), "source", "project"));
        }
        return hasResponse
                ? call.with("tool_response", DefaultPayloads.createResponse(name, fields))
                        .withGrepModeApplied()
                : call;
    }

    /** Sets {@code field} of the tool response, if the event has a response. */
    private HookRequest withResponseField(HookRequest call, String field, Object value) {
        return hasResponse ? call.with("/tool_response/" + field, value) : call;
    }

    /** Adds the original text and a patch to the response. The patch is one hunk with the entire file as context. */
    private HookRequest withPatch(HookRequest call, String before, String after) {
        List<String> oldLines = before.lines().toList();
        List<String> lines = new ArrayList<>();
        for (var delta : DiffUtils.diff(oldLines, after.lines().toList(), true).getDeltas()) {
            boolean isUnchanged = delta.getType() == DeltaType.EQUAL;
            delta.getSource().getLines().forEach(line -> lines.add((isUnchanged ? " " : "-") + line));
            if (!isUnchanged) {
                delta.getTarget().getLines().forEach(line -> lines.add("+" + line));
            }
        }
        Hunk hunk = new Hunk(1, oldLines.size(), 1, (int) after.lines().count(), lines);
        return withResponseField(withResponseField(call, "originalFile", before), "structuredPatch", List.of(hunk));
    }

    private static ObjectNode createObjectNode() {
        return EventCodec.getMapper().createObjectNode();
    }

    private String toAbsolutePath(String file) {
        return project.resolve(file).toString();
    }

    /** Reads {@code file} for a response; empty if it is unreadable or outside the project. */
    private Optional<String> readProjectFile(String file) {
        Path path = project.resolve(file).normalize();
        try {
            return hasResponse && path.startsWith(project) ? Optional.of(Files.readString(path)) : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
