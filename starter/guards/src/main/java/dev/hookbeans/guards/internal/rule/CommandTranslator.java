package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellWord;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates commands whose effect the shell model does not derive into scripts for which it does. */
final class CommandTranslator {

    /**
     * Matches a guarded program that is written as a variable named after it, or in upper case, which macOS and Windows
     * accept.
     */
    private static final Pattern GUARDED_PROGRAM =
            Pattern.compile("(?i)(?:\\$\\{?+)?(git|rm|mvn|gradle|docker|kubectl|psql)(?:_(?:BIN|CMD))?(?::-\\w++)?}?");

    private static final Pattern MIGRATION_TOOL =
            Pattern.compile("(?:[^:]*/)?(flyway|liquibase)(?::[\\w.-]++|[\\w.-]*\\.jar)?");

    private static final Pattern CMD_TOKEN = Pattern.compile("\"([^\"]*+)\"|[^\\s\"]++");

    private CommandTranslator() {}

    static List<String> translate(ShellCommand command) {
        if (command.words().isEmpty()) {
            return List.of();
        }
        String program = command.program();
        List<ShellWord> arguments = command.words().subList(1, command.words().size());
        Matcher guarded = GUARDED_PROGRAM.matcher(
                program.isEmpty() ? command.words().getFirst().text() : program);
        if (guarded.matches() && !program.equals(guarded.group(1).toLowerCase(Locale.ROOT))) {
            return List.of(guarded.group(1).toLowerCase(Locale.ROOT) + " " + quoteWords(arguments));
        }
        return switch (program) {
            case "" ->
                arguments.stream().anyMatch(word -> word.isAnyOf("-rf", "-fr", "-Rf"))
                        ? List.of("rm " + quoteWords(arguments))
                        : List.of();
            case "git" -> translateGit(command, arguments);
            case "cmd" -> translateCmd(arguments.stream().map(ShellWord::text).collect(Collectors.joining(" ")));
            case "Remove-Item", "rd", "rmdir", "del" ->
                arguments.stream().anyMatch(word -> word.isAnyOf("/s", "/S"))
                        ? translateCmd(
                                "del " + arguments.stream().map(ShellWord::text).collect(Collectors.joining(" ")))
                        : List.of();
            case "k3s", "k0s", "microk8s", "minikube" ->
                !arguments.isEmpty() && arguments.getFirst().isAnyOf("kubectl")
                        ? List.of("kubectl "
                                + quoteWords(arguments.stream()
                                        .skip(1)
                                        .filter(word -> !word.isAnyOf("--"))
                                        .toList()))
                        : List.of();
            case "java" -> translateMigrationTool(arguments);
            case "docker" -> command.matches("docker", "run") ? translateMigrationTool(arguments) : List.of();
            case "tmux" ->
                command.matches("tmux", "send-keys")
                        ? List.of(command.operands().stream()
                                .map(key -> key.isAnyOf("Enter", "C-m", "C-c") ? "\n" : key.text())
                                .collect(Collectors.joining()))
                        : List.of();
            case "fd", "fdfind" ->
                command.hasOption("-x", "-X", "--exec", "--exec-batch")
                                && arguments.stream().anyMatch(word -> word.isAnyOf("rm"))
                        ? List.of("rm -r \"$UNKNOWN\"")
                        : List.of();
            default -> InlineCodeTranslator.translate(command);
        };
    }

    /** Translates a run of Flyway's or Liquibase's image or jar into a run of its program. */
    private static List<String> translateMigrationTool(List<ShellWord> arguments) {
        for (int index = 0; index < arguments.size(); index++) {
            Matcher tool = MIGRATION_TOOL.matcher(arguments.get(index).text());
            if (tool.matches()) {
                return List.of(tool.group(1) + " " + quoteWords(arguments.subList(index + 1, arguments.size())));
            }
        }
        return List.of();
    }

    /** Expands an alias that the command defines, and reports the files that {@code git show REVISION:PATH} prints. */
    private static List<String> translateGit(ShellCommand git, List<ShellWord> arguments) {
        String subcommand = git.subcommand().orElse("");
        ShellWord alias = git.properties().get("alias." + subcommand);
        if (alias != null) {
            String body = alias.text();
            return List.of((body.startsWith("!") ? body.substring(1) : "git " + body) + " "
                    + quoteWords(arguments.stream()
                            .dropWhile(word -> !word.isAnyOf(subcommand))
                            .skip(1)
                            .toList()));
        }
        if (!subcommand.matches("show|cat-file|diff|blame")
                || git.hasOption("--stat", "--name-only", "--name-status", "--quiet", "-e")) {
            return List.of();
        }
        return git.operands().stream()
                .map(ShellWord::text)
                .filter(operand -> !operand.matches(":[!^(].*"))
                .map(operand -> operand.substring(operand.indexOf(':') + 1))
                .filter(SecretFiles::isSecretPath)
                .map(path -> "cat -- " + quotePath(path))
                .toList();
    }

    /** Translates the file commands of {@code cmd.exe}. Any other command is returned unchanged. */
    private static List<String> translateCmd(String line) {
        List<String> scripts = new ArrayList<>();
        for (String statement :
                line.replaceFirst("(?i)^(?://?\\w )*?//?[ck] ", "").split("[&|]", -1)) {
            List<String> tokens = CMD_TOKEN
                    .matcher(statement)
                    .results()
                    .map(token -> token.group(1) != null ? token.group(1) : token.group())
                    .toList();
            String paths = tokens.stream()
                    .skip(1)
                    .filter(token -> !token.matches("(?://?\\w(?::\\w+)?)+"))
                    .map(token -> token.replace('\\', '/')
                            .replaceAll("%(\\w+)%", "\\${$1}")
                            .replaceAll("[^\\w./:*?${}~-]", "_"))
                    .collect(Collectors.joining(" "));
            scripts.add(
                    switch (tokens.isEmpty() ? "" : tokens.getFirst().toLowerCase(Locale.ROOT)) {
                        case "rd", "rmdir", "del", "erase" ->
                            (statement.toLowerCase(Locale.ROOT).contains("/s") ? "rm -r -- " : "rm -- ") + paths;
                        case "type" -> "cat -- " + paths;
                        default -> statement;
                    });
        }
        return scripts;
    }

    private static String quoteWords(List<ShellWord> words) {
        return words.stream()
                .map(word -> word.isDynamic() ? "\"$UNKNOWN\"" : quotePath(word.text()))
                .collect(Collectors.joining(" "));
    }

    /** Quotes {@code path} for the shell, except for a leading tilde and for asterisks. */
    static String quotePath(String path) {
        boolean homeRelative = path.equals("~") || path.startsWith("~/");
        return (homeRelative ? "~/" : "")
                + Stream.of(path.substring(homeRelative ? Math.min(2, path.length()) : 0)
                                .split("\\*", -1))
                        .map(CommandTranslator::quoteText)
                        .collect(Collectors.joining("*"));
    }

    static String quoteText(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
