package dev.hookbeans.harness.internal.pack;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.boot.SpringBootVersion;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The configuration keys that Boot's jars describe. */
record BootMetadata(List<JsonNode> properties) {

    static BootMetadata loadFromClassPath() throws IOException {
        List<JsonNode> properties = new ArrayList<>();
        ClassLoader loader = BootMetadata.class.getClassLoader();
        for (URL file : Collections.list(loader.getResources("META-INF/spring-configuration-metadata.json"))) {
            if (file.getPath().contains("/org/springframework/boot/")) {
                try (InputStream json = file.openStream()) {
                    JsonMapper.shared().readTree(json).path("properties").forEach(properties::add);
                }
            }
        }
        return new BootMetadata(properties);
    }

    Set<String> getCurrentKeys() {
        return properties.stream()
                .filter(property -> !property.has("deprecation"))
                .map(property -> property.get("name").asString())
                .collect(Collectors.toSet());
    }

    /** Follows the chain of replacements, because a replacement may itself have been removed. */
    private String resolveReplacement(JsonNode deprecation) {
        String named = deprecation.path("replacement").asString("");
        return properties.stream()
                .filter(property -> property.get("name").asString().equals(named))
                .map(property -> property.path("deprecation"))
                .filter(next -> next.path("level").asString("").equals("error") && !next.equals(deprecation))
                .findFirst()
                .map(this::resolveReplacement)
                .orElse(named);
    }

    String formatTable(boolean removed) {
        Set<String> current = getCurrentKeys();
        Set<String> all = properties.stream()
                .map(property -> property.get("name").asString())
                .collect(Collectors.toSet());
        Set<String> rows = new TreeSet<>();
        for (JsonNode property : properties) {
            String key = property.get("name").asString();
            JsonNode deprecation = property.path("deprecation");
            // A project that sets spring.jackson2 uses Jackson 2 deliberately.
            if (current.contains(key)
                    || key.startsWith("spring.jackson2.")
                    || deprecation.path("level").asString("").equals("error") != removed) {
                continue;
            }
            String type = property.path("type").asString("java.util.Map");
            boolean map = type.startsWith("java.util.Map")
                    && all.stream().noneMatch(element -> element.startsWith(key + "."));
            // Without a version in the metadata, the row applies to the entire current minor version.
            String since = deprecation
                    .path("since")
                    .asString(SpringBootVersion.getVersion().replaceFirst("\\d+$", "0"));
            rows.add(String.join(
                            "\t", map ? key + ".*" : key, since.replaceAll("\\.$", ""), resolveReplacement(deprecation))
                    .strip());
        }
        return "# From the configuration metadata of Spring Boot " + SpringBootVersion.getVersion()
                + " (Apache License 2.0): key, since, replacement.\n" + String.join("\n", rows) + "\n";
    }
}
