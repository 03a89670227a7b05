package dev.hookbeans.component;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Markdown;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fixes the most common frontmatter errors: free text that continues on unindented lines, or that contains a colon
 * which Claude Code does not repair. The header is split at the supported keys, and each segment that is not valid YAML
 * is rewritten as a literal block scalar.
 */
final class FrontmatterFixer {

    private static final Set<String> FREE_TEXT_KEYS =
            Set.of("description", "when_to_use", "argument-hint", "initialPrompt");
    private static final Pattern KEY = Pattern.compile("([\\w-]+):(\\s|$)");

    private FrontmatterFixer() {}

    /** Plans the fix. Returns an empty plan if the intended value is ambiguous. */
    static EditPlan planFix(Markdown markdown, ComponentKind kind) {
        TextFile file = markdown.file();
        List<String> keys = kind.fields().stream().map(FrontmatterField::key).toList();
        String[] segments = markdown.header().split("(?<=\\n)(?=(" + String.join("|", keys) + "):\\s)", -1);
        Set<String> seen = new HashSet<>();
        StringBuilder header = new StringBuilder();
        for (String segment : segments) {
            Matcher key = KEY.matcher(segment);
            boolean startsWithKey = key.lookingAt();
            if (startsWithKey && !seen.add(key.group(1))) {
                return EditPlan.none();
            }
            if (isYaml(file, segment)) {
                header.append(segment);
                continue;
            }
            String freeText = startsWithKey ? segment.substring(key.end()).strip() : "";
            List<String> lines = freeText.lines().toList();
            boolean mayEndInAnotherKey =
                    lines.size() > 1 && KEY.matcher(lines.getLast()).lookingAt();
            if (!startsWithKey
                    || !FREE_TEXT_KEYS.contains(key.group(1))
                    || mayEndInAnotherKey
                    || freeText.matches("(?s)[\"'|>].*|")) {
                return EditPlan.none();
            }
            header.append(key.group(1)).append(": |-").append(file.lineEnd());
            lines.forEach(line ->
                    header.append(line.isEmpty() ? "" : "  ").append(line).append(file.lineEnd()));
        }
        boolean fixed = markdown.findPrematureEnd().isEmpty() && isYaml(file, header.toString());
        return fixed ? file.replace(markdown.withHeader(header.toString())) : EditPlan.none();
    }

    private static boolean isYaml(TextFile file, String text) {
        try {
            return YamlDocument.parse(TextFile.of(file.path(), text)).root().isObject();
        } catch (DocumentException _) {
            return false;
        }
    }
}
