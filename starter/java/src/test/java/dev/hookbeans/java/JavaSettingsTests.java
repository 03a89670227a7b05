package dev.hookbeans.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.java.JavaSettings.GateScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaSettingsTests {

    @TempDir
    Path root;

    @Test
    void missingFileGivesDefaults() {
        assertThat(JavaSettings.read(root))
                .isEqualTo(new JavaSettings(true, true, true, GateScope.AFFECTED, Duration.ofMinutes(5), List.of()));
    }

    @Test
    void readsFileWithByteOrderMarkAndCrlf() throws IOException {
        assertThat(read("\uFEFFformat: false\r\ngate:\r\n  scope: off\r\n  timeout: 90s\r\n"))
                .isEqualTo(new JavaSettings(false, true, true, GateScope.OFF, Duration.ofSeconds(90), List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gate: {scope: some}  | scope
            gate: {timeout: 31m} | up to 30m
            gate: {timeout: 0s}  | timeout
            gate: {time: 1m}     | scope, timeout
            gate: all            | java.yaml
            summaries: maybe     | true or false
            fromat: false        | fromat
            gate: [              | java.yaml
            """)
    void reportsInvalidValueAndUsesDefault(String yaml, String expectedText) throws IOException {
        JavaSettings settings = read(yaml);
        assertThat(settings.problems()).singleElement().asString().contains(".hookbeans/java.yaml:1: ", expectedText);
        assertThat(settings.gateScope()).isEqualTo(GateScope.AFFECTED);
        assertThat(settings.gateTimeout()).hasMinutes(5);
    }

    private JavaSettings read(String yaml) throws IOException {
        Files.createDirectories(root.resolve(".hookbeans"));
        Files.writeString(root.resolve(JavaSettings.FILE), yaml);
        return JavaSettings.read(root);
    }
}
