package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.TestRepository;
import java.io.IOException;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthPageTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    @BeforeEach
    void setModelForTheUser() {
        console.writeFile("home/.claude/settings.json", "{\"model\": \"opus\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "wiring/applications"})
    void showsTheCauseAndActionOfAProblem(String path) throws IOException {
        console.writeFile("project/.codex/hooks.json", """
                {"hooks":{"Stop":[{"hooks":[{"type":"command","command":"true # hookbeans:guard"}]}]}}""");

        assertThat(console.get(path)
                        .expectFirst("[aria-label='Problems of guard']")
                        .text())
                .contains("guard is not installed on this machine", "hooks install");
    }

    @Test
    void firstSaveOfLocalSettingsKeepsThemOutOfGit() throws IOException {
        TestRepository repository = TestRepository.create(
                console.getEnvironment(), console.getEnvironment().getProject());

        Document review = console.post("settings/set", "at", "/model", "scope", "LOCAL", "value", "haiku");
        assertThat(review.text()).contains("info/exclude");
        console.pressButton(review, "Save");

        assertThat(repository.root().resolve(".claude/settings.local.json")).exists();
        assertThat(repository.listAddableFiles()).isEmpty();
    }

    @Test
    void warnsBeforeSavingLocalSettingsThatGitTracks() throws IOException {
        TestRepository repository = TestRepository.create(
                console.getEnvironment(), console.getEnvironment().getProject());
        repository.runGit(
                "add",
                console.writeFile("project/.claude/settings.local.json", "{}").toString());

        assertThat(console.post("settings/set", "at", "/model", "scope", "LOCAL", "value", "haiku")
                        .text())
                .contains("Git tracks", "git rm --cached");
    }
}
