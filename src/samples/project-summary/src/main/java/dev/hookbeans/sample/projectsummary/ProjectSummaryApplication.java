package dev.hookbeans.sample.projectsummary;

import dev.hookbeans.component.Skill;
import dev.hookbeans.document.Finding;
import dev.hookbeans.mcp.McpEntry;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.Settings;
import java.util.List;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/**
 * Prints a summary of a project's Claude Code configuration. Run it in a project, or specify one with
 * {@code --hookbeans.project.dir=DIR}.
 */
@SpringBootApplication(proxyBeanMethods = false)
class ProjectSummaryApplication {

    public static void main(String[] args) {
        SpringApplication.run(ProjectSummaryApplication.class, args);
    }

    @Bean
    CommandLineRunner print(ClaudeProject project) {
        return args -> summarize(project).forEach(System.out::println);
    }

    static List<String> summarize(ClaudeProject project) {
        Settings settings = project.settings();
        String model = settings.get("/model")
                .map(setting -> setting.value().asString() + ", set in " + setting.origin())
                .orElse("the default");
        return List.of(
                "Project: " + project.root(),
                "Model: " + model,
                "Denied: " + settings.permissions().deny(),
                "Hooks in settings: "
                        + settings.hooks().stream().map(HookEntry::event).toList(),
                "Skills: "
                        + project.components().active(Skill.class).stream()
                                .map(Skill::name)
                                .toList(),
                "MCP servers: "
                        + project.mcpServers().started().stream()
                                .map(McpEntry::name)
                                .toList(),
                "Plugins: " + project.plugins().keySet(),
                "Problems in settings: "
                        + settings.findings().stream().map(Finding::message).toList());
    }
}
