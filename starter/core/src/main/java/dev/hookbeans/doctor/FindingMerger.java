package dev.hookbeans.doctor;

import dev.hookbeans.document.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Merges the findings in one file that have one cause, such as a missing script that many hooks run. */
final class FindingMerger {

    private static final Pattern FIRST_QUOTED_TEXT = Pattern.compile("`[^`]*`");

    /** For each code, the part of the message that names the cause. */
    private static final Map<String, Pattern> CAUSE_PATTERNS = Map.of(
            "script-missing",
            FIRST_QUOTED_TEXT,
            "script-not-executable",
            FIRST_QUOTED_TEXT,
            "script-crlf",
            FIRST_QUOTED_TEXT,
            "script-program-missing",
            FIRST_QUOTED_TEXT,
            "script-variable-unset",
            Pattern.compile("^.*, so the script `.*"),
            // An empty match: all keys that stand in for JSON comments have one cause.
            "settings-unknown-key",
            Pattern.compile("(?i)^(?=`([^`]*\\.)?(//|#|[_$][^`.]*comment|comment)[^`.]*`)"),
            "component-link-broken",
            FIRST_QUOTED_TEXT,
            "mcp-variable-unset",
            Pattern.compile("^\\w+"),
            "rule-shadowed",
            Pattern.compile("(?s) never decides: .*"),
            "install-marketplace-unknown",
            Pattern.compile("@[^@`]*`"));

    /** The key by which findings are grouped. */
    private record Cause(String code, Path file, String text) {}

    private FindingMerger() {}

    static List<Finding> merge(List<Finding> findings) {
        Map<Object, List<Finding>> groups = new LinkedHashMap<>();
        findings.forEach(finding -> groups.computeIfAbsent(findCause(finding), _ -> new ArrayList<>())
                .add(finding));
        return groups.values().stream().map(FindingMerger::mergeGroup).toList();
    }

    private static Object findCause(Finding finding) {
        Pattern pattern = CAUSE_PATTERNS.get(finding.code());
        Matcher cause = pattern == null ? null : pattern.matcher(finding.message());
        return cause != null && cause.find()
                ? new Cause(finding.code(), finding.origin().file(), cause.group())
                : finding.withoutFix();
    }

    /** Merges {@code group} into the finding that states the most consequences. */
    private static Finding mergeGroup(List<Finding> group) {
        if (group.size() == 1) {
            return group.getFirst();
        }
        Finding kept = Collections.max(
                group, Comparator.comparingInt(finding -> finding.message().split("\\. ", -1).length));
        String message = kept.message() + " The same cause affects " + (group.size() - 1) + " more in this file.";
        return new Finding(kept.code(), kept.severity(), kept.origin(), message, kept.action(), kept.fix());
    }
}
