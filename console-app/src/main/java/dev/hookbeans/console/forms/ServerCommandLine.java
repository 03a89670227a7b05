package dev.hookbeans.console.forms;

import dev.hookbeans.console.RequestRejectedException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Splits a command line into an MCP server's {@code env}, {@code command} and {@code args}, because servers start
 * without a shell.
 */
final class ServerCommandLine {

    /** Quoted text, or an escaped space. Any other backslash is a Windows path separator. */
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'|\\\\( )");

    private static final Pattern WORD = Pattern.compile("(?:" + QUOTED + "|\\$\\{[^}]*+}|[^\\s\"'])++");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Za-z_]\\w*+)=(.*)");
    private static final Pattern OPERATOR = Pattern.compile("[|&;]{1,2}|\\d?[<>]{1,2}(&\\d|/\\S*)?");

    private ServerCommandLine() {}

    /**
     * Sets the fields of {@code server} from {@code line}. The arguments in {@code line} precede those that
     * {@code server} already has.
     */
    static void applyTo(ObjectNode server, String line) {
        List<String> words = new File(line).isFile() ? new ArrayList<>(List.of(line)) : splitWords(line);
        while (words.size() > 1) {
            Matcher assignment = ASSIGNMENT.matcher(words.getFirst());
            if (!assignment.matches()) {
                break;
            }
            server.withObjectProperty("env").put(assignment.group(1), assignment.group(2));
            words.removeFirst();
        }
        server.put("command", words.removeFirst());
        if (!words.isEmpty()) {
            ArrayNode arguments = server.arrayNode();
            words.forEach(arguments::add);
            server.path("args").forEach(arguments::add);
            server.set("args", arguments);
        }
    }

    private static List<String> splitWords(String line) {
        String joined = line.replace("\\\n", " ");
        List<String> words =
                WORD.matcher(joined).results().map(MatchResult::group).toList();
        if (words.isEmpty() || !WORD.matcher(joined).replaceAll("").isBlank()) {
            throw RequestRejectedException.invalid("The command has a quote that is not closed.");
        }
        if (words.stream().anyMatch(OPERATOR.asMatchPredicate())) {
            throw RequestRejectedException.invalid(
                    "A server's command runs without a shell. For pipes, lists or redirections, use `sh -c '…'`.");
        }
        return new ArrayList<>(words.stream().map(ServerCommandLine::unquote).toList());
    }

    private static String unquote(String word) {
        return QUOTED.matcher(word)
                .replaceAll(quoted -> quoted.group(1) == null
                        ? "$2$3"
                        : Matcher.quoteReplacement(quoted.group(1).replace("\\\"", "\"")));
    }
}
