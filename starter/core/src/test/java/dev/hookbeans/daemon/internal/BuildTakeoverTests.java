package dev.hookbeans.daemon.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.daemon.internal.BuildStatus.Kind;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.relay.internal.RelayEndpoint;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@Isolated("Sets a system property")
class BuildTakeoverTests {

    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @TempDir
    Path root;

    private HookInstallation application;
    private BuildTakeover takeover;
    private Path jar;

    @BeforeEach
    void install() throws Exception {
        application = new HookInstallation("demo", UserEnvironment.isolated(root.resolve("home")));
        install("work/shop/target/demo-1.0.jar", "com.example");
    }

    @Test
    void rebuildWithSameSizeAndModificationTimeDecidesNextEvent() throws Exception {
        long size = Files.size(jar);

        StubJar.write(jar, "com.example", "1.0", "b");

        assertThat(jar).hasSize(size);
        assertTakesOver(jar, null);
    }

    @Test
    void pollStartsRebuildWithoutAnEvent() throws Exception {
        StubJar.write(jar, "com.example", "1.0", "b");

        takeover.poll();
        while (takeover.isStarting()) {
            Thread.sleep(10);
        }

        assertThat(RelayEndpoint.read(application.getEndpointFile()))
                .map(RelayEndpoint::greeting)
                .contains(readDigest(jar));
    }

    @Test
    void workerOfOlderBuildReportsItAfterNewBuildBecameCurrent() throws Exception {
        String olderDigest = readDigest(jar);
        StubJar.write(jar, "com.example", "1.0", "b");
        application.deploy(StubJar.describe("demo", jar));

        System.setProperty(DeployedJar.WORKER_BUILD_PROPERTY, olderDigest);
        try {
            assertThat(application.readBuildStatus().orElseThrow().digest()).isEqualTo(olderDigest);
        } finally {
            System.clearProperty(DeployedJar.WORKER_BUILD_PROPERTY);
        }
    }

    @Test
    void rebuildWithSameContentStartsNothing() throws Exception {
        StubJar.write(jar, "com.example", "1.0", "a");

        assertKeepsServing();
    }

    @Test
    void followsMavenVersionBumpBesideOldJar() throws Exception {
        assertTakesOver(
                StubJar.write(jar.resolveSibling("demo-1.1-SNAPSHOT.jar"), "com.example", "1.1-SNAPSHOT", "b"), null);
    }

    @Test
    void followsGradleVersionBumpAfterClean() throws Exception {
        install("api/build/libs/demo-1.0.jar", null);
        OwnerOnlyFiles.delete(root.resolve("api/build"));
        assertKeepsServing(Kind.JAR_MISSING);

        assertTakesOver(StubJar.write(jar.resolveSibling("demo-2.0.jar"), null, "2.0", "b"), null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"demo-1.0-plain.jar", "demo-1.0-sources.jar", "original-demo-1.0.jar", "demo-1.0.jar.original"})
    void ignoresSecondaryArtifacts(String name) throws Exception {
        StubJar.write(jar.resolveSibling(name), "com.example", "1.0", "b");

        assertKeepsServing();
    }

    @Test
    void ignoresSiblingOutsideBuildOutput() throws Exception {
        install("Downloads/demo-1.0.jar", "com.example");

        StubJar.write(jar.resolveSibling("demo-2.0.jar"), "com.example", "2.0", "b");

        assertKeepsServing();
    }

    @Test
    void keepsOlderVersionThatWasInstalledExplicitly() throws Exception {
        StubJar.write(jar.resolveSibling("demo-2.0.jar"), "com.example", "2.0", "b");
        Thread.sleep(20);

        application.deploy(StubJar.describe("demo", jar));

        assertKeepsServing();
    }

    @ParameterizedTest
    @ValueSource(strings = {"work/shop", "work"})
    void followsRenamedDirectory(String renamed) throws Exception {
        Path moved = Files.move(root.resolve(renamed), root.resolve(renamed + "2"));

        assertTakesOver(
                StubJar.write(moved.resolve(root.resolve(renamed).relativize(jar)), "com.example", "1.0", "b"), null);
    }

    @Test
    void followsModuleMovedToProjectOfEvent() throws Exception {
        Path moved = Files.move(
                root.resolve("work/shop"),
                Files.createDirectory(root.resolve("other")).resolve("store"));
        assertKeepsServing(Kind.JAR_MISSING);

        assertTakesOver(StubJar.write(moved.resolve("target/demo-1.0.jar"), "com.example", "1.0", "b"), moved);
    }

    @Test
    void doesNotRunAnotherRepositoryWithSameCoordinates() throws Exception {
        OwnerOnlyFiles.delete(root.resolve("work/shop"));
        StubJar.write(root.resolve("work/clone/target/demo-1.0.jar"), "com.example", "1.0", "b");

        assertThat(takeover.awaitSuccessor(root.resolve("work/clone"), TIMEOUT)).isEmpty();
        assertKeepsServing(Kind.JAR_MISSING);
    }

    @Test
    void reportsDifferentApplicationAtSamePath() throws Exception {
        StubJar.write(jar, "org.other", "1.0", "b");

        assertKeepsServing(Kind.JAR_FOREIGN);
    }

    @Test
    void reportsTruncatedJar() throws Exception {
        Files.write(jar, new byte[10]);

        assertKeepsServing(Kind.JAR_INCOMPLETE);
    }

    @Test
    void slowStartIsReportedAndAllowedToFinish() throws Exception {
        Path hold = Files.createFile(application.getDirectory().resolve("hold"));
        StubJar.write(jar, "com.example", "1.0", "b");
        try {
            assertThat(takeover.awaitSuccessor(null, Duration.ofMillis(100))).isEmpty();
            assertThat(takeover.getProblems())
                    .extracting(BuildStatus.Problem::kind)
                    .containsExactly(Kind.TAKEOVER_PENDING);
        } finally {
            Files.delete(hold);
        }

        assertTakesOver(jar, null);
    }

    @Test
    void failedStartIsReportedAndRetriedAfterDelay() throws Exception {
        Path fail = Files.createFile(application.getDirectory().resolve("fail"));
        StubJar.write(jar, "com.example", "1.0", "b");
        assertKeepsServing(Kind.START_FAILED);
        Files.delete(fail);

        Path mark = application.getDirectory().resolve("builds/" + readDigest(jar) + ".failed");
        Files.setLastModifiedTime(mark, FileTime.from(Instant.now().minusSeconds(21)));
        takeover.poll();
        while (takeover.isStarting()) {
            Thread.sleep(10);
        }

        assertTakesOver(jar, null);
    }

    @Test
    void startsNewBuildAfterRegisteredJdkWasRemoved() throws Exception {
        Path registration = application.getDirectory().resolve("registration.json");
        Files.writeString(
                registration, Files.readString(registration).replace(System.getProperty("java.home"), "/removed"));

        assertTakesOver(StubJar.write(jar, "com.example", "1.0", "b"), null);
    }

    private void install(String path, String groupId) throws Exception {
        jar = StubJar.write(root.resolve(path), groupId, "1.0", "a");
        application.deploy(StubJar.describe("demo", jar));
        takeover = new BuildTakeover(DeployedJar.findCurrent(application).orElseThrow());
        Thread.sleep(60); // The stamps of the scan are then reused.
        assertKeepsServing();
    }

    private void assertTakesOver(Path expectedJar, Path project) {
        Optional<RelayEndpoint> successor = takeover.awaitSuccessor(project, TIMEOUT);

        assertThat(successor).map(RelayEndpoint::greeting).contains(readDigest(expectedJar));
        assertThat(application.readRegistration())
                .map(ApplicationDescriptor::jar)
                .contains(expectedJar);
    }

    private void assertKeepsServing(Kind... expectedProblems) {
        assertThat(takeover.awaitSuccessor(null, TIMEOUT)).isEmpty();
        assertThat(takeover.getProblems().stream()
                        .map(BuildStatus.Problem::kind)
                        .toList())
                .isEqualTo(List.of(expectedProblems));
        assertThat(application.readBuildStatus().orElseThrow().problems()).isEqualTo(takeover.getProblems());
    }

    private static String readDigest(Path jar) {
        return JarIdentity.read(jar).orElseThrow().digest();
    }
}
