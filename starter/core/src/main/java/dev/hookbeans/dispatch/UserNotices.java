package dev.hookbeans.dispatch;

import dev.hookbeans.dispatch.Outcome.HookExecution;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.HookException;
import dev.hookbeans.store.SessionStore;
import dev.hookbeans.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

/** Messages for the user that accompany a response, such as the report of a hook that failed open. */
final class UserNotices {

    /** Events that an agent may handle without showing a system message, which would then be lost. */
    private static final Set<String> SILENT_EVENTS = Set.of(
            EventType.INSTRUCTIONS_LOADED,
            EventType.MESSAGE_DISPLAY,
            EventType.NOTIFICATION,
            EventType.SESSION_END,
            EventType.STOP_FAILURE,
            EventType.WORKTREE_CREATE,
            EventType.WORKTREE_REMOVE);

    private static final String STATE_NAME = "hookbeans.failures";

    private final String application;
    private final SessionStore sessions;
    private final List<Function<HookCall, List<String>>> sources = new CopyOnWriteArrayList<>();

    UserNotices(String application, SessionStore sessions) {
        this.application = application;
        this.sessions = sessions;
    }

    void addSource(Function<HookCall, List<String>> source) {
        sources.add(source);
    }

    /** The notices to send with the response to {@code call}. A failed hook is reported once per session. */
    List<String> collect(HookCall call, List<HookExecution> executions) {
        if (SILENT_EVENTS.contains(call.event().eventName())) {
            return List.of();
        }
        List<String> notices = new ArrayList<>();
        for (HookExecution execution : executions) {
            HookException failure = execution.failure();
            if (failure != null && !execution.hook().failsClosed() && markReported(call, execution.hook())) {
                notices.add("Hookbeans (" + application + "): " + StackTraceFormatter.summarize(failure)
                        + ", so it had no effect. Its further failures in this session are only logged.");
            }
        }
        sources.stream().flatMap(source -> querySource(source, call)).forEach(notices::add);
        return List.copyOf(notices);
    }

    private Stream<String> querySource(Function<HookCall, List<String>> source, HookCall call) {
        try {
            return source.apply(call).stream();
        } catch (RuntimeException e) { // It must not replace the decision of the hooks.
            return Stream.of("Hookbeans (" + application + "): a status check threw "
                    + e.getClass().getName() + ".");
        }
    }

    /** Whether this is the first report of {@code hook} in the session. */
    private boolean markReported(HookCall call, Hook hook) {
        String token = Long.toHexString(System.nanoTime()) + "."
                + Thread.currentThread().threadId();
        try {
            return token.equals(sessions.update(
                    call.createStateKey(STATE_NAME + "." + hook.name()), stored -> stored == null ? token : stored));
        } catch (StoreException _) {
            return true;
        }
    }
}
