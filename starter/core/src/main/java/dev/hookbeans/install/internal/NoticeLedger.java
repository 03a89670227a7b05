package dev.hookbeans.install.internal;

import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/** Records which notices the user has seen, across sessions and builds, as one empty file for each key. */
record NoticeLedger(HookInstallation application) {

    /** Records {@code key}, and returns whether it is new. */
    boolean add(String key) {
        if (Files.exists(getFile(key))) {
            return false;
        }
        try {
            OwnerOnlyFiles.write(getFile(key), "");
        } catch (UncheckedIOException _) {
            // On a full disk, the notice is repeated.
        }
        return true;
    }

    /** Removes {@code key}, and returns whether it was present. */
    boolean remove(String key) {
        return getFile(key).toFile().delete();
    }

    /** Stores {@code notice} until a session can show it, possibly in another JVM. */
    void writePending(String notice) {
        OwnerOnlyFiles.write(
                getFile("pending"), takePending().map(earlier -> earlier + " ").orElse("") + notice);
    }

    Optional<String> takePending() {
        try {
            return Optional.of(Files.readString(getFile("pending"))).filter(_ -> remove("pending"));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private Path getFile(String key) {
        return application
                .getDirectory()
                .resolve("notices/" + UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)));
    }
}
