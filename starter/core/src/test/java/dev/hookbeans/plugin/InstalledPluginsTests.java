package dev.hookbeans.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Skill;
import dev.hookbeans.document.Finding;
import dev.hookbeans.plugin.PluginSource.Revision;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class InstalledPluginsTests {

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;
    private UserEnvironment environment;

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.in(root);
        environment = new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
    }

    @Test
    void roundTripsEverySourceType() {
        Revision pinned = new Revision(Optional.of("main"), Optional.of("a".repeat(40)));
        Map<String, PluginSource> sources = Map.of(
                "a", new PluginSource.Folder("./"),
                "b", new PluginSource.GitHub("owner/repo", pinned),
                "c", new PluginSource.Git("https://example.com/c.git", Revision.LATEST),
                "d", new PluginSource.GitSubdirectory("https://example.com/d.git", "sub", pinned),
                "e", new PluginSource.Npm("e", Optional.of("1.0.0"), Optional.empty()),
                "f", new PluginSource.Archive("https://example.com/f.zip"),
                "g", new PluginSource.Generated("make plugin"));
        Marketplace.write(root, "shop", "Test Owner", sources).apply(environment);
        Marketplace shop = Marketplace.load(root);
        assertThat(shop.entries().stream()
                        .collect(Collectors.toMap(Marketplace.Entry::name, Marketplace.Entry::source)))
                .isEqualTo(sources);
        assertThat(shop.findings()).map(Finding::code).containsExactly("marketplace-incomplete");
    }

    @Test
    void readsLocalMarketplacePluginFromSource() {
        installPlugin("directory");
        assertThat(openProject().installedPlugins().find("tea@shop").orElseThrow())
                .returns(root.resolve("shop/tea"), InstalledPlugin::folder)
                .returns(false, InstalledPlugin::isCachedCopy);
        assertThat(openProject().skill("tea:brew").orElseThrow().description()).contains("source");
    }

    @Test
    void readsRemoteMarketplacePluginFromCache() {
        installPlugin("github");
        InstalledPlugin cached =
                openProject().installedPlugins().find("tea@shop").orElseThrow();
        assertThat(cached.isCachedCopy()).isTrue();
        assertThat(cached.findFilesDifferingFrom(cached.sourceDirectory().orElseThrow()))
                .containsExactly("skills/brew/SKILL.md");
        assertThat(openProject().skill("tea:brew").orElseThrow().description()).contains("cache");
    }

    @Test
    void projectReflectsEnabledFlagAndFileChanges() {
        installPlugin("directory");
        ClaudeProject project = openProject();
        assertThat(project.mcpServers().get("plugin:tea:pot")).isPresent();
        assertThat(project.settings().effective().path("agent").asString()).isEqualTo("brewer");
        Skill.named("pour").description("d").create(root.resolve("shop/tea")).apply(environment);
        assertThat(project.skill("tea:pour")).isPresent();

        project.settings(SettingsScope.LOCAL)
                .edit()
                .set("/enabledPlugins/tea@shop", false)
                .plan()
                .apply(environment);
        assertThat(project.plugins()).isEmpty();
        assertThat(project.skill("tea:brew")).isEmpty();
        assertThat(project.mcpServers().started()).isEmpty();
    }

    @Test
    void loadsPluginAtProjectRoot() {
        ClaudeProject project =
                ClaudeProject.of(RepositoryFiles.resolveFile("src/rig/cases/plugin-complete"), environment);
        assertThat(project.plugin()).map(Plugin::name).contains("pantry");
        assertThat(project.skill("stock")).isPresent().isEqualTo(project.skill("pantry:stock"));
        assertThat(project.outputStyle("brief")).isPresent();
    }

    private void installPlugin(String kind) {
        testEnvironment.writeFile("shop/.claude-plugin/marketplace.json", """
                {"name": "shop", "owner": {"name": "o"}, "plugins": [{"name": "tea", "source": "./tea"}]}""");
        for (String[] copy : new String[][] {{"shop/tea", "source"}, {"cache", "cache"}}) {
            testEnvironment.writeFile(copy[0] + "/skills/brew/SKILL.md", "---\ndescription: " + copy[1] + "\n---\n");
            testEnvironment.writeFile(copy[0] + "/.mcp.json", "{\"pot\": {\"command\": \"true\"}}");
            testEnvironment.writeFile(copy[0] + "/settings.json", "{\"agent\": \"brewer\"}");
        }
        JsonMapper json = JsonMapper.shared();
        testEnvironment.writeFile(
                "home/.claude/plugins/known_marketplaces.json",
                json.writeValueAsString(Map.of(
                        "shop",
                        Map.of(
                                "source",
                                Map.of("source", kind),
                                "installLocation",
                                root.resolve("shop").toString()))));
        testEnvironment.writeFile(
                "home/.claude/plugins/installed_plugins.json",
                json.writeValueAsString(Map.of(
                        "plugins",
                        Map.of(
                                "tea@shop",
                                List.of(Map.of(
                                        "scope",
                                        "user",
                                        "installPath",
                                        root.resolve("cache").toString()))))));
        testEnvironment.writeFile("home/.claude/settings.json", "{\"enabledPlugins\": {\"tea@shop\": true}}");
    }

    private ClaudeProject openProject() {
        return ClaudeProject.of(testEnvironment.getProject(), environment);
    }
}
