package dev.hookbeans.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Backup;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.settings.Setting;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClaudeProjectTests {

    private static final String SHARED = "project/.claude/settings.json";

    TestEnvironment testEnvironment;
    UserEnvironment environment;
    ClaudeProject project;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        testEnvironment = TestEnvironment.in(root.toRealPath());
        environment = UserEnvironment.isolated(testEnvironment.getHome());
        project = ClaudeProject.of(testEnvironment.getProject(), environment);
    }

    @Test
    void settingReportsOriginAndShadowedValues() {
        writeJson("home/.claude/settings.json", "{'model': 'sonnet', 'permissions': {'deny': ['bad', 'Read(.env)']}}");
        Path shared = writeJson(SHARED, "{\n'model': 'opus', 'permissions': {'deny': ['Edit', 'Read(.env)']}}");

        Settings settings = project.settings();
        Setting model = settings.get("/model").orElseThrow();

        assertThat(model.origin()).hasToString(shared + ":2:1");
        assertThat(model.shadows()).map(Setting::scope).containsExactly(SettingsScope.USER);
        assertThat(settings.permissions().deny()).containsExactly("Read(.env)", "Edit");
        assertThat(settings.get("/permissions/deny/0").orElseThrow().shadows())
                .map(Setting::pointer)
                .containsExactly("/permissions/deny/1");
    }

    @Test
    void commonKeysAreTyped() {
        writeJson(SHARED, """
                {'sandbox': {'enabled': true, 'network': {'allowedDomains': ['a.test']}}, 'attribution': false,
                 'statusLine': {'type': 'command', 'command': 'date'}, 'env': {'N': 1}, 'enabledPlugins': {'a@m': false},
                 'extraKnownMarketplaces': {'m': {'source': {'source': 'github', 'repo': 'a/b'}}}}""");
        Settings settings = project.settings();
        assertThat(settings.findings()).isEmpty();
        assertThat(settings.sandbox().allowedDomains()).containsExactly("a.test");
        assertThat(settings.attribution().commit()).contains("");
        assertThat(settings.statusLine()).contains(new Settings.StatusLine("date", 0));
        assertThat(settings.env()).containsEntry("N", "1");
        assertThat(settings.enabledPlugins()).containsEntry("a@m", false);
        assertThat(settings.marketplaces().get("m").location()).isEqualTo("a/b");
    }

    @Test
    void subdirectoryAndWorktreeInheritOnlyLocalSettings() {
        writeJson("project/.git/worktrees/w/commondir", "../..\n");
        writeJson("tree/.git", "gitdir: ../project/.git/worktrees/w\n");
        writeJson(SHARED, "{'language': 'shared'}");
        Path local = writeJson("project/.claude/settings.local.json", "{'model': 'root'}");
        writeJson("project/module/.claude/settings.local.json", "{'model': 'module'}");
        for (String start : new String[] {"project/module", "tree"}) {
            Path directory = testEnvironment.getRoot().resolve(start);
            ClaudeProject project = ClaudeProject.of(directory, environment);
            assertThat(project.settings().effective()).hasToString("{\"model\":\"root\"}");
            assertThat(project.settings(SettingsScope.LOCAL).path()).isEqualTo(local);
        }
    }

    @Test
    void unreadableFileDoesNotHideOthers() throws IOException {
        Files.createDirectories(testEnvironment.getRoot().resolve(SHARED));
        writeJson("home/.claude/settings.json", "{'model': 'a'}");
        assertThat(project.settings().model()).contains("a");
        assertThat(project.settings().findings()).singleElement().asString().contains("a directory, not a file");
    }

    @Test
    void detectsFileChangesImmediately() throws IOException {
        assertThat(project.settings().model()).isEmpty();
        for (int i = 0; i < 10; i++) {
            writeJson(SHARED, "{'model': '" + i + "'}");
            assertThat(project.settings().model()).contains("" + i);
        }
        Files.delete(testEnvironment.getRoot().resolve(SHARED));
        assertThat(project.settings().model()).isEmpty();
    }

    @Test
    void invalidatesOnlyNamedPart() {
        writeJson(SHARED, "{'model': 'a'}").toFile().setLastModified(1000);
        project.settings();
        writeJson(SHARED, "{'model': 'b'}").toFile().setLastModified(1000);

        project.invalidate(ClaudeProject.Part.COMPONENTS);
        assertThat(project.settings().model()).contains("a");
        project.invalidate(ClaudeProject.Part.SETTINGS);
        assertThat(project.settings().model()).contains("b");
    }

    @Test
    void loadsPluginFromSeparateRoot() {
        writeJson(SHARED, "{'model': 'a'}");
        writeJson("kit/.claude-plugin/plugin.json", "{'name': 'kit'}");
        writeJson("kit/skills/review/SKILL.md", "---\ndescription: Reviews\n---\nReview.");

        ClaudeProject view = project.withPluginRoot(Path.of("../kit"));

        assertThat(view.skill("kit:review")).isPresent();
        assertThat(view.settings().model()).contains("a");
        assertThat(project.plugin()).isEmpty();
    }

    @Test
    void cachesResultsUntilInvalidated() {
        writeJson(SHARED, "{'model': 'a'}").toFile().setLastModified(1000);
        Settings first = project.settings();
        writeJson(SHARED, "{'model': 'b'}").toFile().setLastModified(1000);
        assertThat(project.settings()).isSameAs(first);
        project.invalidate();
        assertThat(project.settings().model()).contains("b");
    }

    @Test
    void withManyFilesPollsExternalChangesAndSeesAppliedPlansImmediately() {
        for (int i = 0; i < 60; i++) {
            writeJson("home/managed/managed-settings.d/" + i + ".json", "{}");
        }
        await().until(() -> project.settings().equals(project.settings()));
        writeJson(SHARED, "{'model': 'a'}");
        await().atMost(Duration.ofMinutes(1)).until(() -> project.settings().model(), Optional.of("a")::equals);
        await().until(() -> project.settings().equals(project.settings()));
        project.settings(SettingsScope.PROJECT).edit().set("/model", "b").plan().apply(environment);
        assertThat(project.settings().model()).contains("b");
    }

    @Test
    void plansAppliesAndUndoesEdit() {
        EditPlan plan = project.settings(SettingsScope.LOCAL)
                .edit()
                .append("/permissions/allow", "Bash(mvn test)")
                .plan();
        String preview = plan.diff();
        Backup backup = plan.apply(project.environment()).orElseThrow();
        assertThat(project.settings().permissions().allow()).containsExactly("Bash(mvn test)");
        backup.undo().apply(project.environment());

        assertThat(preview).contains("+      \"Bash(mvn test)\"");
        assertThat(testEnvironment.getProject()).isEmptyDirectory();
    }

    @Test
    void rejectsEditOfMalformedFile() {
        writeJson(SHARED, "{'model': ");
        assertThatThrownBy(() -> project.settings(SettingsScope.PROJECT).edit())
                .isInstanceOf(DocumentException.Parse.class);
    }

    @Test
    void rejectsWriteToClaudeStateFile() {
        EditPlan plan = JsonDocument.read(environment.claudeStateFile())
                .edit()
                .set("/a", 1)
                .plan();
        assertThatThrownBy(() -> plan.apply(environment)).isInstanceOf(DocumentException.Write.class);
    }

    private Path writeJson(String path, String json) {
        return testEnvironment.writeFile(path, json.replace('\'', '"'));
    }
}
