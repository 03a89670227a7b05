package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.annotation.OnPostToolUse;
import dev.hookbeans.event.Context;
import dev.hookbeans.event.tool.FileChangeInput;
import dev.hookbeans.event.tool.GrepResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolSimulationTests {

    static class EchoHooks {

        @OnPostToolUse
        Context echoFile(FileChangeInput change) throws IOException {
            return Context.of(Files.exists(change.filePath()) ? Files.readString(change.filePath()) : "missing");
        }

        @OnPostToolUse
        Context echoMatches(GrepResponse response) {
            return Context.of(response.filenames() + " " + response.content() + " " + response.numMatches());
        }
    }

    @AutoClose
    final HookTester hooks = HookTester.of(new EchoHooks());

    @Test
    void writeCreatesFileWhenSent() {
        HookRequest request = hooks.postToolUse().write("src/App.java", "class App {}");

        assertThat(hooks.project().resolve("src/App.java")).doesNotExist();
        assertThat(request).context().isEqualTo("class App {}");
    }

    @Test
    void editIsAppliedOnceIfSentTwice() {
        hooks.project().write("a.txt", "one two");
        HookRequest request = hooks.postToolUse().edit("a.txt", "one", "one more");

        request.send();

        assertThat(request).context().isEqualTo("one more two");
    }

    @ParameterizedTest
    @CsvSource({"false, b a", "true, b b"})
    void editFollowsReplaceAll(boolean replaceAll, String expected) {
        hooks.project().write("a.txt", "a a");

        assertThat(hooks.postToolUse().edit("a.txt", "a", "b").withInput("replace_all", replaceAll))
                .context()
                .isEqualTo(expected);
    }

    @Test
    void preToolUseChangesNoFile() {
        hooks.preToolUse().write("a.txt", "text").send();

        assertThat(hooks.project().resolve("a.txt")).doesNotExist();
    }

    @Test
    void changesNoFileOutsideSandbox(@TempDir Path outside) throws IOException {
        Files.createSymbolicLink(hooks.project().resolve("link"), outside);
        Files.createSymbolicLink(hooks.project().resolve("dangling"), outside.resolve("c.txt"));

        hooks.postToolUse().write(outside.resolve("a.txt").toString(), "text").send();
        hooks.postToolUse().write("link/b.txt", "text").send();
        hooks.postToolUse().write("dangling", "text").send();

        assertThat(outside).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"files_with_matches, [a:2] null null", "content, [] a:2 null", "count, [] a:2 2"})
    void grepOutputFollowsModeInAnyOrder(String mode, String expected) {
        HookRequest grep = hooks.postToolUse().grep("x");

        assertThat(grep.withInput("output_mode", mode).withOutput("a:2"))
                .context()
                .isEqualTo(expected);
        assertThat(grep.withOutput("a:2").withInput("output_mode", mode))
                .context()
                .isEqualTo(expected);
        assertThat(hooks.postToolUse()
                        .tool("Grep", Map.of("pattern", "x", "output_mode", mode))
                        .json())
                .contains("\"mode\":\"" + mode);
    }
}
