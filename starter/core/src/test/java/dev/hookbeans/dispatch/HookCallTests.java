package dev.hookbeans.dispatch;

import static dev.hookbeans.dispatch.DispatchTestSupport.ISOLATED_ENVIRONMENT;
import static dev.hookbeans.dispatch.DispatchTestSupport.createBashPayload;
import static dev.hookbeans.dispatch.DispatchTestSupport.createDispatcher;
import static dev.hookbeans.dispatch.DispatchTestSupport.createRequest;
import static dev.hookbeans.dispatch.DispatchTestSupport.loadPayload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.Limits;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.Stop;
import dev.hookbeans.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the context of an event: session state, project root and subscribers. */
class HookCallTests {

    record Visits(int count) {}

    private static final Hook COUNTER = Hook.on(PreToolUse.class)
            .decide((event, call) -> PreToolUse.deny(""
                    + call.state(Visits.class)
                            .update(new Visits(0), before -> new Visits(before.count() + 1))
                            .count()));

    @TempDir
    Path folder;

    @Test
    void stateIsAtomicPerSessionAndSurvivesRestart() {
        try (Store store = Store.in(folder);
                Dispatcher dispatcher = createDispatcher(store, COUNTER)) {
            assertThat(IntStream.range(0, 200).parallel().mapToObj(i -> countVisit(dispatcher, "one")))
                    .doesNotHaveDuplicates();
            assertThat(countVisit(dispatcher, "two")).isEqualTo("1");
        }
        try (Store store = Store.in(folder);
                Dispatcher dispatcher = createDispatcher(store, COUNTER)) {
            assertThat(countVisit(dispatcher, "one")).isEqualTo("201");
        }
    }

    @Test
    void dropsEventsForSlowSubscriberWithoutBlocking() {
        Semaphore release = new Semaphore(0);
        List<String> stops = new CopyOnWriteArrayList<>();
        try (Store store = Store.inMemory();
                Dispatcher dispatcher = createDispatcher(store)) {
            dispatcher.events().subscribe(HookEvent.class, event -> release.acquireUninterruptibly());
            dispatcher.events().subscribe(Stop.class, stop -> {
                stops.add(HookCall.current().orElseThrow().event().eventName());
                throw new IllegalStateException();
            });
            DispatchRequest call = createRequest(createBashPayload("ls"));
            IntStream.range(0, Limits.SUBSCRIBER_BACKLOG + 10).forEach(i -> dispatcher.dispatch(call));
            dispatcher.dispatch(createRequest(loadPayload("Stop")));
            dispatcher.dispatch(createRequest(loadPayload("Stop")));

            await().until(() -> stops.equals(List.of("Stop", "Stop")));
            assertThat(dispatcher.events().dropped()).isPositive();
            release.release(Integer.MAX_VALUE / 2);
        }
    }

    @Test
    void resolvesProjectRootToInitialDirectoryOrCurrentWorktree() throws IOException {
        Path main = folder.resolve("main");
        Path tree = main.resolve(".claude/worktrees/x");
        write(main.resolve(".git/worktrees/x/commondir"), "../..\n");
        write(tree.resolve(".git"), "gitdir: " + main.resolve(".git/worktrees/x") + "\n");
        write(main.resolve(".git/modules/lib/HEAD"), "");
        write(main.resolve("lib/.git"), "gitdir: ../.git/modules/lib\n");
        write(folder.resolve("other/.git/HEAD"), "");

        assertThat(resolveRoot(main, main.resolve("src"))).isEqualTo(main);
        assertThat(resolveRoot(main, main.resolve("lib"))).as("a submodule").isEqualTo(main);
        assertThat(resolveRoot(main, folder.resolve("other"))).isEqualTo(main);
        assertThat(resolveRoot(main, tree.resolve("src"))).isEqualTo(tree);
        assertThat(resolveRoot(main.resolve("module"), tree)).isEqualTo(tree.resolve("module"));
        assertThat(ProjectRootResolver.resolveRoot(tree.resolve("src/main"), ISOLATED_ENVIRONMENT))
                .as("unnamed")
                .isEqualTo(tree);
    }

    private static Path resolveRoot(Path started, Path cwd) {
        return ProjectRootResolver.resolveRoot(
                cwd, ISOLATED_ENVIRONMENT.with("CLAUDE_PROJECT_DIR", started.toString()));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static String countVisit(Dispatcher dispatcher, String session) {
        return dispatcher
                .dispatch(createRequest(createBashPayload("ls").put("session_id", session)))
                .answer()
                .reason();
    }
}
