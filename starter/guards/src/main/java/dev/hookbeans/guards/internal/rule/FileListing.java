package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellWord;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A {@code find}, {@code ls} or {@code Get-ChildItem} whose results another command accesses. */
record FileListing(ShellCommand command) {

    private static final Set<String> LISTING_PROGRAMS = Set.of("find", "ls", "Get-ChildItem");

    /** The programs that filter the listed names without changing them. */
    private static final Set<String> FILTER_PROGRAMS =
            Set.of("grep", "sort", "uniq", "head", "tail", "where-object", "where", "select-object", "sort-object");

    private static final List<ShellWord> CURRENT_DIRECTORY =
            ShellScript.parse("ls .").commands().getFirst().operands();

    /** Returns the listing that is the only source of the names in {@code access}. */
    static Optional<FileListing> findSource(FileAccess access) {
        if (access.command().matches("find") && access.word().isDynamic()) {
            return Optional.of(new FileListing(access.command()));
        }
        List<ShellCommand> sources = access.word().producers().stream()
                .flatMap(producer -> Stream.concat(Stream.of(producer), producer.upstreamCommands()))
                .distinct()
                .filter(producer -> !FILTER_PROGRAMS.contains(producer.program()))
                .limit(2)
                .toList();
        return access.word().isDynamic()
                        && !access.word().literalSuffix().contains("..")
                        && sources.size() == 1
                        && LISTING_PROGRAMS.contains(sources.getFirst().program())
                ? Optional.of(new FileListing(sources.getFirst()))
                : Optional.empty();
    }

    List<ShellWord> listStartingPoints() {
        List<ShellWord> starts = command.operands().stream()
                .takeWhile(operand -> !operand.isAnyOf("(", ")", "!"))
                .toList();
        return starts.isEmpty() ? CURRENT_DIRECTORY : starts;
    }

    /** Returns the name patterns of which every result matches one, or an empty list if there is no such restriction. */
    List<String> listNamePatterns() {
        if (!command.matches("find")) {
            return command.findOptionValues("-Filter", "-Include").stream()
                    .map(ShellWord::text)
                    .toList();
        }
        List<String> words = command.words().stream()
                .map(ShellWord::text)
                .takeWhile(word -> !word.matches("-delete|-exec(dir)?|-ok(dir)?"))
                .toList();
        List<String> patterns = new ArrayList<>();
        int branchCount = 1;
        for (int index = 1; index < words.size(); index++) {
            switch (words.get(index)) {
                case "-o", "-or" -> branchCount++;
                case "-name", "-iname", "-path", "-ipath" -> {
                    if (index + 1 < words.size() && !words.get(index - 1).matches("!|-not")) {
                        patterns.add(words.get(index + 1));
                    }
                }
                case "-prune" -> {
                    // What is pruned before an alternative is excluded from the results.
                    if (index + 1 < words.size() && words.get(index + 1).matches("-or?")) {
                        patterns.clear();
                        branchCount = 0;
                    }
                }
                default -> {}
            }
        }
        return patterns.size() < branchCount ? List.of() : patterns;
    }

    boolean selectsBuildOutput() {
        List<String> patterns = listNamePatterns();
        return patterns.isEmpty()
                ? command.matches("find")
                        && command.hasOption("-empty")
                        && !command.hasOption("-not", "-o")
                        && command.words().stream().noneMatch(word -> word.isAnyOf("!"))
                : patterns.stream().allMatch(BuildOutput::matchesAnySegment);
    }
}
