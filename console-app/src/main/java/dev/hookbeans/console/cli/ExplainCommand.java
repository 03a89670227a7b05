package dev.hookbeans.console.cli;

import static dev.hookbeans.console.cli.ProjectOutputSupport.formatLabel;

import dev.hookbeans.command.internal.ToolCallArguments;
import dev.hookbeans.doctor.explain.Explanation;
import dev.hookbeans.doctor.explain.HookEvaluation;
import dev.hookbeans.doctor.explain.PermissionVerdict;
import dev.hookbeans.doctor.explain.Question;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.event.EventType;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.Permissions;
import dev.hookbeans.settings.internal.HookSettings;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** {@code hookbeans explain}: prints the hooks and permission rules that apply to an event. */
@Command(
        name = "explain",
        description = "Show which hooks fire for an event, and which permission rule decides a tool call.",
        mixinStandardHelpOptions = true,
        footer = {
            "",
            "Examples:",
            "  hookbeans explain Bash 'git push --force'",
            "  hookbeans explain Read .env --project ../shop",
            "  hookbeans explain --event SessionStart resume"
        })
final class ExplainCommand implements Callable<Integer> {

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "TOOL",
            description = "The tool; for other events, what their matchers test.")
    private @Nullable String subject;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "INPUT",
            description = "The command, path or URL, or the tool's complete input as JSON.")
    private @Nullable String input;

    @Option(names = "--event", paramLabel = "NAME", description = "Default: PreToolUse.")
    private String event = EventType.PRE_TOOL_USE;

    @Option(names = "--project", paramLabel = "DIR", description = "Where the agent starts. Default: this directory.")
    private Path directory = Path.of("");

    @Option(names = "--mode", paramLabel = "MODE", description = "The permission mode. Default: that of the settings.")
    private @Nullable String mode;

    @Option(names = "--payload", paramLabel = "FILE", description = "Takes the event and the call from a hook's input.")
    private @Nullable Path payload;

    @Override
    public Integer call() {
        ProjectOutputSupport output = ProjectOutputSupport.openProject(shared, directory);
        Question question = mode == null ? createQuestion() : createQuestion().inMode(mode);
        Explanation explanation = Explanation.of(output.project(), question);
        if (shared.isJsonFormat()) {
            shared.printJson(toJson(question, explanation));
        } else {
            printExplanation(output, question, explanation);
        }
        return explanation.findings().isEmpty() ? HookbeansCommand.OK : HookbeansCommand.ERRORS_FOUND;
    }

    private Question createQuestion() {
        if (payload != null) {
            JsonDocument document = JsonDocument.read(payload);
            if (subject != null || !document.root().has("hook_event_name")) {
                throw new IllegalArgumentException("--payload takes a file with hook_event_name, and no TOOL.");
            }
            return Question.of(document.root());
        }
        if (subject == null) {
            return Question.of(event);
        }
        if (HookSettings.getEventNames().contains(subject)) {
            throw new IllegalArgumentException(subject + " is an event. Write --event " + subject + ".");
        }
        if (subject.matches("\\.+|.*/.*") && event.endsWith("ToolUse")) {
            throw new IllegalArgumentException(
                    subject + " is not a tool name. To specify a directory, use --project " + subject);
        }
        if (input == null) {
            return Question.of(event).about(subject);
        }
        return ToolCallArguments.parse(event, subject, input);
    }

    private static void printExplanation(ProjectOutputSupport output, Question question, Explanation explanation) {
        output.print(explanation.hooks().isEmpty() ? "No hooks on %s." : "Hooks on %s", question);
        for (HookEvaluation evaluation : explanation.hooks()) {
            output.print(
                    "  %-8s %s",
                    formatLabel(evaluation.outcome()), evaluation.hook().handler());
            output.print(
                    "           %s %s",
                    evaluation.source(), output.formatLocation(evaluation.hook().origin()));
            output.print("           %s", evaluation.reason());
        }
        explanation.permission().ifPresent(permission -> {
            output.print("");
            output.print("Permission: %s", formatLabel(permission.outcome()));
            output.print("  %s", permission.reason());
            permission.rule().ifPresent(rule -> output.print("  %s", formatRule(output, rule)));
            permission
                    .others()
                    .forEach(other -> output.print("  %s  %s", formatRule(output, other.rule()), other.reason()));
        });
        output.print(explanation.findings());
        output.print("Not seen:");
        explanation.unseen().forEach(source -> output.print("  %s", source));
    }

    private static String formatRule(ProjectOutputSupport output, Permissions.Entry rule) {
        String location = rule.source().scope().label() + " "
                + output.formatLocation(rule.source().origin());
        return "%-5s %s  %s".formatted(rule.behavior().label(), rule.rule(), location);
    }

    private static ObjectNode toJson(Question question, Explanation explanation) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("event", question.event());
        question.subject().ifPresent(text -> json.put("subject", text));
        ArrayNode hooks = json.putArray("hooks");
        for (HookEvaluation evaluation : explanation.hooks()) {
            HookEntry hook = evaluation.hook();
            ObjectNode item = hooks.addObject()
                    .put("outcome", formatLabel(evaluation.outcome()))
                    .put("reason", evaluation.reason())
                    .put("matcher", hook.matcher())
                    .put("type", hook.handler().type())
                    .put("handler", hook.handler().summary());
            ProjectOutputSupport.putOrigin(item, hook.scope().label(), hook.origin());
            evaluation.plugin().ifPresent(id -> item.put("plugin", id));
        }
        explanation.permission().ifPresent(permission -> putFields(json.putObject("permission"), permission));
        ProjectOutputSupport.putFindings(json.putArray("findings"), explanation.findings());
        explanation.unseen().forEach(json.putArray("unseen")::add);
        return json;
    }

    private static void putFields(ObjectNode json, PermissionVerdict permission) {
        json.put("outcome", formatLabel(permission.outcome())).put("reason", permission.reason());
        permission.rule().ifPresent(rule -> putFields(json.putObject("rule"), rule));
        ArrayNode others = json.putArray("others");
        permission
                .others()
                .forEach(other -> putFields(others.addObject(), other.rule()).put("reason", other.reason()));
    }

    private static ObjectNode putFields(ObjectNode json, Permissions.Entry rule) {
        json.put("list", rule.behavior().label()).put("rule", rule.rule().toString());
        return ProjectOutputSupport.putOrigin(
                json, rule.source().scope().label(), rule.source().origin());
    }
}
