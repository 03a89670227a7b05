package dev.hookbeans.test;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.project.ClaudeProject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A temporary directory with the home, project and managed directories, and so every file that Hookbeans accesses. */
public final class Sandbox implements AutoCloseable {

    private final Path root;
    private volatile String session = "";

    private Sandbox(Path root) {
        this.root = root;
        reset();
    }

    public static Sandbox create() {
        try {
            return new Sandbox(Files.createTempDirectory("hookbeans-test").toRealPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The home directory, for user configuration such as {@code .claude/settings.json}. */
    public Directory home() {
        return new Directory(root.resolve("home"));
    }

    public Directory project() {
        return new Directory(root.resolve("project"));
    }

    /** The managed directory, for an organization's policy such as {@code managed-settings.json}. */
    public Directory managed() {
        return new Directory(environment().managedDir());
    }

    public UserEnvironment environment() {
        return UserEnvironment.isolated(home().root());
    }

    /** The project as Claude Code would see it now. */
    public ClaudeProject claudeProject() {
        return ClaudeProject.of(project().root(), environment());
    }

    /** Returns the session id. Each reset changes it, so that session state is discarded with the files. */
    String getSessionId() {
        return session;
    }

    void reset() {
        for (Directory directory : List.of(home(), project())) {
            OwnerOnlyFiles.delete(directory.root());
            OwnerOnlyFiles.createDirectory(directory.root());
        }
        session = UUID.randomUUID().toString();
    }

    /** Deletes the temporary directory and its contents. */
    @Override
    public void close() {
        OwnerOnlyFiles.delete(root);
    }

    /** A directory in the sandbox. Paths are relative to it and must not escape it. */
    public static final class Directory {

        private final Path root;

        private Directory(Path root) {
            this.root = root;
        }

        public Path root() {
            return root;
        }

        public Path resolve(String path) {
            Path file = root.resolve(path).normalize();
            if (!file.startsWith(root)) {
                throw new IllegalArgumentException(path + " is outside the temporary directory " + root + ".");
            }
            return file;
        }

        /** Writes {@code text} to {@code path}, creating missing parent directories. */
        public Directory write(String path, String text) {
            Path file = resolve(path);
            try {
                Files.createDirectories(file.resolveSibling(""));
                Files.writeString(file, text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return this;
        }
    }
}
