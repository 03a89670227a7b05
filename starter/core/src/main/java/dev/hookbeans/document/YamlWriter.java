package dev.hookbeans.document;

import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;
import tools.jackson.dataformat.yaml.util.StringQuotingChecker;

/**
 * Writes values that parse identically in YAML 1.1, YAML 1.2 and Claude Code, with or without its frontmatter repair. A
 * string therefore never spans lines, and is unquoted only if it consists of ordinary words.
 */
final class YamlWriter {

    private static final Pattern WORDS = Pattern.compile("[\\p{L}_/][\\p{L}\\p{N} _./,;()'?+=-]*+(?<! )");
    private static final Pattern RESERVED = Pattern.compile("(?i)y|n|yes|no|on|off|true|false|null");
    private static final Pattern DASH_IN_FENCE = Pattern.compile("(?<=-)-(?=-)");

    private static final YAMLMapper UNQUOTED = createMapper(true);
    private static final YAMLMapper QUOTED = createMapper(false);

    private YamlWriter() {}

    /** Serializes {@code value} in block style, with line feeds between the lines and none at the end. */
    static String writeBlock(JsonNode value) {
        // Where quotes are kept to a minimum, Jackson writes several lines as a literal block.
        YAMLMapper mapper = hasLineFeed(value) ? QUOTED : UNQUOTED;
        return write(mapper, value);
    }

    /** Serializes {@code value} in flow style, as one line that is valid inside brackets. */
    static String writeFlow(JsonNode value) {
        if (!value.isContainer()) {
            return write(QUOTED, value);
        }
        if (value.isArray()) {
            return "["
                    + String.join(
                            ", ", value.valueStream().map(YamlWriter::writeFlow).toList()) + "]";
        }
        var members = value.propertyStream().map(member -> writeFlowMember(member.getKey(), member.getValue()));
        return "{" + String.join(", ", members.toList()) + "}";
    }

    static String writeFlowMember(String key, JsonNode value) {
        return writeFlow(QUOTED.getNodeFactory().stringNode(key)) + ": " + writeFlow(value);
    }

    private static String write(YAMLMapper mapper, JsonNode value) {
        // An empty string alone would be written as a document of its own.
        String yaml = "".equals(value.stringValue(null))
                ? "\"\""
                : mapper.writeValueAsString(value).stripTrailing().stripIndent();
        // Claude Code ends frontmatter at three dashes, even inside quotes. Only quoted text can hold them.
        // The library leaves a DEL as it is, which YAML forbids.
        return DASH_IN_FENCE.matcher(yaml).replaceAll("\\\\x2d").replace("\u007f", "\\x7f");
    }

    private static boolean hasLineFeed(JsonNode value) {
        return value.isString()
                ? value.asString().contains("\n")
                : value.valueStream().anyMatch(YamlWriter::hasLineFeed);
    }

    private static YAMLMapper createMapper(boolean minimizeQuotes) {
        return new YAMLMapper(YAMLFactory.builder()
                .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER, YAMLWriteFeature.SPLIT_LINES)
                .enable(YAMLWriteFeature.INDENT_ARRAYS_WITH_INDICATOR)
                .configure(YAMLWriteFeature.MINIMIZE_QUOTES, minimizeQuotes)
                .stringQuotingChecker(new Quoting())
                .build());
    }

    /** Determines which strings must be quoted. */
    private static final class Quoting extends StringQuotingChecker {

        private static final long serialVersionUID = 1L;

        @Override
        public boolean needToQuoteName(String name) {
            return needToQuoteValue(name);
        }

        @Override
        public boolean needToQuoteValue(String value) {
            return !WORDS.matcher(value).matches() || RESERVED.matcher(value).matches() || value.contains("---");
        }
    }
}
