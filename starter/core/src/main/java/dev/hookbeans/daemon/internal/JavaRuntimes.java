package dev.hookbeans.daemon.internal;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code java} executables that start an application. The relay scripts search for one when it is gone. */
public final class JavaRuntimes {

    /** The JVM option that prevents the JDK's warning when SQLite or tree-sitter is loaded. */
    public static final String NATIVE_ACCESS_OPTION = "--enable-native-access=ALL-UNNAMED";

    private static final String PARENT_PID_PROPERTY = "hookbeans.parent-pid";

    private JavaRuntimes() {}

    /** Why {@code java} cannot start an application, and the fix. Empty if the executable exists. */
    public static Optional<String> findProblem(Path java) {
        return Files.isExecutable(java) || Files.isExecutable(Path.of(java + ".exe"))
                ? Optional.empty()
                : Optional.of(java + " no longer exists. The next start needs Java 25 or newer in JAVA_HOME or PATH.");
    }

    static Path getCurrentExecutable() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** Whether this JVM was started by {@link #buildRelaunchCommand} from a JVM that has since ended. */
    static boolean isOrphan() {
        Long parentPid = Long.getLong(PARENT_PID_PROPERTY);
        return parentPid != null
                && ProcessHandle.current()
                        .parent()
                        .filter(parent -> parent.pid() == parentPid)
                        .isEmpty();
    }

    /** The command that runs this JVM's jar again, with this JVM's options followed by {@code extraOptions}. */
    public static List<String> buildRelaunchCommand(List<String> extraOptions, List<String> arguments) {
        // The child reads these variables itself, and a command line is visible to every user.
        String inheritedOptions = Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .map(System::getenv)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        List<String> command = new ArrayList<>(List.of(getCurrentExecutable().toString()));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !inheritedOptions.contains(option))
                .forEach(command::add);
        command.add("-D" + PARENT_PID_PROPERTY + "=" + ProcessHandle.current().pid());
        command.addAll(extraOptions);
        command.addAll(List.of("-jar", System.getProperty("java.class.path")));
        command.addAll(arguments);
        return command;
    }
}
