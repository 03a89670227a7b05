package dev.hookbeans.harness.hooks;

import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.pack.PackPattern.Action;
import dev.hookbeans.harness.internal.scan.PatternMatch;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.scan.SourceFileReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the patterns and the skill gate to Write and Edit tool calls. */
final class FileWriteHandler {

    private final PatternScanner scanner;
    private final ShellChangeHandler shellChanges;
    private final PreWriteContentCache contentCache = new PreWriteContentCache();

    FileWriteHandler(PatternScanner scanner, ShellChangeHandler shellChanges) {
        this.scanner = scanner;
        this.shellChanges = shellChanges;
    }

    /** Checks the content that the call would write against the pre-call patterns, then the skill gate. */
    PreToolUse.Decision checkBeforeWrite(PreToolUse event, HarnessInvocation invocation) {
        FileWrite write = FileWrite.of(event).orElse(null);
        String current = write == null ? null : readTextOrNull(write.resolveSourcePath(event.cwd()));
        if (write == null || current == null) {
            return PreToolUse.pass();
        }
        contentCache.replaceContent(event.sessionId(), write.file(), current);
        String predictedContent = write.predictContent(current);
        List<PatternMatch> matches = scanner.scanChange(
                        findPatterns(invocation, write, Action::isBeforeCall), write.file(), current, predictedContent)
                .matches();
        PreToolUse.Decision patternDecision = createDecision(matches);
        if (matches.stream().anyMatch(match -> match.pattern().action() == Action.DENY)) {
            return patternDecision;
        }
        SkillGate gate = new SkillGate(invocation, write.file(), predictedContent);
        Optional<String> denialReason = gate.findDenialReason(event.toolUseId());
        if (denialReason.isPresent()) {
            return PreToolUse.deny(denialReason.get());
        }
        String advice = invocation.hasAgentCapability(Capability.CONTEXT_BEFORE_TOOL) ? gate.renderPendingAdvice() : "";
        return advice.isEmpty() ? patternDecision : patternDecision.withContext(advice);
    }

    /** Returns feedback on the lines that the call added, or an empty string. */
    String checkAfterWrite(PostToolUse event, HarnessInvocation invocation) {
        FileWrite write = FileWrite.of(event).orElse(null);
        String written = write == null ? null : readTextOrNull(write.file());
        if (write == null || written == null) {
            return "";
        }
        // The first hunk of a patch reports the entire file's change, so later hunks see no difference.
        Optional<String> cachedContent = contentCache.replaceContent(event.sessionId(), write.file(), written);
        String before = event.toolResponse()
                .path("originalFile")
                .stringValueOpt()
                .or(() -> cachedContent)
                .orElseGet(() -> write.estimatePreviousContent(written));
        List<PatternMatch> matches = scanner.scanChange(
                        findPatterns(invocation, write, Action.FEEDBACK::equals), write.file(), before, written)
                .matches();
        shellChanges.markReported(invocation, matches);
        String advice = invocation.hasAgentCapability(Capability.CONTEXT_BEFORE_TOOL)
                ? ""
                : new SkillGate(invocation, write.file(), written).renderPendingAdvice();
        return (FeedbackFormatter.formatMatches(invocation, "what you just wrote matches known mistakes.", matches)
                        + "\n\n" + advice)
                .strip();
    }

    /** Returns the decision for the strictest action among the matches: deny, then ask, then advise. */
    static PreToolUse.Decision createDecision(List<PatternMatch> matches) {
        for (Action action : List.of(Action.DENY, Action.ASK, Action.ADVISE)) {
            String reason = formatMostSevere(
                    matches.stream().filter(match -> match.pattern().action() == action));
            if (!reason.isEmpty()) {
                return switch (action) {
                    case DENY -> PreToolUse.deny(reason);
                    case ASK -> PreToolUse.ask(reason);
                    default -> PreToolUse.addContext(reason);
                };
            }
        }
        return PreToolUse.pass();
    }

    /** Formats the most severe match with its guidance. Returns an empty string if there are no matches. */
    static String formatMostSevere(Stream<PatternMatch> matches) {
        return matches.min(PatternMatch.BY_SEVERITY)
                .map(match -> "Hookbeans harness: `" + match.snippet() + "` matches "
                        + match.pattern().name() + ". " + match.formatSummary() + "\n\n"
                        + match.pattern().guidance())
                .map(text -> text.substring(0, Math.min(5_000, text.length())).strip())
                .orElse("");
    }

    private static List<PackPattern> findPatterns(
            HarnessInvocation invocation, FileWrite write, Predicate<Action> actionFilter) {
        List<PackPattern> patterns = invocation.project().getEnabledPatterns().stream()
                .filter(pattern ->
                        actionFilter.test(pattern.action()) && pattern.scope().matchesTool(write.tool()))
                .toList();
        return PatternScanner.filterByPath(patterns, invocation.project().getRoot(), write.file());
    }

    /** Returns the file's text, or null if it is too large or unreadable. Such a file is not checked. */
    static @Nullable String readTextOrNull(Path file) {
        try {
            return SourceFileReader.readText(file);
        } catch (DocumentException _) {
            return null;
        }
    }
}
