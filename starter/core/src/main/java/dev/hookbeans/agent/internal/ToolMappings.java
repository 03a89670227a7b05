package dev.hookbeans.agent.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.internal.EventCodec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Converts tool calls between one agent and Claude Code. A tool without a mapping keeps its name. */
record ToolMappings(List<ToolMapping> tools) {

    private static final List<String> PATH_FIELDS = List.of("file_path", "notebook_path", "path");

    static ToolMappings of(ToolMapping... tools) {
        return new ToolMappings(List.of(tools));
    }

    static void checkChangeLimit(List<ToolInvocation> calls) {
        if (calls.size() > Limits.CHANGES_PER_CALL) {
            throw new HookException(
                    HookException.Kind.TOO_LARGE, "the call makes more than " + Limits.CHANGES_PER_CALL + " changes");
        }
    }

    /** Converts a native {@code call} to Claude Code calls with absolute paths. */
    List<ToolInvocation> toClaudeCalls(ToolInvocation call, String cwd, UserEnvironment environment) {
        ToolMapping tool = findMapping(call).orElse(null);
        if (tool == null) {
            // An unrecognized input of a mapped tool must still reach that tool's guards, which then deny it.
            List<ToolInvocation> candidates = tools.stream()
                    .filter(mapping -> mapping.name().equals(call.tool()))
                    .flatMap(mapping -> mapping.claudeNames().stream())
                    .distinct()
                    .map(name -> new ToolInvocation(name, call.input()))
                    .toList();
            return candidates.isEmpty() ? List.of(call) : candidates;
        }
        List<ToolInvocation> calls = tool.toClaudeCalls().apply(call.input());
        if (calls.isEmpty()) {
            return List.of(call);
        }
        checkChangeLimit(calls);
        // A tilde in a patch is a literal directory name.
        return calls.stream()
                .map(each -> withAbsolutePaths(each, cwd, tool.isPatch() ? null : environment))
                .toList();
    }

    /** Converts a Claude Code {@code call} to a native call. */
    ToolInvocation toNativeCall(ToolInvocation call) {
        return tools.stream()
                .filter(tool ->
                        tool.claudeNames().contains(call.tool()) && call.input().isObject())
                .flatMap(tool ->
                        tool.toNativeInput().apply(call).map(input -> new ToolInvocation(tool.name(), input)).stream())
                .findFirst()
                .orElse(call);
    }

    /**
     * Converts {@code changed} to the native input that replaces that of {@code original}, if the tool can express it.
     */
    Optional<JsonNode> toNativeInput(ToolInvocation original, JsonNode changed) {
        ToolMapping tool = findMapping(original).orElse(null);
        if (tool == null) {
            return Optional.of(changed);
        }
        List<ToolInvocation> calls = tool.toClaudeCalls().apply(original.input());
        // A regenerated hunk would have no context anchors, and a deletion would become an empty file.
        boolean isReversible = calls.size() == 1
                && !(tool.isPatch()
                        && (calls.getFirst().tool().equals("Edit")
                                || calls.getFirst().input().has("deleted")));
        return isReversible
                ? tool.toNativeInput().apply(new ToolInvocation(calls.getFirst().tool(), changed))
                : Optional.empty();
    }

    /** Returns the native tool names that may map to {@code claudeName}. */
    List<String> getNativeNames(String claudeName) {
        return tools.stream()
                .filter(tool -> tool.claudeNames().contains(claudeName))
                .map(ToolMapping::name)
                .distinct()
                .toList();
    }

    /** Returns the Claude Code tools whose calls may arrive as a patch. */
    List<String> getPatchToolNames() {
        return tools.stream()
                .filter(ToolMapping::isPatch)
                .flatMap(tool -> tool.claudeNames().stream())
                .toList();
    }

    private Optional<ToolMapping> findMapping(ToolInvocation call) {
        return tools.stream()
                .filter(tool ->
                        tool.name().equals(call.tool()) && tool.inputFilter().test(call.input()))
                .findFirst();
    }

    private static ToolInvocation withAbsolutePaths(
            ToolInvocation call, String cwd, @Nullable UserEnvironment environment) {
        ToolInvocation changed = call;
        for (String field : PATH_FIELDS) {
            String path = call.getInputText(field);
            if (!path.isEmpty()) {
                Path absolute = environment != null && (path.equals("~") || path.startsWith("~/"))
                        ? Path.of(environment.home() + path.substring(1))
                        : EventCodec.resolvePath(cwd, path);
                changed = changed.withInputField(
                        field, StringNode.valueOf(absolute.normalize().toString()));
            }
        }
        return changed;
    }
}
