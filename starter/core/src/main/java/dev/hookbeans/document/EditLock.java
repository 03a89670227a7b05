package dev.hookbeans.document;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;

/** Serializes edits across all threads and Hookbeans processes of one user. */
final class EditLock {

    private EditLock() {}

    // Synchronized, because a file lock belongs to the whole JVM.
    static synchronized <T> T runLocked(UserEnvironment environment, Supplier<T> operation) {
        Path file = environment.stateDir().resolve("edits.lock");
        try (FileChannel channel = openLockFile(file)) {
            channel.lock();
            return operation.get();
        } catch (IOException e) {
            throw new DocumentException.Write(file, e);
        }
    }

    private static FileChannel openLockFile(Path file) throws IOException {
        try {
            OwnerOnlyFiles.createDirectory(file.resolveSibling(""));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }
}
