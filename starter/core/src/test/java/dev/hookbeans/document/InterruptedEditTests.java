package dev.hookbeans.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.plugin.PluginDefinition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterruptedEditTests {

    @TempDir
    Path root;

    /** A copy of the directory after each rename is what a kill at that point would leave. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void killedSyncCanBeRepeatedToAnyVersion(int version) {
        UserEnvironment environment = UserEnvironment.isolated(root.resolve("home"));
        Path plugin = root.resolve("plugin");
        definePlugin(version).write(root.resolve("expected")).apply(environment);
        definePlugin(1).write(plugin).apply(environment);
        List<Path> snapshots = new ArrayList<>();
        definePlugin(2)
                .sync(plugin)
                .createTransaction()
                .commit(environment, _ -> snapshots.add(copyTree(plugin, root.resolve("kill-" + snapshots.size()))));

        assertThat(snapshots).hasSizeGreaterThan(4).allSatisfy(snapshot -> {
            definePlugin(version).sync(snapshot).apply(environment);
            assertThat(readTree(snapshot)).isEqualTo(readTree(root.resolve("expected")));
        });
    }

    @Test
    void syncDeletesTruncatedTemporaryLedger() throws IOException {
        UserEnvironment environment = UserEnvironment.isolated(root.resolve("home"));
        Path plugin = root.resolve("plugin");
        definePlugin(1).write(plugin).apply(environment);
        String name = ".claude-plugin/.hookbeans-999999999-00000000-0000-0000-0000-000000000000";
        Path truncated = Files.writeString(plugin.resolve(name), "{\"sha256\": {\"a");

        definePlugin(1).sync(plugin).apply(environment);

        assertThat(truncated).doesNotExist();
    }

    @Test
    void failedRestoreDoesNotSkipOtherFiles() throws IOException {
        UserEnvironment environment = UserEnvironment.isolated(root.resolve("home"));
        List<EditPlan> plans = new ArrayList<>();
        for (String name : List.of("a", "b", "c", "d")) {
            plans.add(
                    TextFile.read(Files.writeString(root.resolve(name), "old")).replace("new"));
        }
        FileTransaction transaction = EditPlan.all(plans).createTransaction();

        assertThatThrownBy(() -> transaction.commit(environment, swapped -> {
                    if (swapped.endsWith("c")) {
                        // Renaming a file onto a directory fails: the swap of d, and then the restore of b.
                        Stream.of("b", "d")
                                .map(name -> root.resolve(name).toFile())
                                .forEach(file -> assertThat(file.delete() && file.mkdir())
                                        .isTrue());
                    }
                }))
                .hasMessageContaining("could not be restored");

        assertThat(root.resolve("a")).hasContent("old");
        assertThat(root.resolve("c")).hasContent("old");
        assertThat(Backup.list(environment)).hasSize(1);
    }

    private static PluginDefinition definePlugin(int version) {
        return Plugin.named("pantry")
                .version(version + ".0.0")
                .file("data/shared.txt", "version " + version)
                .file("only-" + version + "/nested/file.txt", "text")
                .build();
    }

    private static Path copyTree(Path source, Path target) {
        try (Stream<Path> tree = Files.walk(source)) {
            for (Path entry : tree.toList()) {
                Files.copy(entry, target.resolve(source.relativize(entry)));
            }
            return target;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<Path, String> readTree(Path directory) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path entry : tree.toList()) {
                contents.put(directory.relativize(entry), Files.isDirectory(entry) ? "" : Files.readString(entry));
            }
        }
        return contents;
    }
}
