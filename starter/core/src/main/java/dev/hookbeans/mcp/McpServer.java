package dev.hookbeans.mcp;

import dev.hookbeans.document.Secrets;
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
 * The connection definition of one MCP server. Placeholders such as <code>${TOKEN}</code> are not expanded. Immutable.
 */
public abstract sealed class McpServer {

    /** The transport protocol. In a file, {@code streamable-http} is an alias of {@code http}. */
    public enum Transport {
        STDIO,
        HTTP,
        SSE,
        WS
    }

    /** Fields that older documentation describes and Claude Code ignores. */
    static final List<String> LEGACY_FIELDS = List.of("authorization", "cwd", "allowedEnvVars");

    final ObjectNode json;

    private McpServer(ObjectNode json) {
        this.json = json;
    }

    public static McpServer stdio(String command, String... args) {
        McpServer server = new Stdio(JsonNodeFactory.instance.objectNode().put("command", command));
        return args.length == 0 ? server : server.with("args", args);
    }

    public static McpServer http(String url) {
        return createRemote("http", url);
    }

    public static McpServer sse(String url) {
        return createRemote("sse", url);
    }

    public static McpServer ws(String url) {
        return createRemote("ws", url);
    }

    private static McpServer createRemote(String type, String url) {
        return new Remote(
                JsonNodeFactory.instance.objectNode().put("type", type).put("url", url));
    }

    /** Wraps {@code json}, a server definition, without validating or copying it. */
    public static McpServer of(ObjectNode json) {
        return json.path("type").asString("stdio").equals("stdio") ? new Stdio(json) : new Remote(json);
    }

    /**
     * Returns a copy with {@code field} set to {@code value}, such as {@code env}, {@code headers} or {@code oauth}.
     */
    public McpServer with(String field, Object value) {
        return of(json.deepCopy().set(field, JsonMapper.shared().valueToTree(value)));
    }

    /** Returns a copy of the definition without the legacy fields. It may contain secrets. */
    public ObjectNode json() {
        return json.deepCopy().without(LEGACY_FIELDS);
    }

    /** Returns a copy of the field {@code name}, even a legacy one, or a missing node if it is absent. */
    public JsonNode field(String name) {
        return json.path(name).deepCopy();
    }

    public Transport transport() {
        return switch (json.path("type").asString("stdio")) {
            case "stdio" -> Transport.STDIO;
            case "sse" -> Transport.SSE;
            case "ws" -> Transport.WS;
            default -> Transport.HTTP;
        };
    }

    /** The timeout of one tool call. */
    public Optional<Duration> timeout() {
        return json.optional("timeout").map(millis -> Duration.ofMillis((long) millis.asDouble()));
    }

    /** The command line or URL, with secrets masked. */
    public abstract String summary();

    Map<String, String> getStringMap(String field) {
        Map<String, String> map = new LinkedHashMap<>();
        json.path(field).forEachEntry((name, value) -> map.put(name, value.asString()));
        return map;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof McpServer server && json.equals(server.json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return summary();
    }

    /** A server that Claude Code starts as a child process. */
    public static final class Stdio extends McpServer {
        private Stdio(ObjectNode json) {
            super(json);
        }

        public String command() {
            return json.path("command").asString();
        }

        public List<String> args() {
            return json.path("args").valueStream().map(JsonNode::asString).toList();
        }

        public Map<String, String> env() {
            return getStringMap("env");
        }

        @Override
        public String summary() {
            StringBuilder line = new StringBuilder(Secrets.mask(command()));
            Secrets.mask(json.path("args")).forEach(arg -> line.append(' ').append(arg.asString()));
            return line.toString();
        }
    }

    /** A server that Claude Code connects to by URL. */
    public static final class Remote extends McpServer {

        /** The OAuth parameters that Claude Code cannot discover automatically. */
        public record OAuth(
                Optional<String> clientId,
                Optional<Integer> callbackPort,
                Optional<String> authServerMetadataUrl,
                Optional<String> scopes) {}

        private Remote(ObjectNode json) {
            super(json);
        }

        public String url() {
            return json.path("url").asString();
        }

        public Map<String, String> headers() {
            return getStringMap("headers");
        }

        /** A command that prints further headers. */
        public Optional<String> headersHelper() {
            return json.path("headersHelper").stringValueOpt();
        }

        public Optional<OAuth> oauth() {
            return json.optional("oauth")
                    .map(oauth -> new OAuth(
                            oauth.path("clientId").stringValueOpt(),
                            oauth.optional("callbackPort").map(port -> port.asInt(0)),
                            oauth.path("authServerMetadataUrl").stringValueOpt(),
                            oauth.path("scopes").stringValueOpt()));
        }

        @Override
        public String summary() {
            return Secrets.mask(url());
        }
    }
}
