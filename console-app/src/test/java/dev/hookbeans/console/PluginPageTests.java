package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PluginPageTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private Path plugin;

    @BeforeEach
    void createPlugin() {
        plugin = console.getEnvironment().getProject().resolve("plugins/tools");
        console.writeFile(
                "project/plugins/tools/.claude-plugin/plugin.json", "{\"name\": \"tools\", \"version\": \"1.0.9\"}");
        console.writeFile("project/plugins/tools/skills/old/SKILL.md", "---\ndescription: Old\n---\nText\n");
        console.writeFile("project/plugins/tools/skills/old/notes.txt", "Notes");
    }

    private Document postAction(String action, String name, String to) throws IOException {
        return console.post("plugins/" + action, "plugin", plugin.toString(), "name", name, "to", to);
    }

    @Test
    void renamesAndDeletesSkillDirectory() throws IOException {
        console.pressButton(postAction("rename-file", "skills/old", "skills/new"), "Save");
        assertThat(plugin.resolve("skills/new/notes.txt")).hasContent("Notes");
        assertThat(plugin.resolve("skills/old")).doesNotExist();
        console.pressButton(
                console.pressButton(
                        console.get(console.getEditorUrl(plugin.resolve("skills/new/SKILL.md"), "")), "Delete"),
                "Save");
        assertThat(plugin.resolve("skills")).doesNotExist();
    }

    @Test
    void renameUpdatesMatchingFrontmatterName() throws IOException {
        String text = "\uFEFF---\r\nname: old\r\ndescription: Café\r\n---\r\nold\r\n";
        for (String file : List.of("skills/old/SKILL.md", "agents/old.md", "agents/other.md")) {
            console.writeFile("project/plugins/tools/" + file, text);
        }
        console.pressButton(postAction("rename-file", "skills/old", "skills/new"), "Save");
        console.pressButton(postAction("rename-file", "agents/old.md", "agents/new.md"), "Save");
        console.pressButton(postAction("rename-file", "agents/other.md", "agents/third.md"), "Save");

        String renamed = text.replace("name: old", "name: new");
        assertThat(Files.readString(plugin.resolve("skills/new/SKILL.md"))).isEqualTo(renamed);
        assertThat(Files.readString(plugin.resolve("agents/new.md"))).isEqualTo(renamed);
        assertThat(Files.readString(plugin.resolve("agents/third.md"))).isEqualTo(text);
    }

    @Test
    void renameAndDeleteUpdateMarketplaceEntry() throws IOException {
        String catalogue = """
                {"name": "team", "owner": {"name": "t"}, "plugins": [
                  {"name": "taken", "source": {"source": "github", "repo": "a/b"}},
                  {"name": "tools", "source": "./plugins/tools"}]}""";
        Path marketplace = console.writeFile("project/.claude-plugin/marketplace.json", catalogue);
        assertThat(postAction("rename", "taken", "").text()).contains("already has a plugin called taken");
        assertThat(postAction("rename", "No good", "").text()).contains("lower-case");

        Document review = postAction("rename", "kit", "");
        assertThat(review.text()).contains("old name");
        assertThat(console.pressButton(review, "Save").select("main").text()).contains("kit:old");
        assertThat(marketplace)
                .hasContent(catalogue
                        .replace("\"tools\"", "\"kit\"")
                        .replace("]}", "], \"renames\": {\"tools\": \"kit\"}}"));

        console.pressButton(postAction("delete", "", ""), "Delete");
        assertThat(marketplace).content().contains("taken", "\"kit\": null").doesNotContain("./plugins/tools");
    }

    @Test
    void addAndRenameRejectExistingTarget() throws IOException {
        assertThat(postAction("add-file", "skills/old/notes.txt", "").text()).contains("already there");
        assertThat(postAction("rename-file", "skills/old/notes.txt", "skills/old/SKILL.md")
                        .text())
                .contains("already there");
    }

    @Test
    void bumpsDeletesAndRestoresPlugin() throws IOException {
        Document page = console.pressButton(
                console.pressButton(console.get(console.getPluginUrl(plugin)), "Raise version"), "Save");
        assertThat(page.select("h1").text()).contains("1.0.10");
        Document list = console.pressButton(console.pressButton(page, "Delete"), "Delete");
        assertThat(plugin).doesNotExist();
        console.pressButton(console.pressButton(list, "Undo"), "Save");
        assertThat(plugin.resolve("skills/old/notes.txt")).hasContent("Notes");
    }

    @Test
    void cachedCopyLinksToSourceAndCanBeEnabled() throws IOException {
        Path copy = console.writeFile(
                        "home/.claude/plugins/cache/team/tools/1/.claude-plugin/plugin.json", "{\"name\": \"tools\"}")
                .getParent()
                .getParent();
        console.writeFile("project/.claude-plugin/marketplace.json", """
                {"name": "team", "owner": {"name": "t"}, "plugins": [
                  {"name": "tools", "source": "./plugins/tools"},
                  {"name": "remote", "source": {"source": "github", "repo": "a/b"}}]}""");
        console.writeFile(
                "home/.claude/plugins/known_marketplaces.json",
                "{\"team\": {\"source\": {\"source\": \"github\"}, \"installLocation\": \"%s\"}}"
                        .formatted(console.getEnvironment().getProject()));
        console.writeFile(
                "home/.claude/plugins/installed_plugins.json",
                "{\"plugins\": {\"tools@team\": [{\"scope\": \"user\", \"installPath\": \"%s\"}]}}".formatted(copy));

        Document page = console.get(console.getPluginUrl(copy));
        assertThat(page.text()).contains("read-only", "The source differs").doesNotContain("Delete");
        assertThat(page.expectFirst("a:contains(Open its source)").attr("href"))
                .isEqualTo(console.getPluginUrl(plugin));
        assertThat(console.get("plugins?tab=offered").select("tbody th").eachText())
                .containsExactly("remote", "tools");

        Document list = console.pressButton(console.post("plugins/switch", "id", "tools@team", "on", "true"), "Save");
        assertThat(list.expectFirst("[role=switch]").attr("aria-checked")).isEqualTo("true");
    }

    @Test
    void pagesSupportPluginDefinedByMarketplaceEntry() throws IOException {
        String broken = "---\ndescription: \"a\" b\nc\n---\n";
        Path skill = console.writeFile("project/bare/notes/review/SKILL.md", broken);
        console.writeFile("project/.claude-plugin/marketplace.json", """
                {"name": "team", "owner": {"name": "t"}, "plugins": [
                  {"name": "slim", "source": "./bare", "strict": false, "skills": ["./notes/review"]}]}""");
        assertThat(console.get("doctor").text()).contains("frontmatter-broken");

        Document page = console.get(
                console.get("plugins").expectFirst("a:contains(slim)").attr("href"));
        assertThat(page.text()).contains("slim:review", "Marketplace entry").doesNotContain("Raise version");
        Document editor = console.get(console.getEditorUrl(skill, "text"));
        assertThat(editor.select("#checks [data-line]")).isNotEmpty();
        console.pressButton(
                console.submitEditor(editor, "text", "---\ndescription: Reviews a change\n---\nLook.\n"), "Save");
        assertThat(console.get("doctor").text()).doesNotContain("frontmatter-broken");

        // A manifest would conflict with an entry that is not strict.
        Path bare = console.getEnvironment().getProject().resolve("bare");
        assertThat(console.post("plugins/bump", "plugin", bare.toString()).text())
                .contains("has no manifest");
        Document renamed =
                console.pressButton(console.post("plugins/rename", "plugin", bare.toString(), "name", "lean"), "Save");
        assertThat(renamed.text()).contains("lean:review");
        assertThat(bare.resolve(".claude-plugin")).doesNotExist();
    }

    @Test
    void cachedPluginListIsPagedAndInvalidatedBySave() throws IOException {
        for (int i = 100; i < 210; i++) {
            console.writeFile("project/plugins/p" + i + "/.claude-plugin/plugin.json", "{\"name\": \"p" + i + "\"}");
        }
        assertThat(console.get("plugins?page=3").select("tbody tr")).hasSize(11);
        console.pressButton(console.post("plugins/create", "name", "fresh"), "Save");
        assertThat(console.get("plugins?q=fresh").select("tbody th").eachText()).containsExactly("fresh");
    }
}
