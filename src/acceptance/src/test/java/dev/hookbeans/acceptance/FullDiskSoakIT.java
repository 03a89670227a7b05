package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fills small tmpfs file systems, which are mounted in a mount namespace of the test environment. */
class FullDiskSoakIT {

    private TestEnvironment testEnvironment;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) {
        testEnvironment =
                TestEnvironment.withMountNamespace(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void installOnFullOrReadOnlyDiskKeepsFileAndReportsCause() throws IOException {
        InstalledApp app = InstalledApp.copyJar(testEnvironment, InstalledApp.GUARD_JAR);
        runShell("mkdir .claude && mount -t tmpfs -o size=64k tmpfs .claude");
        runShell("echo '{\"model\": \"opus\"}' >.claude/settings.local.json");
        fillFileSystem(".claude");

        TestEnvironment.Result full = testEnvironment.run(app.buildCommand("install"));
        runShell("rm .claude/filler && mount -o remount,ro .claude");
        TestEnvironment.Result readOnly = testEnvironment.run(app.buildCommand("install"));

        assertThat(List.of(full.exitCode(), readOnly.exitCode())).containsOnly(2);
        assertThat(full.err()).contains("settings.local.json", "No space left on device", "Nothing was changed");
        assertThat(readOnly.err()).contains("settings.local.json", "read-only");
        assertThat(runShell("ls -A .claude; cat .claude/*")).isEqualTo("settings.local.json\n{\"model\": \"opus\"}\n");
    }

    @Test
    void fullStateDirectoryAffectsOnlyStatefulHooksAndRecovers() throws IOException {
        String state = "\"$XDG_STATE_HOME\"";
        runShell("mkdir " + state + " && mount -t tmpfs -o size=160m tmpfs " + state);
        InstalledApp app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
        assertThat(getDenialReason(app.sendBashEvent("#count"))).startsWith("call 1 ");
        fillFileSystem(state);

        await().atMost(SoakTestSupport.TIMEOUT)
                .until(() -> getDenialReason(app.sendBashEvent("#count")).contains("is full"));
        assertThat(getDenialReason(app.sendBashEvent("#deny"))).startsWith("Denied by");
        assertThat(app.sendBashEvent("ls").out()).isEqualTo("{}");

        app.runHooksCommand("stop");
        fillFileSystem(state);
        assertThat(getDenialReason(app.sendBashEvent("ls"))).contains("state directory is full", "hooks off");
        app.runHooksCommand("off");
        assertThat(app.sendBashEvent("#deny").out()).isEqualTo("{}");
        app.runHooksCommand("on");

        runShell("rm " + state + "/filler");
        assertThat(getDenialReason(app.sendBashEvent("#count")))
                .startsWith("call ")
                .doesNotStartWith("call 1 ");
    }

    private void fillFileSystem(String mountPoint) {
        runShell("[ \"$(stat -fc %T " + mountPoint + ")\" = tmpfs ] && ! head -c 200M /dev/zero >>" + mountPoint
                + "/filler");
    }

    private String runShell(String script) {
        TestEnvironment.Result result = testEnvironment.run(List.of("sh", "-c", script));
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }
}
