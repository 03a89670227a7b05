package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.component.Skill;
import dev.hookbeans.document.Backup;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.store.Journal.StoredEntry;
import dev.hookbeans.store.JournalEntry;
import dev.hookbeans.store.RetentionPolicy;
import dev.hookbeans.store.SessionStore;
import dev.hookbeans.store.Store;
import dev.hookbeans.testsupport.ReleasedState;
import dev.hookbeans.wiring.CommandInstaller;
import dev.hookbeans.wiring.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What users stored with release 0.1.0 opens completely. */
class ReleasedStateTests {

    @TempDir
    Path root;

    Path project;
    UserEnvironment environment;

    @BeforeEach
    void extractState() throws IOException {
        ReleasedState.extractTo(root);
        project = root.resolve("project");
        environment = UserEnvironment.isolated(root.resolve("home"))
                .with("XDG_STATE_HOME", root.resolve("home/state").toString());
    }

    @Test
    void readsSessionState() {
        try (Store store = openStoreWithoutExpiry()) {
            var key = new SessionStore.Key(
                    "loop-detector",
                    "claude:" + ReleasedState.SESSION,
                    "dev.hookbeans.sample.loopdetector.LoopDetector$Streak");

            assertThat(store.sessions().get(key)).hasValue("{\"command\":\"mvn test\",\"runs\":2}");
        }
    }

    @Test
    void readsJournal() {
        try (Store store = openStoreWithoutExpiry()) {
            assertThat(store.journal().findLatest(Map.of(), 10))
                    .map(StoredEntry::entry)
                    .extracting(
                            JournalEntry::application,
                            JournalEntry::decision,
                            entry -> entry.parts().size())
                    .containsExactly(
                            tuple("loop-detector", "pass", 1),
                            tuple("loop-detector", "pass", 1),
                            tuple("guard", "deny", 3));
        }
    }

    @Test
    void undoesEveryBackup() {
        List<Backup> backups = Backup.list(environment);

        backups.forEach(backup -> backup.undo().apply(environment));

        assertThat(backups).hasSize(8);
        assertThat(project.resolve(".claude/settings.json")).content().isEqualTo("{\n  \"modle\": \"opus\"\n}\n");
        assertThat(project.resolve(".claude/settings.local.json"))
                .content()
                .isEqualTo(ReleasedState.ORIGINAL_LOCAL_SETTINGS);
        assertThat(project.resolve("plugins")).doesNotExist();
    }

    @Test
    void uninstallRestoresPreInstallSnapshots() {
        new CommandInstaller("hookbeans:guard", environment)
                .uninstall(List.of(
                        new Target(AgentProfile.named("claude"), Scope.LOCAL, project),
                        new Target(AgentProfile.named("codex"), Scope.PROJECT, project)));

        assertThat(project.resolve(".claude/settings.local.json"))
                .content()
                .isEqualTo(ReleasedState.ORIGINAL_LOCAL_SETTINGS);
        assertThat(project.resolve(".codex")).doesNotExist();
    }

    @Test
    void readsHarnessChoice() {
        JsonNode status = CliResult.runCommand(
                        environment, "harness", "status", "--project", project, "--format", "json")
                .parseJson();

        assertThat(status.path("on").asBoolean()).isTrue();
        assertThat(status.path("gate").asString()).isEqualTo("enforce");
    }

    @Test
    void doctorBaselineStillAcceptsItsFinding() {
        Path baseline = project.resolve("doctor-baseline.json");

        assertThat(CliResult.runCommand(environment, "doctor", project).out()).contains("modle");
        assertThat(CliResult.runCommand(environment, "doctor", project, "--baseline", baseline)
                        .out())
                .doesNotContain("modle");
    }

    @Test
    void doctorBaselineStillAcceptsItsWiringFindings() {
        Path baseline = project.resolve("doctor-baseline.json");

        assertThat(CliResult.runCommand(environment, "doctor", project).out())
                .contains(".codex/hooks.json:1:1: warning [wiring-obstructed]");
        assertThat(CliResult.runCommand(environment, "doctor", project, "--baseline", baseline)
                        .out())
                .doesNotContain(".codex/hooks.json:1:1: warning");
    }

    @Test
    void releasedKeyAcceptsWiringFindingInClaudeSettings() throws IOException {
        Path baseline = Files.writeString(
                project.resolve("baseline.json"),
                "{\"accepted\": [\".claude/settings.local.json wiring-obstructed 0000007b\"]}");

        assertThat(CliResult.runCommand(environment, "doctor", project).out()).contains("settings.local.json:");
        assertThat(CliResult.runCommand(environment, "doctor", project, "--baseline", baseline)
                        .out())
                .doesNotContain("settings.local.json:");
    }

    @Test
    void scanBaselineStillAcceptsItsMatch() {
        Path baseline = project.resolve("scan-baseline.json");

        assertThat(CliResult.runCommand(environment, "scan", project).exitCode())
                .isEqualTo(1);
        assertThat(CliResult.runCommand(environment, "scan", project, "--baseline", baseline)
                        .exitCode())
                .isZero();
    }

    @Test
    void pluginLedgerIdentifiesGeneratedFiles() throws IOException {
        Path plugin = project.resolve("plugins/pantry");

        Plugin.named("pantry")
                .version("2.0.0")
                .add(Skill.named("stock").description("Counts the stock.").body("Count again.\n"))
                .build()
                .sync(plugin)
                .apply(environment);

        assertThat(Files.readString(plugin.resolve("skills/stock/SKILL.md"))).contains("Count again.");
        assertThat(plugin.resolve("agents/cook.md")).doesNotExist();
    }

    private Store openStoreWithoutExpiry() {
        Duration century = Duration.ofDays(36_500);
        return Store.in(environment.stateDir(), new RetentionPolicy(century, century, 1_000, century));
    }
}
