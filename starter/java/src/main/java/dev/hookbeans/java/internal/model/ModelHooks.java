package dev.hookbeans.java.internal.model;

import dev.hookbeans.build.JavaProject;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.dispatch.OnFailure;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.UserPromptSubmit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Loads the model when a session starts, and sends its summary to the agent at that event or with the first prompt
 * after it has loaded.
 */
public record ModelHooks(ModelCaches caches) implements HookProvider {

    @Override
    public boolean needsProject() {
        return true;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.on(SessionStart.class)
                        .named("Java#loadModel")
                        .onFailure(OnFailure.PASS)
                        .addContext((_, call) -> caches.findCache(call)
                                .map(cache -> startSession(cache, call))
                                .orElse(Context.none())),
                Hook.on(UserPromptSubmit.class)
                        .named("Java#describeProject")
                        .onFailure(OnFailure.PASS)
                        .addContext((_, call) -> caches.findProject(call)
                                .map(project -> takeFacts(project, call))
                                .orElse(Context.none())));
    }

    /**
     * Returns a notice that explains why there is no model, unless the session has already received it. {@code entry}
     * is null while loading.
     */
    public static Optional<String> claimMissingModelNotice(HookCall call, ModelCache.@Nullable Entry entry) {
        String notice = entry == null
                ? "Hookbeans is loading the project model from the build. Until it is ready, edits are not formatted"
                        + " or compiled."
                : "Hookbeans has no project model, so edits are not formatted or compiled. " + entry.failure();
        return Optional.of(notice).filter(_ -> replaceValue(call.state("java.notice", String.class), notice));
    }

    private static Context startSession(ModelCache cache, HookCall call) {
        call.state("java.facts", String.class).clear();
        ModelCache.Entry entry = cache.findOrStartLoading(call.environment()).orElse(null);
        if (entry == null) {
            return Context.none();
        }
        JavaProject project = entry.project();
        if (project == null || !ModelCache.hasAllLibraries(project)) {
            // The cause may be outside the build files: the network, or a cleaned repository.
            cache.startLoading(call.environment());
        }
        return project != null
                ? takeFacts(project, call)
                : claimMissingModelNotice(call, entry)
                        .map(Context.none()::withSystemMessage)
                        .orElse(Context.none());
    }

    private static Context takeFacts(JavaProject project, HookCall call) {
        String facts =
                "Java project, as its build reports it:\n" + String.join("\n", ProjectFacts.describeProject(project));
        return replaceValue(call.state("java.facts", String.class), facts) ? Context.of(facts) : Context.none();
    }

    /** Stores {@code value} in {@code state}, and returns whether it differs from the previous one. */
    private static boolean replaceValue(SessionState<String> state, String value) {
        boolean changed = !state.get().equals(Optional.of(value));
        if (changed) {
            state.set(value);
        }
        return changed;
    }
}
