package dev.hookbeans.agent.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.StringNode;

/**
 * Maps one native tool to Claude Code's tools.
 *
 * @param claudeNames the Claude Code tools that its calls may map to
 * @param inputFilter tests whether this mapping handles an input, for tools with several input schemas
 * @param toClaudeCalls converts a native input to Claude Code calls
 * @param toNativeInput converts a Claude Code call to a native input; empty if this tool cannot express it
 */
record ToolMapping(
        String name,
        List<String> claudeNames,
        Predicate<JsonNode> inputFilter,
        Function<JsonNode, List<ToolInvocation>> toClaudeCalls,
        Function<ToolInvocation, Optional<JsonNode>> toNativeInput) {

    /** Creates a mapping that only renames. {@code fields} are pairs of a native name and a Claude Code name. */
    static ToolMapping of(String name, String claudeName, String... fields) {
        FieldNameMapping fieldMapping = FieldNameMapping.of(fields);
        return new ToolMapping(
                name,
                List.of(claudeName),
                JsonNode::isObject,
                input -> List.of(new ToolInvocation(claudeName, fieldMapping.toClaude(input))),
                call -> Optional.of(fieldMapping.toNative(call.input())));
    }

    /** Creates a mapping for a tool whose input has a patch in {@code field}, or is a patch if that is empty. */
    static ToolMapping ofPatch(String name, String field) {
        Function<JsonNode, JsonNode> text = input -> field.isEmpty() ? input : input.path(field);
        return new ToolMapping(
                name,
                List.of("Write", "Edit"),
                input -> text.apply(input).isString(),
                input -> ApplyPatchParser.parse(text.apply(input).asString()),
                call -> Optional.of(
                        field.isEmpty()
                                ? StringNode.valueOf(ApplyPatchParser.formatPatch(call))
                                : AgentAdapter.createObjectNode().put(field, ApplyPatchParser.formatPatch(call))));
    }

    /** Creates a one-way mapping, whose input cannot be rewritten. */
    static ToolMapping readOnly(String name, String claudeName, Function<JsonNode, List<ToolInvocation>> read) {
        return new ToolMapping(name, List.of(claudeName), JsonNode::isObject, read, _ -> Optional.empty());
    }

    /** Returns a copy that applies only to inputs that satisfy the predicate. */
    ToolMapping withInputFilter(Predicate<JsonNode> condition) {
        return new ToolMapping(name, claudeNames, inputFilter.and(condition), toClaudeCalls, toNativeInput);
    }

    /** Returns a copy that converts {@code timeout} between native seconds and Claude Code's milliseconds. */
    ToolMapping withTimeoutInSeconds() {
        return new ToolMapping(
                name,
                claudeNames,
                inputFilter,
                input -> toClaudeCalls.apply(input).stream()
                        .map(call -> scaleTimeout(call, 1000))
                        .toList(),
                call -> toNativeInput.apply(scaleTimeout(call, 0.001)));
    }

    boolean isPatch() {
        return claudeNames.size() > 1;
    }

    private static ToolInvocation scaleTimeout(ToolInvocation call, double factor) {
        JsonNode timeout = call.input().path("timeout");
        return timeout.isNumber()
                ? call.withInputField(
                        "timeout", JsonNodeFactory.instance.numberNode((long) Math.ceil(timeout.asDouble() * factor)))
                : call;
    }
}
