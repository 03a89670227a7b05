package dev.hookbeans.shell;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The standard output of a pipeline stage or a substitution, as far as it can be derived from commands such as
 * {@code echo}.
 */
final class CommandOutput {

    private static final Set<String> SILENT_PROGRAMS = Set.of("true", ":", "export", "local", "shift", "unset");

    private final Budget budget;
    private final StringBuilder text = new StringBuilder();
    private final List<ShellWord> origins = new ArrayList<>();
    private boolean certain = true;

    CommandOutput(Budget budget) {
        this.budget = budget;
    }

    /** Returns the known content of a file name such as {@code <(echo text)}. */
    static @Nullable ShellWord findProcessOutput(ShellWord file, Budget budget) {
        if (file.producers().isEmpty() || !file.text().startsWith("<(")) {
            return null;
        }
        CommandOutput output = new CommandOutput(budget);
        output.appendOutputOf(file.producers().getLast());
        return output.toPipedText();
    }

    void markUncertain() {
        certain = false;
    }

    void appendOutputOf(ShellCommand command) {
        if (command.words().isEmpty() || SILENT_PROGRAMS.contains(command.program())) {
            return;
        }
        List<ShellWord> arguments = command.words().subList(1, command.words().size());
        Optional<ShellWord> known = switch (command.program()) {
            case "echo", "Write-Output" -> Optional.of(formatEcho(arguments, command.range()));
            case "printf" -> formatPrintf(arguments, command.range());
            case "pwd" ->
                command.workingDirectory()
                        .filter(_ -> arguments.isEmpty())
                        .map(path -> new ShellWord(path + "\n", command.range()));
            case "cat" -> command.standardInput().filter(_ -> arguments.stream().allMatch(word -> word.isAnyOf("-")));
            case "base64" ->
                command.standardInput()
                        .filter(_ -> command.hasOption("-d", "-D")
                                && command.operands().isEmpty())
                        .flatMap(CommandOutput::decodeBase64);
            case "tee" -> command.standardInput();
            default -> Optional.empty();
        };
        certain &= known.isPresent() && arguments.stream().noneMatch(ShellWord::isGlob);
        known.ifPresent(word -> {
            budget.spendSteps(word.encoded.length());
            text.append(word.encoded);
            origins.add(word.withEncoded(""));
        });
    }

    /**
     * Returns the known text, followed by an unknown part if the actual output may differ; or null if none is known.
     */
    @Nullable
    ShellWord toPipedText() {
        return origins.isEmpty()
                ? null
                : WordExpander.joinWords(origins, origins.getFirst().range())
                        .withEncoded(certain ? text.toString() : text + ShellWord.encodeUnknown("..."));
    }

    /** Returns the text without trailing newlines, or null unless it is certain. */
    @Nullable
    String toSubstitutedText() {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '\n') {
            end--;
        }
        return certain && !origins.isEmpty() ? text.substring(0, end) : null;
    }

    private static ShellWord formatEcho(List<ShellWord> arguments, SourceRange range) {
        int index = 0;
        StringBuilder options = new StringBuilder();
        while (index < arguments.size()
                && arguments.get(index).encoded.startsWith("-")
                && arguments.get(index).encoded.matches("-[neE]+")) {
            options.append(arguments.get(index++).encoded);
        }
        ShellWord joined = WordExpander.joinWords(arguments.subList(index, arguments.size()), range);
        String line = options.lastIndexOf("e") > options.lastIndexOf("E")
                ? BackslashEscapes.decode(joined.encoded, false)
                : joined.encoded;
        return joined.withEncoded(options.indexOf("n") >= 0 ? line : line + "\n");
    }

    /** Evaluates a {@code printf} command. Supports the conversions {@code %s}, {@code %b} and {@code %%}. */
    private Optional<ShellWord> formatPrintf(List<ShellWord> arguments, SourceRange range) {
        if (arguments.isEmpty() || arguments.getFirst().encoded.startsWith("-")) {
            return Optional.empty();
        }
        String[] pieces = arguments.getFirst().encoded.splitWithDelimiters("(?s)%.?", -1);
        StringBuilder result = new StringBuilder();
        int next = 1;
        do {
            budget.spendSteps(arguments.getFirst().encoded.length());
            for (String piece : pieces) {
                if (piece.equals("%s") || piece.equals("%b")) {
                    String value = next < arguments.size() ? arguments.get(next++).encoded : "";
                    result.append(piece.equals("%b") ? BackslashEscapes.decode(value, false) : value);
                } else if (piece.startsWith("%") && !piece.equals("%%")) {
                    return Optional.empty();
                } else {
                    result.append(piece.equals("%%") ? "%" : BackslashEscapes.decode(piece, false));
                }
            }
        } while (next > 1 && next < arguments.size());
        return Optional.of(WordExpander.joinWords(arguments, range).withEncoded(result.toString()));
    }

    private static Optional<ShellWord> decodeBase64(ShellWord input) {
        try {
            String text =
                    new String(Base64.getDecoder().decode(input.encoded.replace("\n", "")), StandardCharsets.UTF_8);
            return text.indexOf(ShellWord.MARKER) < 0 ? Optional.of(input.withEncoded(text)) : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}
