package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectIsolationTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private Path otherSettings;
    private String otherUrl;

    @BeforeEach
    void openSecondProjectWithSameName() throws IOException {
        console.writeFile("project/.claude/settings.json", "{\"model\": \"opus\"}");
        otherSettings = console.writeFile("client/project/.claude/settings.json", "{\"model\": \"opus\"}");
        Document overview = console.post(
                "/projects", "folder", otherSettings.getParent().getParent().toString());
        otherUrl = URI.create(overview.location()).getPath();
    }

    private Document reviewModel(String projectUrl) throws IOException {
        return console.post(projectUrl + "settings/set", "at", "/model", "scope", "PROJECT", "value", "haiku");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/projects", "/activity"})
    void sharedPageKeepsProjectOfItsTab(String path) throws IOException {
        Document inOtherTab = console.createRequest(path)
                .referrer(console.resolveUrl(otherUrl))
                .get();
        assertThat(inOtherTab.expectFirst("[data-go=s]").attr("href")).isEqualTo(otherUrl + "/settings");
        assertThat(console.get(path).expectFirst("[data-go=s]").absUrl("href"))
                .isEqualTo(console.resolveUrl("settings"));
    }

    @Test
    void titleAndReviewNameProject() throws IOException {
        Document review = reviewModel(otherUrl + "/");
        assertThat(review.title()).contains("client/project");
        assertThat(review.select(".review").text()).contains("In client/project");
    }

    @Test
    void historyHasTitlesOfOwnProjectOnly() throws IOException {
        console.pressButton(console.pressButton(console.pressButton(reviewModel(""), "Save"), "Undo"), "Save");
        console.pressButton(reviewModel(otherUrl + "/"), "Save");
        assertThat(console.get("changes").select("tbody strong").eachText())
                .containsExactly("Undo: Set model in project settings", "Set model in project settings");
    }

    @Test
    void fileOpensInItsOwnProject() throws IOException {
        assertThat(console.get(console.getEditorUrl(otherSettings, "text")).location())
                .contains(otherUrl);
    }

    @Test
    void closedProjectIsReported() throws IOException {
        console.post(otherUrl + "/close");
        assertThat(reviewModel(otherUrl + "/").text()).contains("has been closed");
    }

    @Test
    void saveDoesNotRecreateMovedDirectory() throws IOException {
        Document review = reviewModel(otherUrl + "/");
        Path root = otherSettings.getParent().getParent();
        Files.move(root, root.resolveSibling("moved"));
        assertThat(console.pressButton(review, "Save").text()).contains("no longer exists");
        assertThat(root).doesNotExist();
    }
}
