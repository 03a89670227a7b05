package dev.hookbeans.sample.pluginbuilder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.test.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReviewPluginGeneratorTests {

    @AutoClose
    final Sandbox sandbox = Sandbox.create();

    final Path directory = sandbox.project().root();

    @Test
    void writtenPluginHasNoFindings() {
        assertThat(ReviewPluginGenerator.writePlugin(directory, sandbox.environment()))
                .isEmpty();

        assertThat(sandbox.claudeProject().skill("review-kit:checklist")).isPresent();
        assertThat(directory.resolve("scripts/branch.sh")).isExecutable();
        assertThat(ReviewPluginGenerator.definePlugin().sync(directory).isEmpty())
                .isTrue();
    }

    @Test
    void reportsInvalidFileAddedByUser() {
        sandbox.project().write(".mcp.json", "{");

        assertThat(ReviewPluginGenerator.writePlugin(directory, sandbox.environment()))
                .map(finding -> finding.origin().file())
                .containsExactly(directory.resolve(".mcp.json"));
    }
}
