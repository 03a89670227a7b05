package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.JournalEntry.HookExecution;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ActivityTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private void appendEvent(String session, String tool, String decision, String payload) {
        List<HookExecution> parts = List.of(new HookExecution("Shell#history", decision, 1_200, null));
        String project = console.getEnvironment().getHome().toString();
        console.getJournal()
                .append(new JournalEntry(
                        Instant.now(),
                        "guard",
                        "claude",
                        "PreToolUse",
                        session,
                        project,
                        tool,
                        decision,
                        1_500,
                        parts,
                        null,
                        payload));
    }

    @Test
    void emptyJournalShowsInstallInstructions() throws IOException {
        assertThat(console.get("/activity").text()).contains("No events yet", "hooks install");
    }

    @Test
    void showsDecisionAndHookExecutions() throws IOException {
        appendEvent("s1", "Bash", "deny", null);
        assertThat(console.get("/activity").select("tbody tr").text())
                .contains("deny PreToolUse Bash Shell#history deny 1.2 ms home claude guard s1 1.5 ms");
        assertThat(console.get("/activity/1").select("main").text()).contains("guard", "Shell#history");
        assertThat(console.get("/activity/timeline?session=s1").select(".timeline > li"))
                .hasSize(1);
    }

    @Test
    void countsAndFiltersReportOnlyDecisions() throws IOException {
        List.of("would-deny", "deny", "would-deny").forEach(decision -> appendEvent("s1", "Bash", decision, null));

        assertThat(console.get("/activity").select(".legend li").eachText()).containsExactly("deny1", "would-deny2");
        assertThat(console.get("/activity").select("option").eachText()).contains("would-deny");
        assertThat(console.get("/activity?decision=would-deny").select("tbody tr"))
                .hasSize(2);
    }

    @Test
    void pagingPreservesFilters() throws IOException {
        for (int i = 0; i < 110; i++) {
            appendEvent("a&b c+", "Bash", i % 2 == 0 ? "deny" : "pass", null);
        }
        Document first = console.get("/activity?decision=deny&session=a%26b+c%2B&hook=Shell%23history");
        assertThat(first.select("tbody .badge").eachText()).hasSize(50).containsOnly("deny");
        Document second = console.get(first.expectFirst("a:contains(Older)").attr("href"));
        assertThat(second.select("tbody .badge").eachText()).hasSize(5).containsOnly("deny");
    }

    @Test
    void pollReturnsContentOnlyForNewEvents() throws IOException {
        String poll = console.get("/activity").expectFirst("#live").attr("hx-get");
        assertThat(console.createRequest(poll)
                        .header("HX-Request", "true")
                        .execute()
                        .statusCode())
                .isEqualTo(204);
        appendEvent("s1", "Bash", "deny", null);
        assertThat(console.createRequest(poll)
                        .header("HX-Request", "true")
                        .get()
                        .select("tbody tr"))
                .hasSize(1);
    }

    @Test
    void escapesEventText() throws IOException {
        String markup = "\"><img src=x>${7*7}__${7*7}__[[${7*7}]]";
        appendEvent(markup, markup, "pass", markup);
        for (String path : List.of("/activity", "/activity/1")) {
            Document page = console.get(path);
            assertThat(page.select("main img")).isEmpty();
            assertThat(page.text()).contains(markup);
        }
    }

    @Test
    void startsAndStopsRecording() throws IOException {
        Document recording = console.pressButton(console.get("/activity"), "15 minutes");
        assertThat(console.getJournal().isRecording()).isTrue();
        console.pressButton(recording, "Stop recording");
        assertThat(console.getJournal().isRecording()).isFalse();
    }

    @Test
    void opensAndClosesProjectFromJournal() throws IOException {
        appendEvent("s1", "Bash", "pass", null);
        console.pressButton(console.get("/projects").expectFirst("section:contains(Seen by hooks)"), "Open");
        Document projects = console.get("/projects");
        assertThat(projects.select("section:contains(started here) strong").eachText())
                .contains("project", "home");
        assertThat(console.pressButton(projects.expectFirst("main li:has(strong:matches(^home$))"), "Close")
                        .select("section:contains(started here) strong")
                        .eachText())
                .doesNotContain("home");
    }

    @Test
    void deletingRecordingsAsksFirstAndReportsCount() throws IOException {
        appendEvent("s1", "Bash", "deny", "{}");

        var confirmation = console.get("/activity/forget");
        assertThat(console.getJournal().find(1).orElseThrow().recorded()).isTrue();

        assertThat(console.pressButton(confirmation, "Delete all recordings").text())
                .contains("Deleted 1 recording.");
        assertThat(console.getJournal().find(1).orElseThrow().recorded()).isFalse();
    }

    @Test
    void chartsOmitTrialEvents() throws IOException {
        appendEvent("trial-0123abcd", "Bash", "deny", null);
        assertThat(console.get("/activity").select(".chart")).isEmpty();
        appendEvent("s1", "Bash", "pass", null);
        Document page = console.get("/activity");
        assertThat(page.select("tbody tr")).hasSize(2);
        assertThat(page.select(".legend").text()).contains("pass").doesNotContain("deny");
    }

    @Test
    void sessionFilterOffersEarlierSessionsWithDistinctLabels() throws IOException {
        appendEvent("01a2d722-0000-7000-8000-00000000aaaa", "Bash", "pass", null);
        for (int i = 0; i < 510; i++) {
            appendEvent("01a2d722-0000-7000-8000-00000000bbbb", "Bash", "pass", null);
        }
        assertThat(console.get("/activity").select("[name=session] option").eachText())
                .containsExactly("All sessions", "01a2d722…bbbb", "01a2d722…aaaa");
    }

    @Test
    void pollRemovesBannerWhenRecordingEnds() throws IOException {
        Document recording = console.pressButton(console.get("/activity"), "15 minutes");
        assertThat(recording.expectFirst("#live").text()).contains("Recording payloads");
        console.getJournal().recordFor(Duration.ZERO);
        assertThat(console.createRequest(recording.expectFirst("#live").attr("hx-get"))
                        .header("HX-Request", "true")
                        .get()
                        .expectFirst("#live")
                        .text())
                .doesNotContain("Recording payloads");
    }
}
