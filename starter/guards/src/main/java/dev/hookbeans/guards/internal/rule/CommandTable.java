package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The commands in {@code commands.txt}, which a {@link CommandPattern} is enough to recognize. */
final class CommandTable {

    /** An unparsed line of {@code commands.txt}. */
    private record Line(BuiltInRule rule, String source) {}

    /** A parsed line of {@code commands.txt}. */
    private record Entry(BuiltInRule rule, CommandPattern pattern) {}

    private static final Map<String, List<Line>> LINES_BY_PROGRAM = readLines();

    /** The parsed entries by program. They are parsed on first use, because a one-shot process needs only a few. */
    private static final Map<String, List<Entry>> ENTRIES_BY_PROGRAM = new ConcurrentHashMap<>();

    private CommandTable() {}

    static Optional<BuiltInRule> findRule(ShellCommand command) {
        List<Line> lines = LINES_BY_PROGRAM.get(command.program());
        if (lines == null) {
            return Optional.empty();
        }
        return ENTRIES_BY_PROGRAM.computeIfAbsent(command.program(), _ -> parseLines(lines)).stream()
                .filter(entry -> entry.pattern.matches(command))
                .map(Entry::rule)
                .findFirst();
    }

    private static List<Entry> parseLines(List<Line> lines) {
        return lines.stream()
                .flatMap(line -> ShellScript.parse(line.source).commands().stream()
                        .map(pattern -> new Entry(line.rule, new CommandPattern(pattern))))
                .toList();
    }

    private static Map<String, List<Line>> readLines() {
        try (InputStream stream = Objects.requireNonNull(CommandTable.class.getResourceAsStream("commands.txt"))) {
            Map<String, List<Line>> linesByProgram = new HashMap<>();
            BuiltInRule rule = null;
            for (String line : new String(stream.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                if (line.startsWith("[")) {
                    rule = BuiltInRule.valueOf(line.substring(1, line.length() - 1));
                } else if (rule != null && !line.isEmpty() && !line.startsWith("#")) {
                    String[] halves = line.split(":", 2);
                    for (String program : halves[0].split(" ", -1)) {
                        linesByProgram
                                .computeIfAbsent(program, _ -> new ArrayList<>())
                                .add(new Line(rule, program + halves[1].replace(",", "; " + program)));
                    }
                }
            }
            return linesByProgram;
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }
}
