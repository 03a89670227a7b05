package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireCommandTests {

    @TempDir
    Path home;

    @Test
    void printsInstallsAndRemoves() throws IOException {
        Path file = Files.writeString(home.resolve("other.json"), "{ \"theme\": \"dark\" }\n");
        String targetOptions = "--agent GEMINI --config " + file + " --marker audit ";
        String hookOptions = "--hook PreToolUse@5:Bash|Write --hook Stop -- /opt/audit $HOME";

        String printed = runWire(targetOptions + "--print " + hookOptions).out();
        assertThat(file).content().doesNotContain("audit");
        CliResult installed = runWire(targetOptions + hookOptions);

        assertThat(installed.out()).contains("Changed " + file, "not trusted");
        assertThat(printed)
                .isEqualTo(Files.readString(file))
                .contains("dark", "run_shell_command|write_file", "5000", "AfterAgent", "/opt/audit '$HOME'");
        assertThat(runWire(targetOptions + "--format json " + hookOptions)
                        .parseJson()
                        .at("/targets/0/changed")
                        .asBoolean(true))
                .isFalse();
        runWire(targetOptions + "--remove");
        assertThat(file).content().isEqualTo("{ \"theme\": \"dark\" }\n");
    }

    @Test
    void defaultsToAllEventsExceptWorktree() {
        assertThat(runWire("--marker audit --print --command audit").out())
                .contains("PreToolUse", "SessionEnd")
                .doesNotContain("Worktree");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --agent nobody -- audit                                   | no agent 'nobody'
            --agent qwen --agent gemini --hook SubagentStop -- audit  | Gemini CLI has no event 'SubagentStop'
            --hook PreToolUze -- audit                                | has no event 'PreToolUze'
            --hook PreToolUse:*Edit -- audit                          | neither names nor a regular expression
            --hook Stop@0 -- audit                                    | but was 0 ms
            --command audit -- audit                                  | either an executable
            -- other                                                  | must occur in the command
            """)
    void rejectsInvalidArgumentsWithoutWriting(String arguments, String message) throws IOException {
        CliResult result = runWire("--marker audit " + arguments);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(home).isDirectoryNotContaining("regex:.*/\\.(claude|qwen|gemini)");
    }

    private CliResult runWire(String arguments) {
        Stream<Object> start = Stream.of("wire", "--scope", "user", "--project", home);
        return CliResult.runCommand(
                UserEnvironment.isolated(home),
                Stream.concat(start, Stream.of(arguments.split(" "))).toArray());
    }
}
