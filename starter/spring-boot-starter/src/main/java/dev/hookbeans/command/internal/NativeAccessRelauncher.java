package dev.hookbeans.command.internal;

import dev.hookbeans.daemon.internal.JavaRuntimes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Runs a command that loads SQLite in a child JVM with native access enabled. Only a JVM option or the jar's manifest
 * prevents the JDK's warning, and a library can set neither.
 */
final class NativeAccessRelauncher {

    private static final Set<String> STORE_COMMANDS = Set.of("run", "serve");

    private NativeAccessRelauncher() {}

    /** Returns the child's exit code, or empty if this JVM is to run the command. */
    static OptionalInt relaunchIfNeeded(List<String> arguments) {
        if (NativeAccessRelauncher.class.getModule().isNativeAccessEnabled()
                || arguments.stream().noneMatch(STORE_COMMANDS::contains)
                || !isLaunchedFromJar()) {
            return OptionalInt.empty();
        }
        List<String> command = JavaRuntimes.buildRelaunchCommand(List.of(JavaRuntimes.NATIVE_ACCESS_OPTION), arguments);
        if (command.stream().anyMatch(option -> option.startsWith("-agentlib:"))) {
            return OptionalInt.empty(); // A debugger is attached to this JVM, and holds its port.
        }
        try {
            Process child = new ProcessBuilder(command).inheritIO().start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                child.destroy();
                child.onExit().join();
            }));
            return OptionalInt.of(child.onExit().join().exitValue());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start " + command.getFirst() + ": " + e.getMessage(), e);
        }
    }

    private static boolean isLaunchedFromJar() {
        return System.getProperty("sun.java.command", "").startsWith(System.getProperty("java.class.path") + " ");
    }
}
