package dev.hookbeans.command.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.autoconfigure.HookbeansAutoConfiguration;
import dev.hookbeans.command.internal.InProcessCommandRunner.Result;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.event.PreToolUse;
import dev.hookbeans.event.tool.BashInput;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;
import org.springframework.context.weaving.LoadTimeWeaverAware;
import org.springframework.instrument.classloading.LoadTimeWeaver;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the commands in this JVM, as if it had been started from a jar. */
@Isolated("Replaces java.class.path and the standard streams")
class HooksCommandTests {

    @ClaudeHooks
    @ImportAutoConfiguration(HookbeansAutoConfiguration.class)
    static class BranchGuard {

        @Value("${guard.branch:main}")
        String branch;

        @OnPreToolUse
        PreToolUse.Decision check(BashInput bash) {
            return PreToolUse.deny("Protects " + branch);
        }
    }

    @ConfigurationProperties("tickets")
    record TicketsProperties(String token) {}

    static class UnusedEntityManagerFactory implements LoadTimeWeaverAware {
        UnusedEntityManagerFactory() {
            throw new IllegalStateException("connected to the host's database");
        }

        @Override
        public void setLoadTimeWeaver(LoadTimeWeaver weaver) {}
    }

    @ClaudeHooks
    @Import(UnusedEntityManagerFactory.class)
    @EnableConfigurationProperties(TicketsProperties.class)
    @ImportAutoConfiguration(HookbeansAutoConfiguration.class)
    static class TicketsGuard {
        static final AtomicReference<String> LOG_THRESHOLD = new AtomicReference<>();
        private final TicketsProperties tickets;

        TicketsGuard(TicketsProperties tickets, @Value("${logging.threshold.console:}") String threshold) {
            this.tickets = tickets;
            LOG_THRESHOLD.set(threshold);
        }

        @OnPreToolUse
        PreToolUse.Decision check(BashInput bash) {
            throw new IllegalStateException("cannot reach tickets with " + tickets.token());
        }
    }

    @TempDir
    Path root;

    private UserEnvironment environment;
    private Path jar;
    private Path settings;
    private String project;

    @BeforeEach
    void buildJar() throws IOException {
        environment = UserEnvironment.isolated(root.resolve("home"));
        project = "--project=" + root.resolve("shop");
        settings = Files.createDirectories(root.resolve("shop/.claude")).resolve("settings.local.json");
        jar = writeJar("shop");
    }

    @Test
    void dryRunChangesNothing() {
        assertThat(executeExpectingSuccess("install", project, "--dry-run")).contains("+", "hookbeans:demo");

        assertThat(settings).doesNotExist();
        assertThat(environment.stateDir()).doesNotExist();
    }

    @Test
    void statusShowsInstalledEntries() {
        assertThat(executeExpectingSuccess("install", project)).contains("Installed demo", "BranchGuard#check");

        JsonNode status = JsonMapper.shared().readTree(executeExpectingSuccess("status", project, "--format", "json"));

        assertThat(status.at("/agents/0/state").asString()).isEqualTo("wired");
        assertThat(status.at("/agents/0/obstacles")).isEmpty();
    }

    @Test
    void uninstallRestoresOriginalBytes() throws IOException {
        String original = "{\r\n\t\"model\": \"opus\"\r\n}\r\n";
        Files.writeString(settings, original);
        executeExpectingSuccess("install", project);

        executeExpectingSuccess("uninstall", project);

        assertThat(Files.readString(settings)).isEqualTo(original);
    }

    @Test
    void rejectsSettingsThatDoNotParseWithTheirLine() throws IOException {
        Files.writeString(settings, "{\n  \"model\": \"opus\",\n}\n");

        assertThat(executeExpectingFailure("install", project)).contains(settings + ":3");
        assertThat(settings).content().doesNotContain("hooks");
    }

    @Test
    void rejectsSecondApplicationUnderTakenName() throws IOException {
        executeExpectingSuccess("install", project);
        Path first = jar;
        jar = writeJar("blog");

        assertThat(executeExpectingFailure("install", "--project=" + root.resolve("blog")))
                .contains(first.toString(), "--name", "--replace");
        assertThat(root.resolve("blog/.claude")).doesNotExist();
    }

    @Test
    void lastUninstallReleasesName() throws IOException {
        String other = "--project=" + Files.createDirectory(root.resolve("other"));
        executeExpectingSuccess("install", project);
        executeExpectingSuccess("install", other, "--scope=project");
        executeExpectingSuccess("uninstall", project);
        Path first = jar;
        Path second = writeJar("blog");
        jar = second;
        assertThat(executeExpectingFailure("install", project)).contains("belongs to another application");

        jar = first;
        executeExpectingSuccess("uninstall", other, "--scope=project");
        jar = second;

        assertThat(executeExpectingSuccess("install", project)).doesNotContain("replaces");
    }

    @Test
    void statusListsAbsentAgentsInOneLine() {
        executeExpectingSuccess("install", project);

        assertThat(executeExpectingSuccess("status", project))
                .containsOnlyOnce("not found")
                .contains("Codex, ");
    }

    @Test
    void installCreatesNoUnusedBeanAndLogsOnlyWarnings() {
        Result result = executeTicketsGuard("install", project);

        assertThat(result.exitCode()).as(result.toString()).isZero();
        assertThat(TicketsGuard.LOG_THRESHOLD).hasValue("WARN");
    }

    @Test
    void masksStoredSecretPropertyInFailure() {
        executeTicketsGuard("install", project, "--tickets.token=aaaSECRETaaa111");

        Result result = executeTicketsGuard("run");

        assertThat(result.out()).contains("cannot reach tickets with ********");
        assertThat(result.toString()).doesNotContain("aaaSECRET");
    }

    @Test
    void unsetDeclaredVariableDoesNotBindAsPlaceholder() {
        Result result = executeTicketsGuard(
                "install", project, "--hookbeans.listener.variables=UNSET_TOKEN", "--tickets.token=${UNSET_TOKEN}");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("tickets.token needs the variable UNSET_TOKEN");
    }

    @Test
    void replaceTakesNameWithoutPropertiesOfOtherApplication() throws IOException {
        executeExpectingSuccess("install", project, "--guard.branch=release");
        jar = writeJar("blog");

        assertThat(executeExpectingSuccess("install", project, "--replace"))
                .contains("In every project, this jar replaces");
        assertThat(executeExpectingSuccess("run")).contains("Protects main");
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "on", "stop", "status", "uninstall", "doctor", "serve", "install"})
    void listsCandidatesWhenJarHasSeveralNames(String command) {
        executeExpectingSuccess("install", project);
        executeExpectingSuccess("install", project, "--name", "shop");

        assertThat(executeExpectingFailure(command)).contains("--name demo", "--name shop");
    }

    @Test
    void runDeniesGuardedCallWhenJarHasSeveralNames() {
        executeExpectingSuccess("install", project);
        executeExpectingSuccess("install", project, "--name", "shop");

        assertThat(executeExpectingSuccess("run")).contains("deny").doesNotContain("Protects");
        assertThat(executeExpectingSuccess("run", "--name", "shop")).contains("Protects main");
    }

    @Test
    void offReportsItsScopeAndListsOtherApplications() {
        executeExpectingSuccess("install", project);
        executeExpectingSuccess("install", project, "--name", "shop");

        assertThat(executeExpectingSuccess("off", "--name", "shop"))
                .contains("off in every project", "still on", "--name demo");
        assertThat(new HookInstallation("shop", environment).isOff()).isTrue();
    }

    @Test
    void offRejectsUnknownName() {
        executeExpectingSuccess("install", project);

        assertThat(executeExpectingFailure("off", "--name", "typo"))
                .contains("No application is installed as typo", "--name demo");
    }

    @Test
    void uninstallRemovesOnlyNamedEntries() {
        executeExpectingSuccess("install", project);
        executeExpectingSuccess("install", project, "--name", "shop");

        executeExpectingSuccess("uninstall", project, "--name", "demo");

        assertThat(settings).content().contains("hookbeans:shop").doesNotContain("hookbeans:demo");
    }

    @Test
    void keepsPropertiesUntilTheyAreCleared() {
        assertThat(executeExpectingSuccess("install", project, "--guard.branch=release"))
                .contains("guard.branch");
        executeExpectingSuccess("install", project);
        assertThat(executeExpectingSuccess("run")).contains("Protects release");

        executeExpectingSuccess("install", project, "--clear-properties");
        assertThat(executeExpectingSuccess("run")).contains("Protects main");
    }

    @Test
    void laterPropertyReplacesStoredValue() {
        executeExpectingSuccess("install", project, "--guard.branch=release");
        executeExpectingSuccess("install", project, "--guard.branch=stable");

        assertThat(executeExpectingSuccess("run")).contains("Protects stable");
    }

    @Test
    void rejectsPropertiesThatCannotBeStored() {
        assertThat(executeExpectingFailure("export", root + "/plugin", "--guard.branch=release"))
                .contains("Cannot store guard.branch");
        assertThat(executeExpectingFailure(
                        "install", project, "--url=https://policy.example", "--guard.branch=release"))
                .contains("Cannot store guard.branch");
    }

    @ParameterizedTest
    @CsvSource({"ghp_Zx81kQ4mT7vB2nL9sD3fG6hJ0pW5rY8uC1aE, 2", "${TICKETS_TOKEN}, 0"})
    void exportRejectsLiteralCredentialInJar(String value, int expectedExitCode) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            Files.writeString(zip.getPath("application-hooks.properties"), "a=b\ntickets.token=" + value + "\n");
        }

        Result result = execute("export", root + "/plugin");

        assertThat(result.exitCode()).as(result.toString()).isEqualTo(expectedExitCode);
        assertThat(Files.exists(root.resolve("plugin"))).isEqualTo(expectedExitCode == 0);
        assertThat(result.err()).doesNotContain("ghp_");
    }

    @Test
    void pluginDoesNotReplaceDifferentApplication() throws IOException {
        executeExpectingSuccess("export", root + "/plugin");
        jar = writeJar("blog");
        executeExpectingSuccess("install", project);

        assertThat(executeExpectingFailure("adopt", root + "/plugin", "1")).contains("belongs to another application");
        assertThat(new HookInstallation("demo", environment)
                        .readBuildStatus()
                        .orElseThrow()
                        .jar())
                .isEqualTo(jar);
    }

    @Test
    void pluginOfInstalledBuildKeepsInstallation() {
        executeExpectingSuccess("export", root + "/plugin");
        executeExpectingSuccess("install", project);

        executeExpectingSuccess("adopt", root + "/plugin", "1");

        assertThat(new HookInstallation("demo", environment)
                        .readBuildStatus()
                        .orElseThrow()
                        .jar())
                .isEqualTo(jar);
    }

    private Path writeJar(String module) throws IOException {
        return InProcessCommandRunner.writeJar(root.resolve(module));
    }

    private String executeExpectingSuccess(String... arguments) {
        Result result = execute(arguments);
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }

    private String executeExpectingFailure(String... arguments) {
        Result result = execute(arguments);
        assertThat(result.exitCode()).as(result.toString()).isEqualTo(2);
        return result.err();
    }

    private Result executeTicketsGuard(String... arguments) {
        return new InProcessCommandRunner(TicketsGuard.class, environment, jar).execute(arguments);
    }

    private Result execute(String... arguments) {
        return new InProcessCommandRunner(BranchGuard.class, environment, jar).execute(arguments);
    }
}
