package dev.hookbeans.document;

import dev.hookbeans.Limits;
import dev.hookbeans.document.internal.JsonMappers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A parsed JSON file with source positions, addressed by JSON Pointer. As in the agents, a missing or blank file is an
 * empty object, and the last duplicate key wins.
 */
public final class JsonDocument {

    /** A member that a later duplicate key overrides. */
    public record DuplicateKey(String pointer, Origin hidden) {}

    private static final String COMMENT = "(?:\\r?\\n)?(?<![ \\t])[ \\t]*+(?://.*|/\\*(?s:.*?)(?:\\*/|\\z))";
    private static final String TRAILING_COMMA = ",(?=\\s*+[}\\]])";

    private final TextFile file;
    private final JsonNode root;
    private volatile @Nullable JsonSpan spans;

    private JsonDocument(TextFile file, JsonMapper dialect) {
        this.file = file;
        try {
            this.root = file.text().isBlank() ? dialect.createObjectNode() : dialect.readTree(file.text());
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            int offset = at == null ? 0 : (int) Math.max(0, at.getCharOffset());
            throw new DocumentException.Parse(file.origin(offset), describe(e));
        }
        if (root.isMissingNode()) {
            throw new DocumentException.Parse(file.origin(0), "Not valid JSON: there is nothing but comments.");
        }
    }

    /** Reads and parses a file, or throws a {@link DocumentException}. */
    public static JsonDocument read(Path file) {
        return parse(TextFile.read(file));
    }

    /** Parses strict JSON, or throws {@link DocumentException.Parse}. */
    public static JsonDocument parse(TextFile file) {
        return new JsonDocument(file, JsonMappers.STRICT);
    }

    /**
     * Parses JSON with comments and trailing commas, which some agents allow and edits preserve. Claude Code rejects
     * them.
     */
    public static JsonDocument parseLenient(TextFile file) {
        return new JsonDocument(file, JsonMappers.LENIENT);
    }

    /** Plans to convert {@code file} to strict JSON. Empty unless comments and trailing commas are its only errors. */
    public static Optional<EditPlan> repair(TextFile file) {
        try {
            JsonNode expected = parseLenient(file).root();
            String strict = removeOutsideStrings(TRAILING_COMMA, removeOutsideStrings(COMMENT, file.text()));
            boolean same = JsonMappers.STRICT.readTree(strict).equals(expected);
            return same ? Optional.of(file.replace(strict)) : Optional.empty();
        } catch (JacksonException | DocumentException e) {
            return Optional.empty();
        }
    }

    private static String removeOutsideStrings(String regex, String text) {
        return Pattern.compile("(" + JsonMappers.STRING + ")|" + regex)
                .matcher(text)
                .replaceAll("$1");
    }

    /** Extends a pointer by keys and indexes, escaping {@code /} and {@code ~} in them. */
    public static String pointer(String parent, Object... steps) {
        StringBuilder pointer = new StringBuilder(parent);
        for (Object step : steps) {
            pointer.append('/').append(step.toString().replace("~", "~0").replace("/", "~1"));
        }
        return pointer.toString();
    }

    public TextFile file() {
        return file;
    }

    public Path path() {
        return file.path();
    }

    /** The whole tree. It is shared: copy it before changing it. */
    public JsonNode root() {
        return root;
    }

    /** The value at a pointer, or a missing node. */
    public JsonNode at(String pointer) {
        return root.at(pointer);
    }

    /**
     * Returns the position of the member or element at {@code pointer}, or that of its nearest ancestor if it is
     * missing.
     */
    public Origin origin(String pointer) {
        return file.origin(getSpans().findNearest(JsonPointer.compile(pointer)).head());
    }

    public List<DuplicateKey> duplicates() {
        List<DuplicateKey> duplicates = new ArrayList<>();
        collectDuplicates(getSpans(), "", duplicates);
        return duplicates;
    }

    public JsonEdit edit() {
        return new JsonEdit(this);
    }

    private JsonSpan getSpans() {
        JsonSpan cached = spans;
        if (cached == null) {
            cached = JsonSpan.buildIndex(file.text().isBlank() ? "{}" : file.text());
            spans = cached;
        }
        return cached;
    }

    private void collectDuplicates(JsonSpan parent, String pointer, List<DuplicateKey> duplicates) {
        Set<String> later = new HashSet<>();
        for (int i = parent.children().size() - 1; i >= 0; i--) {
            JsonSpan child = parent.children().get(i);
            String key = child.key();
            if (key != null && !later.add(key)) {
                duplicates.addFirst(new DuplicateKey(pointer(pointer, key), file.origin(child.head())));
            } else if (!child.children().isEmpty()) {
                collectDuplicates(child, pointer(pointer, key == null ? i : key), duplicates);
            }
        }
    }

    /** Rewrites Jackson's message, which names Jackson features and quotes source text that may be secret. */
    private static String describe(JacksonException e) {
        String parserMessage = String.valueOf(e.getOriginalMessage());
        if (e instanceof StreamConstraintsException) {
            return parserMessage.contains("nesting")
                    ? "The JSON is nested deeper than the limit of " + Limits.NESTING + " levels."
                    : "A name or number in the JSON is too long, or it has more than the limit of " + Limits.JSON_TOKENS
                            + " tokens.";
        }
        String reason;
        if (e instanceof UnexpectedEndOfInputException || parserMessage.contains("end-of-input")) {
            reason = "the text ends before every quote and bracket is closed";
        } else if (parserMessage.contains("('/'")) {
            reason = "comments are not allowed";
        } else if (parserMessage.startsWith("Unrecognized token") || parserMessage.startsWith("Non-standard token")) {
            reason = "text must be in double quotes";
        } else if (parserMessage.startsWith("Trailing token")) {
            reason = "more text follows the closing bracket";
        } else if (parserMessage.matches(
                "(?s)Unexpected character \\('[}\\]]'.*(double-quote|valid value|a value).*")) {
            reason = "a comma or colon must be followed by a value";
        } else {
            reason = parserMessage.replaceAll("(?s) \\((code \\d+[^)]*|for \\w+ starting at .*)\\)", "");
            reason = Character.toLowerCase(reason.charAt(0)) + reason.substring(1);
        }
        return "Not valid JSON: " + reason + ".";
    }
}
