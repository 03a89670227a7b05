package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.InstallationSelector;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.doctor.explain.Question;
import dev.hookbeans.event.EventType;
import dev.hookbeans.internal.TrialSessions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** {@code hooks try}: dispatches one tool call, and prints the decision of each hook. */
@Command(
        name = "try",
        description = "Shows each hook's decision on a tool call. The hooks run; the tool does not.",
        footer = {"", "Examples:", "  hooks try Bash 'git push -f'", "  hooks try Read .env --project ../shop"})
final class TryCommand extends Subcommand {

    /**
     * By tool, the input fields that the agent always sends in addition to the main argument. They are set to empty
     * strings unless INPUT is JSON.
     */
    private static final Map<String, List<String>> REQUIRED_FIELDS = Map.of(
            "Write", List.of("content"),
            "Edit", List.of("old_string", "new_string"),
            "NotebookEdit", List.of("new_source"),
            "Glob", List.of("pattern"),
            "Grep", List.of("pattern"),
            "WebFetch", List.of("prompt"),
            "Monitor", List.of("description"),
            "Agent", List.of("description", "prompt"));

    @Parameters(index = "0", paramLabel = "TOOL", description = "The tool's name in Claude Code.")
    String tool = "";

    @Parameters(
            index = "1",
            paramLabel = "INPUT",
            description = "The command, path or URL, or the tool's complete input as JSON.")
    String input = "";

    @Option(names = "--project", paramLabel = "DIR", description = "Default: the current directory.")
    Path project = Path.of("");

    @Override
    HookInstallation selectInstallation(InstallationSelector selector) {
        return selector.selectMatchingOrDefault();
    }

    @Override
    public Integer call() throws IOException {
        Path directory = TargetOptions.requireDirectory(project);
        Question call = ToolCallArguments.parse(EventType.PRE_TOOL_USE, tool, input);
        String toolName = call.subject().orElseThrow();
        try (TrialDispatcher dispatcher = new TrialDispatcher(getParent(), directory)) {
            ObjectNode payload = TrialDispatcher.createPayload(
                            EventType.PRE_TOOL_USE,
                            TrialSessions.createId(),
                            directory.toString(),
                            dispatcher.getEmptyTranscript())
                    .put("tool_name", toolName)
                    .put("tool_use_id", "toolu_try");
            payload.set("tool_input", buildToolInput(toolName, (ObjectNode) call.input(), directory));
            printOutcome(toolName, dispatcher.dispatch(payload));
        }
        if (getParent().getInstallation().isOff()) {
            getOut().println("The application is off, so agents do not run these hooks. Run `hooks on`.");
        }
        return 0;
    }

    /** Returns the input as the agent sends it, with absolute file paths. */
    private ObjectNode buildToolInput(String toolName, ObjectNode toolInput, Path directory) {
        List<String> required = REQUIRED_FIELDS.getOrDefault(toolName, List.of());
        if (!ToolCallArguments.isJson(input)) {
            required.forEach(field -> toolInput.put(field, ""));
        }
        if (!toolName.startsWith("mcp__")) {
            for (String field : List.of("file_path", "notebook_path")) {
                toolInput
                        .path(field)
                        .stringValueOpt()
                        .ifPresent(path -> toolInput.put(
                                field, directory.resolve(path).normalize().toString()));
            }
        }
        return toolInput;
    }

    private void printOutcome(String toolName, Outcome outcome) {
        if (outcome.inputError() != null) {
            throw new IllegalArgumentException(
                    "Invalid INPUT: " + outcome.inputError().getMessage());
        }
        if (outcome.parts().isEmpty()) {
            getOut().println("No hook matches " + toolName + ".");
        }
        for (HookExecution execution : outcome.parts()) {
            getOut().println(String.format(
                            Locale.ROOT,
                            "%-11s %7.1f ms  %s  %s",
                            execution.label(),
                            execution.time().toNanos() / 1e6,
                            execution.hook().name(),
                            TrialDispatcher.formatDetail(execution))
                    .stripTrailing());
        }
        getOut().println("Decision: " + outcome.answer().verdict().name().toLowerCase(Locale.ROOT));
    }
}
