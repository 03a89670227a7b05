package dev.hookbeans.plugin;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * A language server that a plugin starts.
 *
 * @param extensionToLanguage maps a file extension to a language id, such as {@code .go} to {@code go}
 */
public record LspServer(String command, List<String> args, Map<String, String> extensionToLanguage) {

    static LspServer of(JsonNode json) {
        Map<String, String> languages = new LinkedHashMap<>();
        json.path("extensionToLanguage")
                .forEachEntry((extension, language) -> languages.put(extension, language.asString()));
        List<String> args =
                json.path("args").valueStream().map(JsonNode::asString).toList();
        return new LspServer(json.path("command").asString(), args, languages);
    }
}
