package dev.hookbeans.test;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.beans.HookArgumentResolver;
import dev.hookbeans.beans.internal.AnnotatedHookFactory;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookInterceptor;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.dispatch.OneShot;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.store.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.lang.CheckReturnValue;
import org.springframework.test.context.transaction.TestTransaction;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Simulates an agent. Events pass as bytes through the real codec and dispatcher, in a temporary home and project, and
 * all belong to one session.
 *
 * <pre>{@code
 * assertThat(hooks.preToolUse().bash("git push --force")).isDenied().reason().contains("lease");
 * }</pre>
 */
public final class HookTester extends EventFixtures implements AutoCloseable {

    static final String APPLICATION = "test";

    private static final Duration LISTENER_TIMEOUT = Duration.ofMinutes(1);

    private static final boolean TRANSACTIONS_PRESENT = ClassUtils.isPresent(
            "org.springframework.transaction.PlatformTransactionManager", HookTester.class.getClassLoader());

    private final Dispatcher dispatcher;
    private final Sandbox sandbox;
    private final AgentAdapter agent;
    private final Supplier<String> session;
    private final Runnable closeAction;

    private HookTester(
            Dispatcher dispatcher,
            Sandbox sandbox,
            AgentAdapter agent,
            Supplier<String> session,
            Runnable closeAction) {
        this.dispatcher = dispatcher;
        this.sandbox = sandbox;
        this.agent = agent;
        this.session = session;
        this.closeAction = closeAction;
    }

    /**
     * A tester with no Spring context. Close it, or keep it in an {@code @AutoClose} field.
     *
     * @param hooks each a {@link Hook}, a {@link HookProvider}, an object with hook methods, a {@link
     *     HookInterceptor} or a {@link HookArgumentResolver}
     */
    public static HookTester of(Object... hooks) {
        AnnotatedHookFactory factory = new AnnotatedHookFactory(filterByType(hooks, HookArgumentResolver.class));
        List<Hook> all = Stream.of(hooks)
                .flatMap(source -> collectHooks(source, factory).stream())
                .toList();
        Store store = Store.inMemory();
        Sandbox sandbox = Sandbox.create();
        Dispatcher dispatcher = new Dispatcher(all, store, DispatchOptions.of(APPLICATION))
                .withInterceptors(filterByType(hooks, HookInterceptor.class));
        return new HookTester(dispatcher, sandbox, AgentAdapter.named("claude"), sandbox::getSessionId, () -> {
            dispatcher.close();
            store.close();
            sandbox.close();
        });
    }

    /** Creates a tester for a custom {@code dispatcher}. The caller must close both arguments. */
    public static HookTester of(Dispatcher dispatcher, Sandbox sandbox) {
        return new HookTester(dispatcher, sandbox, AgentAdapter.named("claude"), sandbox::getSessionId, () -> {});
    }

    /** Returns a tester with the same hooks and files that simulates {@code agent}, such as {@code codex}. */
    @CheckReturnValue
    public HookTester as(String agent) {
        return new HookTester(dispatcher, sandbox, AgentAdapter.named(agent), session, closeAction);
    }

    /** Returns a tester with the same hooks and files, in a new session without state. */
    @CheckReturnValue
    public HookTester newSession() {
        String id = UUID.randomUUID().toString();
        return new HookTester(dispatcher, sandbox, agent, () -> id, closeAction);
    }

    @Override
    public Sandbox.Directory project() {
        return sandbox.project();
    }

    public Sandbox.Directory home() {
        return sandbox.home();
    }

    public Sandbox sandbox() {
        return sandbox;
    }

    @Override
    HookRequest createBaseRequest(String name) {
        return new HookRequest(this, DefaultPayloads.createEvent(name, session.get(), sandbox), false);
    }

    /** Creates a request from a payload captured from this agent, relocated to the sandbox and this session. */
    @CheckReturnValue
    public HookRequest captured(String json) {
        ObjectNode payload = EventCodec.parse(json.getBytes(StandardCharsets.UTF_8));
        return new HookRequest(this, DefaultPayloads.relocateToSandbox(payload, agent, session.get(), sandbox), true);
    }

    /** As {@link #captured(String)}, from a file. */
    @CheckReturnValue
    public HookRequest captured(Path file) {
        try {
            return captured(Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends {@code payload} verbatim. It need not be a valid event or valid JSON. */
    public HookResult send(String payload) {
        requireNoTestTransaction();
        Outcome dispatchResult = dispatcher.dispatch(
                new DispatchRequest(agent, payload.getBytes(StandardCharsets.UTF_8), createEnvironment()));
        awaitListeners();
        return new HookResult(dispatchResult);
    }

    /** Handles {@code stdin} as {@code hooks run} would, in this JVM. */
    public OneShotResult runOneShot(String stdin) {
        requireNoTestTransaction();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        OneShot.Result result = OneShot.run(
                dispatcher,
                agent,
                createEnvironment(),
                new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)),
                out,
                new PrintStream(err, true, StandardCharsets.UTF_8));
        awaitListeners();
        HookException failure = result.failure();
        return new OneShotResult(
                out.toString(StandardCharsets.UTF_8),
                err.toString(StandardCharsets.UTF_8),
                result.exitCode(),
                failure == null ? null : failure.kind());
    }

    @Override
    public void close() {
        closeAction.run();
    }

    JsonNode toNativePayload(ObjectNode payload) {
        return agent.toNativePayload(payload);
    }

    private UserEnvironment createEnvironment() {
        return sandbox.environment().with("CLAUDE_PROJECT_DIR", project().root().toString());
    }

    private static void requireNoTestTransaction() {
        if (TRANSACTIONS_PRESENT && TestTransaction.isActive()) {
            throw new IllegalStateException(
                    "Hooks run on another thread, so they cannot read the uncommitted changes of"
                            + " a @Transactional test, and their own changes are not rolled back. Remove @Transactional and"
                            + " delete the test data afterwards, or first call TestTransaction.flagForCommit() and"
                            + " TestTransaction.end().");
        }
    }

    private void awaitListeners() {
        if (!Thread.currentThread().isInterrupted() && !dispatcher.events().awaitSubscribers(LISTENER_TIMEOUT)) {
            throw new AssertionError(
                    "An event listener did not return within " + LISTENER_TIMEOUT.toSeconds() + " seconds.");
        }
    }

    private static <T> List<T> filterByType(Object[] sources, Class<T> type) {
        return Stream.of(sources).filter(type::isInstance).map(type::cast).toList();
    }

    private static List<Hook> collectHooks(Object source, AnnotatedHookFactory factory) {
        List<Hook> hooks = new ArrayList<>(factory.createHooks(source));
        if (source instanceof Hook hook) {
            hooks.add(hook);
        } else if (source instanceof HookProvider provider) {
            hooks.addAll(provider.hooks());
        } else if (hooks.isEmpty() && !(source instanceof HookInterceptor || source instanceof HookArgumentResolver)) {
            throw new IllegalArgumentException(source.getClass().getName()
                    + " has no hook methods. Pass a Hook, a HookProvider, or an instance of a @ClaudeHooks class.");
        }
        return hooks;
    }
}
