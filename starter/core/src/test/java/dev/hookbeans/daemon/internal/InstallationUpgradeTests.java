package dev.hookbeans.daemon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.install.internal.ApplicationInstaller;
import dev.hookbeans.install.internal.EntryUpdater;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.testsupport.ReleasedState;
import dev.hookbeans.wiring.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a new build against the state directory and the entries that release 0.1.0 wrote. */
class InstallationUpgradeTests {

    private static final AgentProfile CLAUDE = AgentProfile.named("claude");
    private static final EventSubscription ADDED_GUARD = new EventSubscription("PreToolUse", "WebFetch", true, 23);

    @TempDir
    Path root;

    private UserEnvironment environment;
    private HookInstallation guard;
    private Path project;

    @BeforeEach
    void extractReleasedState() throws Exception {
        ReleasedState.extractTo(root);
        environment = UserEnvironment.isolated(root.resolve("home")).with("XDG_STATE_HOME", root + "/home/state");
        guard = new HookInstallation("guard", environment);
        project = root.resolve("project");
    }

    @ParameterizedTest
    @CsvSource({
        "jars/guard.jar, dev.hookbeans.sample.guard.GuardApplication, true",
        "jars/guard-2.0.jar, dev.hookbeans.sample.guard.RenamedApplication, true",
        "moved/guard.jar, dev.hookbeans.sample.guard.RenamedApplication, true",
        "other/guard.jar, com.example.GuardApplication, false"
    })
    void recognizesApplicationWithoutStoredCoordinates(String path, String mainClass, boolean expected)
            throws Exception {
        Path jar = StubJar.write(root.resolve(path), "dev.hookbeans", "2.0", "a");

        assertThat(new InstallationSelector(jar, mainClass, environment).mayRegisterAs(guard))
                .isEqualTo(expected);
    }

    @Test
    void reportsMissingJarOfReleasedBuild() {
        assertThat(guard.readBuildStatus().orElseThrow().problems())
                .extracting(BuildStatus.Problem::kind)
                .containsExactly(BuildStatus.Kind.JAR_MISSING);
    }

    @Test
    void updatesUnrecordedLocalEntriesAtFirstEventAndAddsNoneElsewhere() throws Exception {
        String userSettings = Files.readString(root.resolve("home/.claude/settings.json"));

        createUpdater()
                .updateProjectOf(new DispatchRequest(
                        CLAUDE, new byte[0], environment.with("CLAUDE_PROJECT_DIR", project.toString())));

        assertThat(project.resolve(".claude/settings.local.json")).content().contains("WebFetch", "Bash(ls *)");
        assertThat(root.resolve("home/.claude/settings.json")).hasContent(userSettings);
    }

    @ParameterizedTest
    @CsvSource({"LOCAL, true", "USER, true", "PROJECT, false"})
    void updatesRecordedEntriesUnlessCommitted(Scope scope, boolean expectedUpdate) {
        ApplicationDescriptor released = guard.readRegistration().orElseThrow();
        ApplicationInstaller installer = new ApplicationInstaller(guard);
        Target target = new Target(CLAUDE, scope, project);
        installer.install(released, List.of(target), false);
        installer.trackEntries(released, List.of(target));

        createUpdater().updateRecordedTargets();

        assertThat(installer.hasOutdatedEntries(describeNewBuild(), target)).isEqualTo(!expectedUpdate);
    }

    private EntryUpdater createUpdater() {
        return new EntryUpdater(guard, describeNewBuild());
    }

    private ApplicationDescriptor describeNewBuild() {
        return StubJar.describe("guard", root.resolve("jars/guard.jar"), ADDED_GUARD);
    }
}
