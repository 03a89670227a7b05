package dev.hookbeans.plugin.internal;

import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Origin;
import dev.hookbeans.settings.HookEntry;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The {@code command} and optional {@code args} of a hook or server, with their position in a JSON document. */
public final class ConfiguredCommand {

    private static final Set<String> EXISTENCE_TEST_COMMANDS = Set.of("[", "test", "command", "which", "type", "hash");
    private static final Pattern CONDITIONAL = Pattern.compile("(?m)(^|[;&|({])[ \\t]*+(if|case|\\[\\[)\\s");

    private static final Pattern CLAUDE_CODE_VARIABLE = Pattern.compile("\\$\\{(CLAUDE_|user_config\\.)");
    private static final Pattern ANY_VARIABLE = Pattern.compile("\\$\\{");

    private final JsonDocument document;
    private final String pointer;
    private final String text;
    private final boolean shell;
    private final @Nullable HookEntry hook;
    private final boolean server;
    private final List<List<CommandWord>> commands;

    /**
     * Creates a command. The pattern matches the variables that Claude Code expands. It is null if a shell runs the
     * command.
     */
    private ConfiguredCommand(
            JsonDocument document, String pointer, @Nullable Pattern variablePattern, @Nullable HookEntry hook) {
        this.hook = hook;
        this.server = hook == null && variablePattern != null;
        JsonNode json = document.at(pointer);
        this.document = document;
        this.pointer = pointer;
        this.text = json.path("command").stringValue("");
        this.shell = variablePattern == null;
        if (variablePattern == null) {
            this.commands = json.path("shell").stringValue("").equals("powershell")
                    ? List.of()
                    : CommandWord.parseCommands(text);
        } else {
            Stream<String> arguments = json.path("args").valueStream().map(each -> each.asString(""));
            this.commands = List.of(Stream.concat(Stream.of(text), arguments)
                    .map(word -> CommandWord.ofLiteral(word, variablePattern))
                    .toList());
        }
    }

    /** A command hook, which a shell runs unless it has {@code args}. */
    public static ConfiguredCommand ofHook(HookEntry hook) {
        boolean hasArguments = hook.document().at(hook.pointer()).has("args");
        return new ConfiguredCommand(hook.document(), hook.pointer(), hasArguments ? CLAUDE_CODE_VARIABLE : null, hook);
    }

    /** A status line or a monitor, which a shell runs. */
    public static ConfiguredCommand ofShellCommand(JsonDocument document, String pointer) {
        return new ConfiguredCommand(document, pointer, null, null);
    }

    /** An MCP or language server, which no shell runs. */
    public static ConfiguredCommand ofServer(JsonDocument document, String pointer) {
        return new ConfiguredCommand(document, pointer, ANY_VARIABLE, null);
    }

    Origin getOrigin() {
        return document.origin(pointer + "/command");
    }

    boolean contains(String fragment) {
        return text.contains(fragment)
                || streamWords().anyMatch(word -> word.raw().contains(fragment));
    }

    String getText() {
        return text;
    }

    Optional<HookEntry> getHook() {
        return Optional.ofNullable(hook);
    }

    boolean isServer() {
        return server;
    }

    /** Returns the shell source that follows {@code word}. Empty if no shell runs the command. */
    String getTextAfter(CommandWord word) {
        return shell
                ? text.substring(
                        Math.min(text.length(), word.start() + word.raw().length()))
                : "";
    }

    boolean hasShell() {
        return shell;
    }

    Stream<CommandWord> streamWords() {
        return commands.stream().flatMap(List::stream);
    }

    List<ProgramInvocation> getInvocations() {
        return commands.stream()
                .flatMap(words -> ProgramInvocation.of(words).stream())
                .toList();
    }

    /**
     * Whether the command has a conditional, an existence test or a fallback, so that a missing file may be intended.
     */
    boolean handlesMissingProgram() {
        return shell
                && (text.matches("(?s).*(\\|\\|(?! *(true|:|exit 0) *$)|\\w *\\(\\)).*")
                        || invokesAny(EXISTENCE_TEST_COMMANDS)
                        || CONDITIONAL.matcher(text).find());
    }

    boolean changesSearchPath() {
        return text.contains("PATH=") || invokesAny(Set.of(".", "source", "eval"));
    }

    boolean changesDirectory() {
        return invokesAny(Set.of("cd", "pushd"))
                || streamWords().anyMatch(word -> word.raw().matches("--(directory|cwd).*"));
    }

    /** Plans to replace each of {@code words} with the text that the function returns for it. */
    EditPlan planRewrite(List<CommandWord> words, Function<CommandWord, String> rewriter) {
        JsonEdit edit = document.edit();
        StringBuilder line = new StringBuilder(text);
        // A loop or a brace expansion yields several words from one range, and substitutions run first.
        Map<Integer, CommandWord> byStart = new TreeMap<>(Comparator.reverseOrder());
        words.forEach(word -> byStart.put(shell ? word.start() : byStart.size(), word));
        for (CommandWord word : byStart.values()) {
            int argumentIndex = shell ? -1 : commands.getFirst().indexOf(word) - 1;
            if (argumentIndex >= 0) {
                edit.set(pointer + "/args/" + argumentIndex, rewriter.apply(word));
            } else {
                int start = Math.max(0, word.start());
                line.replace(start, start + word.raw().length(), rewriter.apply(word));
            }
        }
        return edit.set(pointer + "/command", line.toString()).plan();
    }

    private boolean invokesAny(Set<String> names) {
        return getInvocations().stream()
                .anyMatch(each -> names.contains(each.program().text()));
    }
}
