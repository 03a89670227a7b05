package dev.hookbeans.sample.projectsummary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.Sandbox;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ProjectSummaryTests {

    @AutoClose
    final Sandbox sandbox = Sandbox.create();

    @Test
    void mergesSettingsScopes() {
        sandbox.home().write(".claude/settings.json", """
                {"model": "opus", "permissions": {"deny": ["Read(.env)"]}}""");
        sandbox.project()
                .write(".claude/settings.json", """
                {"model": "sonnet"}""")
                .write(".claude/skills/release/SKILL.md", "Tag, then publish.");

        assertThat(ProjectSummaryApplication.summarize(sandbox.claudeProject()))
                .contains("Denied: [Read(.env)]", "Skills: [release]", "Problems in settings: []")
                .anyMatch(line -> line.startsWith(
                        "Model: sonnet, set in " + sandbox.project().resolve(".claude/settings.json")));
    }
}
