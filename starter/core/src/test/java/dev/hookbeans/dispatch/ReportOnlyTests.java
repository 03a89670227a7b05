package dev.hookbeans.dispatch;

import static dev.hookbeans.dispatch.DispatchTestSupport.createBashPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.createDispatcher;
import static dev.hookbeans.dispatch.DispatchTestSupport.createRequest;
import static dev.hookbeans.dispatch.DispatchTestSupport.dispatch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportOnlyTests {

    @Test
    void journalsDenialWithoutSendingIt() {
        Hook hook = createGuard(PreToolUse.deny("No").andStop("Stop")).asReportOnly();

        assertThat(dispatch(createBashPayload("ls"), hook).response().stdout()).isEqualTo("{}");
        assertThat(recordEntry(hook).decision()).isEqualTo("would-deny");
    }

    @Test
    void journalsRuleNameButNotReasonOfMarkedDecision() {
        JournalEntry entry =
                recordEntry(createGuard(PreToolUse.ask("quotes the command").reportOnly("force-push")));

        assertThat(entry.decision()).isEqualTo("would-ask");
        assertThat(entry.parts().getFirst().detail()).isEqualTo("force-push");
    }

    @Test
    void enforcedDecisionDeterminesJournalEntry() {
        JournalEntry entry =
                recordEntry(createGuard(PreToolUse.deny("No").reportOnly()), createGuard(PreToolUse.ask("Sure?")));

        assertThat(entry.decision()).isEqualTo("ask");
        assertThat(entry.parts()).map(JournalEntry.HookExecution::outcome).containsExactly("would-deny", "ask");
    }

    @Test
    void laterGuardEvaluatesInputWithoutReportedRewrite() {
        Hook rewrite = Hook.on(PreToolUse.class).rewrite(_ -> PreToolUse.rewrite(Map.of("command", "pwd")));
        Hook guard = Hook.on(PreToolUse.class).tool(BashInput.class).decide(bash -> PreToolUse.deny(bash.command()));

        Outcome outcome = dispatch(createBashPayload("ls"), rewrite.asReportOnly(), guard);

        assertThat(outcome.answer().reason()).isEqualTo("ls");
        assertThat(outcome.parts()).map(HookExecution::label).containsExactly("would-rewrite", "deny");
    }

    @Test
    void sendsAnswerThatHasOnlyContext() {
        Hook hook = createGuard(PreToolUse.addContext("Hint")).asReportOnly();

        assertThat(dispatch(createBashPayload("ls"), hook).answer().context()).containsExactly("Hint");
    }

    @Test
    void failureDeniesNothing() {
        Hook hook = Hook.on(PreToolUse.class).decide(_ -> {
            throw new IOException();
        });

        assertThat(dispatch(createBashPayload("ls"), hook.asReportOnly()).answer())
                .isEqualTo(Answer.PASS);
    }

    private static Hook createGuard(PreToolUse.Decision decision) {
        return Hook.on(PreToolUse.class).decide(_ -> decision);
    }

    /** Dispatches a Bash event to {@code hooks}, and returns its journal entry. */
    private static JournalEntry recordEntry(Hook... hooks) {
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = createDispatcher(store, hooks)) {
            dispatcher.dispatch(createRequest(createBashPayload("ls")));
            store.journal().flush();
            return store.journal().findLatest(Map.of(), 1).getFirst().entry();
        }
    }
}
