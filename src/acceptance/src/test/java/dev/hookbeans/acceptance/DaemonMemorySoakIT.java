package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Checks that the daemon returns memory to the operating system when it is idle. */
@EnabledOnOs(OS.LINUX)
class DaemonMemorySoakIT {

    @Test
    void returnsMemoryAfterLargeEvents(@TempDir Path directory) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            InstalledApp app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
            for (int i = 0; i < 8; i++) {
                assertThat(getDenialReason(app.sendBashEvent("echo " + "x".repeat(10_000_000) + " #deny")))
                        .isNotEmpty();
            }
            long pid = app.findDaemon().pid();

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(readResidentMegabytes(pid)).isLessThan(200));
        }
    }

    private static long readResidentMegabytes(long pid) throws IOException {
        String status = Files.readString(Path.of("/proc/" + pid + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024;
    }
}
