package dev.hookbeans.plugin.internal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One program that a command starts.
 *
 * @param script the program itself if it is a path, an interpreter's script argument, or null
 */
record ProgramInvocation(CommandWord program, @Nullable CommandWord script) {

    private static final Pattern PREFIX = Pattern.compile("(?s)\\w+=.*|exec|env|nohup|time");
    private static final Pattern INTERPRETER = Pattern.compile(
            "(.*/)?(\\.|source|(ba|da|z)?sh|python[\\d.]*|node|bunx?|deno|npx|tsx|uv|ruby|perl|php|pwsh|java)");
    private static final Pattern INLINE_CODE = Pattern.compile("-[a-z]?[cemp]|--eval|-[cC]ommand");
    private static final Pattern CODE_FILE =
            Pattern.compile("\\S.*\\.((ba|z)?sh|py|[cm]?[jt]s|rb|pl|php|ps1|jar|java)");
    private static final Set<String> RUNNERS = Set.of("run", "tsx", "ts-node", "python", "python3");

    static Optional<ProgramInvocation> of(List<CommandWord> words) {
        List<CommandWord> remainingWords = words.stream()
                .dropWhile(word -> PREFIX.matcher(word.raw()).matches())
                .toList();
        if (remainingWords.isEmpty() || remainingWords.getFirst().text().startsWith("-")) {
            return Optional.empty();
        }
        CommandWord program = remainingWords.getFirst();
        if (INTERPRETER.matcher(program.text()).matches()) {
            return Optional.of(new ProgramInvocation(
                    program, findScriptArgument(remainingWords.subList(1, remainingWords.size()))));
        }
        boolean path = program.text().contains("/") || program.raw().contains("\\");
        return Optional.of(new ProgramInvocation(program, path ? program : null));
    }

    private static @Nullable CommandWord findScriptArgument(List<CommandWord> arguments) {
        boolean optionValue = false;
        for (CommandWord word : arguments) {
            String text = word.text();
            if (INLINE_CODE.matcher(text).matches()) {
                return null;
            }
            if (!text.startsWith("-") && !RUNNERS.contains(text)) {
                if (CODE_FILE.matcher(text).matches() || (!optionValue && text.matches("[./\uE000].*/.*"))) {
                    return text.contains("://") ? null : word;
                }
                if (!optionValue) {
                    return null;
                }
            }
            optionValue = text.startsWith("-");
        }
        return null;
    }

    boolean runsScriptDirectly() {
        return program.equals(script);
    }
}
