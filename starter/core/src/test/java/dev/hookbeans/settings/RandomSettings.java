package dev.hookbeans.settings;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.internal.JsonSchemaNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Generates random settings files that are mostly valid and contain typical mistakes. */
final class RandomSettings {

    private static final JsonMapper JSON = JsonMapper.shared();
    private static final List<String> ALL_KEYS =
            JsonSchemaNode.loadTable(Settings.class, "keys.jsonc").path("settings").propertyNames().stream()
                    .map(key -> key.replace("?", ""))
                    .toList();

    private static final String[] RULES = {
        "Read",
        "Bash(npm test)",
        "Bash(git *)",
        "Bash(mvn:*)",
        "Edit(src/**)",
        "WebFetch(domain:a.test)",
        "mcp__a",
        "mcp__a__*",
        "Task",
        "Write(a)",
        "Bash(echo (a))",
        "Bash(*)",
        "Bash(echo \\(a)",
        "Bash(a\\)",
        "",
        " ",
        "bash",
        "my_tool",
        "Bash(a",
        "Bash(a) b",
        "Bash()",
        "(a)",
        "WebFetch(a.test)",
        "WebFetch(*)",
        "mcp__a__b(x)",
        "WebSearch(a*)",
        "Read(a:*)",
        "*",
        "mcp__*",
        "mcp__*__a",
        "Bash(:*)",
        "Ba*"
    };
    private static final String[] SCALARS = {
        "true", "false", "true", "'true'", "'a'", "'low'", "0", "7", "0.5", "null", "[]", "['a']", "{}"
    };
    private static final String[] HANDLERS = {
        "{'type':'command','command':'true'}",
        "{'type':'command','command':'true','args':['a'],'timeout':1.5,'async':true}",
        "{'type':'http','url':'http://localhost:1/a b?{x}','headers':{'A':'$B'},'onFailure':'block'}",
        "{'type':'prompt','prompt':'a','onFailure':'block'}",
        "{'type':'agent','prompt':'a','if':'Bash(a)','extra':1}",
        "{'type':'mcp_tool','server':'a','tool':'b','input':{'c':[1]}}"
    };
    private static final Map<String, String[]> VALUES = Map.ofEntries(
            createEntry("/model", "'opus'", "'sonnet'"),
            createEntry("/verbose", "true", "false"),
            createEntry("/cleanupPeriodDays", "7", "30", "30", "0"),
            createEntry("/effortLevel", "'low'", "'high'", "'extreme'"),
            createEntry("/env/A", "'1'", "2", "true", "null", "[1,'a']"),
            createEntry("/env/B", "'b'", "''", "1.5"),
            createEntry("/fallbackModel", "['a']", "['b','c']"),
            createEntry("/availableModels", "['opus']", "['sonnet','opus']", "[]"),
            createEntry("/companyAnnouncements", "['a','a']", "['b','a']"),
            createEntry("/allowedHttpHookUrls", "[]", "['http://localhost*']"),
            createEntry("/disabledMcpjsonServers", "['a']", "'b'"),
            createEntry("/deniedMcpServers", "[{'serverName':'a'}]", "[{'serverUrl':'https://a/*'},3]"),
            createEntry(
                    "/statusLine",
                    "{'type':'command','command':'a','padding':1}",
                    "{'type':'command','command':'b','x':1}"),
            createEntry("/attribution", "false", "true", "{'commit':'a'}", "{'pr':'b','x':1}"),
            createEntry("/enabledPlugins/a@m", "true", "false"),
            createEntry("/enabledPlugins/b@m", "true", "['1']"),
            createEntry(
                    "/extraKnownMarketplaces/m",
                    "{'source':{'source':'github','repo':'a/b'},'autoUpdate':false}",
                    "{'source':{'source':'directory','path':'/a'}}"),
            createEntry("/additionalMarketplaces/n", "{'source':{'source':'github','repo':'c/d'}}"),
            createEntry(
                    "/modelPicker",
                    "{'options':[{'model':'a'}],'replaceBuiltInOptions':true}",
                    "{'options':[{'model':'b'},{}]}"),
            createEntry("/permissions/defaultMode", "'plan'", "'acceptEdits'", "'manual'", "'dontAsk'"),
            createEntry("/permissions/additionalDirectories", "['a']", "['b','a']"),
            createEntry("/permissions/newer", "1", "{'a':1}"),
            createEntry("/sandbox/enabled", "true", "false"),
            createEntry(
                    "/sandbox/network",
                    "{'allowedDomains':['a.test']}",
                    "{'deniedDomains':['b.test'],'allowedDomains':['c.test'],'x':1}"),
            createEntry("/sandbox/filesystem/denyRead", "['/a']", "['/b']"),
            createEntry("/worktree", "{'baseRef':'head'}", "{'sparsePaths':['a'],'location':3}"),
            createEntry("/allowManagedHooksOnly", "true", "false"),
            createEntry("/disableAllHooks", "true", "false"),
            createEntry("/unknown/list", "[1,{'a':1},null]", "[{'a':1},1,'1',null]"),
            createEntry("/unknown/value", "null", "1", "{'a':{'b':1}}", "{'a':{'c':2}}"));

    private final Random random;

    RandomSettings(Random random) {
        this.random = random;
    }

    ObjectNode generateFile() {
        ObjectNode file = JSON.createObjectNode();
        VALUES.keySet().stream().sorted().forEach(pointer -> {
            if (random.nextInt(5) == 0) {
                putValue(file, pointer, parseJson(pickRandom(VALUES.get(pointer))));
            }
        });
        for (String list : List.of("allow", "ask", "deny")) {
            for (int n = random.nextInt(4); n > 0; n--) {
                file.withArray("/permissions/" + list)
                        .add(RULES[random.nextInt(random.nextBoolean() ? 6 : RULES.length)]);
            }
        }
        for (int n = random.nextInt(3); n > 0; n--) {
            ArrayNode groups = file.withArray(
                    "/hooks/" + pickRandom("PreToolUse", "PermissionRequest", "Stop", "PostToolUse", "stop"));
            ObjectNode group = groups.addObject();
            group.putArray("hooks").add(parseJson(pickRandom(HANDLERS))).add(parseJson(pickRandom(HANDLERS)));
            if (random.nextBoolean()) {
                group.put(pickRandom("matcher", "matcher", "note"), pickRandom("Bash", "", "("));
            }
        }
        if (random.nextInt(4) == 0) {
            putValue(
                    file,
                    JsonDocument.pointer("", ALL_KEYS.get(random.nextInt(ALL_KEYS.size() - 1))),
                    parseJson(pickRandom(SCALARS)));
        }
        if (random.nextInt(4) == 0) {
            corruptValue(file);
        }
        return file;
    }

    /**
     * Serializes {@code file} with random formatting defects. A managed file stays valid JSON, or Claude Code would not
     * start.
     */
    String serializeFile(ObjectNode file, boolean managed) {
        String text = file.toPrettyString();
        return switch (random.nextInt(managed ? 20 : 24)) {
            case 0 -> "\uFEFF" + text.replace("\n", "\r\n");
            case 1 -> " \n";
            case 2 -> text.replaceFirst("\\{(?=\n)", "{\"model\": \"first\", \"env\": {\"Z\": \"z\"},");
            case 20 -> "// note\n" + text;
            case 21 -> "[" + text + "]";
            default -> text;
        };
    }

    /** Replaces or removes one value at any depth. */
    private void corruptValue(JsonNode node) {
        if (node.isEmpty()) {
            return;
        }
        int index = random.nextInt(node.size());
        String key = node.isObject() ? List.copyOf(node.propertyNames()).get(index) : null;
        JsonNode child = key == null ? node.get(index) : node.get(key);
        if (!child.isEmpty() && random.nextInt(4) > 0) {
            corruptValue(child);
        } else if (key == null) {
            ((ArrayNode) node).set(index, parseJson(pickRandom(SCALARS)));
        } else if (random.nextInt(4) == 0) {
            ((ObjectNode) node).remove(key);
        } else if (!key.equals("unknown") && !key.matches("list|value|newer|a")) {
            ((ObjectNode) node).set(key, parseJson(pickRandom(SCALARS)));
        }
    }

    private static void putValue(ObjectNode file, String pointer, JsonNode value) {
        int slash = pointer.lastIndexOf('/');
        file.withObject(pointer.substring(0, slash)).set(pointer.substring(slash + 1), value);
    }

    private static JsonNode parseJson(String json) {
        return JSON.readTree(json.replace('\'', '"'));
    }

    private static Map.Entry<String, String[]> createEntry(String pointer, String... values) {
        return Map.entry(pointer, values);
    }

    private String pickRandom(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
