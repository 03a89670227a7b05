package dev.hookbeans.document;

import dev.hookbeans.Limits;
import dev.hookbeans.document.YamlSpan.Entry;
import dev.hookbeans.document.YamlSpan.Style;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Builds a tree with positions from the parser's events. A {@code YAMLMapper} is unsuitable: it reads an alias as its
 * name, {@code True} and {@code ~} as text, and does not merge {@code <<}.
 */
final class YamlReader {

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]{1,100}");
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?(\\.[0-9]{1,100}|[0-9]{1,100}(\\.[0-9]{0,100})?)([eE][-+]?[0-9]{1,2})?");
    private static final Pattern HEX_OR_OCTAL = Pattern.compile("0x[0-9a-fA-F]{1,100}|0o[0-7]{1,100}");

    /** An anchor's value, with the size and the nesting depth that each alias to it adds. */
    private record AnchorValue(JsonNode value, long size, int height) {}

    private final Path file;
    private final int firstLine;
    private final String text;
    private final Iterator<Event> events;
    private final Map<String, AnchorValue> anchors = new HashMap<>();

    /** Maps the code point offsets of parser marks to string indexes, where the two differ. */
    private final int @Nullable [] indexes;

    private long size;
    private int maxDepth;

    private YamlReader(Path file, int firstLine, String text) {
        this.file = file;
        this.firstLine = firstLine;
        this.text = text;
        this.indexes = text.codePointCount(0, text.length()) == text.length()
                ? null
                : IntStream.rangeClosed(0, text.length())
                        .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
                        .toArray();
        // With a smaller buffer, a long scalar takes quadratic time.
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(text.length() + 2)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        this.events = new Parse(settings).parseString(text).iterator();
    }

    /**
     * Parses {@code text}. Text without a value yields an empty block mapping at its end.
     *
     * @param firstLine the line of the file on which the text starts
     */
    static YamlSpan read(Path file, int firstLine, String text) {
        if (text.length() > Limits.YAML_CHARS) {
            throw new DocumentException.Read(
                    file, "The YAML is larger than the limit of " + (Limits.YAML_CHARS >> 20) + " MB.");
        }
        return new YamlReader(file, firstLine, text).readDocument();
    }

    static Origin computeOrigin(Path file, int firstLine, String text, int offset) {
        int lines = (int) text.chars().limit(offset).filter(c -> c == '\n').count();
        return new Origin(file, firstLine + lines, offset - text.lastIndexOf('\n', offset - 1));
    }

    private YamlSpan readDocument() {
        YamlSpan root = null;
        try {
            while (events.hasNext()) {
                Event event = events.next();
                if (event instanceof DocumentStartEvent && root != null) {
                    throw createParseException(
                            toCharIndex(event.getStartMark()), "Not valid here: a second YAML document starts.");
                }
                if (event instanceof NodeEvent node) {
                    root = readNode(node, 0);
                }
            }
        } catch (MarkedYamlEngineException e) {
            // An unclosed quote or a key without a colon is noticed late; the context is where it began.
            boolean late = String.valueOf(e.getContext()).matches("while scanning a (simple key|quoted scalar)");
            String problem = e.getProblem().replaceAll("[,:]? but (found|got).*| ?\\(Do not use.*", "");
            throw createParseException(
                    toCharIndex(late ? e.getContextMark() : e.getProblemMark()), "Not valid YAML: " + problem + ".");
        } catch (ReaderException e) {
            throw createParseException(
                    Math.max(0, text.indexOf(e.getCodePoint())), "Not valid YAML: it has a control character.");
        } catch (YamlEngineException | NumberFormatException e) {
            throw createParseException(0, "Not valid YAML: " + e.getMessage());
        }
        return root == null || root.start() == root.end()
                ? new YamlSpan(Style.BLOCK, text.length(), text.length(), NODES.objectNode(), List.of())
                : root;
    }

    private YamlSpan readNode(NodeEvent event, int depth) {
        int start = toCharIndex(event.getStartMark());
        String anchor = event.getAnchor().map(Object::toString).orElse(null);
        if (event instanceof AliasEvent) {
            AnchorValue target = anchors.get(anchor);
            if (target == null) {
                throw createParseException(start, "Not valid YAML: a value starts with * but names no anchor.");
            }
            checkLimits(start, target.size(), depth + target.height());
            return new YamlSpan(Style.LEAF, start, toCharIndex(event.getEndMark()), target.value(), List.of());
        }
        long sizeBefore = size;
        int previousMaxDepth = maxDepth;
        maxDepth = depth;
        checkLimits(
                start,
                event instanceof ScalarEvent scalar ? 1 + scalar.getValue().length() : 1,
                depth);
        YamlSpan span = event instanceof ScalarEvent scalar
                ? readScalar(scalar, start)
                : readCollection((CollectionStartEvent) event, start, depth);
        if (anchor != null) {
            anchors.put(anchor, new AnchorValue(span.value(), size - sizeBefore, maxDepth - depth));
        }
        maxDepth = Math.max(maxDepth, previousMaxDepth);
        return span;
    }

    private void checkLimits(int at, long added, int depth) {
        size += added;
        maxDepth = Math.max(maxDepth, depth);
        if (depth >= Limits.NESTING) {
            throw createParseException(
                    at, "The YAML is nested deeper than the limit of " + Limits.NESTING + " levels.");
        }
        if (size > 2L * Limits.YAML_CHARS) {
            throw createParseException(
                    at, "The YAML's aliases expand past the limit of " + (Limits.YAML_CHARS >> 19) + " MB.");
        }
    }

    private YamlSpan readScalar(ScalarEvent event, int start) {
        int end = toCharIndex(event.getEndMark());
        while (end > start && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        boolean typed = event.isPlain() && !event.getTag().orElse("").endsWith(":str");
        JsonNode value = typed ? resolvePlainScalar(event.getValue()) : NODES.stringNode(event.getValue());
        return new YamlSpan(event.isPlain() ? Style.PLAIN : Style.LEAF, start, end, value, List.of());
    }

    /** Applies YAML's core schema. Values that JSON cannot represent, such as {@code .inf}, remain strings. */
    private static JsonNode resolvePlainScalar(String plain) {
        return switch (plain) {
            case "", "~", "null", "Null", "NULL" -> NODES.nullNode();
            case "true", "True", "TRUE" -> NODES.booleanNode(true);
            case "false", "False", "FALSE" -> NODES.booleanNode(false);
            default -> plain.charAt(0) > '9' ? NODES.stringNode(plain) : parseNumber(plain);
        };
    }

    private static JsonNode parseNumber(String plain) {
        if (INTEGER.matcher(plain).matches()) {
            return createIntegerNode(new BigInteger(plain));
        }
        if (HEX_OR_OCTAL.matcher(plain).matches()) {
            return createIntegerNode(new BigInteger(plain.substring(2), plain.charAt(1) == 'x' ? 16 : 8));
        }
        return DECIMAL.matcher(plain).matches() ? NODES.numberNode(Double.parseDouble(plain)) : NODES.stringNode(plain);
    }

    private static JsonNode createIntegerNode(BigInteger value) {
        if (value.bitLength() < Integer.SIZE) {
            return NODES.numberNode(value.intValue());
        }
        return value.bitLength() < Long.SIZE ? NODES.numberNode(value.longValue()) : NODES.numberNode(value);
    }

    private YamlSpan readCollection(CollectionStartEvent opening, int start, int depth) {
        List<Entry> entries = new ArrayList<>();
        // The opening of a list that is not indented under its key includes the first dash.
        int end = toCharIndex(opening.getEndMark());
        end -= !opening.isFlow() && end > start && text.charAt(end - 1) == '-' ? 1 : 0;
        Event event = events.next();
        for (; !(event instanceof CollectionEndEvent); event = events.next()) {
            YamlSpan first = readNode((NodeEvent) event, depth + 1);
            Entry entry;
            if (opening instanceof MappingStartEvent) {
                String key = first.value().isContainer()
                        ? first.value().toString()
                        : first.value().asString("null");
                int colon = YamlSpan.skipTrivia(text, first.end());
                entry = new Entry(key, first.start(), colon + 1, readNode((NodeEvent) events.next(), depth + 1));
            } else {
                int head = opening.isFlow() ? first.start() : YamlSpan.skipTrivia(text, end);
                entry = new Entry(null, head, head + 1, first);
            }
            entries.add(entry);
            end = entry.span().end();
        }
        JsonNode value = opening instanceof MappingStartEvent ? createMapping(entries) : createSequence(entries);
        return opening.isFlow()
                ? new YamlSpan(Style.FLOW, start, toCharIndex(event.getEndMark()), value, entries)
                : new YamlSpan(Style.BLOCK, start, end, value, entries);
    }

    private static ArrayNode createSequence(List<Entry> entries) {
        ArrayNode array = NODES.arrayNode(entries.size());
        entries.forEach(entry -> array.add(entry.span().value()));
        return array;
    }

    private ObjectNode createMapping(List<Entry> entries) {
        ObjectNode object = NODES.objectNode();
        for (Entry entry : entries) {
            JsonNode value = entry.span().value();
            if (text.startsWith("<<", entry.head()) && "<<".equals(entry.key()) && value.isContainer()) {
                (value.isArray() ? value.valueStream() : Stream.of(value))
                        .forEach(merged -> merged.forEachEntry(object::putIfAbsent));
            } else {
                object.set(entry.key(), value);
            }
        }
        return object;
    }

    private int toCharIndex(Optional<Mark> mark) {
        int codePoints = mark.map(Mark::getIndex).orElse(0);
        return indexes == null ? codePoints : indexes[codePoints];
    }

    private DocumentException createParseException(int offset, String reason) {
        return new DocumentException.Parse(computeOrigin(file, firstLine, text, offset), reason);
    }
}
