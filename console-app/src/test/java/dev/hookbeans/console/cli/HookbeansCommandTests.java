package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HookbeansCommandTests {

    @TempDir
    Path dir;

    private CliResult runCommand(Object... arguments) {
        return CliResult.runCommand(UserEnvironment.isolated(dir), arguments);
    }

    @Test
    void opensConsoleInWorkingDirectoryByDefault() {
        assertThat(runCommand().consoles().getFirst().directory())
                .isEqualTo(Path.of("").toAbsolutePath());
    }

    @Test
    void acceptsDirectoryOptionsAndSpringProperties() {
        var request = runCommand(dir, "--managed-dir", dir.resolve("policy"), "--port", 9, "--logging.level.web=debug")
                .consoles()
                .get(0);
        assertThat(request.directory()).isEqualTo(dir);
        assertThat(request.environment().managedDir()).isEqualTo(dir.resolve("policy"));
        assertThat(request.springArguments()).containsExactly("--logging.level.web=debug", "--server.port=9");
    }

    @ParameterizedTest
    @CsvSource({
        "docter, docter is neither a command nor a directory",
        "--formt, Unknown argument: --formt",
        "--format=xml, --format",
        "--settings=nowhere.json, nowhere.json does not exist"
    })
    void rejectsInvalidArgument(String argument, String message) {
        CliResult cli = runCommand(argument);
        assertThat(cli.exitCode()).isEqualTo(2);
        assertThat(cli.err()).contains(message);
        assertThat(cli.consoles()).isEmpty();
    }

    @Test
    void helpAndVersionDoNotOpenConsole() {
        assertThat(runCommand("--help").out()).contains("Usage: hookbeans", "hooks", "Exit codes");
        assertThat(runCommand("--version").out()).startsWith("hookbeans ");
        assertThat(runCommand("--help").consoles()).isEmpty();
    }
}
