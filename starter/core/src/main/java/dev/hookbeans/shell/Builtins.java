package dev.hookbeans.shell;

import dev.hookbeans.shell.Syntax.Assignment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The effects of builtin commands on the shell's variables and working directory. */
final class Builtins {

    /** The name of the variable that holds the directory stack, which is not a valid shell identifier. */
    private static final String DIRECTORY_STACK = " stack";

    private Builtins() {}

    /** Applies the attributes of {@code export}, {@code local} and similar builtins, before the values are assigned. */
    static void declareVariables(Syntax.Simple declaration, List<ShellWord> words, ScriptEvaluator evaluator) {
        StringBuilder attributes = new StringBuilder(words.getFirst().isAnyOf("export") ? "x" : "");
        List<String> names = new ArrayList<>(
                declaration.assignments().stream().map(Assignment::name).toList());
        boolean local = words.getFirst().isAnyOf("local", "declare", "typeset");
        for (ShellWord word : words.subList(1, words.size())) {
            if (word.encoded.startsWith("-")) {
                attributes.append(word.encoded);
                local &= !word.encoded.contains("g");
                continue;
            }
            String[] halves = word.encoded.split("=", 2);
            names.add(halves[0]);
            if (local) {
                evaluator.declareLocal(halves[0]);
            }
            if (halves[0].indexOf(ShellWord.MARKER) >= 0) {
                evaluator.variables.forgetAssignments();
            } else if (halves.length == 2 || local) {
                evaluator.variables.set(halves[0], halves.length == 2 ? List.of(word.withEncoded(halves[1])) : null);
            }
        }
        boolean exported = attributes.indexOf("x") >= 0;
        boolean transformed = attributes.chars().anyMatch(attribute -> "nilucA".indexOf(attribute) >= 0);
        for (String name : names) {
            if (local) {
                evaluator.declareLocal(name);
            }
            if (exported) {
                evaluator.variables.export(name);
            }
            if (transformed) {
                evaluator.variables.markOpaque(name);
            }
        }
    }

    static void applyEffects(ShellCommand command, ScriptEvaluator evaluator) {
        Variables variables = evaluator.variables;
        List<ShellWord> operands = command.operands();
        switch (command.program()) {
            case "cd", "Set-Location" -> changeDirectory(command, variables);
            case "pushd", "Push-Location" -> {
                List<ShellWord> stack = variables.get(DIRECTORY_STACK);
                List<ShellWord> pushed = new ArrayList<>(stack == null ? List.of() : stack);
                evaluator.budget.spendSteps(pushed.size());
                pushed.add(getDirectoryWord(command, variables));
                variables.set(DIRECTORY_STACK, pushed);
                enterDirectory(command, operands.isEmpty() ? null : operands.getFirst(), variables);
            }
            case "popd", "Pop-Location" -> {
                List<ShellWord> stack = variables.get(DIRECTORY_STACK);
                boolean known =
                        stack != null && !stack.isEmpty() && command.words().size() == 1;
                enterDirectory(command, known && stack != null ? stack.getLast() : null, variables);
                evaluator.budget.spendSteps(stack == null ? 0 : stack.size());
                variables.set(
                        DIRECTORY_STACK,
                        known && stack != null ? List.copyOf(stack.subList(0, stack.size() - 1)) : null);
            }
            case "unset" -> operands.forEach(operand -> unsetName(operand.encoded, command, variables));
            case "read", "mapfile", "readarray", "getopts" -> {
                List<String> names = new ArrayList<>(List.of("REPLY", "MAPFILE", "OPTARG"));
                operands.forEach(operand -> names.add(operand.encoded));
                command.findOptionValues("-a").forEach(array -> names.add(array.encoded));
                List<ShellCommand> producers = command.getContext().input().producers();
                for (String name : names) {
                    String unknown = ShellWord.encodeUnknown("$" + name);
                    variables.set(
                            name,
                            List.of(new ShellWord(unknown, ShellWord.UNQUOTED_EXPANSION, command.range(), producers)));
                }
            }
            case "printf" -> command.findOptionValues("-v").forEach(name -> variables.set(name.encoded, null));
            case "let" -> operands.forEach(operand -> evaluator.forgetArithmeticTargets(operand.encoded));
            case "set" -> {
                if (!operands.isEmpty() || command.arguments.separatorIndex >= 0) {
                    variables.set(Variables.POSITIONAL, operands);
                }
            }
            case "shift" -> {
                List<ShellWord> parameters = variables.get(Variables.POSITIONAL);
                int count = operands.isEmpty() ? 1 : WordExpander.parseIndex(operands.getFirst().encoded);
                evaluator.budget.spendSteps(parameters == null ? 0 : parameters.size());
                if (parameters == null
                        || count < 0
                        || parameters.stream().limit(count).anyMatch(word -> word.isGlob() || word.isDynamic())) {
                    variables.set(Variables.POSITIONAL, null);
                } else if (count <= parameters.size()) {
                    variables.set(Variables.POSITIONAL, List.copyOf(parameters.subList(count, parameters.size())));
                }
            }
            case "source" -> variables.forgetAssignments();
            case "break", "continue", "return" -> evaluator.recordJump();
            default -> {}
        }
    }

    private static void unsetName(String name, ShellCommand command, Variables variables) {
        Variables.FunctionDefinition function = variables.findFunction(name);
        if (function != null) {
            variables.defineFunction(name, function.body(), false);
        }
        int bracketIndex = name.indexOf('[');
        if (!command.hasOption("-f")) {
            variables.set(
                    bracketIndex < 0 ? name : name.substring(0, bracketIndex), bracketIndex < 0 ? List.of() : null);
        }
    }

    private static void changeDirectory(ShellCommand command, Variables variables) {
        List<ShellWord> target = command.operands();
        if (target.isEmpty() || target.getFirst().isAnyOf("-")) {
            target = variables.get(target.isEmpty() ? "HOME" : "OLDPWD");
        }
        enterDirectory(command, target == null || target.isEmpty() ? null : target.getFirst(), variables);
    }

    /** Sets the working directory to {@code target}. The change is assumed to succeed. */
    private static void enterDirectory(ShellCommand command, @Nullable ShellWord target, Variables variables) {
        variables.set("OLDPWD", List.of(getDirectoryWord(command, variables)));
        variables.setDirectory(
                target == null || target.isGlob()
                        ? null
                        : command.resolvePath(target).orElse(null));
    }

    private static ShellWord getDirectoryWord(ShellCommand command, Variables variables) {
        Path directory = variables.getDirectory();
        return new ShellWord(
                directory == null ? ShellWord.encodeUnknown("$OLDPWD") : directory.toString(), command.range());
    }
}
