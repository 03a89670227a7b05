package dev.hookbeans.acceptance;

import static dev.hookbeans.acceptance.InstalledApp.getDenialReason;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Injects faults into a daemon at random times, while sessions keep sending calls that it must deny. */
class FaultInjectionSoakIT {

    private static final int SESSION_COUNT = 4;

    enum InjectedFault {
        KILLED,
        STOPPED,
        FROZEN,
        PORT_TAKEN,
        STATE_DELETED,
        ONE_FILE_EMPTIED,
        JAR_REMOVED,
        JAR_HALF_WRITTEN,
        JAR_REBUILT
    }

    private final Random random = SoakTestSupport.createRandom();
    private TestEnvironment testEnvironment;
    private InstalledApp app;

    @BeforeEach
    void installApplication(@TempDir Path directory) throws IOException {
        testEnvironment = TestEnvironment.in(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        app = InstalledApp.install(testEnvironment, InstalledApp.HOST_JAR);
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void deniesEveryGuardedCallAndNamesRecoveryCommand() throws Exception {
        List<InjectedFault> faults = new ArrayList<>();
        Collections.nCopies(SoakTestSupport.selectCount(1, 4), List.of(InjectedFault.values()))
                .forEach(faults::addAll);
        Collections.shuffle(faults, random);

        for (InjectedFault fault : faults) {
            await(fault.name())
                    .atMost(SoakTestSupport.TIMEOUT)
                    .until(() -> sendAndGetDenialReason().startsWith("Denied by"));
            await().atMost(SoakTestSupport.TIMEOUT)
                    .until(() -> testEnvironment.findDaemons().size() == 1);
            CountDownLatch faultInjected = new CountDownLatch(1);
            SoakTestSupport.runConcurrently(SESSION_COUNT + 1, index -> {
                if (index == SESSION_COUNT) {
                    try {
                        Thread.sleep(random.nextInt(300));
                        injectFault(fault);
                    } finally {
                        faultInjected.countDown();
                    }
                    return;
                }
                for (int callsAfterFault = 0;
                        callsAfterFault < 3;
                        callsAfterFault += faultInjected.await(20, TimeUnit.MILLISECONDS) ? 1 : 0) {
                    assertThat(sendAndGetDenialReason())
                            .as(fault.name())
                            .containsAnyOf("Denied by", "hooks off", "hooks install");
                }
            });
            if (fault == InjectedFault.STATE_DELETED || fault == InjectedFault.ONE_FILE_EMPTIED) {
                Files.copy(InstalledApp.HOST_JAR, app.jar(), StandardCopyOption.REPLACE_EXISTING);
                app.runHooksCommand("install");
            }
        }
    }

    @Test
    void relayDeniesWhenAnyStateFileIsEmptyOrMissing() throws IOException {
        testEnvironment.writeFile("home/fail-to-start", "");

        for (String name : List.of("relay", "recover", "application", "java.args", "registration.json")) {
            String text = Files.readString(app.resolveStateFile(name));
            Files.writeString(app.resolveStateFile(name), "");
            assertThat(sendAndGetDenialReason()).as("empty " + name).containsAnyOf("hooks off", "hooks install");
            Files.delete(app.resolveStateFile(name));
            assertThat(sendAndGetDenialReason()).as("no " + name).containsAnyOf("hooks off", "hooks install");
            Files.writeString(app.resolveStateFile(name), text);
        }

        Files.delete(testEnvironment.getHome().resolve("fail-to-start"));
        Files.writeString(app.resolveStateFile("starting"), "");
        assertThat(sendAndGetDenialReason())
                .as("lock file left empty by a power failure")
                .startsWith("Denied by");
    }

    /** Sends a guarded call, asserts that the agent would block it, and returns the reason. */
    private String sendAndGetDenialReason() {
        TestEnvironment.Result result = app.sendBashEvent("#deny");
        if (result.exitCode() == 127 && result.err().contains("/relay: No such file")) {
            // The relay was deleted after the entry's existence check. With onFailure, the agent blocks the call.
            assertThat(testEnvironment.getProject().resolve(".claude/settings.local.json"))
                    .content()
                    .contains("onFailure");
            return sendAndGetDenialReason();
        }
        return result.exitCode() == 2 ? result.err() : getDenialReason(result);
    }

    private void injectFault(InjectedFault fault) throws Exception {
        switch (fault) {
            case KILLED -> app.findDaemon().destroyForcibly();
            case STOPPED ->
                new InstalledApp(testEnvironment, app.name(), InstalledApp.HOST_JAR).runHooksCommand("stop");
            case FROZEN ->
                testEnvironment.run(
                        List.of("sh", "-c", "kill -STOP " + app.findDaemon().pid()));
            case PORT_TAKEN -> simulatePortReuse();
            case STATE_DELETED ->
                await().ignoreException(UncheckedIOException.class)
                        .untilAsserted(() -> OwnerOnlyFiles.delete(testEnvironment.getStateDirectory()));
            case ONE_FILE_EMPTIED -> {
                List<String> names = List.of("relay", "recover", "application", "java.args", "endpoint");
                ProcessHandle daemon = app.findDaemon();
                OwnerOnlyFiles.write(app.resolveStateFile(names.get(random.nextInt(names.size()))), "");
                daemon.destroyForcibly();
            }
            case JAR_REMOVED -> {
                Files.deleteIfExists(app.jar());
                app.findDaemon().destroyForcibly();
            }
            case JAR_HALF_WRITTEN -> {
                byte[] jarBytes = Files.readAllBytes(InstalledApp.HOST_JAR);
                Files.write(app.jar(), Arrays.copyOf(jarBytes, random.nextInt(jarBytes.length)));
                app.findDaemon().destroyForcibly();
            }
            case JAR_REBUILT -> {
                String build = "build" + random.nextInt(1_000_000);
                app.rebuildJar("host.build=" + build);
                await().atMost(SoakTestSupport.TIMEOUT)
                        .until(() -> sendAndGetDenialReason().contains(build));
            }
        }
    }

    /** Leaves an endpoint file whose process id and port both belong to other programs. */
    private void simulatePortReuse() throws Exception {
        ProcessHandle daemon = app.findDaemon();
        String[] endpoint = Files.readString(app.resolveStateFile("endpoint")).split(" ", -1);
        CompletableFuture<Integer> received;
        try (ServerSocket foreignServer = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            received = CompletableFuture.supplyAsync(
                    () -> servePassResponses(foreignServer), task -> new Thread(task).start());
            endpoint[0] = Long.toString(ProcessHandle.current().pid());
            endpoint[1] = Integer.toString(foreignServer.getLocalPort());
            OwnerOnlyFiles.write(app.resolveStateFile("endpoint"), String.join(" ", endpoint));
            daemon.destroyForcibly();
            await().atMost(SoakTestSupport.TIMEOUT)
                    .until(() -> sendAndGetDenialReason().startsWith("Denied by"));
        }
        assertThat(received.get()).as("bytes sent to the other program").isZero();
    }

    /** Sends a pass response to every connection, and returns the number of connections that sent data. */
    private static int servePassResponses(ServerSocket server) {
        int received = 0;
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                client.setSoTimeout(100);
                client.getOutputStream().write(("0".repeat(64) + " 0 2\n{}").getBytes(StandardCharsets.UTF_8));
                received += client.getInputStream().read() < 0 ? 0 : 1;
            } catch (IOException _) {
                // The client disconnected or timed out without sending data.
            }
        }
        return received;
    }
}
