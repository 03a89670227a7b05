package dev.hookbeans.daemon.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.internal.ShellQuoting;
import dev.hookbeans.daemon.internal.ApplicationDescriptor.LaunchOptions;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.TextFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A launcher script that runs a jar as a command. For fast startup it runs an unpacked copy with a class archive; after
 * a rebuild, or if that copy is missing, it runs the jar itself.
 */
public record LauncherScript(String name, Path jar, UserEnvironment environment) {

    private static final String HEADER_COMMENT = "Written by Hookbeans.";
    private static final List<String> FAST_STARTUP_OPTIONS = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Xlog:disable",
            JavaRuntimes.NATIVE_ACCESS_OPTION);

    /**
     * Writes the script into a directory, and returns its path.
     *
     * @param trainingArguments the arguments of a typical read-only run, whose loaded classes are archived
     * @throws IllegalStateException if the directory contains another program with this name
     */
    public Path installIn(Path directory, List<String> trainingArguments) {
        boolean windows = environment.os() == UserEnvironment.OperatingSystem.WINDOWS;
        Path script = directory.resolve(windows ? name + ".cmd" : name);
        if (Files.exists(script) && !TextFile.read(script).text().contains(HEADER_COMMENT)) {
            throw new IllegalStateException(script + " is another program. Remove it, or choose another directory.");
        }
        String java = LaunchOptions.of(List.of(), List.of()).java().toString();
        String text = windows
                ? "@rem " + HEADER_COMMENT + "\r\n@"
                        + ShellQuoting.WIN32.formatCommandLine(
                                List.of(java, JavaRuntimes.NATIVE_ACCESS_OPTION, "-jar", jar.toString()))
                        + " %*\r\n"
                : renderPosixScript(java, deployCopy(java, trainingArguments));
        EditPlan.write(script, text.getBytes(StandardCharsets.UTF_8), true).apply(environment);
        return script;
    }

    private Path deployCopy(String java, List<String> trainingArguments) {
        DeployedJar build = DeployedJar.prepare(new HookInstallation(name + "-command", environment), jar);
        build.deleteOthersThan("");
        Path copy = build.getDirectory();
        String app = copy.resolve("app.jar").toString();
        // Uses a class list, because a dynamic archive omits old class file versions such as picocli's.
        String classes = copy.resolve("classes.list").toString();
        runJava(java, List.of("-XX:DumpLoadedClassList=" + classes, "-jar", app), trainingArguments);
        runJava(
                java,
                List.of("-Xshare:dump", "-XX:SharedClassListFile=" + classes),
                List.of("-XX:SharedArchiveFile=" + copy.resolve("classes.jsa"), "-cp", app));
        return copy;
    }

    /** Runs {@code java} and ignores its exit code: without a class archive, the command only starts more slowly. */
    private static void runJava(String java, List<String> options, List<String> arguments) {
        try {
            new ProcessBuilder(Stream.of(List.of(java), FAST_STARTUP_OPTIONS, options, arguments)
                            .flatMap(List::stream)
                            .toList())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Renders the POSIX script. {@code hooks} commands run the original jar, because they install it. A rebuild is
     * detected by the jar's change time, because its modification time may be constant.
     */
    private String renderPosixScript(String java, Path copy) {
        return """
                #!/bin/sh
                # %s
                java=%s jar=%s copy=%s
                if [ "${1-}" = hooks ] || [ ! -f "$copy/app.jar" ] || [ -n "$(find -H "$jar" -cnewer "$copy/classes.list" 2>/dev/null)" ]; then
                  exec "$java" -jar "$jar" "$@"
                fi
                exec "$java" -XX:SharedArchiveFile="$copy/classes.jsa" %s -jar "$copy/app.jar" "$@"
                """.formatted(
                        HEADER_COMMENT,
                        POSIX.quote(java),
                        POSIX.quote(jar),
                        POSIX.quote(copy),
                        String.join(" ", FAST_STARTUP_OPTIONS));
    }
}
