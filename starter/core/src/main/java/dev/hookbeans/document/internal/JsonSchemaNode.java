package dev.hookbeans.document.internal;

import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.internal.WildcardMatcher;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A schema for one location in a JSON file. Unlike JSON Schema, it also specifies how much an agent discards when a
 * value is invalid. Schemas are named members of a JSON resource:
 *
 * <ul>
 *   <li>A string lists alternatives, joined by {@code " | "}: {@code any}, {@code boolean}, {@code string}, {@code text}
 *       (not empty), {@code url}, {@code number} or {@code integer} with bounds ({@code integer >0 <=10}), a quoted
 *       word ({@code 'auto'}), or another schema ({@code @name}).
 *   <li>{@code [schema]} is a list; with {@code [schema, "?"]} a bad element alone is discarded.
 *   <li>An object lists members. {@code "name!"} is required; a bad {@code "name?"} alone is discarded. {@code "*"} or
 *       {@code "*?"} is the schema of all others. Without either, others are stripped; {@code "..."} keeps them.
 *   <li>{@code {"by": key, "cases": {...}}} chooses a schema by the value of one member.
 *   <li>An object that starts with {@code "exactlyOne": true} takes just one of its members.
 * </ul>
 */
public final class JsonSchemaNode {

    /** How a value violates its schema. */
    public enum Kind {
        WRONG,
        MISSING,
        /** A member that the agent does not know, and removes. */
        STRIPPED,
        /** A member that the agent does not know, and keeps without using it. */
        UNKNOWN
    }

    /**
     * One schema violation.
     *
     * @param discardedPointer the pointer of the outermost value that the agent discards because of it
     * @param expected a description of the expected value; for an unknown member, the suggested name or an empty string
     * @param correction the corrected value or member name, if it is unambiguous
     */
    public record Violation(
            Kind kind, String pointer, String discardedPointer, String expected, Optional<JsonNode> correction) {

        public boolean isInvalid() {
            return kind == Kind.WRONG || kind == Kind.MISSING;
        }
    }

    private final JsonNode table;
    private final JsonNode schema;

    private JsonSchemaNode(JsonNode table, JsonNode schema) {
        this.table = table;
        this.schema = schema;
    }

    /** Loads a table of schemas from a {@code resource} in the package of {@code owner}. It may contain comments. */
    public static JsonNode loadTable(Class<?> owner, String resource) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            return JsonMappers.LENIENT.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonSchemaNode named(JsonNode table, String name) {
        return new JsonSchemaNode(table, table.required(name));
    }

    /** Validates {@code value}, located at {@code pointer}. No violation discards more than {@code value} itself. */
    public List<Violation> check(JsonNode value, String pointer) {
        List<Violation> violations = new ArrayList<>();
        check(schema, value, pointer, pointer, violations);
        return violations;
    }

    private void check(JsonNode rule, JsonNode value, String at, String discardedPointer, List<Violation> violations) {
        if (rule.isString()) {
            for (String alternative : listAlternatives(rule)) {
                if (alternative.startsWith("@") && hasMatchingType(resolveReference(alternative), value)) {
                    check(resolveReference(alternative), value, at, discardedPointer, violations);
                    return;
                }
            }
        }
        if (!hasMatchingType(rule, value)) {
            violations.add(
                    new Violation(Kind.WRONG, at, discardedPointer, describe(rule), findCorrection(rule, value, at)));
        } else if (rule.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                String element = at + "/" + i;
                check(rule.get(0), value.get(i), element, rule.size() > 1 ? element : discardedPointer, violations);
            }
        } else if (rule.has("exactlyOne")
                && value.propertyNames().stream().filter(rule::has).count() != 1) {
            List<String> names = rule.propertyNames().stream().skip(1).toList();
            String expected = "an object with exactly one of " + String.join(", ", names);
            violations.add(new Violation(Kind.WRONG, at, discardedPointer, expected, Optional.empty()));
        } else if (rule.has("cases")) {
            checkCase(rule, value, at, discardedPointer, violations);
        } else if (rule.isObject()) {
            checkMembers(rule, value, at, discardedPointer, violations);
        }
    }

    private void checkCase(
            JsonNode rule, JsonNode value, String at, String discardedPointer, List<Violation> violations) {
        String key = rule.path("by").asString();
        JsonNode tag = value.has(key) ? value.get(key) : rule.path("default");
        JsonNode cases = rule.path("cases");
        if (tag.isString() && cases.has(tag.asString())) {
            JsonNode rest =
                    ((ObjectNode) value).objectNode().setAll((ObjectNode) value).without(key);
            check(cases.get(tag.asString()), rest, at, discardedPointer, violations);
            return;
        }
        JsonNode names = StringNode.valueOf("'" + String.join("' | '", cases.propertyNames()) + "'");
        Kind kind = tag.isMissingNode() ? Kind.MISSING : Kind.WRONG;
        violations.add(new Violation(
                kind,
                JsonDocument.pointer(at, key),
                discardedPointer,
                describe(names),
                findCorrection(names, tag, at)));
    }

    private void checkMembers(
            JsonNode rule, JsonNode value, String at, String discardedPointer, List<Violation> violations) {
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            String pointer = JsonDocument.pointer(at, member.getKey());
            String name = findDeclaration(rule, member.getKey());
            if (name != null) {
                check(
                        rule.get(name),
                        member.getValue(),
                        pointer,
                        name.endsWith("?") ? pointer : discardedPointer,
                        violations);
                continue;
            }
            Set<String> absent = rule.propertyNames().stream()
                    .map(declared -> declared.replaceFirst("[!?]$", ""))
                    .filter(declared -> !value.has(declared))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            Optional<String> suggestion = NameSuggester.findClosestName(member.getKey(), absent);
            Optional<JsonNode> certain = suggestion
                    .filter(m -> NameSuggester.isSameNormalizedName(m, member.getKey()))
                    .filter(m -> isValid(rule.path(String.valueOf(findDeclaration(rule, m))), member.getValue()))
                    .map(StringNode::valueOf);
            Kind kind = rule.has("...") ? Kind.UNKNOWN : Kind.STRIPPED;
            violations.add(new Violation(kind, pointer, pointer, suggestion.orElse(""), certain));
        }
        for (String name : rule.propertyNames()) {
            String key = name.substring(0, name.length() - 1);
            if (name.endsWith("!") && !value.has(key)) {
                String pointer = JsonDocument.pointer(at, key);
                violations.add(new Violation(
                        Kind.MISSING, pointer, discardedPointer, describe(rule.get(name)), Optional.empty()));
            }
        }
    }

    private static @Nullable String findDeclaration(JsonNode rule, String key) {
        boolean plain = !key.endsWith("!") && !key.endsWith("?") && !key.equals("...");
        for (String name : List.of(key, key + "!", key + "?", "*", "*?")) {
            if (rule.has(name) && (plain || name.startsWith("*"))) {
                return name;
            }
        }
        return null;
    }

    /** Whether {@code value} has the expected type, ignoring its children. */
    private boolean hasMatchingType(JsonNode rule, JsonNode value) {
        if (rule.isString()) {
            return listAlternatives(rule).stream().anyMatch(alternative -> matchesAlternative(alternative, value));
        }
        return rule.getNodeType() == value.getNodeType();
    }

    private boolean matchesAlternative(String alternative, JsonNode value) {
        return switch (alternative) {
            case "any" -> true;
            case "boolean" -> value.isBoolean();
            case "string" -> value.isString();
            case "text" -> value.isString() && !value.asString().isEmpty();
            case "url" -> value.isString() && isUrl(value.asString().strip());
            default ->
                switch (alternative.charAt(0)) {
                    case '@' -> hasMatchingType(resolveReference(alternative), value);
                    case '\'' -> value.isString() && WildcardMatcher.matches(alternative, "'" + value.asString() + "'");
                    default -> value.isNumber() && isWithinBounds(alternative, value);
                };
        };
    }

    /**
     * Whether {@code text} is a URL by a browser's rules. {@link java.net.URI} would reject braces and spaces in a
     * path.
     */
    public static boolean isUrl(String text) {
        return text.matches("(?is)https?:.*")
                ? text.matches(
                        "(?is)https?:/*+([^/?#]*@)?(\\[[\\da-f:.]++]|[^\\s/?#:<>\\[\\]^|@%]++)(:\\d{0,5})?([/?#].*)?")
                : text.matches("(?is)[a-z][a-z\\d+.-]*+:.*");
    }

    private static boolean isWithinBounds(String alternative, JsonNode value) {
        double number = Double.parseDouble(value.asString());
        return Stream.of(alternative.split(" ", -1)).allMatch(word -> {
            if (word.equals("number") || word.equals("integer")) {
                return Double.isFinite(number) && (word.equals("number") || number == Math.rint(number));
            }
            double bound = Double.parseDouble(word.replaceFirst("[<>=]+", ""));
            return (word.contains("=") && number == bound) || (word.startsWith(">") ? number > bound : number < bound);
        });
    }

    /** Returns the corrected value if the only error is quoting, letter case or a missing enclosing list. */
    private Optional<JsonNode> findCorrection(JsonNode rule, JsonNode value, String at) {
        List<JsonNode> candidates = new ArrayList<>();
        if ((value.isBoolean() || value.isIntegralNumber()) && at.matches(".*/(args|env|headers)/[^/]*")) {
            candidates.add(StringNode.valueOf(value.asString()));
        } else if (value.isString()) {
            String text = value.asString();
            if (text.matches("true|false|[1-9]\\d{0,8}")) {
                candidates.add(JsonMappers.STRICT.readTree(text));
            }
            listAlternatives(rule).stream()
                    .filter(alternative -> NameSuggester.isSameNormalizedName(alternative, "'" + text + "'"))
                    .forEach(alternative -> candidates.add(StringNode.valueOf(alternative.replace("'", ""))));
            if (text.matches("[^\\s,()]+(\\([^()]*\\))?")) {
                candidates.add(JsonMappers.STRICT.createArrayNode().add(value));
            }
        } else if (value.isObject() && !value.isEmpty()) {
            candidates.add(JsonMappers.STRICT.createArrayNode().add(value));
        }
        return candidates.stream().filter(candidate -> isValid(rule, candidate)).findFirst();
    }

    private boolean isValid(JsonNode rule, JsonNode value) {
        if (!hasMatchingType(rule, value)) {
            return false;
        }
        List<Violation> violations = new ArrayList<>();
        check(rule, value, "", "", violations);
        return violations.isEmpty();
    }

    private String describe(JsonNode rule) {
        if (!rule.isString()) {
            return rule.isArray() ? "a list" : "an object";
        }
        return listAlternatives(rule).stream()
                .map(alternative -> switch (alternative) {
                    case "boolean" -> "true or false";
                    case "string" -> "text in quotes";
                    case "text" -> "text that is not empty";
                    case "url" -> "a whole URL, with no variable in its port";
                    default ->
                        alternative.startsWith("@")
                                ? describe(resolveReference(alternative))
                                : alternative
                                        .replace('\'', '"')
                                        .replaceFirst("^number", "a number")
                                        .replaceFirst("^integer", "a whole number");
                })
                .collect(Collectors.joining(" or "));
    }

    private JsonNode resolveReference(String reference) {
        return table.required(reference.substring(1));
    }

    private static List<String> listAlternatives(JsonNode rule) {
        if (!rule.isString()) {
            return List.of();
        }
        String text = rule.asString();
        return text.contains("|") ? List.of(text.split(" \\| ", -1)) : List.of(text);
    }
}
