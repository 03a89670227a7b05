package dev.hookbeans.agent.internal;

import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Merges the answers to one payload and reduces them to what the agent supports. Each change adds a note. */
final class ResultAdapter {

    private final AbstractMappingAgentAdapter agent;
    private final DecodedPayload decoded;
    private final String event;
    private final Set<String> notes = new LinkedHashSet<>();

    ResultAdapter(AbstractMappingAgentAdapter agent, DecodedPayload decoded) {
        this.agent = agent;
        this.decoded = decoded;
        this.event = decoded.event();
    }

    AdaptedResult adaptAnswers(List<Answer> answers) {
        Answer merged = IntStream.range(0, answers.size())
                .mapToObj(i -> adaptChanges(answers.get(i), decoded.events().get(i)))
                .distinct()
                .reduce(Answer.PASS, Answer::and);
        // A patch is allowed only if all of its files are allowed.
        if (merged.verdict() == DecisionType.ALLOW
                && answers.stream().anyMatch(each -> each.verdict() == DecisionType.PASS)) {
            merged = withVerdict(merged, DecisionType.PASS, null);
        }
        Answer adapted = merged.equals(Answer.PASS) ? merged : adaptFields(adaptContext(adaptVerdict(merged)));
        return new AdaptedResult(adapted, List.copyOf(notes));
    }

    /** Removes an updated input or output that changes nothing or that the agent cannot apply. */
    private Answer adaptChanges(Answer answer, ObjectNode eventPayload) {
        JsonNode input = answer.fields().get(Field.UPDATED_INPUT);
        if (input != null) {
            return adaptRewrite(answer, eventPayload.path("tool_input"), input);
        }
        JsonNode output = answer.fields().get(Field.UPDATED_OUTPUT);
        if (output == null) {
            return answer;
        }
        if (output.equals(eventPayload.path(AbstractMappingAgentAdapter.TOOL_RESPONSE_FIELD))) {
            return withoutField(answer, Field.UPDATED_OUTPUT);
        }
        boolean mcp =
                AbstractMappingAgentAdapter.getText(eventPayload, "tool_name").startsWith("mcp__");
        if (agent.supports(mcp ? Capability.REPLACE_MCP_OUTPUT : Capability.REPLACE_OUTPUT)
                && ToolResponseConverter.extractText(output).isPresent()) {
            return answer;
        }
        addNote("cannot replace this tool's output, so the model got the original");
        return withoutField(answer, Field.UPDATED_OUTPUT);
    }

    /** Retains a supported rewrite, and converts an unsupported one to a denial that describes the change. */
    private Answer adaptRewrite(Answer answer, JsonNode original, JsonNode changed) {
        ObjectNode difference = findChangedFields(original, changed);
        if (difference.isEmpty() || answer.verdict() == DecisionType.DENY) {
            return withoutField(answer, Field.UPDATED_INPUT);
        }
        if (agent.supports(
                        event.equals(EventType.PRE_TOOL_USE)
                                ? Capability.REWRITE_INPUT
                                : Capability.REWRITE_AT_PERMISSION)
                && agent.toNativeInput(decoded.raw(), changed).isPresent()) {
            return answer;
        }
        addNote("cannot rewrite this call, so it was denied");
        String file =
                original.has("file_path") ? " for " + AbstractMappingAgentAdapter.getText(original, "file_path") : "";
        return withVerdict(
                withoutField(answer, Field.UPDATED_INPUT),
                DecisionType.DENY,
                "A hook changes this call, and " + agent.displayName() + " cannot apply the change. Make the call again"
                        + file + " with " + difference);
    }

    /**
     * Returns the changed fields. Numbers are compared as text, because binding to a record changes their node type.
     */
    private static ObjectNode findChangedFields(JsonNode original, JsonNode changed) {
        ObjectNode difference = AgentAdapter.createObjectNode();
        original.propertyNames().stream().filter(name -> !changed.has(name)).forEach(difference::putNull);
        changed.forEachEntry((name, value) -> {
            JsonNode originalValue = original.path(name);
            if (!value.equals(originalValue)
                    && !(value.isNumber() && value.toString().equals(originalValue.toString()))) {
                difference.set(name, value);
            }
        });
        return difference;
    }

    private Answer adaptVerdict(Answer answer) {
        String reason = Objects.toString(answer.reason(), "");
        Optional<String> stop = answer.get(Field.STOP_REASON).map(JsonNode::asString);
        if (stop.isPresent() && isStop()) { // Ending the turn takes precedence over blocking the stop.
            return new Answer(DecisionType.PASS, null, List.of(), answer.fields());
        }
        if (stop.isPresent() && event.equals(EventType.USER_PROMPT_SUBMIT) && answer.verdict() == DecisionType.PASS) {
            return createRejection(answer, DecisionType.BLOCK, stop.get());
        }
        return switch (answer.verdict()) {
            case PASS ->
                isStop() && !answer.context().isEmpty() ? createRejection(answer, DecisionType.BLOCK, "") : answer;
            case ALLOW ->
                agent.supports(event.equals(EventType.PRE_TOOL_USE) ? Capability.ALLOW : Capability.ANSWER_PERMISSION)
                        ? answer
                        : dropVerdict(answer, "does not let a hook skip the approval, so allow became no opinion");
            case ASK -> agent.supports(Capability.ASK) ? answer : denyInstead(answer, "ask the user", reason);
            case DEFER -> denyInstead(answer, "defer a call", reason);
            // After a tool, Claude Code's block only adds feedback, whereas other agents would withhold the result.
            case DENY, BLOCK ->
                event.startsWith(EventType.POST_TOOL_USE)
                        ? withVerdict(answer, DecisionType.PASS, null).withContext(reason)
                        : createRejection(answer, answer.verdict(), reason);
        };
    }

    private Answer denyInstead(Answer answer, String description, String reason) {
        addNote("cannot " + description + ", so the call was denied");
        String explanation = "A hook wants to " + description + " before this runs, which " + agent.displayName()
                + " cannot do, so it was denied. Tell the user. ";
        return createRejection(answer, DecisionType.DENY, (explanation + reason).strip());
    }

    /**
     * Builds a denial or block. Context is appended to the reason if the event does not support context. The reason is
     * never blank, because some agents ignore a denial without one.
     */
    private Answer createRejection(Answer answer, DecisionType verdict, String reason) {
        if (!isSupported(Capability.forBlocking(event))) {
            return dropVerdict(answer, "cannot be stopped at " + event + ", so the refusal had no effect");
        }
        boolean contextDelivered =
                isSupported(Capability.forContextAt(event)) || answer.context().isEmpty();
        String message = contextDelivered
                ? reason
                : (reason + "\n\n" + answer.formatContext(ClaudeResponseEncoder.CONTEXT_LIMIT)).strip();
        return new Answer(
                verdict,
                message.isBlank() ? "A hook refused this." : message,
                contextDelivered ? answer.context() : List.of(),
                withoutField(answer, Field.UPDATED_INPUT).fields());
    }

    private Answer adaptContext(Answer answer) {
        boolean contextDelivered = isSupported(Capability.forContextAt(event));
        if (!contextDelivered && !answer.context().isEmpty()) {
            addNote("takes no context at " + event + ", so the model did not get it");
        }
        List<String> retainedContext =
                contextDelivered ? answer.context().stream().distinct().toList() : List.of();
        return new Answer(answer.verdict(), answer.reason(), retainedContext, answer.fields());
    }

    private Answer adaptFields(Answer answer) {
        Answer adapted = answer;
        for (Field field : answer.fields().keySet()) {
            boolean supported = switch (field) {
                case UPDATED_INPUT, UPDATED_OUTPUT -> true;
                case STOP_REASON -> agent.supports(Capability.END_TURN);
                case SYSTEM_MESSAGE -> agent.supports(Capability.SYSTEM_MESSAGE);
                default -> false;
            };
            if (!supported) {
                addNote("has no " + field.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ", so it was left out");
                adapted = withoutField(adapted, field);
            }
        }
        return adapted;
    }

    private boolean isStop() {
        return event.equals(EventType.STOP) || event.equals(EventType.SUBAGENT_STOP);
    }

    private boolean isSupported(Optional<Capability> capability) {
        return capability.filter(agent::supports).isPresent();
    }

    /** Resets the verdict to pass and records a note. */
    private Answer dropVerdict(Answer answer, String explanation) {
        addNote(explanation);
        return withVerdict(answer, DecisionType.PASS, null);
    }

    private void addNote(String description) {
        notes.add(agent.displayName() + " " + description + ".");
    }

    private static Answer withVerdict(Answer answer, DecisionType verdict, @Nullable String reason) {
        return new Answer(verdict, reason, answer.context(), answer.fields());
    }

    private static Answer withoutField(Answer answer, Field field) {
        Map<Field, JsonNode> fields = new EnumMap<>(Field.class);
        fields.putAll(answer.fields());
        fields.remove(field);
        return new Answer(answer.verdict(), answer.reason(), answer.context(), fields);
    }
}
