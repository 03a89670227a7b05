package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.createBashEvent;
import static dev.hookbeans.acceptance.InstalledApp.createEvent;
import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/**
 * Applies a seeded random sequence of a user's actions to an installed application and to a model of it. After each,
 * the newest build decides the very next event, or the running session has been told why not.
 */
@DisabledOnOs(OS.WINDOWS)
class BuildLifecycleSoakIT {

    private static final FileTime REPRODUCIBLE_TIME = FileTime.from(Instant.parse("1980-02-01T00:00:00Z"));

    private enum Step {
        EDIT_HOOKS,
        REBUILD,
        BROKEN_BUILD,
        VERSION_BUMP,
        MOVE,
        SECOND_APPLICATION,
        JDK_CHANGE,
        OFF,
        ON,
        KILL,
        UNINSTALL
    }

    private final Random random = SoakTestSupport.createRandom();
    private final List<Step> history = new ArrayList<>();
    private TestEnvironment testEnvironment;
    private Path module;
    private int version = 1;
    private int buildNumber = 1000;
    private int timeoutSeconds = 10;
    private boolean isOff;
    private boolean isBroken;
    private boolean isFailureReported;

    @BeforeEach
    void buildApplication(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.in(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        testEnvironment
                .getVariables()
                .put("CLAUDE_PROJECT_DIR", testEnvironment.getProject().toString());
        testEnvironment.getVariables().put("JAVA_HOME", System.getProperty("java.home"));
        module = testEnvironment.getRoot().resolve("shop");
        rebuild();
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void usesNewestBuildOrNotifiesUser() throws IOException {
        getApp().runHooksCommand("install");
        assertInvariant();
        for (int round = 0; round < SoakTestSupport.selectCount(1, 20); round++) {
            List<Step> steps = new ArrayList<>(List.of(Step.values()));
            Collections.shuffle(steps, random);
            for (Step step : steps) {
                history.add(step);
                apply(step);
                if (isOff) {
                    assertOffAndMaybeTurnOn();
                }
                if (!isOff) {
                    assertInvariant();
                }
            }
        }
    }

    @Test
    void newBuildKeepsInstallPropertiesAndReportsOutdatedCommittedEntries() throws IOException {
        List<String> install = new ArrayList<>(getApp().buildCommand("install", "--scope", "project"));
        install.add(1, "-Dhost.build=stored");
        assertThat(testEnvironment.run(install).out()).contains("Stored properties", "host.build");
        Path settings = testEnvironment.getProject().resolve(".claude/settings.json");
        String committed = Files.readString(settings);
        assertThat(getSystemMessage(sendThroughCommittedEntry())).isEmpty();

        apply(Step.EDIT_HOOKS);

        await().pollInSameThread()
                .atMost(Duration.ofMinutes(2))
                .until(() -> getSystemMessage(sendThroughCommittedEntry()).contains("--scope project"));
        assertThat(getDenialReason(sendThroughCommittedEntry())).isEqualTo("Denied by the stored build");
        assertThat(settings).hasContent(committed);
    }

    @Test
    void daemonAdoptsRebuildWithoutAnEventAndRejectsBuildWithoutHooks() throws IOException {
        getApp().runHooksCommand("install");
        assertInvariant();
        apply(Step.EDIT_HOOKS);
        await().atMost(Duration.ofMinutes(2))
                .until(() -> Files.readString(getSettingsFile()).contains(" Stop " + (2 * timeoutSeconds + 3)));
        assertInvariant();
        String entries = Files.readString(getSettingsFile());

        Path temporaryJar = Files.copy(getApp().jar(), testEnvironment.getRoot().resolve("without-hooks.jar"));
        try (FileSystem zip = FileSystems.newFileSystem(temporaryJar);
                Stream<Path> files = Files.walk(zip.getPath("BOOT-INF/classes"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains("/ClaudeHooks;")) {
                    Files.delete(file);
                }
            }
        }
        Files.move(temporaryJar, getApp().jar(), StandardCopyOption.REPLACE_EXISTING);

        await().pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() -> getSystemMessage(getApp().sendBashEvent("#deny"))
                        .contains("Cause: This application has no hooks"));
        assertThat(getSettingsFile()).hasContent(entries);
    }

    /** Sends a Bash event that the guard denies through the hook entry in the project's {@code settings.json}. */
    private TestEnvironment.Result sendThroughCommittedEntry() {
        return getApp().sendEvent("settings.json", "PreToolUse", createBashEvent("#deny"));
    }

    private void assertOffAndMaybeTurnOn() {
        assertThat(getApp().sendBashEvent("#deny").out()).as(describeRun()).isEqualTo("{}");
        assertThat(getApp().sendEvent("SessionStart", createEvent("SessionStart"))
                        .out())
                .contains("are off");
        isOff = random.nextInt(3) == 0;
        if (!isOff) {
            getApp().runHooksCommand("on");
        }
    }

    private void apply(Step step) throws IOException {
        switch (step) {
            case EDIT_HOOKS -> {
                timeoutSeconds++; // The installed entries contain the timeout.
                rebuild();
            }
            case REBUILD -> rebuild();
            case BROKEN_BUILD -> {
                writeJar(getApp().jar(), "host.build=broken\nbuild.number=" + ++buildNumber);
                isBroken = true;
                isFailureReported = false;
            }
            case VERSION_BUMP -> {
                if (random.nextBoolean()) {
                    OwnerOnlyFiles.delete(module.resolve("target"));
                }
                version++;
                rebuild();
            }
            case MOVE -> {
                module = Files.move(module, module.resolveSibling("shop" + history.size()));
                rebuild();
            }
            case SECOND_APPLICATION -> installSecondApplication();
            case JDK_CHANGE -> removeRegisteredJdk();
            case OFF, ON -> {
                isOff = step == Step.OFF;
                getApp().runHooksCommand(isOff ? "off" : "on");
            }
            case KILL -> killDaemon();
            case UNINSTALL -> {
                getApp().runHooksCommand("uninstall");
                assertThat(getSettingsFile()).as(describeRun()).doesNotExist();
                isFailureReported = false;
                if (isBroken) {
                    rebuild();
                }
                getApp().runHooksCommand("install");
            }
        }
    }

    private void assertInvariant() {
        String expected = "Denied by the b" + buildNumber + " build";
        TestEnvironment.Result first = getApp().sendBashEvent("#deny");
        if (isBroken) {
            assertThat(getDenialReason(first)).as(describeRun()).startsWith("Denied by the b");
            isFailureReported |= getSystemMessage(first).contains("an older one is still serving");
            assertThat(isFailureReported).as(describeRun() + ": " + first).isTrue();
            return;
        }
        if (!getDenialReason(first).equals(expected)) {
            assertThat(getSystemMessage(first)).as(describeRun() + ": " + first).contains("is still starting");
            await().atMost(Duration.ofMinutes(2))
                    .until(() ->
                            getDenialReason(getApp().sendBashEvent("#deny")).equals(expected));
        }
        assertThat(getApp().sendEvent("SessionStart", createEvent("SessionStart"))
                        .out())
                .as(describeRun())
                .doesNotContain("no longer fit", "an older one is still serving", "is missing");
        assertThat(getSettingsFile()).content().as(describeRun()).contains(" Stop " + (2 * timeoutSeconds + 3));
    }

    private void rebuild() throws IOException {
        writeJar(getApp().jar(), "host.build=b" + ++buildNumber + "\nhookbeans.timeout=" + timeoutSeconds + "s");
        isBroken = false;
    }

    /** Tries to install another application with the same name, and asserts that it is rejected. */
    private void installSecondApplication() throws IOException {
        Path project = testEnvironment.getRoot().resolve("other" + history.size());
        InstalledApp other = new InstalledApp(testEnvironment, "host", project.resolve("target/host-1.0.jar"));
        writeJar(other.jar(), "host.build=foreign");

        TestEnvironment.Result result =
                testEnvironment.run(other.buildCommand("install", "--project", project.toString()));

        assertThat(result.exitCode()).as(describeRun()).isEqualTo(2);
        assertThat(result.err()).contains("belongs to another application", "--name");
        assertThat(project.resolve(".claude")).doesNotExist();
    }

    /** Simulates a JDK upgrade and a reboot: no stored path of {@code java} exists any more. */
    private void removeRegisteredJdk() throws IOException {
        killDaemon();
        for (String name : List.of("application", "application.json", "registration.json")) {
            Path file = getApp().resolveStateFile(name);
            Files.writeString(file, Files.readString(file).replace(System.getProperty("java.home"), "/removed/jdk"));
        }
    }

    private void killDaemon() {
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            testEnvironment.findDaemons().forEach(ProcessHandle::destroyForcibly);
            return testEnvironment.findDaemons().isEmpty();
        });
    }

    private void writeJar(Path jar, String properties) throws IOException {
        Path temporaryJar =
                Files.copy(InstalledApp.HOST_JAR, testEnvironment.getRoot().resolve("draft.jar"));
        try (FileSystem zip = FileSystems.newFileSystem(temporaryJar)) {
            Files.writeString(zip.getPath("BOOT-INF/classes/application.properties"), properties);
        }
        Files.setLastModifiedTime(temporaryJar, REPRODUCIBLE_TIME);
        Files.createDirectories(jar.getParent());
        Files.move(temporaryJar, jar, StandardCopyOption.REPLACE_EXISTING);
    }

    private InstalledApp getApp() {
        return new InstalledApp(testEnvironment, "host", module.resolve("target/host-" + version + ".0.jar"));
    }

    private Path getSettingsFile() {
        return testEnvironment.getProject().resolve(".claude/settings.local.json");
    }

    private static String getSystemMessage(TestEnvironment.Result result) {
        return JsonMapper.shared().readTree(result.out()).path("systemMessage").asString("");
    }

    private String describeRun() {
        return "seed " + SoakTestSupport.getSeed() + " after " + history;
    }
}
