package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.ShellCommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Translates the file and process calls in an interpreter's inline code into shell scripts with the same effect. */
final class InlineCodeTranslator {

    private static final Set<String> HASH_COMMENT_LANGUAGES = Set.of("python", "ruby", "perl", "Rscript", "awk");
    private static final Set<String> OTHER_LANGUAGES =
            Set.of("node", "bun", "deno", "php", "groovy", "kotlin", "jshell", "lua");
    private static final Set<String> BACKTICK_LANGUAGES = Set.of("ruby", "perl", "php");

    /** The maximum evaluated length of an argument list, so that nested calls take linear time. */
    private static final int ARGUMENT_CHARS = 2000;

    private static final int NESTING_DEPTH = 8;
    private static final int VARIABLE_DEPTH = 3;
    private static final String UNKNOWN = "\"$UNKNOWN\"";

    private static final Pattern CALL = Pattern.compile("(?<![\\w$])(?:"
            + "(?<tree>rmtree|remove_tree|rm_rf|rm_r|remove_dir|remove_entry(?:_secure)?|rimraf(?:Sync|\\.sync)?|emptyDir(?:Sync)?"
            + "|deleteDir(?:ectory)?|deleteRecursively)"
            + "|(?<file>rm|rm_f|rmSync|rmdir|rmdirSync|remove|removeSync|unlink|unlinkSync|delete)"
            + "|(?<process>system|popen|Popen|run|call|check_call|check_output|getoutput|getstatusoutput|exec|execSync|execFile"
            + "|execFileSync|execv?p?|spawn|spawnSync|shell_exec|passthru|execute|executescript|ProcessBuilder|Command)"
            + "|(?<read>open|read|readlines|readFile|readFileSync|readTextFile(?:Sync)?|read_text|read_bytes|readString"
            + "|file_get_contents|dotenv_values)"
            + "|(?<write>write|writeFile|writeFileSync|appendFileSync|write_text|write_bytes|writeString|file_put_contents)"
            + ")(?:['\"]?\\]?\\s*+\\(|[ \\t]++(?=[\"'$]))");

    /** The end of a JavaScript regular expression literal, whose {@code exec} starts no process. */
    private static final Pattern REGEX_RECEIVER = Pattern.compile("/[dgimsuvy]*+\\.$");

    private static final Pattern ASSIGNMENT = Pattern.compile("(?<![\\w$.])(\\$?\\w++)[ \\t]*+=(?!=)");
    private static final Pattern HOME = Pattern.compile("\\bhome(?:dir)?\\b|\\bHOME\\b");
    private static final Pattern TEMPORARY =
            Pattern.compile("mkdtemp|mktmpdir|gettempdir|tmpdir|tempdir|createTempDir");
    private static final Pattern CURRENT_DIRECTORY = Pattern.compile("\\b(?:getcwd|cwd|pwd)\\b");

    /** Matches the non-literal syntax of a path expression: calls, attribute access and joining operators. */
    private static final Pattern PATH_SYNTAX =
            Pattern.compile("[\\w.]++\\s*+[(\\[]|\\bnew\\b|\\b[rbf]?([\"'`]) *+\\1|[\\s()\\],/+.]");

    private final String code;
    private final String blanked;
    private final List<String> scripts = new ArrayList<>();

    /** The index of the expression that each variable is assigned; -1 if there is more than one. */
    private final Map<String, Integer> assignments = new HashMap<>();

    private final boolean inMemoryDatabase;

    private long argumentChars;

    private InlineCodeTranslator(String code, String program) {
        this.code = code;
        this.inMemoryDatabase = code.contains(":memory:");
        this.blanked = SourceCode.blankLiterals(code, HASH_COMMENT_LANGUAGES.contains(program));
        ASSIGNMENT
                .matcher(blanked)
                .results()
                .forEach(match -> assignments.merge(match.group(1), match.end(), (_, _) -> -1));
    }

    static List<String> translate(ShellCommand command) {
        String program = command.program();
        if (!HASH_COMMENT_LANGUAGES.contains(program) && !OTHER_LANGUAGES.contains(program)) {
            return List.of();
        }
        return (program.equals("awk") ? command.operands().stream().limit(1) : command.inlineCode().stream())
                .flatMap(code -> new InlineCodeTranslator(code.text(), program).translateCalls(program).stream())
                .toList();
    }

    private List<String> translateCalls(String program) {
        for (Matcher call = CALL.matcher(blanked); call.find(); ) {
            // Each nested call reads its arguments again, so deep nesting is treated as an unknown deletion.
            if (argumentChars > (long) NESTING_DEPTH * code.length()) {
                scripts.add("rm -r -- " + UNKNOWN);
                break;
            }
            translateCall(call);
        }
        if (BACKTICK_LANGUAGES.contains(program)) {
            Pattern.compile("` *+`")
                    .matcher(blanked)
                    .results()
                    .forEach(match -> scripts.add(code.substring(match.start() + 1, match.end() - 1)));
        }
        return scripts;
    }

    private void translateCall(Matcher call) {
        int start = call.end();
        int end = SourceCode.findExpressionEnd(
                blanked, start, start + ARGUMENT_CHARS, call.group().endsWith("(") ? "" : ";\n");
        argumentChars += end - start;
        int firstEnd = SourceCode.findExpressionEnd(blanked, start, end, ",");
        if (call.group().startsWith("execute") && !inMemoryDatabase) {
            // A database API has the same method name.
            SourceCode.listLiterals(code, blanked, start, firstEnd).stream()
                    .forEach(query -> scripts.add("psql -c " + CommandTranslator.quoteText(query)));
        }
        if (call.group("process") != null) {
            if (!REGEX_RECEIVER
                    .matcher(blanked)
                    .region(Math.max(0, call.start() - 8), call.start())
                    .find()) {
                translateProcess(start, firstEnd, end);
            }
            return;
        }
        // In `Path('x').read_text()`, the path is the receiver.
        int receiverStart = findReceiverStart(call.start());
        boolean onReceiver =
                receiverStart >= 0 && (firstEnd == start || call.group().matches("(?s)(?:read|write)_.*"));
        String path =
                onReceiver ? translatePath(receiverStart, call.start() - 1, 0) : translatePath(start, firstEnd, 0);
        if (call.group("tree") != null
                || (call.group("file") != null
                        && blanked.substring(start, end).matches("(?s).*recursive\\s*+:\\s*+(?!false).*"))) {
            scripts.add("rm -r -- " + path);
        } else if (call.group("file") != null) {
            scripts.add("rm -- " + path);
        } else if (call.group("write") != null
                || SourceCode.listLiterals(code, blanked, firstEnd, end).stream()
                        .anyMatch(mode -> mode.matches("[wax][bt+]*|r[bt]?\\+|>>?"))) {
            // The argument of a file object's `write` is content.
            if (!call.group().startsWith("write(") || firstEnd < end) {
                scripts.add("tee -- " + path);
            }
        } else {
            scripts.add("cat -- " + path);
        }
    }

    /** Returns the start of {@code Name(...)} before the dot at {@code methodIndex - 1}, or -1. */
    private int findReceiverStart(int methodIndex) {
        if (!blanked.startsWith(").", methodIndex - 2)) {
            return -1;
        }
        int depth = 0;
        for (int index = methodIndex - 2; index >= Math.max(0, methodIndex - ARGUMENT_CHARS); index--) {
            depth += blanked.charAt(index) == ')' ? 1 : blanked.charAt(index) == '(' ? -1 : 0;
            if (depth == 0) {
                return blanked.startsWith("Path", index - 4) || blanked.startsWith("File", index - 4) ? index : -1;
            }
        }
        return -1;
    }

    /**
     * Translates a call that starts a process. One literal is a script, and several are a program with its arguments.
     */
    private void translateProcess(int start, int firstEnd, int end) {
        List<String> literals = SourceCode.listLiterals(code, blanked, start, firstEnd);
        int assignedIndex =
                assignments.getOrDefault(blanked.substring(start, firstEnd).strip(), -1);
        if (literals.isEmpty() && assignedIndex >= 0) {
            literals = SourceCode.listLiterals(code, blanked, assignedIndex, findStatementEnd(assignedIndex));
        } else if (literals.size() == 1 && !literals.getFirst().contains(" ")) {
            literals = SourceCode.listLiterals(code, blanked, start, end);
        }
        if (!literals.isEmpty() && literals.getFirst().contains(" ")) {
            String script = String.join(UNKNOWN, literals).replaceAll("[$#]?(?<!\\{)\\{[\\w.]++}|%s", "\\$UNKNOWN");
            scripts.add(script.endsWith(" ") ? script + UNKNOWN : script);
        } else {
            scripts.add(literals.stream().map(CommandTranslator::quotePath).collect(Collectors.joining(" ")));
        }
    }

    /** Returns a shell word for a path expression, which is dynamic unless the expression consists of literals. */
    private String translatePath(int start, int end, int depth) {
        String expression = blanked.substring(start, end);
        int assignedIndex = assignments.getOrDefault(expression.strip(), -1);
        if (assignedIndex >= 0 && depth < VARIABLE_DEPTH) {
            return translatePath(assignedIndex, findStatementEnd(assignedIndex), depth + 1);
        }
        List<String> literals = SourceCode.listLiterals(code, blanked, start, end);
        String path = CommandTranslator.quotePath(String.join(
                "/",
                literals.stream().filter(literal -> !literal.equals("HOME")).toList()));
        if (TEMPORARY.matcher(expression).find()) {
            return "$(mktemp)/" + path;
        }
        if (HOME.matcher(expression).find() || literals.contains("HOME")) {
            return "~/" + path;
        }
        if (CURRENT_DIRECTORY.matcher(expression).find()) {
            return "./" + path;
        }
        boolean literalOnly = !literals.isEmpty()
                && PATH_SYNTAX
                        .matcher(expression.replaceAll("([\"'`]) *+\\1", ""))
                        .replaceAll("")
                        .matches("[rbf]?")
                && !expression.matches("(?is).*(?:env|argv|input).*")
                && !path.contains("{");
        return literalOnly ? path : literals.isEmpty() ? UNKNOWN : UNKNOWN + "/" + path;
    }

    private int findStatementEnd(int start) {
        return SourceCode.findExpressionEnd(blanked, start, start + ARGUMENT_CHARS, ";\n");
    }
}
