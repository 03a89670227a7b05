package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.JournalEntry.HookExecution;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.PostgresServer;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged console on the journal of a policy server, in a real PostgreSQL. */
class SharedJournalClientIT {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");
    private static final Pattern LINK = Pattern.compile("(http://127\\.0\\.0\\.1:\\d+)/\\S+");

    @Test
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void activityShowsAndFiltersServerEntries(@TempDir Path directory) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory);
                PostgresServer postgres = PostgresServer.start(testEnvironment);
                Store server = Store.at(postgres.getJdbcUrl())) {
            server.journal().append(createEntry("deny", "Shell#history"));
            server.journal().append(createEntry("pass", "Audit#note"));
            server.journal().flush();

            List<String> command = TestEnvironment.buildJavaJarCommand(
                    JAR,
                    "--no-browser",
                    "--port",
                    "" + TestEnvironment.findFreePort(),
                    "--hookbeans.store.url=" + postgres.getJdbcUrl());
            MatchResult link = testEnvironment
                    .start(testEnvironment.createProcessBuilder(command).redirectErrorStream(true))
                    .inputReader()
                    .lines()
                    .flatMap(line -> LINK.matcher(line).results())
                    .findFirst()
                    .orElseThrow();
            Connection session = Jsoup.newSession().ignoreContentType(true).timeout(120_000);
            session.referrer(session.newRequest(link.group()).execute().url().toString());
            String activity = link.group(1) + "/activity";

            assertThat(session.newRequest(activity).get().select("tbody .badge").eachText())
                    .containsExactly("pass", "deny");
            Document filtered =
                    session.newRequest(activity + "?hook=Shell%23history").get();
            assertThat(filtered.select("tbody .badge").eachText()).containsExactly("deny");
            assertThat(filtered.select("option").eachAttr("value")).contains("/their/project", "Audit#note");
            assertThat(session.newRequest(activity + "/timeline?session=s1")
                            .get()
                            .select(".timeline > li"))
                    .hasSize(2);
        }
    }

    private static JournalEntry createEntry(String decision, String bean) {
        List<HookExecution> parts = List.of(new HookExecution(bean, decision, 1_200, null));
        return new JournalEntry(
                Instant.now(),
                "policy",
                "claude",
                "PreToolUse",
                "s1",
                "/their/project",
                "Bash",
                decision,
                1_500,
                parts,
                null,
                null);
    }
}
