import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.*;
import dev.hookbeans.doctor.*;
import dev.hookbeans.doctor.explain.*;
import dev.hookbeans.document.*;
import dev.hookbeans.mcp.*;
import dev.hookbeans.plugin.*;
import dev.hookbeans.plugin.PluginBuilder.Placement;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.*;
import dev.hookbeans.transcript.*;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The project, plugin and doctor API that the manual of release 0.1.0 shows. */
class ProjectApi {

    Path root = Path.of("project");
    UserEnvironment environment = UserEnvironment.isolated(root);
    ClaudeProject project = ClaudeProject.of(root, UserEnvironment.system());

    List<Object> readProject() {
        ClaudeProject.of(root, environment, Optional.of(root.resolve("overlay.json")))
                .invalidate();
        return List.of(
                project.root(),
                project.plugins(),
                project.installedPlugins().all().get(0).folder(),
                project.plugin(),
                project.command("name"),
                project.agent("name"),
                project.outputStyle("name"),
                project.isTrusted(),
                project.components().findings());
    }

    List<Object> readSettings() {
        Settings settings = project.settings();
        Setting model = settings.get("/model").orElseThrow();
        return List.of(
                model.value(),
                model.masked(),
                model.scope(),
                model.origin(),
                model.shadows(),
                settings.effective(),
                settings.model(),
                settings.permissions().inForce(),
                settings.env(),
                settings.sandbox().enabled(),
                settings.hookPolicy().suppressor(settings.hooks().get(0)),
                settings.statusLine(),
                settings.attribution(),
                settings.marketplaces(),
                settings.enabledPlugins(),
                settings.findings());
    }

    List<Object> readServers(McpServer.Stdio stdio, McpServer.Remote remote) {
        var servers = project.mcpServers();
        return List.of(servers.started(), servers.all(), servers.expand("text"), stdio.field("cwd"), remote.json());
    }

    List<Object> editFiles(TextFile original) {
        EditPlan plan = project.settings(SettingsScope.LOCAL)
                .edit()
                .append("/permissions/allow", "Read")
                .plan();
        Backup backup = plan.apply(project.environment()).orElseThrow();
        backup.undo().apply(environment);
        EditPlan.planAndApply(environment, () -> plan);
        JsonDocument.read(root)
                .edit()
                .set("/a", 1)
                .append("/b", 2)
                .remove("/c")
                .rename("/d", "e")
                .plan();
        YamlDocument.read(root).edit().set("/a", 1).append("/b", 2).remove("/c").plan();
        return List.of(
                plan.diff(),
                Backup.list(environment),
                Secrets.restore(Secrets.maskText("text"), original),
                DocumentException.Read.class,
                DocumentException.Parse.class,
                DocumentException.Decode.class,
                DocumentException.Write.class,
                DocumentException.Conflict.class);
    }

    List<Object> readComponents(Component component) {
        Skill review = project.skill("review").orElseThrow();
        List<String> tools = review.allowedTools();
        Markdown markdown = review.markdown();
        EditPlan edit = markdown.frontmatter().edit().set("/model", "haiku").plan();
        EditPlan rule = Rule.named("java").paths("**/*.java").body("text").create(root);
        return List.of(ComponentKind.SKILL.fields(), component.fields());
    }

    void buildPlugin() throws InvalidPluginException {
        var builder = Plugin.named("pantry")
                .version("1.0.0")
                .description("text")
                .author("name")
                .userConfig(
                        "shelf",
                        UserOption.of(UserOption.Type.STRING, "Shelf", "text").byDefault("top"))
                .add(Skill.named("stock").description("text").body("text"))
                .add(Subagent.named("cook").description("text").tools("Read").body("text"), "staff/cook.md")
                .script("start.sh", "text")
                .hook("SessionStart", "", HookHandler.command("start.sh"))
                .mcpServer("shelf", McpServer.stdio("shelf-server"))
                .lspServer("go", new LspServer("gopls", List.of(), Map.of(".go", "go")))
                .placing(Placement.MANIFEST)
                .channel("shelf", Map.of())
                .dependsOn("other")
                .manifest("field", "value")
                .file("notes.md", "text");
        List<Finding> findings = builder.validate();
        PluginDefinition definition = builder.build();
        List<EditPlan> plans = List.of(definition.write(root), definition.sync(root), definition.overwrite(root));
    }

    List<Object> readPlugins(InstalledPlugin installed) {
        Plugin plugin = Plugin.load(root, FileView.disk().with(root, "text"));
        return List.of(
                Plugin.scan(root),
                Plugin.load(root).findings(),
                plugin.isLoadable(),
                plugin.definition().toBuilder(),
                PluginEdits.create(root, "name", "description", "author"),
                PluginEdits.rename(root, "name"),
                PluginEdits.bumpVersion(root),
                PluginEdits.delete(root),
                installed.folder(),
                Marketplace.load(root).entries().get(0).scan(),
                Marketplace.write(root, "name", "owner", Map.of()),
                PluginSource.Folder.class,
                PluginSource.GitHub.class,
                PluginSource.Git.class,
                PluginSource.GitSubdirectory.class,
                PluginSource.Npm.class,
                PluginSource.Archive.class,
                PluginSource.Generated.class,
                PluginSource.Unknown.class);
    }

    List<Object> readTranscript() {
        Transcript transcript = new Transcript(root);
        TokenUsage tokens = transcript.usage();
        Stream<TranscriptLine> lines = transcript.lines();
        return List.of(
                TranscriptLine.User.class,
                TranscriptLine.Assistant.class,
                TranscriptLine.Other.class,
                TranscriptLine.Unreadable.class);
    }

    void runDoctor(PrintWriter output) {
        Origin origin = Origin.of(project.settings(SettingsScope.PROJECT).path());
        ProjectCheck projectCheck = each -> List.of(new Finding("code", Severity.ERROR, origin, "message", "action"));
        PluginCheck pluginCheck = each -> List.of();
        Doctor doctor =
                Doctor.of(environment).withProjectChecks(List.of(projectCheck)).withPluginChecks(List.of(pluginCheck));
        Examination examination = doctor.examine(root);
        List<Finding> findings = doctor.check(Plugin.load(root));
        TextReport.print(findings, root, output);
        Sarif.of(findings, Map.of(), root);
        Baseline.write(root, findings);
    }

    PermissionVerdict explainCall() {
        Explanation explanation =
                Explanation.of(project, Question.of("PreToolUse").call("Bash", "ls"));
        return explanation.permission().orElseThrow();
    }
}
