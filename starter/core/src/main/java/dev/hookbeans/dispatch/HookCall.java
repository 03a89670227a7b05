package dev.hookbeans.dispatch;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.HookException;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.event.tool.ToolResponse;
import dev.hookbeans.internal.TrialSessions;
import dev.hookbeans.process.ProcessRunner;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.store.SessionStore;
import java.lang.reflect.Type;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** An event with its context: the environment, the project and the session state. */
public final class HookCall {

    private static final ScopedValue<HookCall> CURRENT = ScopedValue.newInstance();

    private final HookEvent event;
    private final UserEnvironment environment;
    private final @Nullable String caller;
    private final String application;
    private final SessionStore sessions;
    private final Map<Class<?>, Object> toolValues = new ConcurrentHashMap<>();
    private final AtomicInteger handlerCount = new AtomicInteger();
    private final ShellScriptCache scripts;
    private final Map<Object, Object> attributes;
    private volatile @Nullable Path projectRoot;

    HookCall(
            HookEvent event,
            UserEnvironment environment,
            @Nullable String caller,
            String application,
            SessionStore sessions) {
        this(event, environment, caller, application, sessions, new ShellScriptCache(), new ConcurrentHashMap<>());
    }

    private HookCall(
            HookEvent event,
            UserEnvironment environment,
            @Nullable String caller,
            String application,
            SessionStore sessions,
            ShellScriptCache scripts,
            Map<Object, Object> attributes) {
        this.attributes = attributes;
        this.scripts = scripts;
        this.caller = caller;
        this.event = event;
        this.environment = environment;
        this.application = application;
        this.sessions = sessions;
    }

    /** The call that this thread's hook or subscriber is handling. */
    public static Optional<HookCall> current() {
        return CURRENT.isBound() ? Optional.of(CURRENT.get()) : Optional.empty();
    }

    /** Whether a hook or subscriber is handling this call at this moment. */
    public boolean isActive() {
        return handlerCount.get() > 0;
    }

    public HookEvent event() {
        return event;
    }

    /** Whether the user sent this event from the console's Try page or {@code hooks try}. A hook should then respond as usual, but change nothing outside its session state. */
    public boolean isTrial() {
        return caller == null && TrialSessions.isTrial(event.sessionId());
    }

    /** A thread-safe map that the interceptors, argument resolvers and hooks of this event share. */
    public Map<Object, Object> attributes() {
        return attributes;
    }

    /** The application's environment, with the variables that the agent set for this event. */
    public UserEnvironment environment() {
        return environment;
    }

    /**
     * A builder for a process that runs in the {@link #projectRoot} with the calling session's {@link #environment}.
     *
     * @throws HookException for a remote {@link #caller}
     */
    public ProcessBuilder newProcessBuilder(String... command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(projectRoot().toFile());
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        return builder;
    }

    /**
     * A runner for processes in the {@link #projectRoot} with the calling session's {@link #environment}.
     *
     * @throws HookException for a remote {@link #caller}
     */
    public ProcessRunner processRunner() {
        return ProcessRunner.of(projectRoot(), environment);
    }

    /** Returns the token name or user name of the remote caller. Empty for an agent on this machine. */
    public Optional<String> caller() {
        return Optional.ofNullable(caller);
    }

    /**
     * The directory in which the session started, or the corresponding directory of the agent's current worktree.
     *
     * @throws HookException for a remote {@link #caller}
     */
    public Path projectRoot() {
        if (caller != null) {
            throw new HookException(
                    HookException.Kind.HANDLER,
                    "it needs the project, but a remote event's paths are never opened on the server");
        }
        Path root = projectRoot;
        if (root == null) {
            root = ProjectRootResolver.resolveRoot(event.cwd(), environment);
            projectRoot = root;
        }
        return root;
    }

    /** The tool's typed input, its command as a {@link ShellScript}, or its {@link ToolResponse}. */
    public <T> T tool(Class<T> type) {
        if (type == ShellScript.class) {
            return type.cast(scripts.getScript(this));
        }
        return type.cast(toolValues.computeIfAbsent(
                type,
                _ -> ToolResponse.class.isAssignableFrom(type)
                        ? ((PostToolUse) event).response(type)
                        : ((ToolEvent) event).input(type)));
    }

    /** This session's value of a type, shared by all hooks of the application that name that type. */
    public <T> SessionState<T> state(Class<T> type) {
        return state(type.getName(), type);
    }

    /** This session's value under a name. */
    public <T> SessionState<T> state(String name, Class<T> type) {
        return new SessionState<>(sessions, createStateKey(name), type);
    }

    /** As {@link #state(String, Class)}, for a generic type. */
    public SessionState<?> state(String name, Type type) {
        return new SessionState<>(sessions, createStateKey(name), type);
    }

    SessionStore.Key createStateKey(String name) {
        return new SessionStore.Key(application, event.agent() + ":" + getQualifiedSessionId(), name);
    }

    /**
     * Prefixes a remote session id with the URL-encoded caller name, so that callers cannot access each other's state.
     */
    String getQualifiedSessionId() {
        return caller == null
                ? event.sessionId()
                : URLEncoder.encode(caller, StandardCharsets.UTF_8) + "/" + event.sessionId();
    }

    /** Returns a call for the {@code changed} event, with the same context. */
    HookCall withEvent(HookEvent changed) {
        return new HookCall(changed, environment, caller, application, sessions, scripts, attributes);
    }

    /** Runs {@code handler} with this as the {@link #current} call. */
    <R, X extends Throwable> R callAsCurrent(ScopedValue.CallableOp<R, X> handler) throws X {
        handlerCount.incrementAndGet();
        try {
            return ScopedValue.where(CURRENT, this).call(handler);
        } finally {
            handlerCount.decrementAndGet();
        }
    }
}
