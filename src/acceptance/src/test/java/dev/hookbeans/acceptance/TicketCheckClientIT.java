package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample with a repository and a Flyway migration answers through its installed entry as it does in its test. */
class TicketCheckClientIT {

    @Test
    void installedSampleUsesItsDatabaseAndProjectFile(@TempDir Path directory) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            InstalledApp app = InstalledApp.install(
                    testEnvironment, RepositoryFiles.resolveFile("src/samples/ticket-check/target/ticket-check.jar"));

            assertThat(app.sendBashEvent("git commit -m 'SHOP-1 " + "long ".repeat(20) + "'")
                            .out())
                    .isEqualTo("{}");
            assertThat(getDenialReason(app.sendBashEvent("git commit -m SHOP-2")))
                    .contains("open SHOP ticket");

            testEnvironment.writeFile("project/.hookbeans/tickets.yaml", "prefix: OPS");
            assertThat(app.sendBashEvent("git commit -m OPS-7").out()).isEqualTo("{}");

            testEnvironment.writeFile("project/.hookbeans/tickets.yaml", "\nprefix: ops");
            assertThat(getDenialReason(app.sendBashEvent("git commit -m OPS-7")))
                    .contains("tickets.yaml:2:1: prefix");
        }
    }
}
