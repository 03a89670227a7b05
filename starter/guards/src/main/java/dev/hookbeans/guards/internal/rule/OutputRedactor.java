package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.document.Secrets;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Replaces the credentials in a tool's response by a marker. */
public final class OutputRedactor {

    static final String MARKER = "[redacted-by-hookbeans]";

    private OutputRedactor() {}

    /** Returns a copy with the same structure. Base64 content, such as an image, is left as it is. */
    public static JsonNode redactResponse(JsonNode response) {
        return switch (response) {
            case StringNode text -> StringNode.valueOf(Secrets.redactCredentials(text.asString(), MARKER));
            case ArrayNode array ->
                JsonNodeFactory.instance
                        .arrayNode()
                        .addAll(array.valueStream()
                                .map(OutputRedactor::redactResponse)
                                .toList());
            case ObjectNode object -> {
                ObjectNode copy = object.objectNode();
                for (Map.Entry<String, JsonNode> field : object.properties()) {
                    boolean binary = field.getKey().equals("base64")
                            || (field.getKey().equals("data")
                                    && field.getValue().isString());
                    copy.set(field.getKey(), binary ? field.getValue() : redactResponse(field.getValue()));
                }
                yield copy;
            }
            default -> response;
        };
    }

    /** Returns whether a write would put the marker into a file with credentials, as after reading that file redacted. */
    static boolean overwritesCredential(Path file, String newText) {
        if (!newText.contains(MARKER)) {
            return false;
        }
        String oldText = DataRules.readText(file);
        return !Secrets.redactCredentials(oldText, MARKER).equals(oldText);
    }
}
