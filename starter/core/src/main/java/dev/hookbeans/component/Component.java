package dev.hookbeans.component;

import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Markdown;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A Markdown component as Claude Code reads it. Accessors return the effective values: if the frontmatter is invalid
 * they are empty, and {@link #findings()} reports the cause.
 */
public abstract sealed class Component permits InvocableComponent, Subagent, OutputStyle, Rule {

    private static final Set<String> TRUE_VALUES = Set.of("true", "yes", "on", "1");

    private final ComponentParseResult parseResult;

    Component(ComponentParseResult parseResult) {
        this.parseResult = parseResult;
    }

    /**
     * Parses {@code source}. Never throws: an unreadable file yields a component that is not {@link #isLoaded()
     * loaded}.
     */
    public static Component read(ComponentFile source, FileView files) {
        return of(ComponentParseResult.of(source, files));
    }

    /** Parses a command declared in a plugin's manifest. The fields in {@code declared} override the frontmatter. */
    public static Component readDeclared(ComponentFile source, FileView files, JsonNode declared) {
        return of(ComponentParseResult.ofDeclared(source, files, declared));
    }

    private static Component of(ComponentParseResult parseResult) {
        return switch (parseResult.source().kind()) {
            case SKILL -> new Skill(parseResult);
            case COMMAND -> new Command(parseResult);
            case AGENT -> new Subagent(parseResult);
            case OUTPUT_STYLE -> new OutputStyle(parseResult);
            case RULE -> new Rule(parseResult);
        };
    }

    public ComponentFile source() {
        return parseResult.source();
    }

    public ComponentKind kind() {
        return source().kind();
    }

    public Path file() {
        return source().path();
    }

    /** The name that Claude Code displays, such as {@code review} or {@code my-plugin:git:push}. */
    public String name() {
        boolean namedByPath = kind() == ComponentKind.RULE || (kind() == ComponentKind.COMMAND && !isInPlugin());
        String namespace =
                isInPlugin() ? source().name().substring(0, source().name().lastIndexOf(':') + 1) : "";
        return qualifyName(
                getText("name").filter(_ -> !namedByPath).map(namespace::concat).orElse(source().name()));
    }

    /** The additional names by which the component can be invoked. */
    List<String> getAliases() {
        return List.of();
    }

    public Optional<String> description() {
        return getText("description");
    }

    public String body() {
        return parseResult.markdown().body();
    }

    /**
     * All frontmatter fields, including those that have no accessor. The node is shared: copy it before modifying it.
     */
    public JsonNode fields() {
        return parseResult.fields();
    }

    /** The parsed file, for source positions and edits. */
    public Markdown markdown() {
        return parseResult.markdown();
    }

    /** False if Claude Code skips the file. */
    public boolean isLoaded() {
        return parseResult.isLoaded();
    }

    /** Validates this file, excluding name conflicts. The result is computed on each call. */
    public List<Finding> findings() {
        return new ComponentCheck(this, parseResult).check();
    }

    @Override
    public String toString() {
        return kind().label() + " " + name();
    }

    /** Returns the field {@code key} as text. Like Claude Code, joins the items of a list with commas. */
    public Optional<String> getText(String key) {
        JsonNode value = fields().path(key);
        if (value.isArray() && !key.equals("description")) {
            return Optional.of(value.valueStream()
                    .map(item -> item.asString(item.toString()))
                    .collect(Collectors.joining(",")));
        }
        return Optional.of(
                        value.isValueNode() && !value.isNull()
                                ? value.asString().strip()
                                : "")
                .filter(text -> !text.isEmpty());
    }

    /**
     * Returns the field {@code key} as a boolean, or the default if it is absent. Only {@code true}, {@code yes},
     * {@code on} and {@code 1} are true.
     */
    public boolean getBoolean(String key, boolean defaultValue) {
        return getText(key)
                .map(value -> TRUE_VALUES.contains(value.toLowerCase(Locale.ROOT)))
                .orElse(defaultValue);
    }

    /**
     * Returns the field {@code key} as a list. Text is split outside brackets at commas and, except for {@code paths},
     * at whitespace.
     */
    public List<String> getList(String key) {
        JsonNode value = fields().path(key);
        String separators = key.equals("paths") ? "," : ", \n";
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isString)
                .flatMap(item -> splitOutsideBrackets(item.asString(), separators).stream())
                .toList();
    }

    boolean isInPlugin() {
        return source().isInPlugin();
    }

    String qualifyName(String name) {
        return isInPlugin() ? source().plugin() + ":" + name : name;
    }

    private static List<String> splitOutsideBrackets(String text, String separators) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '(' || c == '{') {
                depth++;
            } else if (c == ')' || c == '}') {
                depth = Math.max(0, depth - 1);
            } else if (depth == 0 && separators.indexOf(c) >= 0) {
                items.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(text.substring(start).strip());
        items.removeIf(String::isEmpty);
        return items;
    }
}
