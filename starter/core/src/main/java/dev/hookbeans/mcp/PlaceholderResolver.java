package dev.hookbeans.mcp;

import static dev.hookbeans.mcp.internal.McpFindingType.MCP_VARIABLE_NOT_EXPANDED;
import static dev.hookbeans.mcp.internal.McpFindingType.MCP_VARIABLE_UNSET;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Expands <code>${NAME}</code> and <code>${NAME:-default}</code> as Claude Code does: in one pass, with no other shell
 * syntax.
 */
record PlaceholderResolver(Map<String, String> variables) {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([A-Za-z_]\\w*+)(?::-([^}]*+))?}");
    private static final Pattern SHELL_ONLY =
            Pattern.compile("\\$([A-Z][A-Z\\d]*+_[A-Z\\d_]++|HOME\\b|PWD\\b)|\\$\\{(\\w++)(?:-|:-[^}$]*+\\$\\{)");
    private static final Pattern PLUGIN_VARIABLE = Pattern.compile("CLAUDE_(PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)");

    /** Expands {@code text}. Unlike in a shell, the default does not apply to a variable that is set but empty. */
    String expand(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(variables.getOrDefault(
                        match.group(1), match.group(2) == null ? match.group() : match.group(2))));
    }

    List<Finding> checkPlaceholders(McpEntry entry) {
        List<Finding> findings = new ArrayList<>();
        // With `sh -c`, the shell expands variables in the arguments later.
        boolean shell = entry.server() instanceof McpServer.Stdio stdio
                && stdio.args().stream().anyMatch(arg -> arg.matches("-l?c|/c|-Command"));
        getExpandableValues(entry).forEach((pointer, text) -> {
            for (MatchResult match : PLACEHOLDER.matcher(text).results().toList()) {
                String name = match.group(1);
                boolean providedToPlugin = entry.scope() == McpScope.PLUGIN
                        && PLUGIN_VARIABLE.matcher(name).matches();
                if (match.group(2) == null && !providedToPlugin && !variables.containsKey(name)) {
                    findings.add(
                            createUnsetVariableFinding(entry, entry.document().origin(pointer), name));
                }
            }
            Matcher unexpanded = SHELL_ONLY.matcher(text);
            if (!(shell && pointer.contains("/args/")) && unexpanded.find()) {
                String name = unexpanded.group(unexpanded.group(1) == null ? 2 : 1);
                findings.add(MCP_VARIABLE_NOT_EXPANDED.createFinding(
                        entry.document().origin(pointer),
                        "The server `" + entry.name() + "` gets a `$` form near `" + name + "` as written.",
                        "Write ${" + name + "} or ${" + name + ":-plain text}."));
            }
        });
        return findings;
    }

    private static Finding createUnsetVariableFinding(McpEntry entry, Origin origin, String name) {
        return MCP_VARIABLE_UNSET.createFinding(
                origin,
                name + " is not set, so the server `" + entry.name() + "` gets the text ${" + name + "}.",
                name.startsWith("CLAUDE_P")
                        ? "It is set only for plugins. Use a relative path, or ${" + name + ":-.}."
                        : "Export it, set it under `env` in user settings, or write ${" + name + ":-default}.");
    }

    /** Returns the values in which Claude Code expands placeholders, by JSON Pointer. */
    private static Map<String, String> getExpandableValues(McpEntry entry) {
        Map<String, String> texts = new LinkedHashMap<>();
        boolean stdio = entry.server() instanceof McpServer.Stdio;
        for (String field : stdio ? List.of("command", "args", "env") : List.of("url", "headers")) {
            String fieldPointer = entry.pointer() + "/" + field;
            JsonNode value = entry.server().field(field);
            value.stringValueOpt().ifPresent(text -> texts.put(fieldPointer, text));
            value.forEachEntry((key, member) -> texts.put(JsonDocument.pointer(fieldPointer, key), member.asString()));
            for (int i = 0; value.isArray() && i < value.size(); i++) {
                texts.put(fieldPointer + "/" + i, value.get(i).asString());
            }
        }
        return texts;
    }
}
