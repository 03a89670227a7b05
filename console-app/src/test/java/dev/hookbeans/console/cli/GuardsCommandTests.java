package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardsCommandTests {

    private TestEnvironment testEnvironment;

    @BeforeEach
    void createProject(@TempDir Path root) {
        testEnvironment = TestEnvironment.in(root);
    }

    @Test
    void checkPrintsDecisionRuleAndCommands() {
        CliResult result = runGuards("check", "sudo git push -uf");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.out()).startsWith("deny").contains("git.force-push", "subcommands: push", "-f|--force");
    }

    @Test
    void checkPrintsJson() {
        CliResult result = runGuards("check", "git status", "--format", "json");

        assertThat(result.exitCode()).isZero();
        assertThat(result.parseJson().path("decision").asString()).isEqualTo("pass");
    }

    @Test
    void checkRequiresCommand() {
        assertThat(runGuards("check").exitCode()).isEqualTo(2);
    }

    @Test
    void statusFollowsSwitch() {
        runGuards("on");
        assertThat(runGuards("status").out()).contains("are on", "guards-not-installed", "git.force-push");

        runGuards("off");
        assertThat(runGuards("status", "--format", "json")
                        .parseJson()
                        .path("on")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void acceptAppliesExemptions() {
        testEnvironment.writeFile("project/.hookbeans/guards.yaml", "decisions: {git.force-push: ask}");
        assertThat(runGuards("check", "git push -f").out()).startsWith("deny").contains("guards-exemption-pending");

        assertThat(runGuards("accept").out()).contains("Accepted: git.force-push is ask instead of deny");
        assertThat(runGuards("check", "git push -f").out()).startsWith("ask");
    }

    private CliResult runGuards(Object... arguments) {
        return CliResult.runCommand(
                UserEnvironment.isolated(testEnvironment.getHome()),
                Stream.concat(Stream.of("guards", "--project", testEnvironment.getProject()), Stream.of(arguments))
                        .toArray());
    }
}
