package dev.hookbeans.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.test.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ProjectExampleTests {

    @AutoClose
    final Sandbox sandbox = Sandbox.create();

    @Test
    void readsProjectWithoutSpring() {
        Path folder = sandbox.project()
                .write(".claude/settings.json", "{\"model\": \"opus\"}")
                .root();
        UserEnvironment environment = sandbox.environment();

        ClaudeProject project = ClaudeProject.of(folder, environment);

        assertThat(project.settings().model()).contains("opus");
    }
}
