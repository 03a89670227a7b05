package dev.hookbeans.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Command;
import dev.hookbeans.component.Component;
import dev.hookbeans.component.Skill;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Severity;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.mcp.McpServer;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.HookHandler;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginWritingTests {

    @TempDir
    Path root;

    private Path directory;

    @BeforeEach
    void setUp() {
        directory = root.resolve("pantry");
    }

    @Test
    void builtPluginLoadsWithoutFindings() {
        applyPlan(SamplePlugin.createBuilder().build().write(directory));
        Plugin plugin = Plugin.load(directory);
        assertThat(plugin.findings()).isEmpty();
        assertThat(plugin.components().all())
                .map(Component::name)
                .containsExactlyInAnyOrder(
                        "pantry:stock",
                        "pantry:sow",
                        "pantry:menu:week",
                        "pantry:shop",
                        "pantry:cook",
                        "pantry:taster",
                        "pantry:brief");
        assertThat(plugin.components().skill("pantry:stock").orElseThrow().description())
                .contains(SamplePlugin.DESCRIPTION_WITH_YAML_SYNTAX);
        assertThat(plugin.hooks()).map(HookEntry::event).containsExactly("SessionStart", "PreToolUse");
        assertThat(plugin.mcpServers()).map(McpEntry::name).containsExactly("shelf", "cellar");
        assertThat(plugin.lspServers().get("recipes").extensionToLanguage()).containsEntry(".recipe", "recipe");
        assertThat(plugin.manifest().userConfig().get("shelf").title()).isEqualTo("Shelf");
        assertThat(SamplePlugin.createBuilder().build().sync(directory).isEmpty())
                .isTrue();
    }

    /** Each sample plugin in {@code src/rig/cases} has identical files after it is loaded and written. */
    @Test
    void loadingAndWritingReproducesEveryCase() throws IOException {
        try (Stream<Path> cases = Files.list(RepositoryFiles.resolveFile("src/rig/cases"))) {
            for (Path source : cases.filter(
                            path -> path.getFileName().toString().startsWith("plugin-"))
                    .toList()) {
                Path copy = root.resolve(source.getFileName());
                applyPlan(Plugin.load(source).definition().write(copy));
                assertThat(PluginFileScanner.listFiles(copy))
                        .containsOnlyKeys(PluginFileScanner.listFiles(source).keySet());
                PluginFileScanner.listFiles(source).forEach((path, file) -> {
                    assertThat(copy.resolve(path)).hasSameBinaryContentAs(file);
                    assertThat(Files.isExecutable(copy.resolve(path))).isEqualTo(Files.isExecutable(file));
                });
            }
        }
    }

    @Test
    void syncChangesOnlyUneditedGeneratedFiles() throws IOException {
        applyPlan(buildPluginWithSkills("old", "a", "b", "c").write(directory));
        Path userFile = Files.writeString(directory.resolve("notes.txt"), "mine");
        Path edited = Files.writeString(directory.resolve("skills/c/SKILL.md"), "edited");
        assertThatThrownBy(() -> buildPluginWithSkills("new", "a").write(directory))
                .isInstanceOf(DocumentException.Write.class);
        assertThatThrownBy(() -> buildPluginWithSkills("new", "a", "c").sync(directory))
                .hasMessageContaining("edited after it was generated");

        applyPlan(buildPluginWithSkills("new", "a").sync(directory));
        assertThat(directory.resolve("skills/a/SKILL.md")).content().endsWith("new");
        assertThat(directory.resolve("skills/b")).doesNotExist();
        assertThat(edited).hasContent("edited");
        assertThat(userFile).hasContent("mine");

        applyPlan(buildPluginWithSkills("new", "a", "c").overwrite(directory));
        assertThat(edited).content().endsWith("new");
    }

    @Test
    void rejectsSymbolicLinkOutsidePlugin() throws IOException {
        Path outside = Files.createDirectory(root.resolve("outside"));
        Files.createSymbolicLink(Files.createDirectory(directory).resolve("skills"), outside);
        assertThatThrownBy(() -> buildPluginWithSkills("x", "a").overwrite(directory))
                .hasMessageContaining("leads out of the plugin");
        assertThatThrownBy(() -> Plugin.load(directory).definition()).hasMessageContaining("leads out of the plugin");
    }

    @Test
    void builderRejectsPathOutsidePlugin() {
        assertThatThrownBy(() -> Plugin.named("p").file("../x", ""))
                .hasMessageContaining("not a valid path in the plugin");
    }

    @Test
    void syncRejectsLedgerPathOutsidePlugin() throws IOException {
        Files.createDirectories(root.resolve("outside"));
        Files.writeString(
                Files.createDirectories(directory.resolve(".claude-plugin")).resolve("generated.json"),
                "{\"sha256\": {\"../outside/x\": \"\"}}");
        assertThatThrownBy(() -> buildPluginWithSkills("x", "a").sync(directory))
                .hasMessageContaining("is outside the plugin");
    }

    @Test
    void failedWriteLeavesNoFiles() throws IOException {
        Files.writeString(Files.createDirectory(directory).resolve("skills"), "a file where a directory is expected");
        assertThatThrownBy(() -> applyPlan(buildPluginWithSkills("x", "a").write(directory)))
                .isInstanceOf(DocumentException.class);
        assertThat(directory.toFile().list()).containsExactly("skills");
    }

    @Test
    void rejectsInvalidDefinitionWithEveryError() {
        PluginBuilder builder = Plugin.named("my plugin")
                .add(Skill.named("same").description("d"))
                .add(Command.named("same").description("d"))
                .hook("Stop", "", HookHandler.command("${CLAUDE_PLUGIN_ROOT}/absent.sh", "x"));
        assertThatThrownBy(builder::build)
                .isInstanceOfSatisfying(
                        InvalidPluginException.class,
                        e -> assertThat(e.errors())
                                .map(Finding::code)
                                .containsExactly("plugin-name-invalid", "component-name-taken", "script-missing"));
    }

    @Test
    void rejectsPathThatDiffersOnlyInCase() {
        PluginBuilder builder = Plugin.named("pantry").add(Command.named("same").description("d"));

        assertThatThrownBy(() -> builder.add(Command.named("Same")))
                .hasMessageContaining("conflicts with the existing path commands/same.md");
    }

    @Test
    void extendsLoadedPlugin() {
        Path source = RepositoryFiles.resolveFile("src/rig/cases/plugin-mcp-no-wrapper");
        var extended = Plugin.load(source).definition().toBuilder().mcpServer("more", McpServer.stdio("true"));
        assertThat(extended.build().validate().mcpServers()).map(McpEntry::name).containsExactly("books", "more");
    }

    @Test
    void validatesUnsavedText() {
        applyPlan(buildPluginWithSkills("x", "a").write(directory));
        FileView unsaved =
                FileView.disk().with(directory.resolve("agents/new.md"), "---\ndescription: one\ntwo\nx: y\n---\n");
        assertThat(Plugin.load(directory, unsaved).findings())
                .filteredOn(finding -> finding.severity() == Severity.ERROR)
                .singleElement()
                .returns(3, finding -> finding.origin().line());
    }

    @Test
    void createsRenamesBumpsAndDeletesPlugin() throws IOException {
        applyPlan(PluginEdits.create(directory, "pantry", "Keeps food.", "Test Author"));
        assertThat(Plugin.load(directory).findings()).isEmpty();
        applyPlan(PluginEdits.rename(directory, "larder"));
        applyPlan(PluginEdits.bumpVersion(directory));
        assertThat(Plugin.scan(directory).manifest())
                .returns("larder", PluginManifest::name)
                .returns(Optional.of("0.1.1"), PluginManifest::version);
        Path link = Files.createSymbolicLink(root.resolve("link"), directory);
        assertThatThrownBy(() -> PluginEdits.delete(link)).hasMessageContaining("symbolic link");
        applyPlan(PluginEdits.delete(directory));
        assertThat(directory).doesNotExist();
    }

    private static PluginDefinition buildPluginWithSkills(String body, String... names) {
        PluginBuilder builder = Plugin.named("pantry");
        Stream.of(names)
                .forEach(name -> builder.add(Skill.named(name).description("d").body(body)));
        return builder.build();
    }

    private void applyPlan(EditPlan plan) {
        plan.apply(UserEnvironment.isolated(root.resolve("home")));
    }
}
