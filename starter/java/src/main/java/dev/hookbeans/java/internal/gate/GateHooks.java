package dev.hookbeans.java.internal.gate;

import static java.util.stream.Collectors.toSet;

import dev.hookbeans.Limits;
import dev.hookbeans.build.BuildTool;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.dispatch.HookProvider;
import dev.hookbeans.dispatch.SessionState;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.Stop;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.git.TurnChanges;
import dev.hookbeans.git.TurnTracker;
import dev.hookbeans.java.JavaSettings;
import dev.hookbeans.java.JavaSettings.GateScope;
import dev.hookbeans.java.internal.model.ModelCache;
import dev.hookbeans.java.internal.summary.BuildFailure;
import dev.hookbeans.java.internal.summary.BuildLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The hooks of the gate, which blocks a stop while the turn's changes break the build. All of them fail open. */
public final class GateHooks implements HookProvider {

    private final Predicate<HookCall> enabled;
    private final Function<HookCall, Optional<JavaProject>> models;

    /**
     * Creates hooks that act only on the calls that {@code enabled} accepts.
     *
     * @param models returns the project model, if it is loaded
     */
    public GateHooks(Predicate<HookCall> enabled, Function<HookCall, Optional<JavaProject>> models) {
        this.enabled = enabled;
        this.models = models;
    }

    @Override
    public boolean needsProject() {
        return true;
    }

    @Override
    public List<Hook> hooks() {
        return List.of(
                Hook.on(SessionStart.class).named("Java#settings").decide((_, call) -> reportSettings(call)),
                Hook.on(UserPromptSubmit.class).named("Java#turnStart").observe((_, call) -> startPrompt(call)),
                // A turn can continue after a stop, and some agents send no prompt event.
                Hook.on(PreToolUse.class)
                        .named("Java#firstChange")
                        .matcher("Bash|PowerShell|Edit|Write")
                        .observe((_, call) -> startTurn(call)),
                Hook.on(Stop.class)
                        .named("Java#gate")
                        .timeout(Limits.GATE_TIMEOUT.plusMinutes(1))
                        .decide((_, call) -> checkStop(call)));
    }

    /** Shows the user the invalid keys and values in {@link JavaSettings#FILE}, if there are any. */
    private SessionStart.Decision reportSettings(HookCall call) {
        List<String> problems =
                enabled.test(call) ? JavaSettings.read(call.projectRoot()).problems() : List.of();
        return problems.isEmpty()
                ? SessionStart.pass()
                : SessionStart.pass()
                        .withSystemMessage("Hookbeans uses defaults for these settings. " + String.join(" ", problems));
    }

    /** Ends the previous turn if the gate had blocked it, so that its failures do not block the new turn. */
    private void startPrompt(HookCall call) throws IOException {
        if (enabled.test(call)
                && !getState(call)
                        .get()
                        .orElse(GateState.INITIAL)
                        .introducedFailures()
                        .isEmpty()) {
            endTurn(call);
        }
        startTurn(call);
    }

    /** Records the baseline for detecting the turn's changes, unless the turn has already started. */
    private void startTurn(HookCall call) throws IOException {
        if (!enabled.test(call)) {
            return;
        }
        TurnTracker tracker = getTracker(call);
        if (tracker.start() && BuildTool.detect(getRoot(call)).isPresent()) {
            getSnapshot(call)
                    .set(TurnSnapshot.capture(
                            getRoot(call), tracker.findChanges().orElseThrow()));
        }
    }

    private Stop.Decision checkStop(HookCall call) throws IOException {
        if (!enabled.test(call)) {
            return Stop.pass();
        }
        Path root = getRoot(call);
        JavaSettings settings = JavaSettings.read(call.projectRoot());
        BuildTool tool = BuildTool.detect(root).orElse(null);
        TurnChanges changes = settings.gateScope() == GateScope.OFF || tool == null
                ? null
                : getTracker(call).findChanges().orElse(null);
        TurnSnapshot snapshot = getSnapshot(call).get().orElse(TurnSnapshot.EMPTY);
        GateState state = getState(call).get().orElse(GateState.INITIAL);
        List<Path> changedFiles = changes == null ? List.of() : snapshot.listChangedInputs(root, changes);
        if (tool == null || changes == null || changedFiles.isEmpty()) {
            return endTurn(call);
        }
        JavaProject model = models.apply(call)
                .filter(project -> project.root().equals(root))
                .orElse(null);
        Path temporaryDirectory =
                call.environment().folder("TMPDIR").orElse(Path.of(System.getProperty("java.io.tmpdir")));
        try {
            BuildSelection selection = BuildSelection.select(settings.gateScope(), root, changedFiles, model);
            GateRun run =
                    new GateRun(call.processRunner().withDirectory(root), tool, changes, snapshot, temporaryDirectory);
            return switch (run.execute(selection, state, settings.gateTimeout())) {
                case GateRun.Passed _ -> endTurn(call);
                case GateRun.TimedOut(Path logFile) ->
                    endTurn(call)
                            .withSystemMessage("Hookbeans did not verify this turn: the build exceeded gate.timeout ("
                                    + settings.gateTimeout().toSeconds() + "s) of " + JavaSettings.FILE + ". Log: "
                                    + logFile);
                case GateRun.Failed failed -> reportFailure(failed, call);
            };
        } catch (UncheckedIOException e) {
            return endTurn(call).withSystemMessage("Hookbeans did not verify this turn. " + e.getMessage());
        }
    }

    /** Blocks the stop if this turn introduced a failure. Otherwise ends the turn with a message to the user. */
    private static Stop.Decision reportFailure(GateRun.Failed failed, HookCall call) {
        String otherFailures = formatSubjects("Failed before this turn too: ", failed.earlier())
                + formatSubjects("Failed for lack of Docker, network or a JDK: ", failed.environmental());
        String log = "Full log: " + failed.logFile();
        if (failed.introduced().isEmpty()) {
            return endTurn(call)
                    .withSystemMessage("The build fails, but Hookbeans found no failure that this turn introduced.\n"
                            + otherFailures + log);
        }
        getState(call).set(new GateState(toKeys(failed.earlier()), toKeys(failed.introduced())));
        return Stop.block("The build fails after your changes. Fix this before you stop:\n"
                + BuildLog.formatFailures(failed.introduced()) + "\n" + otherFailures + log);
    }

    /** Returns a line with {@code heading}, the first failure's subject and the count of the others; empty if none. */
    private static String formatSubjects(String heading, List<BuildFailure> failures) {
        if (failures.isEmpty()) {
            return "";
        }
        return heading + failures.getFirst().subject()
                + (failures.size() > 1 ? " and " + (failures.size() - 1) + " more" : "") + "\n";
    }

    private static Set<String> toKeys(List<BuildFailure> failures) {
        return failures.stream().map(BuildFailure::toKey).collect(toSet());
    }

    private static Stop.Decision endTurn(HookCall call) {
        getTracker(call).reset();
        Stream.of(getState(call), getSnapshot(call)).forEach(SessionState::clear);
        return Stop.pass();
    }

    /** Returns the build's root directory, which may be a subdirectory of the project. */
    private static Path getRoot(HookCall call) {
        return ModelCache.findBuildRoot(call.projectRoot()).orElse(call.projectRoot());
    }

    private static TurnTracker getTracker(HookCall call) {
        return new TurnTracker(call, "java-gate-baseline", getRoot(call));
    }

    private static SessionState<TurnSnapshot> getSnapshot(HookCall call) {
        return call.state("java-gate-snapshot", TurnSnapshot.class);
    }

    private static SessionState<GateState> getState(HookCall call) {
        return call.state("java-gate-state", GateState.class);
    }
}
