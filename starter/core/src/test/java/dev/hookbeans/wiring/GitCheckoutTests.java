package dev.hookbeans.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Scope;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Installing into a real git checkout and its linked worktrees. */
class GitCheckoutTests {

    private static final String LOCAL = ".claude/settings.local.json";
    private static final List<HookEntry> ENTRIES =
            List.of(new HookEntry("Stop", Matcher.ALL, CommandLines.of("/opt/audit", List.of("audit")), null, false));

    private TestEnvironment machine;
    private TestRepository repository;
    private UserEnvironment environment;
    private CommandInstaller installer;
    private Path project;
    private Path excludeFile;

    @BeforeEach
    void createRepository(@TempDir Path directory) throws IOException {
        machine = TestEnvironment.in(directory.toRealPath());
        project = machine.getProject();
        repository = TestRepository.create(machine, project);
        excludeFile = machine.writeFile("project/.git/info/exclude", "*.log\n");
        environment = UserEnvironment.isolated(machine.getHome());
        installer = new CommandInstaller("audit", environment);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "modules/api", "a [b]*/#c", ":!é"})
    void installKeepsLocalSettingsOutOfGit(String subdirectory) throws IOException {
        Path directory = Files.createDirectories(project.resolve(subdirectory));

        install("claude", directory);

        assertThat(repository.listAddableFiles()).isEmpty();
        assertThat(Files.getPosixFilePermissions(directory.resolve(LOCAL)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.log\n", "*.log", "*.log\r\n", "\uFEFF# é\n"})
    void uninstallRestoresTheExcludeFile(String original) throws IOException {
        Files.writeString(excludeFile, original);

        install("claude", project);
        assertThat(repository.listAddableFiles()).isEmpty();
        uninstall("claude", project);

        assertThat(Files.readString(excludeFile)).isEqualTo(original);
    }

    @Test
    void uninstallRemovesTheExclusionOfAFileThatExistedBefore() {
        machine.writeFile("project/" + LOCAL, "{\"model\": \"opus\"}\n");

        install("claude", project);
        assertThat(repository.listAddableFiles()).isEmpty();
        uninstall("claude", project);

        assertThat(excludeFile).hasContent("*.log");
    }

    @Test
    void uninstallKeepsTheExclusionOfSettingsThatWereAddedSince() {
        install("claude", project);
        planSecret().apply(environment);

        uninstall("claude", project);

        assertThat(project.resolve(LOCAL)).content().contains("TOKEN");
        assertThat(repository.listAddableFiles()).isEmpty();
    }

    @Test
    void reinstallExcludesUnchangedEntries() throws IOException {
        install("claude", project);
        Files.delete(excludeFile);

        install("claude", project);

        assertThat(repository.listAddableFiles()).isEmpty();
    }

    @Test
    void addsNoPatternForAnIgnoredFile() {
        machine.writeFile("project/.gitignore", "*.local.json\n");

        install("claude", project);

        assertThat(excludeFile).hasContent("*.log");
    }

    @Test
    void diffShowsTheExclusionWithoutWritingIt() {
        assertThat(planSecret().diff()).contains("+++ " + excludeFile, "+/" + LOCAL);
        assertThat(excludeFile).hasContent("*.log");
    }

    @Test
    void undoOfASettingsEditRemovesItsExclusion() {
        EditPlan undo = planSecret().apply(environment).orElseThrow().undo();
        assertThat(repository.listAddableFiles()).isEmpty();

        undo.apply(environment);

        assertThat(excludeFile).hasContent("*.log");
    }

    @Test
    void failedEditLeavesTheExcludeFileUnchanged() {
        EditPlan plan = planSecret();
        machine.writeFile("project/" + LOCAL, "{}");

        assertThatExceptionOfType(DocumentException.Conflict.class).isThrownBy(() -> plan.apply(environment));
        assertThat(excludeFile).hasContent("*.log");
    }

    @Test
    void keepsTheExclusionThatAnotherWorktreeNeeds() {
        TestRepository worktree = addWorktree();
        install("claude", worktree.root());
        install("claude", project);

        uninstall("claude", project);

        assertThat(worktree.root().resolve(LOCAL)).exists();
        assertThat(worktree.listAddableFiles()).isEmpty();
    }

    @Test
    void linkedWorktreeUsesTheEntriesOfTheMainCheckout() {
        install("claude", project);
        Path worktree = addWorktree().root();

        assertThat(install("claude", worktree).isEmpty()).isTrue();
        assertThat(uninstall("claude", worktree).files()).containsExactly(project.resolve(LOCAL));
        assertThat(excludeFile).hasContent("*.log");
    }

    @Test
    void codexEntriesGoToTheMainCheckoutAndEachWorktreeGetsItsDirectory() {
        Path worktree = addWorktree().root();

        assertThat(install("codex", worktree).files()).containsExactly(project.resolve(".codex/hooks.json"));
        assertThat(worktree.resolve(".codex")).isEmptyDirectory();
        uninstall("codex", worktree);
        assertThat(worktree.resolve(".codex")).doesNotExist();
    }

    @Test
    void forgedGitFileDoesNotRedirectWritesToAnotherCheckout() {
        addWorktree();
        Path archive = machine.writeFile("archive/.git", "gitdir: " + project.resolve(".git/worktrees/feature"))
                .getParent();

        assertThat(install("codex", archive).files()).containsExactly(archive.resolve(".codex/hooks.json"));
    }

    private TestRepository addWorktree() {
        return repository.addWorktree(machine.getRoot().resolve("feature"));
    }

    private EditPlan planSecret() {
        return ClaudeProject.of(project, environment)
                .settings(SettingsScope.LOCAL)
                .edit()
                .set("/env/TOKEN", "dummy")
                .plan();
    }

    private EditPlan install(String agent, Path directory) {
        return installer.install(List.of(new Target(AgentProfile.named(agent), Scope.LOCAL, directory)), _ -> ENTRIES);
    }

    private EditPlan uninstall(String agent, Path directory) {
        return installer.uninstall(List.of(new Target(AgentProfile.named(agent), Scope.LOCAL, directory)));
    }
}
