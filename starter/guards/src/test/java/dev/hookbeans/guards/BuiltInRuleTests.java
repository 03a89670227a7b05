package dev.hookbeans.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.guards.internal.GuardProject;
import dev.hookbeans.guards.internal.GuardService;
import dev.hookbeans.guards.internal.Verdict;
import dev.hookbeans.guards.internal.rule.BuiltInRule;
import dev.hookbeans.shell.ShellScript.Dialect;
import dev.hookbeans.test.Sandbox;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Decides the commands in {@code commands.txt}. None of them is executed. */
class BuiltInRuleTests {

    private static final Sandbox SANDBOX = Sandbox.create();

    record TestCase(String expected, String command) {}

    @BeforeAll
    static void createProject() throws IOException {
        GuardFixtures.commitMigrations(SANDBOX);
        Sandbox.Directory project = SANDBOX.project()
                .write("src/App.java", "")
                .write(".env", "A=1")
                .write("reset.sql", "-- Start again\nDROP TABLE orders;")
                .write("server.pem", "-----BEGIN PRIVATE KEY-----")
                .write("certificate.pem", "-----BEGIN CERTIFICATE-----");
        Files.createSymbolicLink(project.resolve("env-link"), Path.of(".env"));
        Files.createSymbolicLink(project.resolve("outside-link"), SANDBOX.home().root());
    }

    @AfterAll
    static void deleteProject() {
        SANDBOX.close();
    }

    static List<TestCase> readTestCases() throws IOException {
        List<TestCase> testCases = new ArrayList<>();
        String expected = "";
        try (var stream = BuiltInRuleTests.class.getResourceAsStream("commands.txt")) {
            for (String line : new String(stream.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                if (line.startsWith("[")) {
                    expected = line.substring(1, line.length() - 1);
                } else if (!expected.isEmpty() && !line.isEmpty()) {
                    testCases.add(new TestCase(expected, line.replace('⏎', '\n')));
                }
            }
        }
        return testCases;
    }

    @ParameterizedTest
    @MethodSource("readTestCases")
    void decidesCommand(TestCase testCase) {
        List<String> ruleIds = listRuleIds(testCase.command());

        if (testCase.expected().equals("pass")) {
            assertThat(ruleIds).as(testCase.command()).isEmpty();
        } else {
            assertThat(ruleIds).as(testCase.command()).contains(testCase.expected());
        }
    }

    @ParameterizedTest
    @EnumSource
    void ruleIsTestedAndDocumented(BuiltInRule rule) throws IOException {
        if (rule != BuiltInRule.REDACT_OUTPUT) {
            assertThat(readTestCases()).extracting(TestCase::expected).contains(rule.id());
        }
        assertThat(Files.readString(RepositoryFiles.resolveFile("src/docs/guards.md")))
                .contains("| `" + rule.id() + "` | " + rule.decision() + " |");
    }

    @Test
    void asksAboutDestructiveCommandPastNestingLimit() {
        assertThat(listRuleIds("( ".repeat(300) + "git reset --hard" + " )".repeat(300)))
                .containsExactly("shell.unparsed");
    }

    @Test
    void passesHarmlessCommandPastNestingLimit() {
        assertThat(listRuleIds("( ".repeat(300) + "git status" + " )".repeat(300)))
                .isEmpty();
    }

    static Stream<String> listLongArguments() {
        return Stream.of("a", "a/", "../", "key", "[", "(", "rm(", "db/", ".env.", "/*", " ", "1")
                .map(text -> text.repeat(10_000));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("listLongArguments")
    void findsRuleAfterLongArgument(String argument) {
        String commands =
                "cat 'A'; rm -r 'A'; tee 'A'; psql -c 'A'; python -c 'A'; git checkout 'A'; pkill 'A'; java 'A'; ";

        assertThat(listRuleIds(commands.replace("A", argument) + "git push -f")).contains("git.force-push");
    }

    private static List<String> listRuleIds(String command) {
        GuardProject project = new GuardService().openProject(SANDBOX.project().root(), SANDBOX.environment());
        Verdict verdict = project.decideScript(
                command.startsWith("PS> ")
                        ? project.parseScript(command.substring("PS> ".length()), Dialect.POWERSHELL)
                        : project.parseScript(command, Dialect.BASH));
        return verdict.matches().stream().map(match -> match.hit().rule().id()).toList();
    }
}
