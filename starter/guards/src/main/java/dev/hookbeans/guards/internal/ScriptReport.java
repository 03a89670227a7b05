package dev.hookbeans.guards.internal;

import dev.hookbeans.document.Secrets;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellProblem;
import dev.hookbeans.shell.ShellScript;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a script is parsed and decided, for display. Variables are expanded in it, so their values are masked.
 *
 * @param decision {@code deny}, {@code ask}, {@code report} or {@code pass}
 */
public record ScriptReport(
        String decision,
        List<MatchedRule> rules,
        List<ParsedCommand> commands,
        @Nullable String problem) {

    private static final int COMMAND_COUNT = 200;

    /** A rule that matches; its decision is {@code exempt} if it has no effect. */
    public record MatchedRule(String id, String decision, String reason) {}

    /** The parts of one command that a team rule can refer to. */
    public record ParsedCommand(
            String text,
            String program,
            List<String> subcommands,
            List<String> options,
            List<String> operands,
            List<String> files) {

        /** Returns the parts that are not empty, by name. */
        public Map<String, String> listDetails() {
            Map<String, String> details = new LinkedHashMap<>();
            details.put("program", program);
            details.put("subcommands", String.join(" ", subcommands));
            details.put("options", String.join(", ", options));
            details.put("operands", String.join(", ", operands));
            details.put("files", String.join(", ", files));
            details.values().removeIf(String::isEmpty);
            return details;
        }
    }

    public static ScriptReport create(GuardProject project, String source, ShellScript.Dialect dialect) {
        ShellScript script = project.parseScript(source, dialect);
        Verdict verdict = project.decideScript(script);
        return new ScriptReport(
                verdict.getLabel(),
                verdict.matches().stream()
                        .map(match -> new MatchedRule(
                                match.hit().rule().id(),
                                match.decision() == RuleDecision.OFF
                                        ? "exempt"
                                        : match.decision().toString(),
                                match.hit().rule().reason()))
                        .toList(),
                script.commands().stream()
                        .limit(COMMAND_COUNT)
                        .map(ScriptReport::describeCommand)
                        .toList(),
                script.problem().map(ShellProblem::message).orElse(null));
    }

    private static ParsedCommand describeCommand(ShellCommand command) {
        return new ParsedCommand(
                Secrets.mask(command.toString()),
                command.program(),
                command.subcommands(),
                command.options().stream()
                        .map(option -> String.join("|", option.names()))
                        .toList(),
                maskAll(command.operands().stream()),
                maskAll(command.files().stream()));
    }

    private static List<String> maskAll(Stream<?> values) {
        return values.map(value -> Secrets.mask(value.toString())).toList();
    }
}
