package dev.hookbeans.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares projects with the effective settings recorded from the real Claude Code. */
class ProjectCasesTests {

    private static final Path CASES = RepositoryFiles.resolveFile("src/rig/cases");

    @TempDir
    Path copy;

    static List<String> listRecordedCases() throws IOException {
        try (Stream<Path> cases = Files.list(CASES)) {
            return cases.filter(directory -> Files.exists(directory.resolve("expected.json")))
                    .map(directory -> directory.getFileName().toString())
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listRecordedCases")
    void effectiveSettingsMatchClaudeCode(String name) throws IOException {
        assertThat(openProject(name).settings().effective())
                .isEqualTo(JsonDocument.read(copy.resolve("expected.json")).root());
    }

    @ParameterizedTest
    @CsvSource({
        "project-merge-basics,",
        "project-merge-hooks,",
        "project-merge-managed,",
        "project-merge-exceptions,",
        "project-bom-and-empty,",
        "project-mcp-scopes,",
        "project-unknown-key, settings-unknown-key",
        "project-duplicate-key, settings-duplicate-key",
        "project-managed-only-key, settings-wrong-scope",
        "project-mcp-unset-variable, mcp-variable-unset",
        "project-one-bad-value, settings-bad-value",
        "project-comment, settings-unreadable",
        "project-bad-rule, rule-dropped",
        "project-mcp-url-no-type, mcp-server-malformed"
    })
    void reportsOnlyExpectedFinding(String name, String code) throws IOException {
        ClaudeProject project = openProject(name);
        assertThat(Stream.concat(project.settings().findings().stream(), project.mcpServers().findings().stream()))
                .map(Finding::code)
                .isEqualTo(Stream.ofNullable(code).toList());
    }

    private ClaudeProject openProject(String name) throws IOException {
        Path source = CASES.resolve(name);
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, copy.resolve(source.relativize(file)));
            }
        }
        UserEnvironment environment = UserEnvironment.isolated(copy.resolve("home"))
                .with("HOOKBEANS_MANAGED_DIR", copy.resolve("managed").toString());
        return ClaudeProject.of(
                copy.resolve("project"),
                environment,
                Optional.of(copy.resolve("overlay.json")).filter(Files::exists));
    }
}
