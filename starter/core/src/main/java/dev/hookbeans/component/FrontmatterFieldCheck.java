package dev.hookbeans.component;

import static dev.hookbeans.component.internal.ComponentFindingType.*;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.YamlDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Validates each frontmatter field against the fields that Claude Code reads for the component's kind. */
final class FrontmatterFieldCheck {

    private static final Pattern FLAG = Pattern.compile("(?i)true|false|yes|no|on|off|1|0");

    /** Matches a model alias, or any text in the format of a provider's model id. */
    private static final Pattern MODEL =
            Pattern.compile("(?i)(inherit|default|best|sonnet|opus|opusplan|haiku|fable)(\\[\\w+])?|\\S*[-./:]\\S*");

    private static final Set<String> NOT_IN_PLUGIN_AGENTS = Set.of("hooks", "mcpServers", "permissionMode");

    /** Maps a normalized key of another component kind or tool to the equivalent supported key. */
    private static final Map<String, String> EQUIVALENT_KEYS =
            Map.of("allowedtools", "tools", "tools", "allowedtools", "globs", "paths", "colour", "color");

    private final Component component;
    private final YamlDocument frontmatter;
    private final List<Finding> findings = new ArrayList<>();

    FrontmatterFieldCheck(Component component, YamlDocument frontmatter) {
        this.component = component;
        this.frontmatter = frontmatter;
    }

    List<Finding> check() {
        List<String> unknown = new ArrayList<>();
        frontmatter.root().forEachEntry((key, value) -> {
            String canonicalKey =
                    component instanceof InvocableComponent && key.equals("disallowedTools") ? "disallowed-tools" : key;
            Optional<FrontmatterField> field = findField(supported -> supported.equals(canonicalKey));
            if (field.isPresent()) {
                checkField(field.get(), value);
                return;
            }
            String normalizedKey = normalizeKey(key);
            findField(supported -> normalizeKey(supported).equals(normalizedKey)
                            || normalizeKey(supported).equals(EQUIVALENT_KEYS.get(normalizedKey)))
                    .ifPresentOrElse(intended -> reportWrongKey(key, intended.key()), () -> unknown.add(key));
        });
        if (!unknown.isEmpty()) {
            findings.add(FRONTMATTER_UNKNOWN_KEY.createFinding(
                    getOrigin(unknown.getFirst()),
                    "Claude Code does not read `" + String.join("`, `", unknown) + "` in "
                            + component.kind().label() + "s.",
                    "Remove what no other tool reads."));
        }
        return findings;
    }

    private void checkField(FrontmatterField field, JsonNode value) {
        String key = field.key();
        if (value.isNull()) {
            return;
        }
        String expected = findExpectedType(key, value);
        if (expected != null) {
            findings.add(FRONTMATTER_WRONG_TYPE.createFinding(
                    getOrigin(key),
                    "`" + key + "` must be " + expected + ". Claude Code's validator rejects it.",
                    "Write it as " + expected + "."));
        } else if (component instanceof Subagent && component.isInPlugin() && NOT_IN_PLUGIN_AGENTS.contains(key)) {
            findings.add(AGENT_FIELD_IGNORED.createFinding(
                    getOrigin(key),
                    "`" + key + "` has no effect in a plugin's agent.",
                    "Remove it, or move the agent to .claude/agents."));
        } else if (field.type() == FrontmatterField.Type.TEXT && frontmatter.isTruncatedByComment(toPointer(key))) {
            findings.add(FRONTMATTER_CUT.createFinding(
                    getOrigin(key),
                    "`" + key + "` ends at the #, which starts a comment.",
                    "Put the value in quotes."));
        } else {
            String supported = describeValidValues(field, value);
            if (supported != null) {
                findings.add(FRONTMATTER_UNKNOWN_VALUE.createFinding(
                        getOrigin(key),
                        "Claude Code does not know this value of `" + key + "`"
                                + (field.type() == FrontmatterField.Type.FLAG ? " and treats it as false." : "."),
                        "Use " + supported + "."));
            }
        }
    }

    /** Describes the type that Claude Code's validator requires for {@code key}, or null if {@code value} has it. */
    private static @Nullable String findExpectedType(String key, JsonNode value) {
        return switch (key) {
            case "name" -> value.isString() ? null : "text";
            case "description" -> value.isContainer() ? "text" : null;
            case "allowed-tools" ->
                value.isString() || (value.isArray() && value.valueStream().allMatch(JsonNode::isString))
                        ? null
                        : "text or a list of strings";
            case "shell" -> value.asString("").strip().matches("(?i)bash|powershell") ? null : "bash or powershell";
            default -> null;
        };
    }

    /** Describes the valid values of {@code field}, or returns null if {@code value} is valid. */
    private static @Nullable String describeValidValues(FrontmatterField field, JsonNode value) {
        String text = value.asString("").strip();
        if (field.key().equals("model")) {
            return MODEL.matcher(text).matches() ? null : "inherit, sonnet, opus, haiku or a full model id";
        }
        return switch (field.type()) {
            case FLAG -> FLAG.matcher(text).matches() ? null : "true or false";
            case NUMBER -> value.asInt(0) > 0 ? null : "a positive integer";
            case STRUCTURE -> value.isContainer() ? null : "nested keys and values";
            case LIST -> value.isString() || value.isArray() ? null : "a list";
            case TEXT ->
                field.choices().isEmpty()
                                || field.choices().stream().anyMatch(text::equalsIgnoreCase)
                                || (field.key().equals("effort") && value.isInt())
                        ? null
                        : "one of " + String.join(", ", field.choices());
        };
    }

    private void reportWrongKey(String key, String intended) {
        boolean intendedKeyAbsent = !frontmatter.root().has(intended);
        String effect = !intendedKeyAbsent
                ? ""
                : switch (intended) {
                    case "tools" -> ", so this agent gets every tool";
                    case "paths" -> ", so it applies to every file";
                    default -> "";
                };
        Finding finding = FRONTMATTER_WRONG_KEY.createFinding(
                getOrigin(key),
                "Claude Code does not read `" + key + "` in " + component.kind().label() + "s" + effect + ".",
                intendedKeyAbsent
                        ? "Rename it to `" + intended + "`."
                        : "Remove it; `" + intended + "` takes precedence.");
        // No automatic fix for allowed-tools: the rename would grant permissions, which the user must decide.
        findings.add(
                intendedKeyAbsent && !intended.equals("allowed-tools")
                        ? finding.withFix(
                                () -> frontmatter.edit().rename(key, intended).plan())
                        : finding);
    }

    private Optional<FrontmatterField> findField(Predicate<String> key) {
        return component.kind().fields().stream()
                .filter(field -> key.test(field.key()))
                .findFirst();
    }

    private Origin getOrigin(String key) {
        return frontmatter.origin(toPointer(key));
    }

    private static String toPointer(String key) {
        return JsonDocument.pointer("", key);
    }

    private static String normalizeKey(String key) {
        return key.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }
}
