package dev.hookbeans.harness.internal.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * One entry of a properties or YAML file.
 *
 * @param key the canonical key: dot-separated, in kebab case and without list indexes
 */
public record ConfigProperty(String key, String value, TextRange range) {

    private static final Pattern ENTRY = Pattern.compile("[ \\t\\f]*+([^\\s=:#!][^\\s=:]*+)[ \\t]*+[=:]?[ \\t]*+");
    private static final Pattern WORD_BOUNDARY = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|_");
    private static final Pattern INDEX = Pattern.compile("\\[\\d+]");

    /** Parses the entries. For invalid YAML, returns those of the documents before the syntax error. */
    static List<ConfigProperty> parseAll(String fileName, String text) {
        List<ConfigProperty> properties = new ArrayList<>();
        if (fileName.endsWith(".properties")) {
            parseProperties(text, properties);
        } else if (fileName.endsWith(".yml") || fileName.endsWith(".yaml")) {
            // Maven's @placeholders@ are invalid YAML until filtered, and SnakeYAML's marks count code points.
            String yaml = text.replaceAll("(?<=[\\s\\[,])@", "\\$").replaceAll("[\\x{10000}-\\x{10FFFF}]", "ZZ");
            // With a smaller buffer, a long scalar takes quadratic time.
            LoadSettings settings =
                    LoadSettings.builder().setBufferSize(yaml.length() + 2).build();
            StepLimiter stepLimiter = new StepLimiter();
            try {
                for (Node document : new Compose(settings).composeAllFromString(yaml)) {
                    flattenYaml("", document, document, properties, stepLimiter);
                }
            } catch (YamlEngineException _) {
                return properties;
            }
        }
        return properties;
    }

    private static void parseProperties(String text, List<ConfigProperty> properties) {
        Matcher entry = ENTRY.matcher(text);
        int start = 0;
        while (start < text.length()) {
            int end = findLineEnd(text, start);
            if (entry.region(start, end).lookingAt()) {
                while (end < text.length() && (text.startsWith("\\", end - 1) || text.startsWith("\\\r", end - 2))) {
                    end = findLineEnd(text, end + 1);
                }
                String value = text.substring(entry.end(), end).strip();
                properties.add(
                        new ConfigProperty(canonicalizeKey(entry.group(1)), value, new TextRange(entry.start(1), end)));
            }
            start = end + 1;
        }
    }

    private static int findLineEnd(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private static void flattenYaml(
            String key, Node keyNode, Node node, List<ConfigProperty> properties, StepLimiter stepLimiter) {
        stepLimiter.consumeSteps(100 + key.length());
        if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                if (entry.getKeyNode() instanceof ScalarNode name) {
                    String inner = key.isEmpty() ? name.getValue() : key + "." + name.getValue();
                    flattenYaml(
                            name.getValue().equals("<<") ? key : inner,
                            name,
                            entry.getValueNode(),
                            properties,
                            stepLimiter);
                }
            }
        } else if (node instanceof SequenceNode sequence) {
            sequence.getValue().forEach(item -> flattenYaml(key, item, item, properties, stepLimiter));
        } else if (node instanceof ScalarNode scalar) {
            int start = keyNode.getStartMark().map(Mark::getIndex).orElse(0);
            // An alias has its anchor's marks, which lie before the key.
            int end =
                    Math.max(start + 1, scalar.getEndMark().map(Mark::getIndex).orElse(0));
            properties.add(new ConfigProperty(canonicalizeKey(key), scalar.getValue(), new TextRange(start, end)));
        }
    }

    private static String canonicalizeKey(String key) {
        return WORD_BOUNDARY
                .matcher(INDEX.matcher(key).replaceAll(""))
                .replaceAll("-")
                .toLowerCase(Locale.ROOT);
    }
}
