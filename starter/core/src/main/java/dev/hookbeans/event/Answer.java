package dev.hookbeans.event;

import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.internal.WithheldOutput;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.node.StringNode;

/**
 * The agent-independent result of one hook, or of several hooks merged. Hooks do not create it directly: they use their
 * event's factory methods, which allow only what the event accepts.
 */
public record Answer(DecisionType verdict, @Nullable String reason, List<String> context, Map<Field, JsonNode> fields) {

    public static final Answer PASS = of(DecisionType.PASS, null);

    /** The optional output fields of an answer, in addition to its verdict and context. */
    public enum Field {
        STOP_REASON,
        SYSTEM_MESSAGE,
        SUPPRESS_OUTPUT,
        TERMINAL_SEQUENCE,
        UPDATED_INPUT,
        UPDATED_OUTPUT,
        CLASSIFIER_CONTEXT,
        UPDATED_PERMISSIONS,
        INTERRUPT,
        RETRY,
        SESSION_TITLE,
        SUPPRESS_ORIGINAL_PROMPT,
        INITIAL_MESSAGE,
        WATCH_PATHS,
        RELOAD_SKILLS,
        DISPLAY_CONTENT,
        WORKTREE_PATH,
        ACTION,
        CONTENT,
        /** Marks an answer that is recorded but never sent. The value is the name of a rule, or empty. */
        REPORT_ONLY,
        /** An object with the output fields of an {@link UnknownEvent}. */
        UNKNOWN
    }

    public static Answer of(DecisionType verdict, @Nullable String reason) {
        return new Answer(verdict, reason, List.of(), Map.of());
    }

    /**
     * Creates the answer that denies or blocks {@code event}, one of {@link EventType#GUARDED}, or that withholds the
     * output of an unknown tool at PostToolUse.
     */
    public static Answer refusal(String event, String reason) {
        if (event.equals(EventType.POST_TOOL_USE)) {
            return WithheldOutput.createAnswer("", reason);
        }
        return of(event.equals(EventType.USER_PROMPT_SUBMIT) ? DecisionType.BLOCK : DecisionType.DENY, reason);
    }

    public Optional<JsonNode> get(Field field) {
        return Optional.ofNullable(fields.get(field));
    }

    public Answer with(Field field, Object value) {
        Map<Field, JsonNode> changed = copyFields();
        Objects.requireNonNull(value, field::name);
        changed.put(field, value instanceof JsonNode node ? node : EventCodec.toTree(value));
        return new Answer(verdict, reason, context, Collections.unmodifiableMap(changed));
    }

    /** Stores {@code change} unserialized until {@link HookResponse#toAnswer} applies it to an event. */
    Answer withChange(Field field, Object change) {
        return with(field, new POJONode(Objects.requireNonNull(change, field::name)));
    }

    public Answer withContext(String text) {
        return text.isBlank() ? this : and(new Answer(DecisionType.PASS, null, List.of(text), Map.of()));
    }

    /** Merges this answer with that of a {@code later} hook. The strictest verdict wins, regardless of order. */
    public Answer and(Answer later) {
        if (later.equals(PASS)) {
            return this;
        }
        Map<Field, JsonNode> merged = copyFields();
        later.fields.forEach(
                (field, value) -> merged.merge(field, value, (first, next) -> mergeField(field, first, next)));
        Answer strictest = later.verdict.compareTo(verdict) > 0 ? later : this;
        return new Answer(
                strictest.verdict,
                later.verdict == verdict ? joinReasons(reason, later.reason) : strictest.reason,
                Stream.concat(context.stream(), later.context.stream()).toList(),
                Collections.unmodifiableMap(merged));
    }

    /** Joins the context into at most {@code limit} characters. Entries that exceed it are dropped, with a notice. */
    public String formatContext(int limit) {
        String joined = String.join("\n\n", context);
        if (joined.length() <= limit) {
            return joined;
        }
        int availableLength = limit - formatDroppedNotice(context.size(), limit).length();
        StringBuilder retained = new StringBuilder();
        int dropped = 0;
        for (String entry : context) {
            if (retained.length() + entry.length() + 2 <= availableLength) {
                retained.append(entry).append("\n\n");
            } else {
                dropped++;
            }
        }
        return retained + formatDroppedNotice(dropped, limit);
    }

    private static String formatDroppedNotice(int droppedCount, int limit) {
        return "[Hookbeans left out " + droppedCount + " piece(s) of context to stay within " + limit + " characters.]";
    }

    private static JsonNode mergeField(Field field, JsonNode first, JsonNode next) {
        return switch (field) {
            case UPDATED_INPUT, UPDATED_OUTPUT -> next; // The later value already includes the first change.
            case WATCH_PATHS, UPDATED_PERMISSIONS -> ((ArrayNode) first.deepCopy()).addAll((ArrayNode) next);
            case SYSTEM_MESSAGE, CLASSIFIER_CONTEXT -> StringNode.valueOf(first.asString() + "\n" + next.asString());
            default -> first;
        };
    }

    private static @Nullable String joinReasons(@Nullable String first, @Nullable String next) {
        if (first == null || first.equals(next)) {
            return next;
        }
        return next == null ? first : first + "\n" + next;
    }

    private Map<Field, JsonNode> copyFields() {
        Map<Field, JsonNode> copy = new EnumMap<>(Field.class);
        copy.putAll(fields);
        return copy;
    }
}
