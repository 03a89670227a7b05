package dev.hookbeans.shell;

import dev.hookbeans.shell.ProgramGrammar.Role;
import dev.hookbeans.shell.ProgramGrammar.Trait;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One simple command. Arguments are classified by the program's option grammar; for an unknown program, short options
 * combine and only {@code --name=value} has a value.
 */
public final class ShellCommand {

    static final int PATH_CHARS = 4096;

    private final List<ShellWord> words;
    private final Map<String, ShellWord> assignments;
    private final List<ShellRedirection> redirections;
    private final SourceRange range;
    private final @Nullable Path directory;
    private final ExecutionContext context;
    final ParsedArguments arguments;

    ShellCommand(
            List<ShellWord> words,
            Map<String, ShellWord> assignments,
            List<ShellRedirection> redirections,
            SourceRange range,
            @Nullable Path directory,
            ExecutionContext context) {
        this.words = List.copyOf(words);
        this.assignments = assignments.isEmpty() ? Map.of() : Collections.unmodifiableMap(assignments);
        this.redirections = List.copyOf(redirections);
        this.range = range;
        this.directory = directory;
        this.context = context;
        this.arguments = new ParsedArguments(this.words, context.dialect());
    }

    /**
     * Returns the program's name without directory or Windows extension, with launchers and aliases resolved: {@code mvn}
     * for {@code ./mvnw}. It is empty if the name is dynamic, or if there are only assignments or redirections.
     */
    public String program() {
        return arguments.program;
    }

    /** Returns the program and its arguments. */
    public List<ShellWord> words() {
        return words;
    }

    /** Returns the subcommands of a program that is known to have them: {@code [compose, down]} for {@code docker}. */
    public List<String> subcommands() {
        return Collections.unmodifiableList(arguments.subcommands);
    }

    /** Returns the first of {@link #subcommands()}. */
    public Optional<String> subcommand() {
        return arguments.subcommands.stream().findFirst();
    }

    /**
     * Returns whether this runs {@code program} with these leading subcommands or operands. For Maven and Gradle, it
     * tests {@link #hasTask} for each.
     */
    public boolean matches(String program, String... subcommands) {
        if (!program().equals(program)) {
            return false;
        }
        if (arguments.grammar.hasTrait(Trait.TASKS)) {
            return Stream.of(subcommands).allMatch(this::hasTask);
        }
        return Stream.concat(
                        arguments.subcommands.stream(),
                        arguments.operands.stream().map(word -> word.encoded))
                .limit(subcommands.length)
                .toList()
                .equals(List.of(subcommands));
    }

    /** Returns the options of the program and of its subcommands, in order. */
    public List<ShellOption> options() {
        return arguments.options.stream().map(ParsedArguments.Option::option).toList();
    }

    /** Returns whether any of these options is given, in any spelling. Names include their dashes. */
    public boolean hasOption(String... names) {
        return findOptions(names).findAny().isPresent();
    }

    /** Returns the values of these options, in order. */
    public List<ShellWord> findOptionValues(String... names) {
        return findOptions(names).flatMap(option -> option.value().stream()).toList();
    }

    /** Returns the arguments that are neither options, their values nor subcommands. A dynamic word counts as one. */
    public List<ShellWord> operands() {
        return Collections.unmodifiableList(arguments.operands);
    }

    /** Returns the operands after {@code --}, such as the paths of {@code git checkout main -- pom.xml}. */
    public List<ShellWord> operandsAfterSeparator() {
        return arguments.separatorIndex < 0
                ? List.of()
                : operands().subList(arguments.separatorIndex, operands().size());
    }

    /** Returns Maven's goals, as {@code prefix:goal} even if fully qualified, or Gradle's tasks without project path. */
    public List<String> tasks() {
        return arguments.grammar.hasTrait(Trait.TASKS) ? BuildTasks.listTasks(this) : List.of();
    }

    /** Returns whether one of {@link #tasks()} is {@code name}, or Gradle's abbreviation of it. */
    public boolean hasTask(String name) {
        return tasks().stream().anyMatch(task -> BuildTasks.selectsTask(program(), task, name));
    }

    /** Returns properties such as {@code -Dname=value}, Gradle's {@code -P} and git's {@code -c}. The default value is {@code true}. */
    public Map<String, ShellWord> properties() {
        Map<String, ShellWord> properties = new LinkedHashMap<>();
        for (ShellWord word : arguments.findValues(Role.PROPERTY)) {
            int equalsIndex = word.encoded.indexOf('=');
            properties.put(
                    equalsIndex < 0
                            ? word.text()
                            : word.withEncoded(word.encoded.substring(0, equalsIndex))
                                    .text(),
                    equalsIndex < 0 ? word.withEncoded("true") : word.dropPrefix(equalsIndex + 1));
        }
        return properties;
    }

    /** Returns the variables assigned before the program, by a wrapper such as {@code env}, or by {@code export}. */
    public Map<String, ShellWord> assignments() {
        return assignments;
    }

    /** Returns the command's own redirections. Those of a group or loop form a command without words. */
    public List<ShellRedirection> redirections() {
        return redirections;
    }

    /**
     * Returns the text on standard input: a here-document, a here-string, or the piped output of a command such as
     * {@code echo}.
     */
    public Optional<ShellWord> standardInput() {
        return Optional.ofNullable(context.input().text());
    }

    /** Returns the commands of the earlier stages of the pipeline that feeds standard input, nearest stage first. */
    public Stream<ShellCommand> upstreamCommands() {
        return context.input().streamProducers();
    }

    /** Returns the code that an interpreter or database client gets by an option, such as {@code python -c}, or on standard input. */
    public List<ShellWord> inlineCode() {
        List<ShellWord> code = new ArrayList<>(arguments.findValues(Role.CODE));
        if (arguments.grammar.hasTrait(Trait.CODE_OPERANDS)) {
            code.addAll(operands()
                    .subList(
                            Math.min(
                                    arguments.grammar.skippedOperands,
                                    operands().size()),
                            operands().size()));
        }
        boolean readsInput = arguments.grammar.hasTrait(Trait.CLIENT)
                || (arguments.grammar.hasTrait(Trait.INTERPRETER)
                        && (operands().isEmpty() || operands().getFirst().isAnyOf("-")));
        if (code.isEmpty() && readsInput) {
            standardInput().ifPresent(code::add);
        }
        return code;
    }

    /** Returns the wrapper or shell that starts this command, such as {@code sudo}, {@code xargs} or {@code sh -c}. */
    public Optional<ShellCommand> wrapper() {
        return Optional.ofNullable(context.wrapper());
    }

    /** Returns whether this runs on another host or in a container, where its paths are not this machine's. */
    public boolean isRemote() {
        return context.remote();
    }

    /** Returns the directory that operands are relative to, after {@code cd} and options such as {@code git -C}. */
    public Optional<Path> workingDirectory() {
        Path current = directory;
        for (ShellWord word : arguments.findValues(Role.CHDIR)) {
            current = word.isDynamic() || word.isGlob()
                    ? null
                    : resolvePath(current, word.encoded).orElse(null);
        }
        return Optional.ofNullable(current);
    }

    /** Returns the absolute path that {@code word} names for this command, if it is known. */
    public Optional<Path> resolvePath(ShellWord word) {
        return word.value().flatMap(value -> resolvePath(workingDirectory().orElse(null), value));
    }

    /** Returns the files of redirections, and those that the program is known to read, write or delete. */
    public List<FileAccess> files() {
        return new FileAccessFinder(this, directory).findAccesses();
    }

    /** Returns the command's range in the source. */
    public SourceRange range() {
        return range;
    }

    ExecutionContext getContext() {
        return context;
    }

    Optional<Path> resolvePath(@Nullable Path base, String name) {
        // Path.normalize is quadratic in the number of `..` names.
        if (name.length() > PATH_CHARS) {
            return Optional.empty();
        }
        try {
            Path path = Path.of(context.dialect() == ShellScript.Dialect.POWERSHELL ? name.replace('\\', '/') : name);
            return Optional.ofNullable(base != null ? base.resolve(path) : path.getRoot() != null ? path : null)
                    .map(Path::normalize)
                    .filter(resolved -> resolved.toString().length() <= PATH_CHARS);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private Stream<ShellOption> findOptions(String... names) {
        return options().stream().filter(option -> !Collections.disjoint(option.names(), List.of(names)));
    }

    /** Returns the words separated by spaces, without quoting. */
    @Override
    public String toString() {
        return words.stream().map(ShellWord::text).collect(Collectors.joining(" "));
    }
}
