package dev.hookbeans.sample.ticketcheck;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.ReportOnly;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellWord;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Requires an open ticket in each commit message, and reports subjects that are too long. */
@ClaudeHooks
class CommitPolicy {

    private final TicketRepository tickets;

    CommitPolicy(TicketRepository tickets) {
        this.tickets = tickets;
    }

    @OnPreToolUse
    PreToolUse.Decision requireOpenTicket(ShellScript script, TicketProperties properties) {
        Pattern ticketId = Pattern.compile("\\b" + properties.prefix() + "-\\d+\\b");
        return findMessages(script)
                        .allMatch(message -> ticketId.matcher(message)
                                .results()
                                .anyMatch(id -> tickets.existsByIdAndClosedFalse(id.group())))
                ? PreToolUse.pass()
                : PreToolUse.deny("Name an open " + properties.prefix() + " ticket in the commit's -m message.");
    }

    @ReportOnly
    @OnPreToolUse
    PreToolUse.Decision limitSubjectLength(ShellScript script, TicketProperties properties) {
        return findMessages(script)
                        .flatMap(message -> message.lines().limit(1))
                        .anyMatch(subject -> subject.length() > properties.maxSubjectLength())
                ? PreToolUse.deny("Keep the subject within " + properties.maxSubjectLength() + " characters.")
                : PreToolUse.pass();
    }

    /** Returns the message of each commit. A word that is computed at run time contributes its source text. */
    private static Stream<String> findMessages(ShellScript script) {
        return script.findCommands("git", "commit")
                .map(commit -> commit.findOptionValues("-m", "--message").stream()
                        .map(ShellWord::text)
                        .collect(Collectors.joining("\n\n")));
    }
}
