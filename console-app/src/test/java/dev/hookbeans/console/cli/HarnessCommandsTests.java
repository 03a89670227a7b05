package dev.hookbeans.console.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class HarnessCommandsTests {

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;
    private UserEnvironment environment;

    @BeforeEach
    void createProject() {
        testEnvironment = TestEnvironment.in(root);
        environment = UserEnvironment.isolated(testEnvironment.getHome());
        testEnvironment.writeFile("project/build.gradle", "plugins { id 'org.springframework.boot' version '4.2.0' }");
        testEnvironment.writeFile("project/src/A.java", "class A {\n  @MockBean Clock clock;\n}\n");
        testEnvironment.writeFile(
                "project/src/application.yml", "spring:\n  datasource:\n    password: hunter2hunter2\n");
    }

    @Test
    void scanPrintsEveryFormatAndNoSecret() {
        CliResult json = runScan("--format", "json");
        CliResult sarif = runScan("--format", "sarif");
        CliResult text = runScan();

        assertThat(json.parseJson()
                        .get("matches")
                        .valueStream()
                        .map(match -> match.get("pattern").asString() + " "
                                + match.get("level").asString() + " " + match.get("line")))
                .containsExactly("mockbean high 2", "secret-in-config info 3");
        assertThat(sarif.parseJson().at("/runs/0/results/0/ruleId").asString()).isEqualTo("mockbean");
        assertThat(text.out()).contains("A.java:2:3: error [mockbean]", "@MockitoBean");
        assertThat(List.of(json, sarif, text)).allSatisfy(run -> {
            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.out()).doesNotContain("hunter2");
        });
        assertThat(runScan("--fail-on", "critical").exitCode()).isZero();
    }

    @Test
    void scanListsCoveredModules() {
        JsonNode module = runScan("--format", "json").parseJson().at("/modules/0");

        assertThat(module.path("version").asString()).isEqualTo("4.2.0");
        assertThat(module.path("checkedFiles").asInt()).isEqualTo(3);
        assertThat(runScan().out()).contains("build.gradle: 3 files checked; org.springframework.boot 4.2.0");
    }

    @Test
    void unknownBootVersionFailsScanUntilItIsStated() {
        testEnvironment.writeFile("project/build.gradle", "api 'org.springframework.boot:spring-boot-starter'");

        CliResult unknown = runScan();
        testEnvironment.writeFile("project/.hookbeans/harness.yaml", "versions: {'org.springframework.boot': 4.2.0}");
        CliResult stated = runScan();

        assertThat(unknown.exitCode()).isEqualTo(1);
        assertThat(unknown.out()).contains("[library-version-unknown]").doesNotContain("[mockbean]");
        assertThat(stated.out()).contains("[mockbean]").doesNotContain("unknown", "settings-invalid");
    }

    @Test
    void moduleWithoutBootPassesScan() {
        testEnvironment.writeFile("project/build.gradle", "plugins { id 'java' }");

        CliResult run = runScan();

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).contains("does not use org.springframework.boot");
    }

    @Test
    void scanChecksSourceWithNulInLiteral() {
        testEnvironment.writeFile("project/src/A.java", "class A { String s = \"\0\"; @MockBean Clock clock; }");

        assertThat(runScan().out()).contains("[mockbean]");
    }

    @Test
    void scanReportsSourcesThatItCannotCheck() {
        testEnvironment.writeFile("project/src/B.kt", "class B");
        testEnvironment.writeFile("project/src/C.java", "c\0".repeat(20));

        assertThat(runScan().out()).contains("Kotlin, Groovy or Scala sources (1 files)", "binary or not encoded");
    }

    @Test
    void jackson2IsAcceptedWhereTheModuleDeclaresIt() {
        testEnvironment.writeFile("project/src/A.java", "import com.fasterxml.jackson.databind.ObjectMapper;");
        assertThat(runScan().out()).contains("[jackson2-imports]");

        testEnvironment.writeFile("project/build.gradle", """
                plugins { id 'org.springframework.boot' version '4.2.0' }
                dependencies { api 'com.fasterxml.jackson.core:jackson-databind' }""");

        assertThat(runScan().out()).doesNotContain("[jackson2-imports]");
    }

    @Test
    void placeholderIsNoSecret() {
        testEnvironment.writeFile("project/src/application.yml", "app.client-secret: your-app-client-secret");

        assertThat(runScan().out()).doesNotContain("[secret-in-config]");
    }

    @Test
    void baselineSuppressesOnlyExistingMatches() {
        Path baseline = testEnvironment.getProject().resolve("baseline.json");
        assertThat(runScan("--write-baseline", baseline).exitCode()).isZero();

        testEnvironment.writeFile(
                "project/src/A.java", "class A {\n  @SpyBean Shop shop;\n  @MockBean Clock clock;\n}\n");

        CliResult run = runScan("--baseline", baseline, "--format", "json");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.parseJson().get("matches").findValuesAsString("snippet")).containsExactly("@SpyBean Shop shop;");
    }

    @Test
    void packOptionReplacesDefaultsAndReportsInvalidPatterns() {
        testEnvironment.writeFile("pack/patterns/clock.md", "---\nname: clock\nevent: after\npattern: Clock\n---\n");
        testEnvironment.writeFile("pack/patterns/broken.md", "---\nname: broken\nevent: after\npattern: (\n---\n");

        JsonNode found =
                runScan("--pack", root.resolve("pack"), "--format", "json").parseJson();

        assertThat(found.get("matches").findValuesAsString("pattern")).containsExactly("clock");
        assertThat(found.get("findings").findValuesAsString("code")).containsExactly("pattern-invalid");
        assertThat(runScan("--pack", root.resolve("missing")).exitCode()).isEqualTo(2);
        assertThat(runScan(root.resolve("missing")).exitCode()).isEqualTo(2);
    }

    @Test
    void persistsAndPrintsEnabledState() {
        assertThat(runHarness("statusline").out()).isEmpty();

        assertThat(runHarness("on", "--gate", "enforce").out())
                .contains("is on", "org.springframework.boot 4.2.0", "hooks install");

        assertThat(runHarness("statusline").out()).isEqualTo("harness");
        assertThat(runHarness("--format", "json").parseJson().get("gate").asString())
                .isEqualTo("enforce");
        assertThat(CliResult.runCommand(environment, "doctor", testEnvironment.getProject())
                        .out())
                .contains("harness-not-wired");
        assertThat(runHarness("off", "--gate", "project").out()).contains("is off", "advise");
        assertThat(runHarness("--gate", "strict").err()).contains("off, advise, enforce");
    }

    private CliResult runScan(Object... arguments) {
        return CliResult.runCommand(
                environment,
                Stream.concat(Stream.of("scan", testEnvironment.getProject()), Stream.of(arguments))
                        .toArray());
    }

    private CliResult runHarness(Object... arguments) {
        return CliResult.runCommand(
                environment,
                Stream.concat(Stream.of("harness", "--project", testEnvironment.getProject()), Stream.of(arguments))
                        .toArray());
    }
}
