package dev.hookbeans.console.forms;

import dev.hookbeans.console.RequestRejectedException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** One form control, for the value at a JSON pointer. Blank input removes the value. */
public record FormField(String pointer, String label, Type type, List<String> choices, String help) {

    /** The kind of form control. */
    public enum Type {
        TEXT,
        /** A full-width, multi-line text area. */
        LONG,
        CODE,
        MARKDOWN,
        NUMBER,
        FLAG,
        LIST,
        /** Name-value pairs. */
        PAIRS
    }

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    static FormField of(String pointer, String label, Type type) {
        return new FormField(pointer, label, type, type == Type.FLAG ? List.of("true", "false") : List.of(), "");
    }

    static FormField ofChoices(String pointer, String label, List<String> choices) {
        return new FormField(pointer, label, Type.TEXT, choices, "");
    }

    FormField withHelp(String text) {
        return new FormField(pointer, label, type, choices, text);
    }

    /** Returns whether this control can edit the value in {@code tree}. A value of another type is left unchanged. */
    public boolean canEdit(JsonNode tree) {
        JsonNode value = tree.at(pointer);
        return value.isMissingNode()
                || value.isNull()
                || switch (type) {
                    case LIST -> value.isArray();
                    case PAIRS -> value.isObject();
                    case LONG, CODE, MARKDOWN -> value.isValueNode();
                    case TEXT, NUMBER, FLAG ->
                        value.isValueNode() && !toText(value).contains("\n");
                };
    }

    /** Returns the control's content: one string, one for each list element, or alternating names and values. */
    public List<String> getTexts(JsonNode tree) {
        JsonNode value = tree.at(pointer);
        return switch (type) {
            case LIST -> value.valueStream().map(FormField::toText).toList();
            case PAIRS ->
                value.propertyStream()
                        .flatMap(pair -> Stream.of(pair.getKey(), toText(pair.getValue())))
                        .toList();
            default -> List.of(toText(value));
        };
    }

    /** Returns the options of a select: blank, the choices, and the current value. */
    public List<String> getOptions(JsonNode tree) {
        return Stream.of(List.of(""), choices, getTexts(tree))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Converts posted {@code texts} to a value. Unedited elements retain their original nodes. */
    JsonNode parseValue(List<String> texts, JsonNode old) {
        if (type == Type.LIST) {
            ArrayNode list = NODES.arrayNode();
            // A blank row is an element only if the list had that element, such as an empty argument.
            List<String> oldBlanks = new ArrayList<>(old.valueStream()
                    .map(FormField::toText)
                    .filter(String::isBlank)
                    .toList());
            for (String text : texts) {
                if (!text.isBlank() || oldBlanks.remove(text)) {
                    findUnchanged(text, old.valueStream())
                            .ifPresentOrElse(list::add, () -> splitRow(text).forEach(list::add));
                }
            }
            return list.isEmpty() ? MissingNode.getInstance() : list;
        }
        if (type == Type.PAIRS) {
            return parsePairs(texts, old);
        }
        String text = texts.isEmpty() ? "" : texts.getFirst();
        if (text.isBlank()) {
            return MissingNode.getInstance();
        }
        return switch (type) {
            case NUMBER -> parseNumber(text);
            case FLAG -> NODES.booleanNode(Boolean.parseBoolean(text));
            case CODE -> NODES.stringNode(stripLineBreaks(text));
            default -> NODES.stringNode(text);
        };
    }

    private JsonNode parsePairs(List<String> texts, JsonNode old) {
        ObjectNode pairs = NODES.objectNode();
        for (int i = 0; i + 1 < texts.size(); i += 2) {
            String name = old.has(texts.get(i)) ? texts.get(i) : texts.get(i).strip();
            if (name.isEmpty() && texts.get(i + 1).isEmpty()) {
                continue;
            }
            if (name.isEmpty() || pairs.has(name)) {
                throw RequestRejectedException.invalid(label + ": each value needs a unique name.");
            }
            String text = texts.get(i + 1);
            pairs.set(
                    name,
                    findUnchanged(text, old.optional(name).stream())
                            .orElseGet(() -> NODES.stringNode(stripLineBreaks(text))));
        }
        return pairs.isEmpty() ? MissingNode.getInstance() : pairs;
    }

    private JsonNode parseNumber(String text) {
        try {
            BigDecimal number = new BigDecimal(text.strip());
            return number.scale() > 0
                    ? NODES.numberNode(number.doubleValue())
                    : NODES.numberNode(number.intValueExact());
        } catch (NumberFormatException | ArithmeticException _) {
            throw RequestRejectedException.invalid(label + " takes a number, not " + text + ".");
        }
    }

    private static Optional<JsonNode> findUnchanged(String text, Stream<JsonNode> old) {
        return old.filter(node -> toText(node).equals(text)).findFirst();
    }

    /**
     * Splits pasted {@code text} into one list element per line, except in an argument and inside a rule's parentheses.
     */
    private List<String> splitRow(String text) {
        List<String> lines =
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
        boolean separate = lines.size() > 1
                && !pointer.endsWith("/args")
                && lines.stream().allMatch(line -> line.contains("(") == line.endsWith(")"));
        return separate ? lines : List.of(stripLineBreaks(text));
    }

    /** Removes the line breaks around a single line, which come from pasting. A multi-line value keeps them. */
    public static String stripLineBreaks(String text) {
        String stripped = text.replaceAll("\\A\n++|(?<!\n)\n++\\z", "");
        return stripped.contains("\n") ? text : stripped;
    }

    private static String toText(JsonNode value) {
        if (value.isMissingNode() || value.isNull()) {
            return "";
        }
        return normalizeLineEndings(value.isString() ? value.stringValue() : value.toString());
    }

    /** Converts all line endings to LF for comparison, because browsers rewrite them. */
    public static String normalizeLineEndings(String text) {
        return text.replaceAll("\r\n?", "\n");
    }
}
