package dev.hookbeans.harness.hooks;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.UsageCounter;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One hook call in a project where the harness is on, with access to the state of its context window. */
record HarnessInvocation(HarnessProject project, HookCall call) {

    boolean hasAgentCapability(Capability capability) {
        return AgentAdapter.named(call.event().agent()).supports(capability);
    }

    void incrementUsage(UsageCounter counter, List<String> names) {
        if (!call.isTrial()) {
            project.incrementUsage(counter, names);
        }
    }

    String toRelativePath(Path file) {
        return PatternScanner.toRelativePath(project.getRoot(), file);
    }

    ContextWindowState getContextState() {
        return getSessionState().get().filter(this::isCurrent).orElseGet(this::createEmptyState);
    }

    /** Atomically applies {@code change} to a copy of the state and stores it. {@code change} may be retried. */
    ContextWindowState updateContextState(Consumer<ContextWindowState> change) {
        return getSessionState().update(createEmptyState(), stored -> {
            ContextWindowState contextState = isCurrent(stored) ? copyState(stored) : createEmptyState();
            change.accept(contextState);
            return contextState;
        });
    }

    /**
     * Marks the once-only message {@code key} as sent, and returns true if it had not been sent in this context window.
     */
    boolean markSentOnce(String key) {
        if (getContextState().sentMessageKeys().contains(key)) {
            return false;
        }
        boolean[] first = {false};
        updateContextState(
                contextState -> first[0] = contextState.sentMessageKeys().add(key));
        return first[0];
    }

    void clearContextState() {
        getSessionState().clear();
    }

    private boolean isCurrent(ContextWindowState contextState) {
        return contextState.since() == project.getPreferences().since();
    }

    private ContextWindowState createEmptyState() {
        return ContextWindowState.empty(project.getPreferences().since());
    }

    private static ContextWindowState copyState(ContextWindowState contextState) {
        Map<String, Set<String>> deniedCallIds = new HashMap<>();
        contextState.deniedCallIds().forEach((file, calls) -> deniedCallIds.put(file, new HashSet<>(calls)));
        return new ContextWindowState(
                contextState.since(),
                new TreeSet<>(contextState.skills()),
                new HashSet<>(contextState.sentMessageKeys()),
                deniedCallIds);
    }

    private SessionState<ContextWindowState> getSessionState() {
        return call.state("harness:" + call.event().agentId().orElse(""), ContextWindowState.class);
    }
}
