package dev.hookbeans.doctor.internal;

import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.settings.Permissions.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Indexes deny and ask rules by their literal prefix, so that a rule is not compared with every other rule. */
final class RestrictionIndex {

    private final Map<String, List<Entry>> entriesByPrefix = new HashMap<>();
    private final NavigableSet<Integer> prefixLengths = new TreeSet<>();

    RestrictionIndex(List<Entry> entries) {
        for (Entry entry : entries) {
            if (entry.behavior() != PermissionRule.Behavior.ALLOW) {
                String prefix = getLiteralPrefix(entry.rule());
                entriesByPrefix.computeIfAbsent(prefix, _ -> new ArrayList<>()).add(entry);
                prefixLengths.add(prefix.length());
            }
        }
    }

    /** Returns a superset of the restrictions that cover {@code rule}, the most general first. */
    Stream<Entry> findCandidates(PermissionRule rule) {
        String text = formatKey(rule);
        return prefixLengths.headSet(text.length(), true).stream()
                .flatMap(length -> entriesByPrefix.getOrDefault(text.substring(0, length), List.of()).stream());
    }

    /** Returns the index key of {@code rule}. A rule with content covers only itself, unless it is a Bash rule. */
    private static String getLiteralPrefix(PermissionRule rule) {
        boolean hasPattern = rule.content().isEmpty() || rule.tool().equals("Bash");
        return hasPattern ? formatKey(rule).split("[: ]?[*\\\\]", 2)[0] : formatKey(rule);
    }

    private static String formatKey(PermissionRule rule) {
        return rule.tool()
                + rule.content().map(content -> "(" + content.strip()).orElse("");
    }
}
