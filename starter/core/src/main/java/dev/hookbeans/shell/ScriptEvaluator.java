package dev.hookbeans.shell;

import dev.hookbeans.shell.ExecutionContext.Input;
import dev.hookbeans.shell.ShellScript.Dialect;
import dev.hookbeans.shell.Syntax.*;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An abstract interpreter of the syntax tree. It takes every branch, and a value that differs between branches or
 * iterations becomes unknown.
 */
final class ScriptEvaluator {

    /** The steps that one node costs, so that unrolled loops and function calls exhaust the budget in time. */
    private static final int NODE_STEPS = 4;

    final Budget budget;
    Variables variables;
    ExecutionContext context = new ExecutionContext(Dialect.BASH, Input.UNKNOWN, null, false);

    private final String source;
    private final SourceCursor cursor;
    private final List<ShellCommand> commands = new ArrayList<>();
    private final Deque<FunctionCall> calls = new ArrayDeque<>();
    private @Nullable ShellProblem problem;

    /** Collects standard output while a pipe or a substitution reads it. */
    private @Nullable CommandOutput output;

    /**
     * The number of {@code break}, {@code continue} and {@code return} commands so far, after which later assignments
     * may not happen.
     */
    private int jumpCount;

    /** A call stack frame, with the values that its local variables shadow. */
    private record FunctionCall(String name, Map<String, Optional<List<ShellWord>>> shadowed) {}

    ScriptEvaluator(String source) {
        this.source = source;
        this.budget = new Budget(source.length());
        this.cursor = new SourceCursor(source.replace(ShellWord.MARKER, ' '), budget);
        this.variables = new Variables(Map.of(), null, budget);
    }

    ShellScript evaluate(Dialect dialect, @Nullable Path directory, Map<String, String> environment) {
        variables = new Variables(environment, null, budget);
        variables.setDirectory(directory);
        context = context.withDialect(dialect);
        int nulIndex = source.indexOf(ShellWord.MARKER);
        if (nulIndex >= 0) {
            problem = new ShellProblem(
                    ShellProblem.Kind.SYNTAX_ERROR, "script contains NUL at index " + nulIndex, nulIndex);
        }
        cursor.accept("\uFEFF");
        try {
            evaluateText(cursor);
        } catch (AnalysisException exception) {
            problem = exception.getProblem();
        }
        return new ShellScript(source, commands, problem);
    }

    /** Evaluates {@code script} in the current shell. */
    void evaluateNestedScript(ShellWord script) {
        evaluateText(cursor.openNested(script.encoded, script.range()));
    }

    private void evaluateText(SourceCursor text) {
        BashParser bash = new BashParser(text);
        PowerShellParser powerShell = context.dialect() == Dialect.POWERSHELL ? new PowerShellParser(text) : null;
        int depth = budget.getDepth();
        while (true) {
            Node line;
            try {
                line = powerShell != null ? powerShell.parseStatement() : bash.parseLine();
            } catch (AnalysisException exception) {
                if (exception.getProblem().kind() != ShellProblem.Kind.SYNTAX_ERROR) {
                    throw exception;
                }
                // The script that contains this one continues.
                problem = problem == null ? exception.getProblem() : problem;
                budget.restoreDepth(depth);
                return;
            }
            if (line == null) {
                return;
            }
            evaluateNode(line);
        }
    }

    private void evaluateNode(Node node) {
        budget.spendSteps(NODE_STEPS);
        budget.enterLevel();
        switch (node) {
            case Simple simple -> evaluateSimple(simple);
            case Sequence(List<Node> nodes) -> evaluateNodes(nodes);
            case Pipeline(List<Node> stages) -> evaluatePipeline(stages);
            case AndOr(Node first, List<List<Node>> groups) -> {
                evaluateNode(first);
                groups.forEach(group -> evaluateOptional(() -> evaluateNodes(group)));
            }
            case Subshell(Node body) -> evaluateIsolated(() -> evaluateNode(body));
            case Redirected redirected -> evaluateRedirected(redirected);
            case Branches branches -> evaluateBranches(branches);
            case Loop(Node body) -> evaluateRepeated(() -> evaluateNode(body));
            case ForEach loop -> evaluateForEach(loop);
            case Function(String name, Node body) -> variables.defineFunction(name, body, true);
            case Expansions(List<Word> words) -> words.forEach(word -> WordExpander.expandScalar(word, this));
        }
        budget.exitLevel();
    }

    private void evaluateNodes(List<Node> nodes) {
        for (Node node : nodes) {
            evaluateNode(node);
        }
    }

    /** Evaluates code that may not run, and returns whether that made anything unknown. */
    boolean evaluateOptional(Runnable code) {
        return variables.merge(evaluateBranch(code));
    }

    /** Evaluates code in a subshell. */
    void evaluateIsolated(Runnable code) {
        int savepoint = variables.createSavepoint();
        code.run();
        variables.rollBack(savepoint);
    }

    private Map<String, Object> evaluateBranch(Runnable code) {
        int savepoint = variables.createSavepoint();
        if (output != null) {
            output.markUncertain();
        }
        code.run();
        return variables.rollBack(savepoint);
    }

    private void evaluateBranches(Branches branches) {
        Map<String, Object> changes = new HashMap<>();
        for (Node body : branches.bodies()) {
            if (branches.fallsThrough()) {
                evaluateOptional(() -> evaluateNode(body));
            } else {
                changes.putAll(evaluateBranch(() -> evaluateNode(body)));
            }
        }
        variables.merge(changes);
    }

    /**
     * Evaluates a loop's {@code body} repeatedly until every variable that it changes is unknown, and retains the
     * commands of the last pass.
     */
    private void evaluateRepeated(Runnable body) {
        int commandCount = commands.size();
        while (evaluateOptional(body)) {
            commands.subList(commandCount, commands.size()).clear();
        }
    }

    private void evaluateForEach(ForEach loop) {
        int loopSavepoint = variables.createSavepoint();
        int initialJumpCount = jumpCount;
        List<ShellWord> values = WordExpander.expandFields(loop.words(), this);
        for (ShellWord value : values) {
            Runnable iteration = () -> {
                variables.set(loop.variable(), List.of(value));
                evaluateNode(loop.body());
            };
            if (value.isGlob() || value.isDynamic()) {
                evaluateRepeated(iteration);
            } else {
                evaluateUntilJump(iteration);
            }
        }
        if (jumpCount != initialJumpCount) {
            variables.merge(variables.rollBack(loopSavepoint));
        }
    }

    private void evaluateUntilJump(Runnable code) {
        int savepoint = variables.createSavepoint();
        int initialJumpCount = jumpCount;
        code.run();
        if (jumpCount != initialJumpCount) {
            variables.merge(variables.rollBack(savepoint));
        }
    }

    private void evaluatePipeline(List<Node> stages) {
        ExecutionContext outer = context;
        for (Node stage : stages.subList(0, stages.size() - 1)) {
            int commandCount = commands.size();
            ShellWord text = captureOutput(stage).toPipedText();
            context = outer.withInput(new Input(text, listCommandsFrom(commandCount), context.input()));
        }
        evaluateIsolated(() -> evaluateNode(stages.getLast()));
        context = outer;
    }

    ShellWord evaluateSubstitution(Substitution substitution, SourceRange range) {
        int commandCount = commands.size();
        CommandOutput captured = captureOutput(substitution.body());
        String value = substitution.captured() ? captured.toSubstitutedText() : null;
        return new ShellWord(
                value == null ? ShellWord.encodeUnknown(substitution.written()) : value,
                0,
                range,
                listCommandsFrom(commandCount));
    }

    private CommandOutput captureOutput(Node node) {
        CommandOutput outer = output;
        CommandOutput captured = new CommandOutput(budget);
        output = captured;
        evaluateIsolated(() -> evaluateNode(node));
        output = outer;
        return captured;
    }

    private List<ShellCommand> listCommandsFrom(int index) {
        budget.spendSteps(commands.size() - index);
        return List.copyOf(commands.subList(index, commands.size()));
    }

    private void evaluateRedirected(Redirected redirected) {
        ExecutionContext outer = context;
        List<ShellRedirection> redirections = applyRedirects(redirected.redirects());
        addCommand(new ShellCommand(
                List.of(), Map.of(), redirections, redirected.range(), variables.getDirectory(), context));
        evaluateNode(redirected.body());
        context = outer;
    }

    /** Expands the targets, and points the context's standard input at them. */
    private List<ShellRedirection> applyRedirects(List<Redirect> redirects) {
        List<ShellRedirection> redirections = new ArrayList<>(0);
        for (Redirect redirect : redirects) {
            boolean inline = redirect.operator.startsWith("<<");
            List<ShellWord> targets = inline
                    ? List.of(WordExpander.expandScalar(redirect.target, this))
                    : WordExpander.expandFields(List.of(redirect.target), this);
            for (ShellWord target : targets) {
                redirections.add(new ShellRedirection(redirect.descriptor, redirect.operator, target));
                if (redirect.descriptor == 0) {
                    ShellWord text =
                            redirect.operator.equals("<<<") ? target.withEncoded(target.encoded + "\n") : target;
                    context = context.withInput(new Input(
                            inline ? text : CommandOutput.findProcessOutput(target, budget), target.producers(), null));
                } else if (redirect.descriptor == 1 && output != null) {
                    output.markUncertain();
                }
            }
        }
        return redirections;
    }

    private void evaluateSimple(Simple simple) {
        budget.setIndex(simple.range().start());
        ExecutionContext outer = context;
        List<ShellWord> words = WordExpander.expandFields(simple.words(), this);
        List<ShellRedirection> redirections = applyRedirects(simple.redirects());
        if (simple.declaration()) {
            Builtins.declareVariables(simple, words, this);
        }
        // Each assignment sees those before it, but the arguments of a declaration are all expanded first.
        int savepoint = variables.createSavepoint();
        Map<String, ShellWord> assignments = new LinkedHashMap<>(0);
        List<List<ShellWord>> values = new ArrayList<>(0);
        for (Assignment assignment : simple.assignments()) {
            List<ShellWord> value = expandAssignment(assignment);
            values.add(value);
            assignments.put(
                    assignment.name(),
                    value.size() == 1 ? value.getFirst() : WordExpander.joinWords(value, simple.range()));
            if (!simple.declaration()) {
                assignVariable(assignment, value);
            }
        }
        if (simple.declaration()) {
            for (int index = 0; index < values.size(); index++) {
                assignVariable(simple.assignments().get(index), values.get(index));
            }
        } else if (!words.isEmpty()) {
            variables.rollBack(savepoint);
        }
        evaluateCommand(
                new ShellCommand(words, assignments, redirections, simple.range(), variables.getDirectory(), context),
                true);
        context = outer;
    }

    private List<ShellWord> expandAssignment(Assignment assignment) {
        if (assignment.subscript() != null) {
            WordExpander.expandScalar(assignment.subscript(), this);
        }
        return assignment.array()
                ? WordExpander.expandFields(assignment.values(), this)
                : List.of(WordExpander.expandScalar(assignment.values().getFirst(), this));
    }

    private void assignVariable(Assignment assignment, List<ShellWord> value) {
        List<ShellWord> previous = variables.get(assignment.name());
        boolean indexed = assignment.subscript() != null
                || (assignment.array()
                        ? value.stream().anyMatch(element -> element.encoded.startsWith("["))
                        : previous != null && previous.size() > 1);
        if (indexed || (assignment.append() && previous == null)) {
            variables.set(assignment.name(), null);
        } else if (!assignment.append() || previous == null || previous.isEmpty()) {
            variables.set(assignment.name(), value);
        } else if (assignment.array()) {
            budget.spendSteps(previous.size());
            List<ShellWord> elements = new ArrayList<>(previous);
            elements.addAll(value);
            variables.set(assignment.name(), elements);
        } else {
            budget.spendSteps(previous.getFirst().encoded.length());
            variables.set(
                    assignment.name(),
                    List.of(previous.getFirst().withEncoded(previous.getFirst().encoded + value.getFirst().encoded)));
        }
    }

    /** Lists {@code command}, and then whatever it runs. A wrapper runs programs, never functions. */
    void evaluateCommand(ShellCommand command, boolean mayBeFunction) {
        budget.enterLevel();
        String name = command.words().isEmpty() ? "" : command.words().getFirst().encoded;
        Variables.FunctionDefinition function = mayBeFunction && !name.isEmpty() ? variables.findFunction(name) : null;
        long activeCallCount = function == null
                ? 0
                : calls.stream().filter(call -> call.name.equals(name)).count();
        if (function != null && activeCallCount < 2) {
            if (!command.redirections().isEmpty() && function.certain()) {
                addCommand(new ShellCommand(
                        List.of(),
                        Map.of(),
                        command.redirections(),
                        command.range(),
                        variables.getDirectory(),
                        context));
            }
            if (function.certain()) {
                callFunction(name, function.body(), command, activeCallCount > 0);
            } else {
                evaluateOptional(() -> callFunction(name, function.body(), command, activeCallCount > 0));
            }
        }
        if (function == null || !function.certain() || activeCallCount >= 2) {
            addCommand(command);
            if (output != null) {
                output.appendOutputOf(command);
            }
            Builtins.applyEffects(command, this);
            new WrapperResolver(command, this).evaluateWrapped();
        }
        budget.exitLevel();
    }

    /**
     * Evaluates a call of the function {@code name}. A recursive call is evaluated once with unknown arguments, which
     * represents all deeper calls.
     */
    private void callFunction(String name, Node body, ShellCommand call, boolean recursive) {
        calls.push(new FunctionCall(name, new HashMap<>()));
        declareLocal(Variables.POSITIONAL);
        variables.set(
                Variables.POSITIONAL,
                recursive ? null : call.words().subList(1, call.words().size()));
        call.assignments().forEach((variable, value) -> {
            declareLocal(variable);
            variables.set(variable, List.of(value));
        });
        int callerJumpCount = jumpCount;
        evaluateUntilJump(() -> evaluateNode(body));
        jumpCount = callerJumpCount;
        calls.pop().shadowed.forEach((variable, value) -> variables.set(variable, value.orElse(null)));
    }

    /** Restores the variable's current value when the current function returns. */
    void declareLocal(String name) {
        if (!calls.isEmpty()) {
            calls.getFirst().shadowed.putIfAbsent(name, Optional.ofNullable(variables.get(name)));
        }
    }

    void recordJump() {
        jumpCount++;
    }

    /** Marks as unknown the variables that the arithmetic {@code expression} may assign. */
    void forgetArithmeticTargets(String expression) {
        if (expression.contains("=") || expression.contains("++") || expression.contains("--")) {
            for (String name : expression.split("\\W+", -1)) {
                if (WordExpander.parseIndex(name) < 0) {
                    variables.set(name, null);
                }
            }
        }
    }

    private void addCommand(ShellCommand command) {
        budget.spendSteps(
                command.words().size() + command.assignments().size() + 2L * command.arguments.options.size());
        budget.checkCommandCount(commands.size() + 1);
        commands.add(command);
    }
}
