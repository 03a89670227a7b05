package dev.hookbeans.sample.loopdetector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LoopDetectorClientIT {

    @Test
    void warnsModelOnThirdRepeat(@TempDir Path directory) {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(directory)) {
            Path jar = RepositoryFiles.resolveFile("src/samples/loop-detector/target/loop-detector.jar");
            assertThat(testEnvironment
                            .run(TestEnvironment.buildJavaJarCommand(jar, "hooks", "install"))
                            .exitCode())
                    .isZero();
            ClaudeSession session = new ClaudeSession(testEnvironment).clientArguments("--allowedTools", "Bash");
            Stream.of("ls missing", "ls missing", "ls missing", "ls", "ls", "ls")
                    .forEach(session::bash);

            List<JsonNode> modelMessages = session.run().json().path("requests").findValues("new_messages");

            // After the prompt, one request follows each command: three that fail, then three that succeed.
            assertThat(modelMessages.get(1).toString()).contains("Exit code 2");
            assertThat(modelMessages)
                    .map(messages -> messages.toString().contains("3 times in a row"))
                    .containsExactly(false, false, false, true, false, false, true);
        }
    }
}
