package dev.hookbeans.git;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.SessionState;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Finds the files that changed in a turn, by any tool. Call {@link #start} before the turn's tools run, and {@link
 * #reset} once its changes are handled.
 */
public final class TurnTracker {

    /**
     * The tolerance for comparing times, because file modification times have a coarser resolution than the system
     * clock.
     */
    private static final long CLOCK_TOLERANCE_MILLIS = 20;

    /** The start of a turn, and the commit that was checked out then; empty outside git. */
    record Baseline(
            @JsonProperty("millis") long epochMillis,
            @JsonProperty("head") String headCommit) {}

    private final SessionState<Baseline> state;
    private final GitClient git;

    /**
     * Creates a tracker for the files in {@code directory}.
     *
     * @param name the key of the baseline in the session of {@code call}
     */
    public TurnTracker(HookCall call, String name, Path directory) {
        this.state = call.state(name, Baseline.class);
        this.git = new GitClient(call.processRunner().withDirectory(directory));
    }

    /** Records the current time and commit as the baseline, and returns true, unless the session has a baseline. */
    public boolean start() {
        if (state.get().isPresent()) {
            return false;
        }
        long now = System.currentTimeMillis() - CLOCK_TOLERANCE_MILLIS;
        Baseline created =
                new Baseline(now, git.readOutput("rev-parse", "HEAD").orElse("").strip());
        return state.update(created, baseline -> baseline).equals(created);
    }

    /** Returns the changes since {@link #start}, or empty if the session has no baseline. */
    public Optional<TurnChanges> findChanges() {
        return state.get().map(baseline -> new TurnChanges(git, baseline));
    }

    /** Removes the baseline, so that the next {@link #start} records a new one. */
    public void reset() {
        state.clear();
    }
}
