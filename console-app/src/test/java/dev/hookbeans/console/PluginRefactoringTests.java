package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginRefactoringTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private final SampleMarketplace marketplace = new SampleMarketplace(console);
    private Path settings;

    @BeforeEach
    void installPlugins() {
        marketplace.writeFiles();
        console.writeFile(
                "home/.claude/plugins/known_marketplaces.json",
                "{\"mk\": {\"source\": {\"source\": \"directory\"}, \"installLocation\": \"%s\"}}"
                        .formatted(marketplace.resolve("")));
        settings = console.writeFile("home/.claude/settings.json", """
                {"enabledPlugins": {"alpha@mk": true, "beta@mk": true, "documents@mk": true, "examples@mk": true}}""");
    }

    @ParameterizedTest
    @CsvSource({
        "commands/ship.md, commands/release, commands/release.md, alpha:release",
        "extra/check, inspect, extra/inspect/SKILL.md, alpha:inspect",
        "agents/one.md, team/first.md, team/first.md, alpha:first"
    })
    void renamedComponentStaysLoaded(String from, String to, String file, String name) throws IOException {
        marketplace.save("alpha", "rename-file", "name", from, "to", to);
        assertThat(marketplace.resolve("alpha/" + file)).exists();
        assertThat(marketplace.listComponents("alpha")).hasSize(5).contains(name);
    }

    @Test
    void renameWarnsIfComponentWouldNotLoad() throws IOException {
        assertThat(marketplace
                        .propose("alpha", "rename-file", "name", "agents/one.md", "to", "one.txt")
                        .text())
                .contains("The agent one would no longer load");
    }

    @Test
    void addAndDeleteUpdateManifestList() throws IOException {
        marketplace.save("alpha", "delete-file", "name", "commands/ship.md");
        marketplace.save("alpha", "add-component", "kind", "COMMAND", "name", "tag", "description", "Tags");
        assertThat(marketplace.resolve("alpha/.claude-plugin/plugin.json"))
                .content()
                .contains("[\"./commands/undo.md\", \"./commands/tag.md\"]");
    }

    @Test
    void renamedScriptIsUpdatedInHooks() throws IOException {
        marketplace.save("alpha", "rename-file", "name", "bin/run.sh", "to", "2/stop.sh");
        assertThat(marketplace.resolve("alpha/config/events.json")).content().contains("ROOT}/2/stop.sh\\\"");
    }

    @Test
    void deletingScriptOfHookShowsFinding() throws IOException {
        assertThat(marketplace
                        .propose("alpha", "delete-file", "name", "bin/run.sh")
                        .select("[data-severity=error]")
                        .text())
                .contains("run.sh");
    }

    /** Renaming a plugin updates the marketplace's {@code renames} map, dependent plugins and the settings. */
    @Test
    void renameUpdatesRenamesDependentsAndSettings() throws IOException {
        marketplace.save("alpha", "rename", "name", "omega");
        assertThat(marketplace.resolve(".claude-plugin/marketplace.json"))
                .content()
                .containsIgnoringWhitespaces("\"renames\": {\"alpha\": \"omega\"}");
        assertThat(marketplace.resolve("beta/.claude-plugin/plugin.json"))
                .content()
                .contains("omega@mk");
        assertThat(settings).content().contains("omega@mk").doesNotContain("alpha");
        assertThat(marketplace.openPlugin("beta").text()).doesNotContain("does not load");
    }

    @Test
    void entriesThatShareDirectoryAreSeparatePlugins() throws IOException {
        assertThat(marketplace.listComponents("documents")).containsExactly("documents:pdf", "documents:xlsx");
        marketplace.save("examples", "rename", "name", "demos");
        assertThat(marketplace.listComponents("demos")).containsExactly("demos:art");
        marketplace.save("demos", "delete");
        assertThat(console.get("plugins?tab=local").select("tbody th").eachText())
                .containsExactly("alpha", "beta", "documents");
        assertThat(marketplace.resolve("skills/art/SKILL.md")).exists();
    }

    @Test
    void disablingDependencyWarnsAndReturnsToPluginPage() throws IOException {
        Document review = console.post("plugins/switch", "id", "alpha@mk", "on", "false", "fromDetail", "true");
        assertThat(review.text()).contains("beta@mk requires alpha@mk");
        assertThat(console.pressButton(review, "Save").select("h1").text()).contains("alpha");
        assertThat(marketplace.openPlugin("beta").text()).contains("does not load", "It requires alpha@mk");
    }

    @Test
    void switchIsRejectedIfSettingsFileIsDiscarded() throws IOException {
        console.writeFile("home/.claude/skills/mine/.claude-plugin/plugin.json", "{\"name\": \"mine\"}");
        console.writeFile("project/.claude/settings.local.json", "{\"includeCoAuthoredBy\": \"no\"}");
        assertThat(console.post("plugins/switch", "id", "mine@skills-dir", "on", "false")
                        .text())
                .contains("would have no effect");
    }

    @Test
    void versionBumpUpdatesEntry() throws IOException {
        marketplace.save("alpha", "bump");
        assertThat(marketplace.resolve(".claude-plugin/marketplace.json"))
                .content()
                .contains("1.0.1");
    }

    @Test
    void newPluginGetsEntryAndDuplicateIsRejected() throws IOException {
        console.pressButton(console.post("plugins/create", "name", "gamma"), "Save");
        assertThat(marketplace.resolve(".claude-plugin/marketplace.json"))
                .content()
                .contains("./plugins/gamma");
        assertThat(console.post("plugins/create", "name", "gamma").text()).contains("already there");
    }

    @Test
    void linksLeadToDeclaredLocations() throws IOException {
        assertThat(marketplace
                        .openPlugin("alpha")
                        .expectFirst("a:contains(Edit hooks)")
                        .attr("href"))
                .endsWith("events.json");
        assertThat(marketplace
                        .openPlugin("examples")
                        .expectFirst("a:contains(Marketplace entry)")
                        .attr("href"))
                .endsWith("#L5");
    }

    @Test
    void deletingManifestWarns() throws IOException {
        assertThat(marketplace
                        .propose("beta", "delete-file", "name", ".claude-plugin/plugin.json")
                        .text())
                .contains("loses its manifest");
    }

    @Test
    void addFileRejectsDirectoryName() throws IOException {
        assertThat(marketplace.propose("beta", "add-file", "name", "docs/").text())
                .contains("must end in a file name");
    }

    @Test
    void readOnlyCopyShowsRepository() throws IOException {
        Path clone = console.writeFile("home/.claude/plugins/marketplaces/team/.claude-plugin/marketplace.json", """
                {"name": "team", "owner": {"name": "o"}, "plugins": [{"name": "kit", "source": "./"}]}""")
                .resolve("../..")
                .normalize();
        console.writeFile(
                "home/.claude/plugins/known_marketplaces.json",
                "{\"team\": {\"source\": {\"source\": \"github\", \"repo\": \"example/team\"}, \"installLocation\": \"%s\"}}"
                        .formatted(clone));
        assertThat(console.get(console.getPluginUrl(clone)).text()).contains("clone https://github.com/example/team");
    }

    @Test
    void doctorChecksMarketplaceInSubdirectory() throws IOException {
        console.writeFile("project/sub/mk2/.claude-plugin/marketplace.json", "{\"plugins\": 1}");
        assertThat(console.get("doctor").text()).contains("sub/mk2/.claude-plugin/marketplace.json");
    }
}
