package dev.hookbeans.command.internal;

import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.doctor.TextReport;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.EventType;
import dev.hookbeans.transcript.Transcript;
import dev.hookbeans.transcript.TranscriptLine;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Dispatches the prompts and tool calls of transcripts, and prints each objection immediately, so that only counts stay
 * in memory. It sends no event that follows a tool or ends a turn, on which hooks format files and run builds.
 */
final class TranscriptReplayer {

    private static final int MAX_SUBJECT_LENGTH = 200;

    private final TrialDispatcher dispatcher;
    private final Path project;
    private final PrintWriter out;
    private final Map<String, Long> countsByDecisionAndHook = new TreeMap<>();
    private long promptCount;
    private long toolCallCount;
    private long stoppedCount;
    private String permissionMode = "default";
    private @Nullable Path printedFile;

    TranscriptReplayer(TrialDispatcher dispatcher, Path project, PrintWriter out) {
        this.dispatcher = dispatcher;
        this.project = project;
        this.out = out;
    }

    /**
     * Replays the transcript {@code file}.
     *
     * @throws IllegalArgumentException after replaying the other lines, if a line is not a transcript entry
     */
    void replay(Path file) {
        permissionMode = "default";
        long invalidCount = 0;
        long firstInvalidLine = 0;
        try (Stream<TranscriptLine> lines = new Transcript(file).lines()) {
            for (var iterator = lines.iterator(); iterator.hasNext(); ) {
                TranscriptLine line = iterator.next();
                if (!line.type().isEmpty()) {
                    replayLine(file, line);
                } else if (invalidCount++ == 0) {
                    firstInvalidLine = line.number();
                }
            }
        }
        if (invalidCount > 0) {
            throw new IllegalArgumentException(file + ":" + firstInvalidLine + " is not a JSON object with a type. "
                    + "Skipped " + TextReport.formatCount(invalidCount, "line") + " of this transcript.");
        }
    }

    private void replayLine(Path file, TranscriptLine line) {
        permissionMode = line.json().path("permissionMode").asString(permissionMode);
        if (line instanceof TranscriptLine.Assistant response) {
            for (TranscriptLine.ToolCall call : response.toolCalls()) {
                toolCallCount++;
                ObjectNode payload = createPayload(EventType.PRE_TOOL_USE, file, line)
                        .put("tool_name", call.name())
                        .put("tool_use_id", call.id());
                payload.set("tool_input", call.input());
                reportObjections(file, line, dispatcher.dispatch(payload), call.name(), call.input());
            }
        } else if (line instanceof TranscriptLine.User message && isPrompt(message)) {
            promptCount++;
            ObjectNode payload =
                    createPayload(EventType.USER_PROMPT_SUBMIT, file, line).put("prompt", message.text());
            reportObjections(file, line, dispatcher.dispatch(payload), "Prompt", payload.path("prompt"));
        }
    }

    /**
     * Whether {@code message} is a prompt. Claude Code also records tool results, a subagent's task and its own
     * messages as the user's turn.
     */
    private static boolean isPrompt(TranscriptLine.User message) {
        return !message.isSidechain()
                && !message.json().path("isMeta").asBoolean(false)
                && !message.json().path("isCompactSummary").asBoolean(false)
                && message.toolResults().isEmpty()
                && !message.text().isEmpty();
    }

    private ObjectNode createPayload(String event, Path file, TranscriptLine line) {
        JsonNode json = line.json();
        ObjectNode payload = TrialDispatcher.createPayload(
                        event,
                        json.path("sessionId").stringValueOpt().orElseGet(() -> String.valueOf(file.getFileName())),
                        json.path("cwd").stringValueOpt().orElseGet(project::toString),
                        file)
                .put("permission_mode", permissionMode);
        json.path("agentId").stringValueOpt().ifPresent(id -> payload.put("agent_id", id));
        return payload;
    }

    private void reportObjections(Path file, TranscriptLine line, Outcome outcome, String kind, JsonNode input) {
        List<HookExecution> objections =
                outcome.parts().stream().filter(TranscriptReplayer::isObjection).toList();
        if (outcome.answer().verdict().compareTo(DecisionType.ALLOW) > 0) {
            stoppedCount++;
        } else if (objections.isEmpty() && outcome.inputError() == null) {
            return;
        }
        if (!file.equals(printedFile)) {
            printedFile = file;
            out.println(TextReport.stripControlCharacters(file.toString()));
        }
        String subject = TrialDispatcher.formatText(kind + " "
                + Stream.of(input, input.path("command"), input.path("file_path"))
                        .flatMap(value -> value.stringValueOpt().stream())
                        .findFirst()
                        .orElseGet(input::toString));
        out.println("  line " + line.number() + ": "
                + (subject.length() > MAX_SUBJECT_LENGTH ? subject.substring(0, MAX_SUBJECT_LENGTH) + "..." : subject));
        if (outcome.inputError() != null) {
            out.println("    "
                    + TrialDispatcher.formatText("" + outcome.inputError().getMessage()));
        }
        for (HookExecution execution : objections) {
            String key = execution.label() + "  " + execution.hook().name();
            countsByDecisionAndHook.merge(key, 1L, Long::sum);
            out.println(("    " + key + "  " + TrialDispatcher.formatDetail(execution)).stripTrailing());
        }
    }

    private static boolean isObjection(HookExecution execution) {
        return execution.failure() != null
                || TrialDispatcher.getIntendedAnswer(execution).verdict().compareTo(DecisionType.ALLOW) > 0;
    }

    void printSummary() {
        out.println(TextReport.formatCount(toolCallCount, "tool call") + " and "
                + TextReport.formatCount(promptCount, "prompt") + " replayed; " + stoppedCount + " would be stopped.");
        countsByDecisionAndHook.forEach((key, count) -> out.println(String.format(Locale.ROOT, "%8d  %s", count, key)));
    }
}
