package dev.hookbeans.harness.internal.pack;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.document.internal.YamlFieldReader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a pattern's frontmatter, which is more lenient than YAML: a single-line value never needs quotes. */
final class PatternFrontmatterParser {

    private static final Pattern ENTRY = Pattern.compile("( *)(\\w+):[ \\t]+(\\S.*)");
    private static final Pattern VALID_YAML_SCALAR = Pattern.compile("[\\w ./-]*|'.*'|\".*\"");
    private static final Pattern BLOCK_OPENING = Pattern.compile("( *(?:- +)*)\\w+:[ \\t]+[|>][+-]?");
    private static final Set<String> COLLECTION_KEYS =
            Set.of("ignoreGlob", "suggestSkills", "rule", "rules", "any", "all", "not", "has", "precedes", "follows");

    private PatternFrontmatterParser() {}

    static YamlFieldReader read(Markdown markdown) {
        if (!markdown.hasFrontmatter()) {
            throw new DocumentException.Decode(
                    Origin.of(markdown.file().path()), "The file does not start with frontmatter between --- lines.");
        }
        StringBuilder yaml = new StringBuilder("\n");
        int blockIndent = Integer.MAX_VALUE;
        for (String rawLine : markdown.header().lines().toList()) {
            String line = rawLine.stripTrailing();
            if (!line.isEmpty() && line.length() - line.stripLeading().length() <= blockIndent) {
                Matcher block = BLOCK_OPENING.matcher(line);
                boolean opensBlock = block.matches();
                blockIndent = opensBlock ? block.end(1) : Integer.MAX_VALUE;
                line = opensBlock ? line : quoteValue(line);
            }
            yaml.append(line).append('\n');
        }
        return new YamlFieldReader(
                YamlDocument.parse(TextFile.of(markdown.file().path(), yaml.toString())));
    }

    private static String quoteValue(String line) {
        Matcher entry = ENTRY.matcher(line);
        if (!entry.matches()) {
            return line;
        }
        String value = entry.group(3);
        boolean isFlowCollection =
                COLLECTION_KEYS.contains(entry.group(2)) && (value.startsWith("[") || value.startsWith("{"));
        return isFlowCollection || VALID_YAML_SCALAR.matcher(value).matches()
                ? line
                : line.substring(0, entry.start(3)) + "'" + value.replace("'", "''") + "'";
    }
}
