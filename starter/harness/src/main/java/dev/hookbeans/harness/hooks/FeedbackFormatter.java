package dev.hookbeans.harness.hooks;

import dev.hookbeans.harness.internal.UsageCounter;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.scan.PatternMatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Formats matches as feedback for the model: the locations, most severe first, then each pattern's guidance once per
 * context window.
 */
final class FeedbackFormatter {

    /**
     * The maximum feedback length. It leaves space for the gate's advice and other hooks within the agent's limit of
     * 10,000 characters.
     */
    private static final int MAX_LENGTH = 7_000;

    private static final int MAX_LOCATIONS_PER_PATTERN = 5;

    private FeedbackFormatter() {}

    /** Returns the feedback, or an empty string if there are no matches. Also updates the usage counts. */
    static String formatMatches(HarnessInvocation invocation, String introduction, List<PatternMatch> matches) {
        if (matches.isEmpty()) {
            return "";
        }
        Map<String, List<PatternMatch>> byPattern = new LinkedHashMap<>();
        Set<String> seenLocations = new HashSet<>();
        matches.stream()
                .sorted(PatternMatch.BY_SEVERITY)
                .filter(match -> seenLocations.add(match.pattern().name() + " " + match.file() + ":" + match.line()))
                .forEach(match -> byPattern
                        .computeIfAbsent(match.pattern().name(), _ -> new ArrayList<>())
                        .add(match));
        invocation.incrementUsage(
                UsageCounter.MATCH,
                byPattern.values().stream()
                        .flatMap(List::stream)
                        .map(match -> match.pattern().name())
                        .toList());

        StringBuilder text = new StringBuilder("Hookbeans harness: " + introduction
                + " Fix each, or say why it is right here. A comment `hookbeans-ignore: NAME` on the line silences one"
                + " that is meant.\n");
        List<PackPattern> listed = new ArrayList<>();
        for (List<PatternMatch> group : byPattern.values()) {
            String entry = formatPatternEntry(invocation, group);
            if (text.length() + entry.length() > MAX_LENGTH) {
                text.append("\n")
                        .append(byPattern.size() - listed.size())
                        .append(" more patterns matched; `hookbeans scan` lists them.\n");
                return text.toString().strip();
            }
            text.append(entry);
            listed.add(group.getFirst().pattern());
        }
        appendSkills(invocation, listed, text);
        appendGuidance(invocation, listed, text);
        return text.toString().strip();
    }

    private static String formatPatternEntry(HarnessInvocation invocation, List<PatternMatch> group) {
        PackPattern pattern = group.getFirst().pattern();
        String description = pattern.description()
                .substring(0, Math.min(300, pattern.description().length()));
        StringBuilder entry =
                new StringBuilder("\n[" + pattern.level() + "] " + pattern.name() + ": " + description + "\n");
        group.stream()
                .limit(MAX_LOCATIONS_PER_PATTERN)
                .forEach(match -> entry.append("  " + invocation.toRelativePath(match.file()) + ":" + match.line()
                        + ": " + match.snippet() + (match.note().isEmpty() ? "" : " (" + match.note() + ")") + "\n"));
        if (group.size() > MAX_LOCATIONS_PER_PATTERN) {
            entry.append("  and " + (group.size() - MAX_LOCATIONS_PER_PATTERN) + " more\n");
        }
        return entry.toString();
    }

    private static void appendSkills(HarnessInvocation invocation, List<PackPattern> patterns, StringBuilder text) {
        Set<String> readSkills = invocation.getContextState().skills();
        List<String> unread = patterns.stream()
                .flatMap(pattern -> pattern.skills().stream())
                .distinct()
                .filter(skill -> !readSkills.contains(skill))
                .map(skill -> invocation
                        .project()
                        .findSkillFile(skill)
                        .map(file -> skill + " (" + invocation.toRelativePath(file) + ")")
                        // A pack may suggest a skill that is installed by other means.
                        .orElse(isPackSkill(invocation, skill) ? "" : skill))
                .filter(hint -> !hint.isEmpty())
                .limit(10)
                .toList();
        if (!unread.isEmpty()) {
            text.append("\nSuggested skills: ")
                    .append(String.join(", ", unread))
                    .append("\n");
        }
    }

    private static boolean isPackSkill(HarnessInvocation invocation, String skill) {
        return invocation.project().getPacks().stream()
                .anyMatch(pack -> pack.skills().containsKey(skill));
    }

    /**
     * Appends the guidance of {@code patterns}. Guidance that exceeds the length limit is not marked as sent, so the
     * pattern's next match includes it.
     */
    private static void appendGuidance(HarnessInvocation invocation, List<PackPattern> patterns, StringBuilder text) {
        Set<String> sentKeys = invocation.getContextState().sentMessageKeys();
        List<String> added = new ArrayList<>();
        for (PackPattern pattern : patterns) {
            String key = "pattern:" + pattern.name();
            String body = "\n## " + pattern.name() + "\n" + pattern.guidance() + "\n";
            if (pattern.guidance().isEmpty() || sentKeys.contains(key)) {
                continue;
            }
            if (text.length() + body.length() > MAX_LENGTH) {
                text.append("\nFurther guidance is left out for length.");
                break;
            }
            text.append(body);
            added.add(key);
        }
        if (!added.isEmpty()) {
            invocation.updateContextState(
                    contextState -> contextState.sentMessageKeys().addAll(added));
        }
    }
}
