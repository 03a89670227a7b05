package dev.hookbeans.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessRunnerTests {

    @TempDir
    Path directory;

    ProcessRunner runner;

    @BeforeEach
    void createRunner() {
        runner = ProcessRunner.of(directory, UserEnvironment.isolated(directory).with("PATH", "/usr/bin:/bin"));
    }

    @Test
    void returnsExitCodeAndBothStreams() {
        assertThat(runner.withInput("größe").run("sh", "-c", "cat; echo error >&2; exit 3"))
                .isEqualTo(new ProcessResult(3, "größe", "error\n", false, false));
    }

    @Test
    void passesOnlyItsOwnVariables() {
        assertThat(runner.withVariable("HOME", null)
                        .withVariable("TEAM", "a")
                        .run("env")
                        .stdout()
                        .lines()
                        .map(line -> line.substring(0, line.indexOf('='))))
                .containsExactlyInAnyOrder("PATH", "TEAM", "USERPROFILE", "HOOKBEANS_MANAGED_DIR");
    }

    @Test
    void findsProgramOnItsOwnPath() throws Exception {
        Files.writeString(directory.resolve("greet"), "#!/bin/sh\necho hello")
                .toFile()
                .setExecutable(true);
        assertThat(runner.withVariable("PATH", directory.toString())
                        .run("greet")
                        .stdout())
                .isEqualTo("hello\n");
    }

    @Test
    void namesProgramThatCannotStart() {
        assertThatThrownBy(() -> runner.run("greet"))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessage("Cannot run greet: it is not on the PATH");
    }

    @Test
    void keepsStartAndEndOfLongOutput() {
        ProcessResult result = runner.withOutputLimit(14).run("seq", "100000");
        assertThat(result.stdout()).isEqualTo("1\n2\n3\n4\n[588881 bytes omitted]\n100000\n");
        assertThat(result.truncated()).isTrue();
    }

    @Test
    void timeoutKillsDescendants() {
        ProcessResult result = runner.withTimeout(Duration.ofSeconds(1)).run("sh", "-c", "sleep 600 & echo $!; wait");
        assertThat(result.timedOut()).isTrue();
        assertThat(result.isSuccess()).isFalse();
        // A killed process that nobody has reaped yet has no command.
        assertThat(ProcessHandle.of(Long.parseLong(result.stdout().strip()))
                        .flatMap(child -> child.info().command()))
                .isEmpty();
    }

    @Test
    void interruptCancelsRun() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> runner.run("sleep", "600")).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
