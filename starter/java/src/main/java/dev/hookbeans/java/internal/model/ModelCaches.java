package dev.hookbeans.java.internal.model;

import dev.hookbeans.Limits;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.internal.LruCache;
import dev.hookbeans.java.JavaProjects;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/** The {@link ModelCache} of each project in which the module is on. */
public final class ModelCaches implements JavaProjects {

    private final LruCache<Path, ModelCache> caches = new LruCache<>(Limits.OPEN_PROJECTS);
    private final Predicate<HookCall> enabled;

    public ModelCaches(Predicate<HookCall> enabled) {
        this.enabled = enabled;
    }

    @Override
    public boolean isEnabled(HookCall call) {
        return enabled.test(call);
    }

    @Override
    public Optional<JavaProject> findProject(HookCall call) {
        return findCache(call)
                .flatMap(cache -> cache.findOrStartLoading(call.environment()))
                .map(ModelCache.Entry::project);
    }

    /** Empty if the module is off in the call's project, or the project has no build. */
    public Optional<ModelCache> findCache(HookCall call) {
        return isEnabled(call)
                ? ModelCache.findBuildRoot(call.projectRoot())
                        .map(root -> caches.getOrLoad(root, _ -> new ModelCache(root, call.environment())))
                : Optional.empty();
    }
}
