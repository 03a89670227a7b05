package dev.hookbeans.shell;

import dev.hookbeans.shell.ExecutionContext.Input;
import dev.hookbeans.shell.ProgramGrammar.Role;
import dev.hookbeans.shell.ProgramGrammar.Trait;
import dev.hookbeans.shell.ShellScript.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Evaluates the commands and scripts that one command runs in turn. */
final class WrapperResolver {

    private final ShellCommand command;
    private final ParsedArguments arguments;
    private final ProgramGrammar grammar;
    private final ScriptEvaluator evaluator;

    WrapperResolver(ShellCommand command, ScriptEvaluator evaluator) {
        this.command = command;
        this.arguments = command.arguments;
        this.grammar = arguments.grammar;
        this.evaluator = evaluator;
    }

    void evaluateWrapped() {
        if (arguments.hasOptionWithRole(Role.NO_EFFECT)) {
            return;
        }
        List<ShellWord> operands = arguments.getMainOperands();
        switch (command.program()) {
            case "find" -> evaluateFindActions();
            case "xargs" -> evaluateXargs(operands);
            case "parallel" -> evaluateParallel(operands);
            case "pwsh" -> evaluatePowerShell(operands);
            case "trap" -> {
                if (operands.size() > 1 && !operands.getFirst().isAnyOf("-")) {
                    evaluator.evaluateIsolated(() -> runScript(operands.getFirst(), List.of()));
                }
            }
            default -> evaluateByGrammar(operands);
        }
    }

    private void evaluateByGrammar(List<ShellWord> operands) {
        List<ShellWord> scripts = arguments.findValues(Role.SCRIPT);
        if (!scripts.isEmpty()) {
            scripts.forEach(script -> runScript(script, List.of()));
        } else if (arguments.hasOptionWithRole(Role.SPLIT)) {
            List<ShellWord> words = new ArrayList<>(arguments.findValues(Role.SPLIT));
            words.addAll(operands);
            runScript(WordExpander.joinWords(words, command.range()), List.of());
        } else if (grammar.hasTrait(Trait.SHELL)) {
            evaluateShell(operands);
        } else if (operands.isEmpty()) {
            if (arguments.hasOptionWithRole(Role.STDIN)
                    || (grammar.hasTrait(Trait.JOINS) && grammar.hasTrait(Trait.REMOTE))) {
                runStandardInput(List.of());
            }
        } else if (grammar.hasTrait(Trait.RUNS)
                || (grammar.hasTrait(Trait.JOINS) && arguments.hasOptionWithRole(Role.COMMAND))) {
            runCommand(operands, command.getContext().input());
        } else if (grammar.hasTrait(Trait.RUNS_AFTER_SEPARATOR)) {
            runCommand(command.operandsAfterSeparator(), command.getContext().input());
        } else if (grammar.hasTrait(Trait.JOINS)) {
            runScript(WordExpander.joinWords(operands, command.range()), List.of());
        }
    }

    private void evaluateShell(List<ShellWord> operands) {
        if (arguments.hasOptionWithRole(Role.COMMAND)) {
            if (!operands.isEmpty()) {
                runScript(operands.getFirst(), operands.subList(1, operands.size()));
            }
        } else if (operands.isEmpty() || operands.getFirst().isAnyOf("-", "/dev/stdin")) {
            runStandardInput(operands);
        } else if (arguments.hasOptionWithRole(Role.STDIN)) {
            List<ShellWord> parameters = new ArrayList<>(operands);
            parameters.addFirst(command.words().getFirst());
            runStandardInput(parameters);
        } else {
            ShellWord script = CommandOutput.findProcessOutput(operands.getFirst(), evaluator.budget);
            if (script != null) {
                runScript(script, operands);
            }
        }
    }

    private void evaluatePowerShell(List<ShellWord> operands) {
        for (ShellWord encoded : command.findOptionValues("-EncodedCommand")) {
            String script;
            try {
                script = new String(Base64.getDecoder().decode(encoded.encoded), StandardCharsets.UTF_16LE)
                        .replace(ShellWord.MARKER, ' ');
            } catch (IllegalArgumentException _) {
                script = ShellWord.encodeUnknown(encoded.text());
            }
            runScript(encoded.withEncoded(script), List.of());
        }
        if (operands.isEmpty() || operands.getFirst().isAnyOf("-")) {
            runStandardInput(List.of());
        } else if (!command.hasOption("-File")) {
            runScript(WordExpander.joinWords(operands, command.range()), List.of());
        }
    }

    /** Returns the index of the {@code ;} or {@code +} that ends the command of find's {@code -exec}. */
    static int findActionEnd(List<ShellWord> words, int start) {
        int end = start;
        while (end < words.size()
                && !words.get(end).isAnyOf(";")
                && !(words.get(end).isAnyOf("+") && words.get(end - 1).isAnyOf("{}"))) {
            end++;
        }
        return end;
    }

    /** Returns one word for each starting point of {@code find}, which represents any file below it. */
    static List<ShellWord> listFoundFiles(ShellCommand find, boolean withProducer) {
        List<ShellWord> starts = find.words().stream()
                .skip(1)
                .dropWhile(word -> word.isAnyOf("-H", "-L", "-P", "-E", "-x", "--"))
                .takeWhile(word -> !word.encoded.startsWith("-") && !word.isAnyOf("(", "!"))
                .toList();
        return (starts.isEmpty() ? List.of(new ShellWord(".", find.range())) : starts)
                .stream()
                        .map(start -> new ShellWord(
                                start.encoded
                                        + (start.encoded.endsWith("/") ? "" : "/")
                                        + ShellWord.encodeUnknown("{}"),
                                start.flags,
                                start.range(),
                                withProducer ? List.of(find) : start.producers()))
                        .toList();
    }

    private void evaluateFindActions() {
        List<ShellWord> words = command.words();
        List<ShellWord> files = listFoundFiles(command, true);
        int index = 1;
        while (index < words.size()) {
            if (words.get(index++).isAnyOf("-exec", "-execdir", "-ok", "-okdir")) {
                int end = findActionEnd(words, index);
                for (ShellWord file : files) {
                    runCommand(replacePlaceholder(words.subList(index, end), "{}", file), Input.UNKNOWN);
                }
                index = end;
            }
        }
    }

    private void evaluateXargs(List<ShellWord> operands) {
        if (operands.isEmpty()) {
            return;
        }
        ShellWord text = command.getContext().input().text();
        List<ShellWord> items = new ArrayList<>();
        boolean replaces = arguments.hasOptionWithRole(Role.REPLACE);
        // Quotes, backslashes and options that choose the separator or the batch size leave the items unknown.
        if (text == null
                || text.encoded.chars().anyMatch(character -> "'\"\\*?[".indexOf(character) >= 0)
                || command.hasOption("-0", "-d", "-a", "-n", "-L")) {
            items.add(createUnknownItem());
        } else {
            for (String item : text.encoded.split(replaces ? "\n" : "\\s", -1)) {
                if (!item.isBlank()) {
                    evaluator.budget.countExpandedWord();
                    items.add(text.withEncoded(item.stripLeading()));
                }
            }
        }
        if (replaces) {
            String placeholder = arguments.findValues(Role.REPLACE).stream()
                    .map(word -> word.encoded)
                    .findFirst()
                    .orElse("{}");
            items.forEach(item -> runCommand(replacePlaceholder(operands, placeholder, item), Input.UNKNOWN));
        } else {
            items.addAll(0, operands);
            runCommand(items, Input.UNKNOWN);
        }
    }

    private void evaluateParallel(List<ShellWord> operands) {
        List<ShellWord> template = operands.stream()
                .takeWhile(word -> !word.encoded.startsWith(":::"))
                .toList();
        List<ShellWord> sources = operands.subList(template.size(), operands.size());
        boolean listed = !sources.isEmpty() && sources.getFirst().isAnyOf(":::");
        if (template.isEmpty() && !listed) {
            runStandardInput(List.of());
            return;
        }
        ShellWord script = WordExpander.joinWords(template, command.range());
        String placeholder = arguments.findValues(Role.REPLACE).stream()
                .map(word -> word.encoded)
                .findFirst()
                .orElse("{}");
        for (ShellWord item : listed ? sources.subList(1, sources.size()) : List.of(createUnknownItem())) {
            if (template.isEmpty()) {
                runScript(item, List.of());
            } else if (!item.encoded.startsWith(":::")) {
                // The item is passed as a parameter, since parallel quotes it.
                String body = script.encoded
                        .replace(placeholder, "\"$1\"")
                        .replaceAll("\\{(\\d*[./#%]+|\\d+)}", ShellWord.encodeUnknown("{}"));
                runScript(
                        script.withEncoded(body.equals(script.encoded) ? body + " \"$1\"" : body),
                        List.of(command.words().getFirst(), item));
            }
        }
    }

    private ShellWord createUnknownItem() {
        List<ShellCommand> producers = command.upstreamCommands().toList();
        evaluator.budget.spendSteps(producers.size());
        return new ShellWord(ShellWord.encodeUnknown("{}"), ShellWord.UNQUOTED_EXPANSION, command.range(), producers);
    }

    private List<ShellWord> replacePlaceholder(List<ShellWord> words, String placeholder, ShellWord item) {
        List<ShellWord> replaced = new ArrayList<>();
        for (ShellWord word : words) {
            evaluator.budget.spendSteps((long) word.encoded.length() * placeholder.length());
            if (placeholder.isEmpty() || !word.encoded.contains(placeholder)) {
                replaced.add(word);
            } else {
                evaluator.budget.spendSteps((long) (word.encoded.length()
                                - word.encoded.replace(placeholder, "").length())
                        * item.encoded.length());
                replaced.add(new ShellWord(
                        word.encoded.replace(placeholder, item.encoded), item.flags, word.range(), item.producers()));
            }
        }
        return replaced;
    }

    private void runStandardInput(List<ShellWord> parameters) {
        ShellWord script = command.getContext().input().text();
        if (script != null) {
            runInChild(Input.UNKNOWN, () -> evaluateScript(script, parameters));
        }
    }

    /** Evaluates {@code script} in a child shell. The first of {@code parameters} is {@code $0}. */
    private void runScript(ShellWord script, List<ShellWord> parameters) {
        runInChild(command.getContext().input(), () -> evaluateScript(script, parameters));
    }

    private void evaluateScript(ShellWord script, List<ShellWord> parameters) {
        if (!grammar.hasTrait(Trait.SAME_SHELL)) {
            evaluator.variables.set("0", parameters.isEmpty() ? null : parameters.subList(0, 1));
            evaluator.variables.set(
                    Variables.POSITIONAL, parameters.subList(Math.min(1, parameters.size()), parameters.size()));
        }
        evaluator.context =
                evaluator.context.withDialect(grammar.hasTrait(Trait.IGNORE_CASE) ? Dialect.POWERSHELL : Dialect.BASH);
        evaluator.evaluateNestedScript(script);
        if (grammar.hasTrait(Trait.SAME_SHELL) && script.isDynamic()) {
            evaluator.variables.forgetAssignments();
        }
    }

    private void runCommand(List<ShellWord> words, Input input) {
        Map<String, ShellWord> assignments =
                new LinkedHashMap<>(grammar.hasTrait(Trait.REMOTE) ? Map.of() : command.assignments());
        int start = 0;
        for (; start < words.size(); start++) {
            ShellWord word = words.get(start);
            int equalsIndex = word.encoded.indexOf('=');
            if (grammar.hasTrait(Trait.ASSIGNMENTS) && equalsIndex > 0) {
                assignments.put(
                        word.withEncoded(word.encoded.substring(0, equalsIndex)).text(),
                        word.dropPrefix(equalsIndex + 1));
            } else if (!word.isAnyOf("-", "--")) {
                break;
            }
        }
        List<ShellWord> wrapped = words.subList(start, words.size());
        if (!wrapped.isEmpty()) {
            SourceRange range = new SourceRange(
                    Math.clamp(
                            wrapped.getFirst().range().start(),
                            command.range().start(),
                            command.range().end()),
                    command.range().end());
            runInChild(
                    input,
                    () -> evaluator.evaluateCommand(
                            new ShellCommand(
                                    wrapped,
                                    assignments,
                                    List.of(),
                                    range,
                                    evaluator.variables.getDirectory(),
                                    evaluator.context),
                            false));
        }
    }

    /** Runs {@code code} with the variables and the context of the process that the wrapper starts. */
    private void runInChild(Input input, Runnable code) {
        ExecutionContext outerContext = evaluator.context;
        Variables outerVariables = evaluator.variables;
        boolean remote = grammar.hasTrait(Trait.REMOTE);
        evaluator.context =
                new ExecutionContext(outerContext.dialect(), input, command, remote || outerContext.remote());
        if (!grammar.hasTrait(Trait.SAME_SHELL)) {
            Variables parent = remote ? null : outerVariables;
            evaluator.variables = new Variables(Map.of(), parent, evaluator.budget);
            evaluator.variables.setDirectory(
                    remote ? null : command.workingDirectory().orElse(null));
        }
        if (!remote) {
            evaluator.budget.spendSteps(command.assignments().size());
            command.assignments().forEach((name, value) -> {
                evaluator.variables.set(name, List.of(value));
                evaluator.variables.export(name);
            });
        }
        code.run();
        if (grammar.hasTrait(Trait.SAME_SHELL)) {
            command.assignments().keySet().forEach(name -> outerVariables.set(name, null));
        }
        evaluator.context = outerContext;
        evaluator.variables = outerVariables;
    }
}
