package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.store.Journal;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.PostgresServer;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two replicas of the policy server on one real PostgreSQL. */
class ReplicasClientIT {

    private static final Pattern RUN_COUNT_PATTERN = Pattern.compile("this command (\\d+) times");
    private static final String EVENT = """
            {"session_id":"one","cwd":"/their/project","hook_event_name":"PostToolUse","tool_name":"Bash",
             "tool_input":{"command":"mvn test"},"tool_response":{"stdout":""}}""";

    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void countsSessionExactlyAcrossReplicasAndFailover(@TempDir Path directory) throws Exception {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory);
                PostgresServer postgres = PostgresServer.start(testEnvironment);
                Store store = Store.at(postgres.getJdbcUrl())) {
            int[] ports = {TestEnvironment.findFreePort(), TestEnvironment.findFreePort()};
            Process first = PolicyServerClientIT.startServerOnPort(
                    testEnvironment, ports[0], "--hookbeans.store.url=" + postgres.getJdbcUrl());
            PolicyServerClientIT.startServerOnPort(
                    testEnvironment, ports[1], "--hookbeans.store.url=" + postgres.getJdbcUrl());

            List<Integer> alternatingCounts = IntStream.range(0, 6)
                    .mapToObj(i -> sendEventAndGetRunCount(ports[i % 2]))
                    .toList();
            List<Integer> concurrentCounts = IntStream.range(0, 200)
                    .parallel()
                    .mapToObj(i -> sendEventAndGetRunCount(ports[i % 2]))
                    .toList();
            await().atMost(Duration.ofMinutes(1)).until(() -> readJournal(store).size() == 206);
            List<Integer> failoverCounts = sendEventsWhileKillingFirstReplica(first, ports);

            assertThat(alternatingCounts).containsExactly(0, 0, 3, 4, 5, 6);
            assertThat(concurrentCounts)
                    .containsExactlyInAnyOrderElementsOf(
                            IntStream.rangeClosed(7, 206).boxed().toList());
            // The event that the kill interrupted may have been counted without a response.
            assertThat(failoverCounts).isSorted().doesNotHaveDuplicates().allMatch(count -> count > 206);
            assertThat(failoverCounts.get(failoverCounts.size() - 1) - 206 - failoverCounts.size())
                    .isIn(0, 1);
            assertThat(store.journal().listFilterValues(Journal.FilterField.PROJECT, 9))
                    .containsExactly("/their/project");
            assertThat(testEnvironment.getStateDirectory()).doesNotExist();
        }
    }

    /**
     * Alternates between the replicas until the first is killed, then sends 50 more events. Returns the reported
     * counts.
     */
    private List<Integer> sendEventsWhileKillingFirstReplica(Process first, int[] ports) {
        List<Integer> counts = new ArrayList<>();
        CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(first::destroyForcibly);
        assertThatThrownBy(() ->
                        IntStream.range(0, 100_000).forEach(i -> counts.add(sendEventAndGetRunCount(ports[i % 2]))))
                .hasCauseInstanceOf(IOException.class);
        IntStream.range(0, 50).forEach(i -> counts.add(sendEventAndGetRunCount(ports[1])));
        return counts;
    }

    private static List<Journal.StoredEntry> readJournal(Store store) {
        return store.journal().findLatest(Map.of(Journal.FilterField.SESSION, "team/one"), 1_000);
    }

    /** Sends one event and returns the run count in the loop detector's warning, or 0 if there is no warning. */
    private int sendEventAndGetRunCount(int port) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/hookbeans/hooks/claude"))
                .header("Authorization", "Bearer right-token")
                .POST(HttpRequest.BodyPublishers.ofString(EVENT))
                .build();
        try {
            String responseBody =
                    http.send(request, HttpResponse.BodyHandlers.ofString()).body();
            return RUN_COUNT_PATTERN
                    .matcher(responseBody)
                    .results()
                    .mapToInt(runs -> Integer.parseInt(runs.group(1)))
                    .sum();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
