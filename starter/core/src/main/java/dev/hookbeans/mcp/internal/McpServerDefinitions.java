package dev.hookbeans.mcp.internal;

import static dev.hookbeans.mcp.internal.McpFindingType.MCP_DUPLICATE_KEY;
import static dev.hookbeans.mcp.internal.McpFindingType.MCP_NO_WRAPPER;
import static dev.hookbeans.mcp.internal.McpFindingType.MCP_SERVER_MALFORMED;
import static dev.hookbeans.mcp.internal.McpFindingType.MCP_UNKNOWN_KEY;
import static dev.hookbeans.mcp.internal.McpFindingType.MCP_UNREADABLE;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.internal.FindingCollector;
import dev.hookbeans.document.internal.JsonSchemaNode;
import dev.hookbeans.document.internal.JsonSchemaNode.Violation;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.mcp.McpScope;
import dev.hookbeans.mcp.McpServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The result of parsing a JSON object that maps server names to definitions. An invalid definition is skipped and
 * reported; the others are still returned.
 */
public record McpServerDefinitions(List<McpEntry> entries, List<Finding> findings) {

    private static final JsonSchemaNode SERVER_SCHEMA =
            JsonSchemaNode.named(JsonSchemaNode.loadTable(McpServer.class, "servers.jsonc"), "server");
    private static final String NO_SERVER_STARTS_MESSAGE = "None of the MCP servers in this file starts.";

    /** Reads a file such as {@code .mcp.json}, which may be missing. Only a plugin's may omit {@code mcpServers}. */
    public static McpServerDefinitions read(Path file, McpScope scope, FileView files) {
        return read(file, files, document -> {
            JsonNode root = document.root();
            if (root.has("mcpServers")
                    || (root.isObject() && document.file().text().isBlank())) {
                return read(document, "/mcpServers", scope);
            }
            return scope == McpScope.PLUGIN ? read(document, "", scope) : reportMissingWrapper(document);
        });
    }

    public static McpServerDefinitions read(
            Path path, FileView files, Function<JsonDocument, McpServerDefinitions> reader) {
        TextFile file = TextFile.of(path, "");
        try {
            file = files.read(path);
            return reader.apply(JsonDocument.parse(file));
        } catch (DocumentException e) {
            return new McpServerDefinitions(
                    List.of(),
                    List.of(FindingCollector.createUnusableFileFinding(
                            MCP_UNREADABLE, e, file, NO_SERVER_STARTS_MESSAGE)));
        }
    }

    /** Reads the object at a pointer, which may be missing. */
    public static McpServerDefinitions read(JsonDocument document, String pointer, McpScope scope) {
        JsonNode block = document.at(pointer);
        if (block.isMissingNode() || (block.isObject() && block.isEmpty())) {
            return new McpServerDefinitions(List.of(), List.of());
        }
        FindingCollector collector = new FindingCollector(document);
        if (!block.isObject()) {
            String message = FindingCollector.formatPointer(pointer) + " must be an object from names to servers. "
                    + NO_SERVER_STARTS_MESSAGE;
            collector.add(MCP_SERVER_MALFORMED, pointer, message, "Write {\"name\": {\"command\": …}}.");
        }
        collector.addDuplicates(MCP_DUPLICATE_KEY, pointer);
        List<McpEntry> entries = new ArrayList<>();
        block.forEachEntry((name, server) -> {
            String memberPointer = JsonDocument.pointer(pointer, name);
            if (!(pointer.isEmpty() && name.equals("$schema")) && checkServer(name, server, memberPointer, collector)) {
                entries.add(new McpEntry(name, McpServer.of((ObjectNode) server), scope, document, memberPointer));
            }
        });
        entries.forEach(entry -> checkUrl(entry, collector));
        return new McpServerDefinitions(List.copyOf(entries), collector.getFindings());
    }

    private static boolean checkServer(String name, JsonNode server, String memberPointer, FindingCollector collector) {
        String skipped = "Claude Code skips the server `" + name + "`.";
        if (server.has("url") && !server.has("type") && !server.has("command")) {
            // A URL's scheme or ending hints at the transport, but only the server knows.
            String message = FindingCollector.formatPointer(memberPointer) + " has a `url` but no `type`. " + skipped;
            collector.add(
                    MCP_SERVER_MALFORMED, memberPointer, message, "Add \"type\": \"http\", or \"sse\" or \"ws\".");
            return false;
        }
        List<Violation> violations = SERVER_SCHEMA.check(server, memberPointer);
        boolean valid = violations.stream().noneMatch(Violation::isInvalid);
        for (Violation violation : violations) {
            if (violation.isInvalid()) {
                collector.add(MCP_SERVER_MALFORMED, violation, skipped);
            } else if (valid) {
                reportIgnoredKey(violation, server, collector);
            }
        }
        return valid;
    }

    private static void reportIgnoredKey(Violation violation, JsonNode server, FindingCollector collector) {
        String memberPointer = violation.pointer();
        String key = memberPointer.substring(memberPointer.lastIndexOf('/') + 1);
        if (key.matches("disabled|enabled")) {
            if (server.path(key).asBoolean(false) == key.equals("disabled")) {
                String message =
                        FindingCollector.formatPointer(memberPointer) + " disables nothing: the server starts.";
                collector.add(
                        MCP_UNKNOWN_KEY, memberPointer, message, "Name it in the setting `disabledMcpjsonServers`.");
            }
        } else if (!key.matches("description|title|note|_.*|\\$comment")) {
            collector.add(MCP_UNKNOWN_KEY, violation, "Claude Code ignores it.");
        }
    }

    /**
     * Validates the URL of {@code entry}. A plugin may ship an empty URL as a placeholder. The value of a variable is
     * not known here.
     */
    private static void checkUrl(McpEntry entry, FindingCollector collector) {
        JsonNode server = entry.document().at(entry.pointer());
        String type = server.path("type").asString("stdio");
        String url = server.path("url").asString("").strip();
        String scheme = type.equals("ws") ? "wss" : "https";
        if (!type.equals("stdio")
                && !url.contains("${")
                && !(url.isEmpty() && entry.scope() == McpScope.PLUGIN)
                && !(url.matches(type.equals("ws") ? "(?is)(ws|http)s?:.+" : "(?is)https?:.+")
                        && JsonSchemaNode.isUrl(url))) {
            collector.add(
                    McpFindingType.MCP_URL_INVALID,
                    entry.pointer() + "/url",
                    "The `url` of the server `" + entry.name() + "` is not a valid URL, so it never connects.",
                    "Write it as " + scheme + "://host/path.");
        }
    }

    private static McpServerDefinitions reportMissingWrapper(JsonDocument document) {
        JsonNode root = document.root();
        FindingCollector collector = new FindingCollector(document);
        String message = "The file has no `mcpServers`. " + NO_SERVER_STARTS_MESSAGE;
        if (root.path("servers").isObject()) {
            String action = "Rename `servers` to `mcpServers`.";
            collector.add(MCP_NO_WRAPPER, "/servers", message, action, edit -> edit.rename("/servers", "mcpServers"));
        } else {
            boolean lacksOnlyWrapper = root.isObject()
                    && read(document, "", McpScope.PROJECT).entries().size() == root.size();
            collector.add(
                    MCP_NO_WRAPPER,
                    "",
                    message,
                    "Write {\"mcpServers\": {…}}.",
                    edit -> lacksOnlyWrapper
                            ? edit.set("", ((ObjectNode) root).objectNode().set("mcpServers", root))
                            : edit);
        }
        return new McpServerDefinitions(List.of(), collector.getFindings());
    }
}
