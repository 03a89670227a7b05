package dev.hookbeans.install.internal;

import dev.hookbeans.Limits;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.Capability;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.BuildStatus;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.HookCall;
import dev.hookbeans.event.HookEvent;
import dev.hookbeans.event.PostToolUse;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.SessionStart;
import dev.hookbeans.event.UserPromptSubmit;
import dev.hookbeans.internal.LruCache;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the problems to report to a session. Between session starts, it rereads only files that have changed. */
public final class HealthNotifier {

    private record Key(String agent, Path project, Path agentHome) {}

    /** The problems of the entries in {@code files}, valid while those keep their {@code stamp}. */
    private record Snapshot(
            List<File> files,
            long fingerprint,
            @Nullable ApplicationDescriptor descriptor,
            List<HealthProblem> problems) {}

    /**
     * The maximum number of tracked sessions. Beyond it, the least recently active one is evicted and will be notified
     * again.
     */
    private static final int MAX_SESSIONS = 1024;

    private final String name;
    private final LruCache<String, List<HealthProblem>> reported = new LruCache<>(MAX_SESSIONS);
    private final LruCache<String, Boolean> seenSessions = new LruCache<>(MAX_SESSIONS);
    private final Supplier<List<BuildStatus.Problem>> buildProblems;
    private final LruCache<Key, Snapshot> snapshots = new LruCache<>(Limits.OPEN_PROJECTS);

    /**
     * Creates a notifier for the application {@code name}. {@code buildProblems} is called for every event, so it must
     * not read the disk.
     */
    public HealthNotifier(String name, Supplier<List<BuildStatus.Problem>> buildProblems) {
        this.name = name;
        this.buildProblems = buildProblems;
    }

    /**
     * Creates a notifier for a JVM that does not detect rebuilds itself, and so reads the build's status from the state
     * directory.
     */
    public HealthNotifier(HookInstallation application) {
        this(application.name(), new CachedBuildProblems(application));
    }

    /** One message for each problem at session start; later, for each that the session's previous event did not have. */
    public List<String> findNotices(HookCall call) {
        AgentAdapter agent = AgentAdapter.named(call.event().agent());
        if (call.caller().isPresent() || !canDeliver(agent, call.event())) {
            return List.of();
        }
        List<BuildStatus.Problem> currentBuildProblems = buildProblems.get();
        List<HealthProblem> problems = findProblems(agent, call, currentBuildProblems);
        String session = agent.name() + ":" + call.event().sessionId();
        List<HealthProblem> previous =
                (problems.isEmpty() ? reported.remove(session) : reported.put(session, problems)).orElse(List.of());
        NoticeLedger ledger = new NoticeLedger(new HookInstallation(name, call.environment()));
        List<String> notices = new ArrayList<>();
        for (HealthProblem problem : problems) {
            // A problem that needs no repair is reported once, not in every session.
            if ((call.event() instanceof SessionStart || !previous.contains(problem))
                    && (problem.isObstacle() || ledger.add(problem.toString()))) {
                notices.add(problem.toString());
            }
        }
        if (isTakeoverPending(currentBuildProblems)) {
            ledger.add(session);
        } else if (seenSessions.put(session, true).isEmpty()) {
            if (ledger.remove(session) && currentBuildProblems.isEmpty()) {
                notices.add("The latest build has taken over.");
            }
            ledger.takePending().ifPresent(notices::add);
        }
        return notices.stream()
                .map(notice -> "Hookbeans (" + name + "): " + notice)
                .toList();
    }

    private static boolean isTakeoverPending(List<BuildStatus.Problem> problems) {
        return !problems.isEmpty() && problems.getFirst().kind() == BuildStatus.Kind.TAKEOVER_PENDING;
    }

    /** Stores a notice for the next event of any session if {@code current} lacks guards that {@code previous} had. */
    public static void recordRemovedGuards(
            HookInstallation application, ApplicationDescriptor previous, ApplicationDescriptor current) {
        List<String> removed = new ArrayList<>(listGuards(previous));
        removed.removeAll(listGuards(current));
        if (!removed.isEmpty()) {
            new NoticeLedger(application)
                    .writePending("The latest build no longer has these guards: " + String.join(", ", removed) + ".");
        }
    }

    private static List<String> listGuards(ApplicationDescriptor descriptor) {
        return descriptor.hooks().stream()
                .filter(hook -> hook.failsClosed())
                .map(hook -> hook.name())
                .toList();
    }

    /**
     * Whether {@code agent} can receive a notice at {@code event}: as a system message or, if it shows none, as
     * context.
     */
    private static boolean canDeliver(AgentAdapter agent, HookEvent event) {
        return agent.supports(Capability.SYSTEM_MESSAGE)
                || switch (event) {
                    case SessionStart _ -> agent.supports(Capability.CONTEXT_AT_START);
                    case UserPromptSubmit _ -> agent.supports(Capability.CONTEXT_WITH_PROMPT);
                    case PreToolUse _ -> agent.supports(Capability.CONTEXT_BEFORE_TOOL);
                    case PostToolUse _ -> agent.supports(Capability.CONTEXT_AFTER_TOOL);
                    default -> false;
                };
    }

    private List<HealthProblem> findProblems(
            AgentAdapter agent, HookCall call, List<BuildStatus.Problem> currentBuildProblems) {
        HookInstallation application = new HookInstallation(name, call.environment());
        Key key = new Key(agent.name(), call.projectRoot(), agent.getUserDirectory(call.environment()));
        Snapshot snapshot = snapshots.get(key).orElse(null);
        boolean starting = call.event() instanceof SessionStart;
        if (starting || snapshot == null || snapshot.fingerprint() != computeFingerprint(snapshot.files())) {
            snapshot = takeSnapshot(application, agent, key);
        }
        List<HealthProblem> problems = new ArrayList<>(snapshot.problems());
        if (isTakeoverPending(
                currentBuildProblems)) { // The build that is starting updates the entries, or reports them.
            problems.removeIf(problem -> problem.kind() == HealthProblem.Kind.ENTRIES_OUTDATED);
        }
        ApplicationDescriptor descriptor = snapshot.descriptor();
        if (!starting) {
            problems.removeIf(problem -> !problem.isObstacle());
            problems.addAll(HealthCheck.convertBuildProblems(currentBuildProblems));
            problems.addAll(
                    descriptor == null ? List.of() : HealthCheck.checkVariables(descriptor, call.environment()));
        } else if (descriptor != null) { // An application in an IDE serves without a registration.
            problems.addAll(new HealthCheck(application, descriptor, true).checkApplication(currentBuildProblems));
        }
        return problems;
    }

    private Snapshot takeSnapshot(HookInstallation application, AgentAdapter agent, Key key) {
        List<File> files = HealthCheck.groupTargetsByFile(agent, key.project(), application.environment()).stream()
                .map(targets ->
                        targets.getLast().file(application.environment()).toFile())
                .toList();
        long fingerprint = computeFingerprint(files);
        ApplicationDescriptor descriptor = application.readRegistration().orElse(null);
        InstallStatus status =
                new HealthCheck(application, descriptor, true).checkAgent(agent, key.project(), List.of());
        Snapshot snapshot = new Snapshot(files, fingerprint, descriptor, status.problems());
        snapshots.put(key, snapshot);
        return snapshot;
    }

    private static final class CachedBuildProblems implements Supplier<List<BuildStatus.Problem>> {

        private static final Duration MAX_AGE = Duration.ofMillis(250);

        private final HookInstallation application;
        private List<BuildStatus.Problem> problems = List.of();
        private long expiryNanos = System.nanoTime();

        CachedBuildProblems(HookInstallation application) {
            this.application = application;
        }

        @Override
        public synchronized List<BuildStatus.Problem> get() {
            if (System.nanoTime() - expiryNanos >= 0) {
                problems =
                        application.readBuildStatus().map(BuildStatus::problems).orElse(List.of());
                expiryNanos = System.nanoTime() + MAX_AGE.toNanos();
            }
            return problems;
        }
    }

    private static long computeFingerprint(List<File> files) {
        long fingerprint = 0;
        for (File file : files) {
            long modified = file.lastModified();
            fingerprint = 31 * (31 * fingerprint + modified) + (modified == 0 ? 0 : file.length());
        }
        return fingerprint;
    }
}
