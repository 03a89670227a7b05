package dev.hookbeans.console;

import static dev.hookbeans.console.TestConsole.getStatus;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class FileAccessPolicyTests {

    private static final String PRIVATE = "{\"planted\": \"private-words\"}";

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private Path createSymlink(String path, Path target) throws IOException {
        Path link = console.writeFile(path, "");
        Files.delete(link);
        return Files.createSymbolicLink(link, target);
    }

    private void assertInaccessible(Path path) throws IOException {
        Document page = console.get(console.getEditorUrl(path, "text") + "&reveal=true");
        assertThat(getStatus(page)).isEqualTo(403);
        assertThat(page.html()).doesNotContain("private-words");
        assertThat(getStatus(console.post("file", "path", path.toString(), "text", "x")))
                .isEqualTo(403);
        assertThat(console.post("file/check", "path", path.toString(), "text", "x")
                        .text())
                .containsAnyOf("leads outside", "credentials", "absolute and normalized");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "outside.json",
                "project-sibling/a.json",
                "project/../outside.json",
                "project/.env",
                "project/.git/config",
                "home/.claude/.credentials.json",
                "home/.claude/.claude.json",
                "home/.claude/projects/x/transcript.jsonl",
                "home/.codex/auth.json",
                "home/state/hookbeans/anything"
            })
    void deniesAccessToExternalAndCredentialFiles(String path) throws IOException {
        Path file = console.writeFile(path, PRIVATE);
        assertInaccessible(file);
        assertThat(file).hasContent(PRIVATE);
    }

    @Test
    void homeDirectoryProjectGrantsNoAccess() throws IOException {
        Path notes = console.writeFile("home/notes.txt", PRIVATE);
        console.post("/projects", "folder", "~");
        assertInaccessible(notes);
    }

    @Test
    void deniesLinksToInaccessibleFiles() throws IOException {
        Path outside = console.writeFile("outside/secret.json", PRIVATE);
        assertInaccessible(createSymlink("project/.claude/settings.json", outside));
        assertInaccessible(createSymlink("project/folder", outside.getParent()).resolve("secret.json"));
        assertInaccessible(createSymlink("project/dangling", outside.resolveSibling("new.json")));
        assertInaccessible(createSymlink("project/innocent.json", console.writeFile("project/.env", PRIVATE)));
        assertInaccessible(Files.createLink(
                console.getEnvironment().getProject().resolve("hard.json"),
                console.writeFile("home/.claude/.credentials.json", PRIVATE)));

        Path plugin = console.writeFile("project/p/.claude-plugin/plugin.json", "{\"name\": \"p\"}")
                .getParent()
                .getParent();
        createSymlink(
                "project/p/skills/s/SKILL.md",
                console.writeFile("outside/s.md", "---\ndescription: private-words\n---\n"));
        for (String page : List.of(
                "",
                "settings?reveal=true",
                "doctor",
                "doctor/findings.json",
                "plugins",
                console.getPluginUrl(plugin))) {
            assertThat(console.createRequest(page).execute().body())
                    .as(page)
                    .doesNotContain("private-words", "planted");
        }
    }

    @Test
    void parseErrorDoesNotQuoteInaccessibleFile() throws IOException {
        console.writeFile("home/.claude/settings.json", "{\"model\": \"opus\"}");
        createSymlink("project/.claude/settings.local.json", console.writeFile("outside.txt", "privatewords"));
        assertThat(console.post("settings/set", "at", "/model", "scope", "LOCAL", "value", "x")
                        .text())
                .contains("leads outside")
                .doesNotContain("privatewords");
    }

    @Test
    void rejectsNewFileOutsidePlugin() throws IOException {
        Path plugin = console.writeFile("project/p/.claude-plugin/plugin.json", "{\"name\": \"p\"}")
                .getParent()
                .getParent();
        createSymlink("project/p/out", console.getEnvironment().getHome());
        for (String name : List.of(
                "../beside.txt", "out/.profile", console.getEnvironment().getHome() + "/x")) {
            assertThat(getStatus(console.post("plugins/add-file", "plugin", plugin.toString(), "name", name)))
                    .isEqualTo(403);
        }
    }

    @Test
    void allowsSymlinkedUserSettings() throws IOException {
        Path target = console.writeFile("dotfiles/claude.json", "{}");
        Path settings = createSymlink("home/.claude/settings.json", target);
        console.pressButton(console.editFile(settings, "text", "text", "{\"model\": \"opus\"}"), "Save");
        assertThat(settings).isSymbolicLink();
        assertThat(target).content().contains("opus");
    }

    @ParameterizedTest
    @ValueSource(strings = {"managed/managed-settings.json", "home/.claude/plugins/cache/m/p/1/README.md"})
    void policyAndCachedCopiesAreReadOnly(String path) throws IOException {
        Path file = console.writeFile(path, "{}");
        console.writeFile(
                "home/.claude/plugins/installed_plugins.json",
                "{\"plugins\": {\"p@m\": [{\"scope\": \"user\", \"installPath\": \"%s/.claude/plugins/cache/m/p/1\"}]}}"
                        .formatted(console.getEnvironment().getHome()));
        Document editor = console.get(console.getEditorUrl(file, "text"));
        assertThat(editor.text()).contains("read-only").doesNotContain("Review and save");
        assertThat(getStatus(console.submitEditor(editor, "text", "{ }"))).isEqualTo(403);
    }

    @Test
    void showsOnlyMcpServersOfStateFile() throws IOException {
        console.writeFile(
                "home/.claude/.claude.json",
                "{\"account\": \"private-words\", \"mcpServers\": {\"db\": {\"command\": \"db-server\", \"env\": {\"K\": \"private-words\"}}}}");
        assertThat(console.get("mcp").html()).contains("db-server", "read-only").doesNotContain("private-words");
    }
}
