package dev.hookbeans.install.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.ApplicationDescriptor.HookDescriptor;
import dev.hookbeans.daemon.internal.ApplicationDescriptor.LaunchOptions;
import dev.hookbeans.daemon.internal.BuildStatus;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.doctor.explain.Explanation;
import dev.hookbeans.doctor.explain.HookEvaluation;
import dev.hookbeans.doctor.explain.Question;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.install.internal.HealthProblem.Kind;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import dev.hookbeans.wiring.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationHealthTests {

    private static final EventSubscription BASH = new EventSubscription("PreToolUse", "Bash", true, 23);
    private static final EventSubscription STOP = new EventSubscription("Stop", "", false, 23);
    private static final LaunchOptions LAUNCH = LaunchOptions.of(List.of(), List.of());

    private final List<BuildStatus.Problem> buildProblems = new ArrayList<>();
    private String sender = "claude";
    private TestEnvironment machine;
    private UserEnvironment environment;
    private HookInstallation application;
    private Path project;
    private Store store;
    private Dispatcher dispatcher;

    @BeforeEach
    void registerApplication(@TempDir Path directory) throws IOException {
        machine = TestEnvironment.in(directory.toRealPath());
        project = machine.getProject();
        environment = UserEnvironment.isolated(machine.getHome());
        application = new HookInstallation("guard", environment);
        application.register(describe(LAUNCH, BASH));
        store = Store.inMemory();
        dispatcher = new Dispatcher(List.of(), store, DispatchOptions.of("guard"));
        dispatcher.addNoticeSource(new HealthNotifier("guard", () -> buildProblems)::findNotices);
    }

    @AfterEach
    void closeDispatcher() {
        dispatcher.close();
        store.close();
    }

    @ParameterizedTest
    @CsvSource({"false, FIRES, It calls shell#deny in `guard`.", "true, SKIPPED, is turned off"})
    void explainNamesBeansUnlessApplicationIsOff(
            boolean off, HookEvaluation.Outcome expectedOutcome, String expectedReason) {
        install("claude", Scope.LOCAL);
        application.register(describeHooks(
                new HookDescriptor("shell#deny", "PreToolUse", "Bash", Hook.Role.DECIDE, 0, true),
                new HookDescriptor("files#deny", "PreToolUse", "Edit", Hook.Role.DECIDE, 0, true)));
        if (off) {
            application.turnOff();
        }

        HookEvaluation evaluation = Explanation.of(
                        ClaudeProject.of(project, environment),
                        Question.of("PreToolUse").call("Bash", "ls"))
                .hooks()
                .getFirst();

        assertThat(evaluation.outcome()).isEqualTo(expectedOutcome);
        assertThat(evaluation.reason()).contains(expectedReason);
    }

    @Test
    void healthyApplicationHasNoProblemAndNoNotice() {
        TestRepository.create(machine, project);
        install("claude", Scope.LOCAL);

        assertThat(checkHealth().problems()).isEmpty();
        assertThat(send("SessionStart", "one")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "SWITCHED_OFF",
        "JDK_MISSING",
        "VARIABLE_MISSING",
        "ENTRIES_OUTDATED",
        "FILE_EXPOSED_TO_GIT",
        "AGENT_LIMIT"
    })
    void sessionAndDoctorReportTheSameProblem(Kind kind) {
        sender = kind == Kind.AGENT_LIMIT ? "droid" : "claude";
        install(sender, Scope.LOCAL);
        switch (kind) {
            case SWITCHED_OFF -> application.turnOff();
            case JDK_MISSING ->
                application.register(describe(new LaunchOptions(project.resolve("java"), List.of(), List.of()), BASH));
            case VARIABLE_MISSING ->
                application.register(describe(LaunchOptions.of(List.of(), List.of("TICKETS_TOKEN")), BASH));
            case ENTRIES_OUTDATED -> application.register(describe(LAUNCH, BASH, STOP));
            case FILE_EXPOSED_TO_GIT -> TestRepository.create(machine, project);
            default ->
                application.register(new ApplicationDescriptor(
                        "guard",
                        "Main",
                        project.resolve("guard.jar"),
                        LAUNCH,
                        List.of(BASH),
                        List.of(new HookDescriptor("Policy#think", "AgentThought", "", Hook.Role.OBSERVE, 0, false))));
        }

        assertThat(checkHealth().problems()).extracting(HealthProblem::kind).containsExactly(kind);
        HealthProblem problem = checkHealth().problems().getFirst();
        assertThat(send("SessionStart", "one")).contains(problem.cause(), problem.action());
        assertThat(Doctor.of(environment)
                        .examine(List.of(project), (_, _) -> {})
                        .findings())
                .anySatisfy(finding -> assertThat(finding.message()).endsWith(problem.cause()));
    }

    @Test
    void reportsAgentLimitInFirstSessionOnly() {
        sender = "droid";
        install(sender, Scope.LOCAL);
        application.register(
                describeHooks(new HookDescriptor("Policy#think", "AgentThought", "", Hook.Role.OBSERVE, 0, false)));

        assertThat(send("SessionStart", "one")).contains("cannot serve these hooks in full");
        assertThat(send("SessionStart", "two")).isEmpty();
    }

    @Test
    void reportsTakeoverOnlyToSessionThatAwaitedIt() {
        install("claude", Scope.LOCAL);
        application.register(describe(LAUNCH, BASH, STOP));
        buildProblems.add(new BuildStatus.Problem(BuildStatus.Kind.TAKEOVER_PENDING, "It is starting.", "Wait."));
        assertThat(send("SessionStart", "one")).contains("It is starting.").doesNotContain("no longer fit");

        buildProblems.clear();

        assertThat(send("PreToolUse", "two")).doesNotContain("has taken over");
        assertThat(send("PreToolUse", "one")).contains("has taken over");
        assertThat(send("PreToolUse", "one")).isEmpty();
    }

    @Test
    void reportsGuardThatNewBuildRemoved() {
        HookDescriptor guard = new HookDescriptor("Policy#check", "PreToolUse", "Bash", Hook.Role.DECIDE, 0, true);

        HealthNotifier.recordRemovedGuards(application, describeHooks(guard), describeHooks());

        assertThat(send("SessionStart", "one")).contains("no longer has these guards: Policy#check");
        assertThat(send("SessionStart", "two")).isEmpty();
    }

    @Test
    void reportsUnverifiedCommittedEntriesOfCloneOnce() throws IOException {
        install("claude", Scope.PROJECT);
        project = Files.move(project, project.resolveSibling("clone"));

        assertThat(send("SessionStart", "one")).contains("cannot be verified");
        assertThat(send("SessionStart", "two")).isEmpty();
    }

    @Test
    void newBuildUpdatesEntriesOfMovedProjectWithoutAnotherEvent() throws IOException {
        install("claude", Scope.LOCAL);
        project = Files.move(project, project.resolveSibling("moved"));
        new EntryUpdater(application, describe(LAUNCH, BASH))
                .recordProjectOf(new DispatchRequest(
                        AgentProfile.named("claude"),
                        new byte[0],
                        environment.with("CLAUDE_PROJECT_DIR", project.toString())));

        new EntryUpdater(application, describe(LAUNCH, BASH, STOP)).updateRecordedTargets();

        assertThat(project.resolve(".claude/settings.local.json")).content().contains("Stop");
    }

    @Test
    void notifiesRunningSessionOnceOfNewBuildProblem() {
        install("claude", Scope.LOCAL);
        send("SessionStart", "one");

        buildProblems.add(new BuildStatus.Problem(BuildStatus.Kind.JAR_MISSING, "The jar is missing.", "Build it."));

        assertThat(send("PreToolUse", "one")).contains("The jar is missing. Build it.");
        assertThat(send("PreToolUse", "one")).isEmpty();
        assertThat(send("PreToolUse", "two")).contains("The jar is missing.");
    }

    @Test
    void notifiesRunningSessionOnceWhenCommittedEntriesChange() {
        install("claude", Scope.PROJECT);
        assertThat(send("PreToolUse", "one")).isEmpty();

        new ApplicationInstaller(application)
                .install(
                        describe(LAUNCH, STOP),
                        List.of(new Target(AgentProfile.named("claude"), Scope.PROJECT, project)),
                        false);

        assertThat(send("PreToolUse", "one"))
                .contains("no longer fit", "--scope project --project", project.toString());
        assertThat(send("PreToolUse", "one")).isEmpty();
    }

    @Test
    void entriesWithoutARegistrationAreOrphaned() throws IOException {
        install("droid", Scope.PROJECT);
        Files.delete(application.getDirectory().resolve("registration.json"));

        assertThat(ApplicationHealth.listApplications(project, environment)).containsExactly(application);
        assertThat(checkHealth().agents())
                .extracting(InstallStatus::state)
                .contains(InstallStatus.State.ORPHANED)
                .doesNotContain(InstallStatus.State.WIRED);
        assertThat(checkHealth().problems()).extracting(HealthProblem::kind).containsExactly(Kind.NOT_REGISTERED);
    }

    @Test
    void reportsAnApplicationThatNoAgentCalls() {
        assertThat(checkHealth().problems()).extracting(HealthProblem::kind).containsExactly(Kind.NOT_WIRED);
    }

    @Test
    void reportsATrackedLocalSettingsFile() {
        TestRepository repository = TestRepository.create(machine, project);
        install("claude", Scope.LOCAL);
        repository.runGit("add", "--force", ".claude/settings.local.json");

        assertThat(checkHealth().problems()).singleElement().asString().contains("Git tracks", "git rm --cached");
    }

    @Test
    void linkedWorktreeIsWiredThroughTheMainCheckout() {
        Path worktree = TestRepository.create(machine, project)
                .addWorktree(machine.getRoot().resolve("feature"))
                .root();
        install("claude", Scope.LOCAL);

        ApplicationHealth health = ApplicationHealth.check(application, worktree);

        assertThat(health.problems()).isEmpty();
        assertThat(health.agents().getFirst().places())
                .extracting(InstallStatus.InstallLocation::file)
                .containsExactly(project.resolve(".claude/settings.local.json"));
    }

    @Test
    void reportsALaterWorktreeInWhichCodexReadsNoHooks() {
        TestRepository repository = TestRepository.create(machine, project);
        install("codex", Scope.PROJECT);
        Path worktree =
                repository.addWorktree(machine.getRoot().resolve("feature")).root();

        assertThat(ApplicationHealth.check(application, worktree).problems())
                .extracting(HealthProblem::action)
                .anyMatch(action -> action.contains("Create " + worktree.resolve(".codex")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            codex  | .codex/config.toml              | features.codex_hooks=false      | by features.codex_hooks
            codex  | managed/codex/requirements.toml | allow_managed_hooks_only=true   | by allow_managed_hooks_only
            codex  | managed/codex/requirements.toml | features.hooks=false            | Ask your administrator
            claude | .claude.json                    | {}                              | does not trust this directory
            """)
    void reportsWhatTheAgentIsConfiguredToSkip(String agent, String file, String text, String expected) {
        machine.writeFile("home/" + file, text);
        install(agent, Scope.USER);

        assertThat(checkHealth().problems())
                .anySatisfy(problem -> assertThat(problem).asString().contains(expected));
    }

    @Test
    void reportsHermesSafeMode() {
        install("hermes", Scope.USER);
        application = new HookInstallation("guard", environment.with("HERMES_SAFE_MODE", "1"));

        assertThat(checkHealth().problems()).singleElement().asString().contains("HERMES_SAFE_MODE");
    }

    private ApplicationHealth checkHealth() {
        return ApplicationHealth.check(application, project);
    }

    private ApplicationDescriptor describe(LaunchOptions launch, EventSubscription... subscriptions) {
        return new ApplicationDescriptor(
                "guard", "Main", project.resolve("guard.jar"), launch, List.of(subscriptions), List.of());
    }

    private ApplicationDescriptor describeHooks(HookDescriptor... hooks) {
        return new ApplicationDescriptor(
                "guard", "Main", project.resolve("guard.jar"), LAUNCH, List.of(BASH), List.of(hooks));
    }

    private void install(String agent, Scope scope) {
        new ApplicationInstaller(application)
                .install(describe(LAUNCH, BASH), List.of(new Target(AgentProfile.named(agent), scope, project)), false);
    }

    /** Returns the response's system message. */
    private String send(String event, String session) {
        byte[] payload = EventCodec.getMapper()
                .writeValueAsBytes(Map.of(
                        "hook_event_name",
                        event,
                        "session_id",
                        session,
                        "cwd",
                        project.toString(),
                        "transcript_path",
                        "/t.jsonl",
                        "source",
                        "startup",
                        "tool_name",
                        "Bash",
                        "tool_use_id",
                        "1",
                        "tool_input",
                        Map.of("command", "ls")));
        String response = dispatcher
                .dispatch(new DispatchRequest(AgentProfile.named(sender), payload, environment))
                .response()
                .stdout();
        return EventCodec.getMapper().readTree(response).path("systemMessage").asString("");
    }
}
