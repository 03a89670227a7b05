package dev.hookbeans.harness.hooks;

import dev.hookbeans.Limits;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.git.TurnChanges;
import dev.hookbeans.git.TurnTracker;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.pack.PackPattern.Action;
import dev.hookbeans.harness.internal.scan.PatternMatch;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Checks shell commands, and at the end of a turn the files that they changed. */
final class ShellChangeHandler {

    private static final int MAX_REPORTED_MATCHES = 1_000;

    /** Hashes of the matches that have been reported in the session. */
    record ReportedMatches(List<Integer> matches) {}

    private final PatternScanner scanner;

    ShellChangeHandler(PatternScanner scanner) {
        this.scanner = scanner;
    }

    /** Records the turn's baseline at its first command, and checks the command against the pre-call patterns. */
    PreToolUse.Decision checkBeforeCommand(PreToolUse event, HarnessInvocation invocation) {
        getTracker(invocation).start();
        return FileWriteHandler.createDecision(scanCommand(event, invocation, Action::isBeforeCall));
    }

    /** Returns feedback on the command text, or an empty string. */
    String checkAfterCommand(PostToolUse event, HarnessInvocation invocation) {
        return FileWriteHandler.formatMostSevere(scanCommand(event, invocation, Action.FEEDBACK::equals).stream());
    }

    private List<PatternMatch> scanCommand(
            ToolEvent event, HarnessInvocation invocation, Predicate<Action> actionFilter) {
        List<PackPattern> patterns = invocation.project().getEnabledPatterns().stream()
                .filter(pattern ->
                        actionFilter.test(pattern.action()) && pattern.scope().matchesPath(null))
                .filter(pattern -> pattern.scope().matchesTool(event.toolName()))
                .toList();
        // A .txt file has no comment syntax, so no comment can hide part of the command or suppress a match.
        Path name = invocation.project().getRoot().resolve("command.txt");
        return scanner.scanChange(
                        patterns, name, "", event.toolInput().path("command").asString(""))
                .matches();
    }

    /** Records {@code matches} as reported, so that the end-of-turn feedback does not repeat them. */
    void markReported(HarnessInvocation invocation, List<PatternMatch> matches) {
        if (!matches.isEmpty()) {
            getReportedState(invocation)
                    .update(
                            new ReportedMatches(List.of()),
                            old -> new ReportedMatches(Stream.concat(
                                            matches.stream().map(ShellChangeHandler::hashMatch), old.matches().stream())
                                    .distinct()
                                    .limit(MAX_REPORTED_MATCHES)
                                    .toList()));
        }
    }

    /** Returns feedback on the unreported matches in the files modified since the turn's first command. */
    String checkChangedFiles(HarnessInvocation invocation) {
        TurnChanges changes = getTracker(invocation).findChanges().orElse(null);
        if (changes == null) {
            return "";
        }
        getTracker(invocation).reset();
        Path root = invocation.project().getRoot();
        List<PackPattern> patterns = invocation.project().getEnabledPatterns().stream()
                .filter(pattern -> pattern.action() == Action.FEEDBACK && pattern.appliesToFiles())
                .toList();
        Set<Integer> reportedHashes = Set.copyOf(
                getReportedState(invocation).get().map(ReportedMatches::matches).orElse(List.of()));
        List<PatternMatch> matches = changes.modifiedFiles().stream()
                .filter(file ->
                        !PatternScanner.filterByPath(patterns, root, file).isEmpty())
                .limit(Limits.SHELL_CHANGED_FILES)
                .flatMap(file -> {
                    List<PackPattern> filePatterns = PatternScanner.filterByPath(patterns, root, file);
                    String after = Objects.requireNonNullElse(FileWriteHandler.readTextOrNull(file), "");
                    // Most files have no match, so their previous content need not be read from git.
                    if (scanner.scanChange(filePatterns, file, "", after)
                            .matches()
                            .isEmpty()) {
                        return Stream.empty();
                    }
                    String before = changes.readBaseContent(file).orElse("");
                    return scanner.scanChange(filePatterns, file, before, after).matches().stream();
                })
                .filter(match -> !reportedHashes.contains(hashMatch(match)))
                .toList();
        markReported(invocation, matches);
        return FeedbackFormatter.formatMatches(
                invocation, "files that changed through the shell match known mistakes.", matches);
    }

    private static int hashMatch(PatternMatch match) {
        return Objects.hash(match.pattern().name(), match.file().toString(), match.snippet());
    }

    private static TurnTracker getTracker(HarnessInvocation invocation) {
        return new TurnTracker(
                invocation.call(), "harness-turn-start", invocation.project().getRoot());
    }

    private static SessionState<ReportedMatches> getReportedState(HarnessInvocation invocation) {
        return invocation.call().state("harness-told", ReportedMatches.class);
    }
}
