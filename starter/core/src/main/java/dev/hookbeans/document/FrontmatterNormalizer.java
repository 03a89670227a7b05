package dev.hookbeans.document;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reproduces the repair that Claude Code applies to invalid YAML frontmatter before reparsing. The line count is
 * preserved.
 */
final class FrontmatterNormalizer {

    /**
     * Matches a top-level {@code key: value} line. The dot matches no carriage return, so a file with CRLF is never
     * repaired.
     */
    private static final Pattern FIELD = Pattern.compile("([a-zA-Z_-]++):[ \\t]++(.+)");

    private static final Pattern SPECIAL = Pattern.compile("[{}\\[\\]*&#!|>%@`]|: ");
    private static final Pattern LEADING_TAB = Pattern.compile("\\G\\t");
    private static final Pattern CONTROL = Pattern.compile("[\\x01-\\x08\\x0E-\\x1F\\x7F-\\x84\\x86-\\x9F]");

    private FrontmatterNormalizer() {}

    /** Quotes values that contain YAML indicator characters, and replaces leading tabs with spaces. */
    static String normalize(String yaml) {
        return Arrays.stream(yaml.split("\n", -1))
                .map(FrontmatterNormalizer::normalizeLine)
                .collect(Collectors.joining("\n"));
    }

    /** Replaces control characters with U+FFFD, because Claude Code accepts them but a YAML parser must reject them. */
    static String replaceControlCharacters(String yaml) {
        return CONTROL.matcher(yaml).replaceAll("\uFFFD");
    }

    private static String normalizeLine(String line) {
        Matcher field = FIELD.matcher(line);
        if (!field.matches()) {
            return LEADING_TAB.matcher(line).replaceAll("  ");
        }
        String value = field.group(2);
        if (isEnclosed(value, "\"")
                || isEnclosed(value, "'")
                || !SPECIAL.matcher(value).find()
                || isFlowSequence(value)) {
            return line;
        }
        return field.group(1) + ": \"" + value.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    private static boolean isEnclosed(String value, String quote) {
        return value.startsWith(quote) && value.endsWith(quote);
    }

    private static boolean isFlowSequence(String value) {
        try {
            return value.startsWith("[")
                    && value.endsWith("]")
                    && YamlReader.read(Path.of(""), 1, value).value().isArray();
        } catch (DocumentException.Parse e) {
            return false;
        }
    }
}
