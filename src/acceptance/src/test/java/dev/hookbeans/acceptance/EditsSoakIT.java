package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Backup;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Checks that a user's files stay intact when a writer is killed and when writers run concurrently. */
class EditsSoakIT {

    private static final String ORIGINAL_SETTINGS = "{\r\n\t\"permissions\": { \"deny\": [\"Bash(rm *)\"] }\r\n}\r\n";

    private TestEnvironment testEnvironment;
    private Path settings;

    @BeforeEach
    void createEnvironment(@TempDir Path directory) {
        testEnvironment = TestEnvironment.in(directory.resolve(InstalledApp.SPECIAL_CHARACTER_DIRECTORY));
        settings = testEnvironment.writeFile("project/.claude/settings.local.json", ORIGINAL_SETTINGS);
    }

    @AfterEach
    void closeEnvironment() {
        testEnvironment.close();
    }

    @Test
    void killLeavesEachFileOldOrNewAndAllowsFurtherEdits() throws Exception {
        var environment =
                new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
        EditLoopProcess editor = new EditLoopProcess(testEnvironment.getProject(), environment);
        editor.writeVersion(1);
        Map<Path, String> versionOneFiles = readProjectFiles();
        editor.writeVersion(0);
        Map<Path, String> versionZeroFiles = readProjectFiles();
        Set<Path> allPaths = new HashSet<>(versionOneFiles.keySet());
        allPaths.addAll(versionZeroFiles.keySet());
        Random random = SoakTestSupport.createRandom();

        for (int kill = 0; kill < SoakTestSupport.selectCount(8, 200); kill++) {
            Process process = testEnvironment.start(testEnvironment
                    .createProcessBuilder(SoakTestSupport.buildJavaCommand(
                            "-XX:TieredStopAtLevel=1", EditLoopProcess.class.getName()))
                    .redirectErrorStream(true));
            var output = process.inputReader(StandardCharsets.UTF_8);
            assertThat(output.readLine()).isEqualTo("written");
            TimeUnit.MICROSECONDS.sleep(random.nextInt(300_000));
            process.destroyForcibly().waitFor();

            Map<Path, String> actualFiles = readProjectFiles();
            for (Path file : allPaths) {
                assertThat(Arrays.asList(versionZeroFiles.get(file), versionOneFiles.get(file))
                                .contains(actualFiles.get(file)))
                        .as("%s after kill %d", file, kill)
                        .isTrue();
            }
            Backup.list(environment).get(0).undo();
        }

        editor.writeVersion(0);
        editor.writeVersion(1);
        assertThat(readProjectFiles())
                .as("no temporary file remains")
                .containsOnlyKeys(versionOneFiles.keySet())
                .isEqualTo(versionOneFiles);
    }

    @Test
    void concurrentInstallsAndInPlaceSavesLoseNoEntry() throws Exception {
        InstalledApp app = InstalledApp.copyJar(testEnvironment, InstalledApp.GUARD_JAR);
        int installCount = SoakTestSupport.selectCount(4, 20);
        CountDownLatch running = new CountDownLatch(installCount);
        AtomicInteger saveCount = new AtomicInteger();

        SoakTestSupport.runConcurrently(installCount + 1, index -> {
            if (index < installCount) {
                try {
                    app.runHooksCommand("install", "--name", "app" + index);
                } finally {
                    running.countDown();
                }
                return;
            }
            Random random = SoakTestSupport.createRandom();
            while (!running.await(random.nextInt(150), TimeUnit.MILLISECONDS)) {
                saveInPlace("KEY" + saveCount.getAndIncrement(), random.nextInt(30));
            }
        });

        JsonNode result = JsonMapper.shared().readTree(settings);
        assertThat(result.at("/permissions/deny/0").asString()).isEqualTo("Bash(rm *)");
        assertThat(result.path("env")).hasSize(saveCount.get());
        for (int index = 0; index < installCount; index++) {
            assertThat(result.at("/hooks/SessionStart").toString()).containsOnlyOnce("hookbeans:app" + index + "\"");
        }
    }

    /** Saves as an editor does: without the Hookbeans lock, leaving the file empty for {@code emptyMillis}. */
    private void saveInPlace(String key, int emptyMillis) throws IOException, InterruptedException {
        ObjectNode tree = (ObjectNode) JsonMapper.shared().readTree(settings);
        tree.withObject("/env").put(key, "1");
        try (var out = Files.newOutputStream(settings)) {
            Thread.sleep(emptyMillis);
            out.write(tree.toPrettyString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private Map<Path, String> readProjectFiles() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(testEnvironment.getProject())) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                files.put(testEnvironment.getProject().relativize(file), Files.readString(file));
            }
        }
        return files;
    }
}
