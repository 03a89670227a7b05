package dev.hookbeans.install.internal.protection;

import dev.hookbeans.install.internal.PluginExporter;
import dev.hookbeans.internal.WildcardMatcher;
import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellWord;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the local effects of a shell script: commands that disable the application, and file changes. */
final class ShellCommandAnalyzer {

    private static final int PATH_CHARS = 4096;

    private static final Set<String> TEXT_PROGRAMS =
            Set.of("echo", "printf", "git", "gh", "grep", "rg", "Write-Output", "write-host");
    private static final Pattern LAUNCHER = Pattern.compile("(?s)javaw?(\\.exe)?|.*\\.[jw]ar|\\$.*|mvnw?|gradlew?");
    private static final Pattern SWITCH = Pattern.compile("[ =]hooks[ ,](off|stop|uninstall|install|adopt)(?= |$)");
    private static final Pattern WRITING_CODE =
            Pattern.compile("(?i)write|append|touch|unlink|remove|rename|truncate|\\brm|['\"](?:[wax]b?\\+?['\"]|>)");
    private static final Pattern PATH_IN_CODE = Pattern.compile("[^'\"`>\\n]++");
    private static final Pattern WRITING_SQL = Pattern.compile("(?i)\\b(insert|update|delete|drop|alter|create)\\b");

    private final List<ShellCommand> commands;
    private final String application;
    private final Path home;

    ShellCommandAnalyzer(ShellScript script, String application, Path home) {
        this.commands = script.commands().stream()
                .filter(command -> !command.isRemote())
                .toList();
        this.application = application;
        this.home = home;
    }

    /** Finds a command that disables the guards, or can replace their jar. */
    Optional<String> findSwitchCommand() {
        Set<ShellCommand> wrappers =
                commands.stream().flatMap(command -> command.wrapper().stream()).collect(Collectors.toSet());
        return commands.stream()
                .filter(command -> !wrappers.contains(command) && !command.matches("ssh"))
                .flatMap(command -> findHooksSwitch(command).or(() -> findPluginSwitch(command)).stream())
                .findFirst();
    }

    List<FileChange> listChanges() {
        return commands.stream()
                .flatMap(command -> Stream.concat(
                        command.files().stream()
                                .filter(access -> access.kind() != FileAccess.Kind.READ)
                                .flatMap(ShellCommandAnalyzer::toChanges),
                        findFilesWrittenByCode(command).map(FileChange::of)))
                .toList();
    }

    /** Returns the subcommand, such as {@code hooks off}, if {@code command} may disable or replace the hooks. */
    private Optional<String> findHooksSwitch(ShellCommand command) {
        List<String> words = command.words().stream().map(ShellWord::text).toList();
        if (words.stream().noneMatch(word -> word.contains("hooks"))
                || TEXT_PROGRAMS.contains(command.program())
                || words.stream().anyMatch(Set.of("--dry-run", "--help", "-h")::contains)) {
            return Optional.empty();
        }
        // Other programs have a `hooks uninstall` too, and Spring's own arguments may be at any position.
        boolean runsApplication = command.program().equals(application)
                || words.stream()
                        .anyMatch(word -> LAUNCHER.matcher(word.substring(word.lastIndexOf('/') + 1))
                                .matches());
        Matcher found = SWITCH.matcher(words.stream()
                .filter(word -> !word.matches("(?s)--[\\w-]++\\.[^=]++=.*"))
                .collect(Collectors.joining(" ")));
        return runsApplication && found.find() ? Optional.of("hooks " + found.group(1)) : Optional.empty();
    }

    /** Returns the {@code claude plugin} subcommand if {@code command} disables or removes the application's plugin. */
    private Optional<String> findPluginSwitch(ShellCommand command) {
        if (!command.matches("claude", "plugin") && !command.matches("claude", "plugins")) {
            return Optional.empty();
        }
        String plugin = PluginExporter.toPluginName(application);
        return command.operands().stream()
                .filter(word -> word.isAnyOf("disable", "uninstall", "remove", "rm"))
                .findFirst()
                .filter(_ -> command.operands().stream().anyMatch(word -> (word.text() + "@").startsWith(plugin + "@")))
                .map(verb -> "claude plugin " + verb.text());
    }

    /**
     * Converts {@code access} to file changes. A dynamic operand is attributed to the paths that {@code find} or
     * {@code ls} was given to produce it.
     */
    private static Stream<FileChange> toChanges(FileAccess access) {
        Stream<ShellCommand> producers = Stream.concat(
                        Stream.of(access.command()),
                        access.word().producers().stream().limit(8))
                .filter(producer -> access.word().isDynamic()
                        && (producer.matches("find") || producer.matches("ls") || producer.matches("Get-ChildItem")));
        return Stream.concat(
                access.knownPath().map(path -> FileChange.of(access, path)).stream(),
                producers.flatMap(ShellCommandAnalyzer::toChangesOfListing));
    }

    /** Returns a change for each path operand of {@code listing}, covering the files that it may print. */
    private static Stream<FileChange> toChangesOfListing(ShellCommand listing) {
        List<ShellWord> names = listing.findOptionValues("-name", "-iname", "-Filter");
        return listing.operands().stream()
                .limit(8)
                .flatMap(operand -> listing.resolvePath(operand).stream())
                .map(start -> new FileChange(
                        start,
                        file -> names.isEmpty()
                                ? start.equals(file) || start.equals(file.getParent())
                                : file.startsWith(start)
                                        && names.stream()
                                                .anyMatch(name ->
                                                        WildcardMatcher.matches(name.text(), "" + file.getFileName())),
                        start::startsWith));
    }

    private Stream<Path> findFilesWrittenByCode(ShellCommand command) {
        String code = command.inlineCode().stream().map(ShellWord::text).collect(Collectors.joining("\n"));
        if (command.matches("sqlite3")) {
            return WRITING_SQL.matcher(code).find()
                    ? command.operands().stream().limit(1).flatMap(database -> command.resolvePath(database).stream())
                    : Stream.empty();
        }
        if (!WRITING_CODE.matcher(code).find()) {
            return Stream.empty();
        }
        Path directory = command.workingDirectory().orElse(home);
        return PATH_IN_CODE.matcher(code).results().flatMap(match -> resolvePath(directory, match.group()).stream());
    }

    private Optional<Path> resolvePath(Path directory, String text) {
        try {
            return text.isBlank() || text.length() > PATH_CHARS
                    ? Optional.empty()
                    : Optional.of((text.startsWith("~/") ? home.resolve(text.substring(2)) : directory.resolve(text))
                            .normalize());
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }
}
