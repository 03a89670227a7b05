package dev.hookbeans.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.component.Rule;
import dev.hookbeans.component.Skill;
import dev.hookbeans.component.Subagent;
import dev.hookbeans.doctor.Doctor;
import dev.hookbeans.doctor.Examination;
import dev.hookbeans.doctor.ProjectCheck;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Severity;
import dev.hookbeans.mcp.McpServer;
import dev.hookbeans.plugin.LspServer;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginDefinition;
import dev.hookbeans.plugin.UserOption;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookHandler;
import dev.hookbeans.settings.SettingsScope;
import dev.hookbeans.test.Sandbox;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.transcript.TokenUsage;
import dev.hookbeans.transcript.Transcript;
import dev.hookbeans.transcript.TranscriptLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;

class PluginExampleTests {

    @AutoClose
    final Sandbox sandbox = Sandbox.create();

    final Path root = sandbox.project().root();
    final UserEnvironment environment = sandbox.environment();
    final List<TranscriptLine> replies = new ArrayList<>();

    @Test
    void readsAndEditsComponents() {
        sandbox.project().write(".claude/skills/review/SKILL.md", "---\nallowed-tools: Read, Grep\n---\nReview.\n");
        ClaudeProject project = sandbox.claudeProject();

        Skill review = project.skill("review").orElseThrow(); // or "my-plugin:review"
        List<String> tools = review.allowedTools(); // from a list, or from "Read, Bash(git *)"
        EditPlan cheaper =
                review.markdown().frontmatter().edit().set("/model", "haiku").plan();
        EditPlan newRule =
                Rule.named("java").paths("**/*.java").body("Prefer records.\n").create(root.resolve(".claude"));

        assertThat(tools).containsExactly("Read", "Grep");
        assertThat(cheaper.diff()).contains("+model: haiku");
        assertThat(newRule.files()).containsExactly(root.resolve(".claude/rules/java.md"));
    }

    @Test
    void doctorChecksBuiltPlugin() {
        PluginDefinition pantry = Plugin.named("pantry")
                .version("1.0.0")
                .description("Keeps the pantry.")
                .author("Your name")
                .userConfig(
                        "shelf",
                        UserOption.of(UserOption.Type.STRING, "Shelf", "Where things go.")
                                .byDefault("top"))
                .add(Skill.named("stock").description("Use when: counting").body("Count what is left.\n"))
                .add(Subagent.named("cook").description("Cooks.").tools("Read").body("Cook.\n"), "staff/cook.md")
                .script("scripts/start.sh", "#!/bin/sh\necho open\n")
                .hook("SessionStart", "", HookHandler.command("\"${CLAUDE_PLUGIN_ROOT}\"/scripts/start.sh"))
                .mcpServer("shelf", McpServer.stdio("shelf-server"))
                .lspServer("go", new LspServer("gopls", List.of(), Map.of(".go", "go")))
                .build();
        pantry.sync(root.resolve("plugins/pantry")).apply(environment);
        Path folder = root.resolve("plugins/pantry");
        Path file = folder.resolve(".claude-plugin/plugin.json");
        String unsavedText = "{";

        Doctor doctor = Doctor.of(environment);
        Examination found = doctor.examine(root.resolve("plugins"));
        List<Finding> whileTyping =
                doctor.check(Plugin.load(folder, FileView.disk().with(file, unsavedText)));

        assertThat(found.results()).hasSize(1);
        assertThat(whileTyping)
                .anyMatch(finding -> finding.origin().file().equals(file) && finding.severity() == Severity.ERROR);
    }

    @Test
    void runsCustomProjectCheck() {
        Doctor doctor = Doctor.of(environment).withProjectChecks(List.of(new TeamChecks().sandboxIsOn()));

        assertThat(doctor.check(sandbox.claudeProject())).map(Finding::code).contains("team-sandbox-off");
    }

    @Test
    void streamsTranscript() {
        Path path = RepositoryFiles.resolveFile("src/rig/payloads/claude/transcript.jsonl");

        Transcript transcript = new Transcript(path);
        TokenUsage tokens = transcript.usage(); // each reply counts once
        try (Stream<TranscriptLine> lines = transcript.lines()) {
            lines.filter(TranscriptLine.Assistant.class::isInstance).forEach(this::inspect);
        }

        assertThat(replies).isNotEmpty();
        assertThat(tokens.output()).isPositive();
    }

    private void inspect(TranscriptLine reply) {
        replies.add(reply);
    }

    static class TeamChecks {

        @Bean
        ProjectCheck sandboxIsOn() {
            return project -> project.settings().sandbox().enabled()
                    ? List.of()
                    : List.of(new Finding(
                            "team-sandbox-off",
                            Severity.ERROR,
                            Origin.of(project.settings(SettingsScope.PROJECT).path()),
                            "Commands run outside the sandbox.",
                            "Set sandbox.enabled to true."));
        }
    }
}
