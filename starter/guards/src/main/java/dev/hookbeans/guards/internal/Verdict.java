package dev.hookbeans.guards.internal;

import dev.hookbeans.guards.internal.rule.Hit;
import dev.hookbeans.guards.internal.rule.RuleDecision;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the guards decide about one call.
 *
 * @param matches the strictest match of each rule, strictest first
 */
public record Verdict(List<Match> matches) {

    private static final int SUBJECT_CHARS = 160;

    /** A hit with the decision that the project gives it; {@link RuleDecision#OFF} if it is exempt. */
    public record Match(Hit hit, RuleDecision decision) {

        /** Returns the command or the path that matched, shortened. */
        public String describeSubject() {
            String subject = hit.command() != null && !hit.command().words().isEmpty()
                    ? hit.command().toString()
                    : hit.path() != null ? hit.path().toString() : "";
            return subject.length() > SUBJECT_CHARS ? subject.substring(0, SUBJECT_CHARS) + "..." : subject;
        }
    }

    static Verdict of(Stream<Match> matches) {
        Set<String> ruleIds = new HashSet<>();
        return new Verdict(matches.sorted(Comparator.comparing(Match::decision).reversed())
                .filter(match -> ruleIds.add(match.hit.rule().id()))
                .toList());
    }

    public RuleDecision getDecision() {
        return matches.isEmpty() ? RuleDecision.OFF : matches.getFirst().decision;
    }

    /** Returns {@code deny}, {@code ask}, {@code report} or {@code pass}. */
    public String getLabel() {
        return getDecision() == RuleDecision.OFF ? "pass" : getDecision().toString();
    }

    /** Returns the reasons of the rules that determine the decision, each with its id and what it matched. */
    public String formatReason() {
        return matches.stream()
                .filter(match -> match.decision == getDecision())
                .map(match ->
                        match.hit.rule().reason() + " [" + match.hit.rule().id()
                                + (match.describeSubject().isEmpty() ? "" : ": " + match.describeSubject()) + "]")
                .collect(Collectors.joining("\n"));
    }
}
