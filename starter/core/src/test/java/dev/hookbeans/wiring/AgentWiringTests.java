package dev.hookbeans.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.install.internal.InstallStatus;
import dev.hookbeans.install.internal.SubscriptionMapper;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.wiring.internal.HookConfigEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Installing in every agent's file. */
class AgentWiringTests {

    private static final ApplicationDescriptor GUARD = new ApplicationDescriptor(
            "guard",
            "Main",
            Path.of("guard.jar"),
            ApplicationDescriptor.LaunchOptions.of(List.of(), List.of()),
            List.of(
                    new EventSubscription("PreToolUse", "Bash|Write", true, 23),
                    new EventSubscription("PostToolUse", "Bash", false, 23),
                    new EventSubscription("PostToolUseFailure", "", false, 23),
                    new EventSubscription("Setup", "", false, 23)),
            List.of(
                    new ApplicationDescriptor.HookDescriptor(
                            "Policy#fix", "PreToolUse", "Bash", Hook.Role.REWRITE, 0, false),
                    new ApplicationDescriptor.HookDescriptor(
                            "Policy#setup", "Setup", "", Hook.Role.OBSERVE, 0, false)));

    private UserEnvironment environment;
    private Path project;
    private ApplicationInstaller installer;

    @BeforeEach
    void createProject(@TempDir Path directory) throws IOException {
        environment = UserEnvironment.isolated(Files.createDirectory(directory.resolve("home")));
        project = Files.createDirectory(directory.resolve("project"));
        installer = new ApplicationInstaller(new HookInstallation("guard", environment));
    }

    @ParameterizedTest
    @CsvSource({"codex,Write|Edit,Bash", "copilot,Write|Edit,Bash", "claude,Write,Edit|Bash", "gemini,Write,Edit|Bash"})
    void mapsEachNativeToolToOneEntry(String agent, String guarded, String rest) {
        List<EventSubscription> subscriptions = List.of(
                new EventSubscription("PreToolUse", "Write", true, 23),
                new EventSubscription("PreToolUse", "Edit|Bash", false, 23));

        assertThat(new SubscriptionMapper(AgentProfile.named(agent)).mapSubscriptions(subscriptions))
                .containsExactly(
                        new EventSubscription("PreToolUse", guarded, true, 23),
                        new EventSubscription("PreToolUse", rest, false, 23));
    }

    static Stream<Arguments> originals() {
        String userHooks = "[{\"hooks\":[{\"type\":\"command\",\"command\":\"mine\"}]}]";
        return Stream.of(
                Arguments.of("codex", "{\r\n\t\"hooks\": {\"PreToolUse\": " + userHooks + "}\r\n}"),
                Arguments.of("copilot", "{\"version\": 1}\n"),
                Arguments.of("cursor", "{ \"hooks\": { \"stop\": [] } }"),
                Arguments.of("cursor", "{\"version\":1,\"hooks\":{\"preToolUse\":[{\"command\":\"mine\"}]}}"),
                Arguments.of("droid", "{\n  \"PreToolUse\": " + userHooks + ",\n  \"showHookOutput\": true\n}\n"),
                Arguments.of("gemini", "\uFEFF{\n  // Mine\n  \"theme\": \"dark\" /* too */\n}\n"),
                Arguments.of("qwen", "{\n  // Nothing yet\n}\n"),
                Arguments.of("hermes", "# Mine\nmodel: x  # note\n"),
                Arguments.of("hermes", "# Nothing yet\n"),
                Arguments.of("hermes", "model: x"),
                Arguments.of("hermes", "hooks: {}\nhooks_auto_accept: false\n"),
                Arguments.of("hermes", "hooks:\n  pre_tool_call: null\n  post_tool_call:\n"),
                Arguments.of("hermes", "hooks:\nmodel: x\n"),
                Arguments.of(
                        "hermes", "hooks:\r\n    pre_tool_call:\r\n    - command: mine   # first\r\n\r\n# End\r\n"));
    }

    @ParameterizedTest
    @MethodSource("originals")
    void installIsIdempotentAndUninstallRestoresBytes(String agent, String original) throws IOException {
        Target target = createTarget(agent, Scope.USER);
        Path file = write(target.file(environment), original);

        installer.install(GUARD, List.of(target), false);

        assertThat(installer.listInstalledEvents(target))
                .contains("PreToolUse", "PostToolUse")
                .doesNotContain("Setup");
        assertThat(installer.planInstall(GUARD, List.of(target), false).isEmpty())
                .isTrue();
        assertThat(Files.readString(file)).doesNotContainPattern("(?s)hookbeans:guard.*mine");
        installer.uninstall(List.of(target));
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    @ParameterizedTest
    @MethodSource("dev.hookbeans.agent.AgentProfile#all")
    void uninstallRemovesCreatedFiles(AgentProfile agent) throws IOException {
        List<Target> targets = List.of(new Target(agent, Scope.LOCAL, project));
        ApplicationInstaller other = new ApplicationInstaller(new HookInstallation("guard-2", environment));
        assertThat(getStatus(agent.name()).state()).isEqualTo(InstallStatus.State.NOT_INSTALLED);

        installer.install(GUARD, targets, false);
        other.install(GUARD, targets, false);
        assertThat(getStatus(agent.name()).state()).isEqualTo(InstallStatus.State.ORPHANED);
        installer.uninstall(targets);
        assertThat(getStatus(agent.name()).state()).isEqualTo(InstallStatus.State.UNWIRED);
        other.uninstall(targets);

        assertThat(project).isEmptyDirectory();
        assertThat(AgentAdapter.of(agent).getUserDirectory(environment)).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource("dev.hookbeans.agent.AgentProfile#all")
    void rejectsMalformedFileWithoutChangingIt(AgentProfile agent) throws IOException {
        List<Target> targets = List.of(new Target(agent, Scope.LOCAL, project));
        Path file = write(targets.getFirst().file(environment), "{\"hooks\": [");
        assertThatThrownBy(() -> installer.install(GUARD, targets, false)).hasMessageContaining(file + ":1");
        assertThat(file).hasContent("{\"hooks\": [");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            codex   | CODEX_HOME            | hooks.json            | {"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"type":"command","command":"audit","timeout":30}]}]}}
            copilot | COPILOT_HOME          | hooks/hookbeans.json  | `{"version":1,"hooks":{"PreToolUse":[{"matcher":"Bash|bash|powershell","type":"command","bash":"audit","timeoutSec":30}]}}`
            cursor  | HOME                  | .cursor/hooks.json    | {"version":1,"hooks":{"preToolUse":[{"matcher":"Shell","command":"audit","timeout":30}]}}
            droid   | FACTORY_HOME_OVERRIDE | .factory/hooks.json   | {"PreToolUse":[{"matcher":"Execute","hooks":[{"type":"command","command":"audit","timeout":30}]}]}
            gemini  | GEMINI_CLI_HOME       | .gemini/settings.json | {"hooks":{"BeforeTool":[{"matcher":"run_shell_command","hooks":[{"type":"command","command":"audit","timeout":30000}]}]}}
            hermes  | HERMES_HOME           | config.yaml           | {"hooks":{"pre_tool_call":[{"matcher":"terminal","command":"sh -c audit","timeout":30,"fail_closed":true}]}}
            qwen    | QWEN_HOME             | settings.json         | `{"hooks":{"PreToolUse":[{"matcher":"run_shell_command|monitor","hooks":[{"type":"command","command":"audit","timeout":30}]}]}}`
            """)
    void writesEntryInAgentFormatAndLocation(String agent, String variable, String path, String expected) {
        HookEntry entry = new HookEntry(
                "PreToolUse", Matcher.of("Bash"), CommandLines.raw("audit", null, null), Duration.ofSeconds(30), true);

        new CommandInstaller("audit", environment.with(variable, project.toString()))
                .install(List.of(createTarget(agent, Scope.USER)), target -> List.of(entry));

        assertThat(HookConfigEditor.readValues(project.resolve(path)))
                .isEqualTo(EventCodec.getMapper().readTree(expected));
    }

    @Test
    void replacesMovedCommandInPlace() {
        Target codex = createTarget("codex", Scope.USER);
        installCommand("--id a", codex, "/old", "--id", "a");
        installCommand("--id a-2", codex, "/other", "--id", "a-2");

        installCommand("--id a", codex, "/new place/x", "--id", "a");

        JsonNode file = HookConfigEditor.readValues(codex.file(environment));
        assertThat(file.findValuesAsString("command")).containsExactly("'/new place/x' --id a", "/other --id a-2");
        assertThat(file.findValuesAsString("commandWindows")).startsWith("\"/new place/x\" --id a");
        assertThatThrownBy(() -> installCommand("missing", codex, "/x"))
                .hasMessageContaining("must occur in the command");
    }

    @Test
    void execFormIsUsedOnlyWhereEveryReaderCanRunIt() throws IOException {
        assertThat(installCommand("audit", createTarget("claude", Scope.USER), "audit", "a b"))
                .contains("\"args\"");
        assertThat(installCommand("audit", createTarget("claude", Scope.LOCAL), "audit", "a b"))
                .contains("\"audit 'a b'\"");
        Files.createDirectory(environment.home().resolve(".cursor"));
        assertThat(installCommand("audit", createTarget("claude", Scope.USER), "audit", "a b"))
                .containsOnlyOnce("audit")
                .doesNotContain("args");
    }

    @Test
    void doesNotHideUserHooksOfDroid() throws IOException {
        Target droid = createTarget("droid", Scope.USER);
        String original = "{\"hooks\":{\"PreToolUse\":[{\"hooks\":[{\"type\":\"command\",\"command\":\"mine\"}]}]}}";
        Path settings = write(environment.home().resolve(".factory/settings.json"), original);

        installer.install(GUARD, List.of(droid), false);

        assertThat(HookConfigEditor.readValues(droid.file(environment)).propertyNames())
                .containsExactly("PostToolUse");
        assertThat(HookConfigEditor.readValues(settings).at("/hooks/PreToolUse"))
                .hasSize(2);
        installer.uninstall(List.of(droid));
        assertThat(settings).hasContent(original);
    }

    @Test
    void allSelectsPresentAgents() throws IOException {
        assertThatThrownBy(() -> Target.of(List.of("all"), Scope.LOCAL, project, environment))
                .hasMessageContaining("No agent");
        Files.createDirectory(environment.home().resolve(".qwen"));
        Files.createDirectory(project.resolve(".cursor"));
        Files.createDirectory(project.resolve(".github"));

        assertThat(Target.of(List.of("ALL", "Qwen"), Scope.LOCAL, project, environment))
                .containsExactly(createTarget("cursor", Scope.PROJECT), createTarget("qwen", Scope.PROJECT));
    }

    @Test
    void reportsAgentLimitationsBeforeInstall() {
        assertThat(GUARD.getLimitations(AgentProfile.named("claude"))).isEmpty();
        assertThat(GUARD.getLimitations(AgentProfile.named("qwen")))
                .containsExactly(
                        "Policy#fix: a rewrite becomes a denial that tells the model what to run instead",
                        "Policy#setup: never runs: there is no Setup event");
    }

    @Test
    void reportsMissingHermesApprovalWithoutGrantingIt() throws IOException {
        Target hermes = createTarget("hermes", Scope.USER);
        assertThat(installCommand("audit", hermes, "audit")).doesNotContain("accept");
        CommandInstaller audit = new CommandInstaller("audit", environment);
        assertThat(audit.obstacles(hermes)).singleElement().asString().contains("not trusted", "Start `hermes`");

        write(
                environment.home().resolve(".hermes/shell-hooks-allowlist.json"),
                "{\"approvals\":[{\"event\":\"pre_verify\",\"command\":\"audit\"}]}");

        assertThat(audit.obstacles(hermes)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .claude/settings.json         | {"disableAllHooks":true}       | switched off by disableAllHooks
            managed/managed-settings.json | {"allowManagedHooksOnly":true} | switched off by allowManagedHooksOnly
            .claude/settings.json         | {"permissions":{"allow":5}}    | discards all of
            """)
    void statusReportsSettingsThatDisableEntries(String file, String text, String expectedText) throws IOException {
        write(environment.home().resolve(file), text);

        installer.install(GUARD, List.of(createTarget("claude", Scope.USER)), false);

        assertThat(getStatus("claude").obstacles())
                .anySatisfy(obstacle -> assertThat(obstacle).contains(expectedText, file));
    }

    private String installCommand(String marker, Target target, String executable, String... arguments) {
        HookEntry entry =
                new HookEntry("Stop", Matcher.ALL, CommandLines.of(executable, List.of(arguments)), null, false);
        CommandInstaller commands = new CommandInstaller(marker, environment);
        return commands.textAfter(commands.install(List.of(target), each -> List.of(entry)), target);
    }

    private InstallStatus getStatus(String agent) {
        return InstallStatus.of(installer.application(), AgentProfile.named(agent), project);
    }

    private Target createTarget(String agent, Scope scope) {
        return new Target(AgentProfile.named(agent), scope, project);
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
