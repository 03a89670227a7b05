package dev.hookbeans.testsupport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Locates files of the current checkout and the tools that are installed for it. */
public final class RepositoryFiles {

    private RepositoryFiles() {}

    /** Resolves {@code path}, such as {@code src/samples/guard/target/guard.jar}, against the root of the checkout. */
    public static Path resolveFile(String path) {
        for (Path directory = Path.of("").toAbsolutePath(); directory != null; directory = directory.getParent()) {
            if (Files.exists(directory.resolve("src/rig/claude-rig"))) {
                return directory.resolve(path);
            }
        }
        throw new IllegalStateException("Run this inside the Hookbeans checkout.");
    }

    /** Lists the event payloads that were captured from {@code agent}, sorted by file name. */
    public static List<Path> listPayloads(String agent) {
        try (Stream<Path> files = Files.list(resolveFile("src/rig/payloads/" + agent))) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Resolves a tool that {@code .ci/install-tools} installs. PATH is not searched, because its versions are not
     * pinned.
     */
    public static Path resolveTool(String path) {
        String tools = System.getenv("HOOKBEANS_TOOLS");
        Path tool = (tools == null ? resolveFile("target/tools") : Path.of(tools)).resolve(path);
        if (!Files.exists(tool)) {
            throw new IllegalStateException(tool + " is missing. Run .ci/install-tools.");
        }
        return tool;
    }

    /** The pinned Claude Code client. */
    public static Path resolveClaude() {
        return resolveTool("claude/bin/claude");
    }
}
