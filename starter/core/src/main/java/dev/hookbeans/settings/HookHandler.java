package dev.hookbeans.settings;

import dev.hookbeans.document.Secrets;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The action of a hook entry, which has one of five types. Immutable. {@link #json()} includes the fields that have no
 * accessor.
 */
public abstract sealed class HookHandler {

    final ObjectNode json;

    private HookHandler(ObjectNode json) {
        this.json = json;
    }

    /** Creates a handler that runs {@code command} in a shell or, if {@code args} is not empty, without one. */
    public static HookHandler command(String command, String... args) {
        HookHandler handler = new Command(createHandlerNode("command").put("command", command));
        return args.length == 0 ? handler : handler.with("args", args);
    }

    public static HookHandler http(String url) {
        return new Http(createHandlerNode("http").put("url", url));
    }

    public static HookHandler prompt(String prompt) {
        return new Prompt(createHandlerNode("prompt").put("prompt", prompt));
    }

    public static HookHandler agent(String prompt) {
        return new Agent(createHandlerNode("agent").put("prompt", prompt));
    }

    public static HookHandler mcpTool(String server, String tool) {
        return new McpTool(createHandlerNode("mcp_tool").put("server", server).put("tool", tool));
    }

    /**
     * Wraps {@code json}, a handler definition, without copying it.
     *
     * @throws IllegalArgumentException if its {@code type} is unknown
     */
    public static HookHandler of(ObjectNode json) {
        return switch (json.path("type").asString()) {
            case "command" -> new Command(json);
            case "http" -> new Http(json);
            case "prompt" -> new Prompt(json);
            case "agent" -> new Agent(json);
            case "mcp_tool" -> new McpTool(json);
            default -> throw new IllegalArgumentException("Unknown hook type: " + json.path("type"));
        };
    }

    /** Returns a copy with {@code field}, such as {@code timeout}, set to {@code value}. */
    public HookHandler with(String field, Object value) {
        return of(json().set(field, JsonMapper.shared().valueToTree(value)));
    }

    /** A copy of the entry as written. */
    public ObjectNode json() {
        return json.deepCopy();
    }

    public String type() {
        return getText("type");
    }

    /** The command, URL, prompt or tool for display, with secrets masked. */
    public String summary() {
        return Secrets.mask(getTarget());
    }

    /** The permission rule in {@code if}, which a tool call must match. */
    public Optional<String> condition() {
        return json.path("if").stringValueOpt().filter(rule -> !rule.isEmpty());
    }

    public Optional<Duration> timeout() {
        return json.optional("timeout").map(seconds -> Duration.ofMillis((long) (seconds.asDouble() * 1000)));
    }

    /** Whether a failure of the hook denies the call. By default the call proceeds. */
    public boolean blocksOnFailure() {
        return json.has("onFailure") && !json.path("onFailure").asString("").equals("continue");
    }

    abstract String getTarget();

    String getText(String field) {
        return json.path(field).asString("");
    }

    private static ObjectNode createHandlerNode(String type) {
        return JsonNodeFactory.instance.objectNode().put("type", type);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HookHandler handler && json.equals(handler.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return type() + " " + summary();
    }

    /** Runs a process. */
    public static final class Command extends HookHandler {
        private Command(ObjectNode json) {
            super(json);
        }

        public String command() {
            return getText("command");
        }

        /** The arguments. Present, even if empty, exactly when the command runs without a shell. */
        public Optional<List<String>> args() {
            return json.optional("args").map(SettingsSchema::toStrings);
        }

        /** {@code bash} or {@code powershell}. */
        public Optional<String> shell() {
            return json.path("shell").stringValueOpt();
        }

        /** Whether the hook runs asynchronously, in which case the agent ignores its decision. */
        public boolean isAsync() {
            return json.path("async").asBoolean(false)
                    || json.path("asyncRewake").asBoolean(false);
        }

        @Override
        String getTarget() {
            return (command() + " " + String.join(" ", args().orElse(List.of()))).strip();
        }
    }

    /** Posts the event to a URL. */
    public static final class Http extends HookHandler {
        private Http(ObjectNode json) {
            super(json);
        }

        public String url() {
            return getText("url");
        }

        public Map<String, String> headers() {
            Map<String, String> headers = new LinkedHashMap<>();
            json.path("headers").forEachEntry((name, value) -> headers.put(name, value.asString()));
            return headers;
        }

        /** The environment variables that are expanded in headers. Others expand to an empty string. */
        public List<String> allowedEnvVars() {
            return SettingsSchema.toStrings(json.path("allowedEnvVars"));
        }

        @Override
        String getTarget() {
            return url();
        }
    }

    /** Evaluates a prompt with a single model request. */
    public static final class Prompt extends HookHandler {
        private Prompt(ObjectNode json) {
            super(json);
        }

        public String prompt() {
            return getText("prompt");
        }

        public Optional<String> model() {
            return json.path("model").stringValueOpt();
        }

        @Override
        String getTarget() {
            return prompt();
        }
    }

    /** Starts a subagent that may use tools. */
    public static final class Agent extends HookHandler {
        private Agent(ObjectNode json) {
            super(json);
        }

        public String prompt() {
            return getText("prompt");
        }

        public Optional<String> model() {
            return json.path("model").stringValueOpt();
        }

        @Override
        String getTarget() {
            return prompt();
        }
    }

    /** Calls a tool of an MCP server. */
    public static final class McpTool extends HookHandler {
        private McpTool(ObjectNode json) {
            super(json);
        }

        public String server() {
            return getText("server");
        }

        public String tool() {
            return getText("tool");
        }

        public JsonNode input() {
            return json().path("input");
        }

        @Override
        String getTarget() {
            return server() + " " + tool();
        }
    }
}
