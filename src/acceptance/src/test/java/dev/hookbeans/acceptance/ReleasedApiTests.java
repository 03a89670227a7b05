package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles programs that use every type and method of a released manual. They are resources, so that a refactoring tool
 * cannot rename their references together with the API.
 */
class ReleasedApiTests {

    @Test
    void programsWrittenForTheReleaseStillCompile(@TempDir Path outputDirectory) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", outputDirectory.toString()));
        try (Stream<Path> sources =
                Files.list(RepositoryFiles.resolveFile("src/acceptance/src/test/resources/release-0.1.0"))) {
            sources.map(Path::toString).forEach(arguments::add);
        }
        var errors = new ByteArrayOutputStream();

        int exitCode = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));

        assertThat(exitCode).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        assertThat(outputDirectory.resolve("HookApi.class")).exists();
    }
}
