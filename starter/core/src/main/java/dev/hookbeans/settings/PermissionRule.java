package dev.hookbeans.settings;

import dev.hookbeans.document.Secrets;
import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.settings.internal.SettingsSchema;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A rule of the form {@code Tool} or {@code Tool(content)}, as in a permission list or a hook's {@code if}.
 *
 * @param tool the tool's current name, even if the rule uses a former one; may contain {@code *}
 * @param content empty if the rule matches every call of the tool, as {@code Bash(*)} does
 */
public record PermissionRule(String tool, Optional<String> content) {

    /** The permission lists, in evaluation order. */
    public enum Behavior {
        DENY,
        ASK,
        ALLOW;

        /** The list's key in {@code permissions}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final Pattern CALL = Pattern.compile("(?s)([^()]*+)\\((.*)\\)");
    private static final Set<String> PATH_TOOLS =
            Set.of("Read", "Write", "Edit", "Glob", "NotebookRead", "NotebookEdit", "Cd");

    /** Parses {@code text}. As in Claude Code, malformed text becomes a tool name that matches no tool. */
    public static PermissionRule parse(String text) {
        Matcher call = CALL.matcher(text);
        if (!call.matches() || call.group(1).isEmpty() || isEscaped(text, text.length() - 1)) {
            return new PermissionRule(resolveToolName(text), Optional.empty());
        }
        Optional<String> content = Optional.of(call.group(2))
                .filter(raw -> !raw.isEmpty() && !raw.equals("*"))
                .map(raw -> raw.replace("\\(", "(").replace("\\)", ")").replace("\\\\", "\\"));
        return new PermissionRule(resolveToolName(call.group(1)), content);
    }

    /** Returns the reason why Claude Code drops the rule {@code text} from the given list, or empty if it is valid. */
    public static Optional<String> findProblem(String text, Behavior behavior) {
        Matcher call = CALL.matcher(text);
        boolean brackets = countUnescaped(text, '(') + countUnescaped(text, ')') > 0;
        if (text.isBlank()) {
            return Optional.of("is empty");
        }
        if (brackets && (!call.matches() || isEscaped(text, text.length() - 1) || isEscaped(text, call.end(1)))) {
            return Optional.of("has an unclosed bracket, or text after the bracket");
        }
        if (brackets && call.group(2).isEmpty()) {
            return Optional.of("has empty brackets");
        }
        String tool = parse(text).tool();
        boolean mcp = tool.matches("mcp__(?!__).+");
        if (mcp && brackets) {
            return Optional.of("has brackets, which MCP rules do not take");
        }
        if (behavior == Behavior.ALLOW && tool.contains("*") && !(mcp && tool.matches("mcp__[^*]+?__.*"))) {
            return Optional.of("has a wildcard for the tool or server, which only deny and ask rules may have");
        }
        if (!tool.contains("_") && Character.isLowerCase(tool.charAt(0))) {
            return Optional.of("must start with a capital letter");
        }
        if (brackets
                && countUnescaped(text, '(') != countUnescaped(text, ')')
                && text.matches("(?s).*(?<!\\\\)\\\\[()].*")) {
            return Optional.of("has a backslash before a bracket, which is ambiguous");
        }
        return parse(text).content().flatMap(content -> findContentProblem(tool, content));
    }

    /** Whether this rule applies to {@code otherTool}: by name, by wildcard, or by naming its MCP server. */
    public boolean matchesTool(String otherTool) {
        boolean server = tool.startsWith("mcp__") && tool.indexOf("__", "mcp__".length()) < 0;
        return WildcardMatcher.matches(tool, otherTool) || (server && WildcardMatcher.matches(tool + "__*", otherTool));
    }

    /**
     * Whether the content matches the simple command {@code command}. {@code a:*} and {@code a *} match {@code a b} and
     * {@code a}, but not {@code ab}.
     */
    public boolean matchesCommand(String command) {
        String pattern = content.orElse("*");
        if (pattern.endsWith(":*")) {
            String prefix = pattern.substring(0, pattern.length() - 2);
            return command.equals(prefix) || command.startsWith(prefix + " ");
        }
        return pattern.equals(command + " *") || WildcardMatcher.matches(pattern.strip(), command);
    }

    /** Whether this rule matches every call that {@code other} matches. Conservative: false if that is not certain. */
    public boolean covers(PermissionRule other) {
        if (content.isEmpty()) {
            return matchesTool(other.tool);
        }
        // Wildcards in the other rule are treated as literals, so only a wildcard in this rule matches them.
        return equals(other)
                || (tool.equals("Bash")
                        && other.tool.equals(tool)
                        && other.content
                                .filter(text -> matchesCommand(text.replaceFirst(":\\*$", " *")))
                                .isPresent());
    }

    private static Optional<String> findContentProblem(String tool, String content) {
        if (tool.equals("WebFetch") && (!content.startsWith("domain:") || content.contains("://"))) {
            return Optional.of("must have the form WebFetch(domain:example.com)");
        }
        if (tool.equals("WebSearch") && content.matches("(?s).*[*?].*")) {
            return Optional.of("has a wildcard, which WebSearch rules do not take");
        }
        if (tool.equals("Bash") && content.equals(":*")) {
            return Optional.of("has no command before :*");
        }
        return Optional.of("has :*, which is for commands; paths take * and **")
                .filter(_ -> PATH_TOOLS.contains(tool) && content.contains(":*"));
    }

    private static String resolveToolName(String tool) {
        return SettingsSchema.RENAMED_TOOLS.path(tool).asString(tool);
    }

    private static int countUnescaped(String text, char bracket) {
        int count = 0;
        for (int index = text.indexOf(bracket); index >= 0; index = text.indexOf(bracket, index + 1)) {
            count += isEscaped(text, index) ? 0 : 1;
        }
        return count;
    }

    private static boolean isEscaped(String text, int index) {
        int start = index;
        while (start > 0 && text.charAt(start - 1) == '\\') {
            start--;
        }
        return (index - start) % 2 == 1;
    }

    /** Formats the rule with secrets masked, because saved rules often contain complete commands. */
    @Override
    public String toString() {
        return tool + content.map(text -> "(" + Secrets.mask(text) + ")").orElse("");
    }
}
