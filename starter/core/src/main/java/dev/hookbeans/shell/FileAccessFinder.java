package dev.hookbeans.shell;

import dev.hookbeans.shell.FileAccess.Kind;
import dev.hookbeans.shell.ProgramGrammar.Role;
import dev.hookbeans.shell.ProgramGrammar.Trait;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Derives one command's file accesses from its redirections and its program's grammar. */
final class FileAccessFinder {

    private final ShellCommand command;
    private final ParsedArguments arguments;
    private final @Nullable Path shellDirectory;
    private final @Nullable Path programDirectory;
    private final boolean recursive;
    private final List<FileAccess> accesses = new ArrayList<>();

    FileAccessFinder(ShellCommand command, @Nullable Path shellDirectory) {
        this.command = command;
        this.arguments = command.arguments;
        this.shellDirectory = shellDirectory;
        this.programDirectory = command.workingDirectory().orElse(null);
        this.recursive = arguments.hasOptionWithRole(Role.RECURSIVE) || arguments.grammar.hasTrait(Trait.RECURSIVE);
    }

    List<FileAccess> findAccesses() {
        for (ShellRedirection redirection : command.redirections()) {
            if (redirection.isFile()) {
                if (redirection.operator().startsWith("<")) {
                    accesses.add(new FileAccess(Kind.READ, redirection.target(), false, command, shellDirectory));
                }
                if (redirection.operator().contains(">")) {
                    accesses.add(new FileAccess(Kind.WRITE, redirection.target(), false, command, shellDirectory));
                }
            }
        }
        if (!arguments.hasOptionWithRole(Role.NO_EFFECT) && !command.hasOption("--help", "--version")) {
            addAll(Kind.READ, arguments.findValues(Role.READ), false);
            addAll(Kind.READ, arguments.findValues(Role.PATTERN_FILE), false);
            addAll(Kind.WRITE, arguments.findValues(Role.WRITE), false);
            addOperands(arguments.getMainOperands());
            addProgramSpecificAccesses();
        }
        return List.copyOf(accesses);
    }

    private void addOperands(List<ShellWord> operands) {
        ProgramGrammar grammar = arguments.grammar;
        if (grammar.hasTrait(Trait.READS) || arguments.hasOptionWithRole(Role.IN_PLACE)) {
            addAll(Kind.READ, operands, recursive);
        }
        if (grammar.hasTrait(Trait.READS_FIRST)
                && !arguments.hasOptionWithRole(Role.CODE)
                && !arguments.hasOptionWithRole(Role.COMMAND)
                && !arguments.hasOptionWithRole(Role.LAST)) {
            addAll(Kind.READ, operands.subList(0, Math.min(1, operands.size())), false);
        }
        if (grammar.hasTrait(Trait.WRITES) || arguments.hasOptionWithRole(Role.IN_PLACE)) {
            addAll(Kind.WRITE, operands, recursive);
        }
        if (grammar.hasTrait(Trait.WRITES_FIRST)) {
            addAll(Kind.WRITE, operands.subList(0, Math.min(1, operands.size())), false);
        }
        if (grammar.hasTrait(Trait.DELETES)) {
            addAll(Kind.DELETE, operands.isEmpty() ? findPipedItems() : operands, recursive);
        }
        if (grammar.hasTrait(Trait.COPIES) || grammar.hasTrait(Trait.MOVES) || grammar.hasTrait(Trait.LINKS)) {
            addTransfer(operands);
        }
    }

    /** Returns the items that are piped to a cmdlet, which it uses if it has no path argument. */
    private List<ShellWord> findPipedItems() {
        List<ShellCommand> producers = command.getContext().input().producers();
        return arguments.grammar.hasTrait(Trait.IGNORE_CASE) && !producers.isEmpty()
                ? List.of(new ShellWord(ShellWord.encodeUnknown("$_"), 0, command.range(), producers))
                : List.of();
    }

    private void addTransfer(List<ShellWord> operands) {
        List<ShellWord> targets = arguments.findValues(Role.TARGET);
        if (operands.size() < (targets.isEmpty() ? 2 : 1)) {
            return;
        }
        ShellWord target = targets.isEmpty() ? operands.getLast() : targets.getLast();
        List<ShellWord> sources = targets.isEmpty() ? operands.subList(0, operands.size() - 1) : operands;
        boolean moves = arguments.grammar.hasTrait(Trait.MOVES);
        if (!arguments.grammar.hasTrait(Trait.LINKS)) {
            addAll(moves ? Kind.DELETE : Kind.READ, sources, moves || recursive);
        }
        add(
                arguments.hasOptionWithRole(Role.DELETE) ? Kind.DELETE : Kind.WRITE,
                target,
                arguments.hasOptionWithRole(Role.DELETE));
        // The target may be a directory, which cannot be determined without the file system.
        for (ShellWord source : sources) {
            String name = source.encoded.substring(source.encoded.lastIndexOf('/') + 1);
            if (target.encoded.length() <= ShellCommand.PATH_CHARS) {
                String separator = target.encoded.endsWith("/") ? "" : "/";
                int flags = target.flags | (source.flags & ShellWord.GLOB);
                add(
                        Kind.WRITE,
                        new ShellWord(target.encoded + separator + name, flags, target.range(), target.producers()),
                        moves || recursive);
            }
        }
    }

    private void addProgramSpecificAccesses() {
        switch (command.program()) {
            case "find" -> {
                if (command.hasOption("-delete")) {
                    addAll(Kind.DELETE, WrapperResolver.listFoundFiles(command, false), true);
                }
            }
            case "dd" -> {
                for (ShellWord operand : command.operands()) {
                    if (operand.encoded.startsWith("if=") || operand.encoded.startsWith("of=")) {
                        add(operand.encoded.startsWith("if=") ? Kind.READ : Kind.WRITE, operand.dropPrefix(3), false);
                    }
                }
            }
            case "tar" -> {
                boolean creates = command.hasOption("-c", "-r", "-u");
                addAll(creates ? Kind.WRITE : Kind.READ, command.findOptionValues("-f"), false);
                if (creates) {
                    addAll(Kind.READ, command.operands(), true);
                    if (command.hasOption("--remove-files")) {
                        addAll(Kind.DELETE, command.operands(), true);
                    }
                } else if (command.hasOption("-x")) {
                    add(Kind.WRITE, new ShellWord("./" + ShellWord.encodeUnknown("*"), command.range()), true);
                }
            }
            case "curl" -> {
                for (ShellWord data : command.findOptionValues("-d", "-F")) {
                    int atIndex = data.encoded.startsWith("@") ? 0 : data.encoded.indexOf("=@") + 1;
                    if (data.encoded.startsWith("@", atIndex)) {
                        add(Kind.READ, data.dropPrefix(atIndex + 1), false);
                    }
                }
            }
            default -> {}
        }
    }

    private void addAll(Kind kind, List<ShellWord> words, boolean recursively) {
        for (ShellWord word : words) {
            add(kind, word, recursively);
        }
    }

    private void add(Kind kind, ShellWord word, boolean recursively) {
        if (!word.isAnyOf("", "-")) {
            accesses.add(new FileAccess(kind, word, recursively, command, programDirectory));
        }
    }
}
