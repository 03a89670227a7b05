package dev.hookbeans.java.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildLogTests {

    @TempDir
    static Path root;

    @BeforeAll
    static void createSources() throws IOException {
        for (String path : List.of("pricing/Price", "pricing/PriceTests", "web/SetupTests", "web/ShopTests")) {
            Path file = root.resolve("src/com/example/" + path + ".java");
            Files.createDirectories(file.getParent());
            Files.createFile(file);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"maven-tests", "gradle-tests-full"})
    void listsFailedTestsWithAssertionRootCauseAndOwnFrames(String name) throws IOException {
        String log = readLog(name);
        String summary = summarize(log, 1);
        assertThat(summary)
                .startsWith("BUILD FAILURE, tests run: 9, failed: 7")
                .contains(
                        "expected: <90> but was: <0>\n  at PriceTests.java:14",
                        "ArithmeticException: / by zero\n  at Price.java:9\n  at PriceTests.java:30",
                        "expected: 3\n  but was: 2",
                        "Failed to load ApplicationContext\n  Root cause: NoSuchBeanDefinitionException: No qualifying"
                                + " bean of type 'com.example.web.ShopTests$OrderRepository'")
                .doesNotContain("MergedContextConfiguration", "Failed to execute goal", "Execution failed");
        assertThat(summary.lines().filter(line -> line.startsWith("FAILED "))).hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"maven-compile", "gradle-compile"})
    void listsEachCompilerErrorOnce(String name) throws IOException {
        assertThat(summarize(readLog(name), 1).replaceAll("java\\.lang\\.|com\\.example\\.pricing\\.", ""))
                .isEqualTo("""
                        BUILD FAILURE
                        pricing/src/main/java/com/example/pricing/Cart.java:5
                          incompatible types: int cannot be converted to String
                        pricing/src/main/java/com/example/pricing/Cart.java:6
                          cannot find symbol
                          symbol: method amount()
                          location: variable price of type Price""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maven-offline    | com.example:tax:jar:1.0 has not been downloaded
            gradle-offline   | No cached version of com.example:tax:1.0
            maven-no-network | Non-resolvable parent POM for com.example:shop
            gradle-tests     | Root cause: NoSuchBeanDefinitionException
            """)
    void reportsCause(String name, String expectedText) throws IOException {
        assertThat(summarize(readLog(name), 1)).containsOnlyOnce(expectedText).doesNotContain("Re-run", "Run with");
    }

    @Test
    void reportsSuccessInOneLine() throws IOException {
        assertThat(summarize(readLog("maven-success"), 0)).isEqualTo("BUILD SUCCESS, tests run: 1, failed: 0");
    }

    @Test
    void ignoresColorsAndCrlf() throws IOException {
        String log = readLog("maven-tests");
        String colored = log.replace("[ERROR]", "[\u001b[1;31mERROR\u001b[m]").replace("\n", "\r\n");
        assertThat(summarize(colored, 1)).isEqualTo(summarize(log, 1));
    }

    @Test
    void readsQuietMavenLog() throws IOException {
        String log = readLog("maven-tests");
        assertThat(summarize(log.replaceAll("(?m)^\\[(INFO|WARNING)].*\n", ""), 1)
                        .lines())
                .containsExactlyElementsOf(summarize(log, 1).lines().toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "e: file:///app/Cart.kt:3:5 Unresolved reference 'tax'.",
                "[ERROR] file:///app/Cart.kt:3:5 Unresolved reference 'tax'.",
                "[ERROR] /app/Cart.kt: (3, 5) Unresolved reference 'tax'."
            })
    void readsKotlinError(String line) {
        assertThat(summarize(line, 1)).isEqualTo("BUILD FAILURE\n/app/Cart.kt:3\n  Unresolved reference 'tax'.");
    }

    @Test
    void includesOutputOfFailedPlugin() {
        String log = """
                [INFO] --- checkstyle:3.6.0:check (style) @ shop ---
                [WARNING] src/Cart.java:[3,1] (imports) AvoidStarImport
                [INFO] BUILD FAILURE
                [ERROR] Failed to execute goal a:checkstyle:3.6.0:check (style) on project shop: You have 1 violation.
                """;
        assertThat(summarize(log, 1)).contains("You have 1 violation", "AvoidStarImport");
    }

    @Test
    void readsSurefireResultsWithoutStackTraces() {
        String log = """
                [ERROR] Failures:
                [ERROR]   PriceTests.rounds:14 expected: <1> but was: <2>
                [ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0
                """;
        assertThat(summarize(log, 0)).contains("FAILED PriceTests.rounds\n  expected: <1> but was: <2>");
    }

    @Test
    void keepsEverySoftAssertion() {
        String log = """
                [ERROR] PriceTests.rounds -- Time elapsed: 0.1 s <<< FAILURE!
                org.assertj.core.error.AssertJMultipleFailuresError: Multiple Failures (2 failures)
                -- failure 1 --first
                at PriceTests.rounds(PriceTests.java:3)
                -- failure 2 --second
                """;
        assertThat(summarize(log, 1)).contains("first", "second");
    }

    @Test
    void omitsTestThatPassedWhenRepeated() {
        String log = """
                [ERROR] PriceTests.rounds -- Time elapsed: 0.1 s <<< FAILURE!
                java.lang.AssertionError
                [WARNING] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, Flakes: 1
                """;
        assertThat(summarize(log, 0)).doesNotContain("FAILED");
    }

    @Test
    void showsEndOfUnknownLog() {
        assertThat(summarize("line\n".repeat(500) + "Killed", 137))
                .endsWith("Killed")
                .hasLineCount(22);
    }

    @Test
    void countsFailuresPastTheSizeLimit() {
        String log = IntStream.range(0, 5_000)
                .mapToObj(index -> "[ERROR] Cart.java:[" + index + ",1] error " + index)
                .collect(Collectors.joining("\n"));
        assertThat(summarize(log, 1)).hasSizeLessThan(9_500).endsWith("more failures are in the full log.");
    }

    private static String readLog(String name) throws IOException {
        return Files.readString(RepositoryFiles.resolveFile("src/rig/build-logs/" + name + ".txt"))
                .replace("/home/dev/shop", root.toString());
    }

    private static String summarize(String log, int exitCode) {
        return BuildLog.parse(log.lines(), root).formatSummary(exitCode);
    }
}
