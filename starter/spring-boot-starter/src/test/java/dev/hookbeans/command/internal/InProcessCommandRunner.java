package dev.hookbeans.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookbeans.UserEnvironment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Runs the {@code hooks} commands of {@code mainClass} in this JVM, as if it had been started from {@code jar}. It
 * replaces {@code java.class.path} and the standard streams, so the test class must be {@code @Isolated}.
 */
record InProcessCommandRunner(Class<?> mainClass, UserEnvironment environment, Path jar) {

    /** The exit code, standard output and standard error of a command. */
    record Result(int exitCode, String out, String err) {}

    private static final String BASH_EVENT = """
            {"session_id":"one","cwd":"/","hook_event_name":"PreToolUse","tool_name":"Bash",
             "tool_use_id":"1","tool_input":{"command":"ls"}}""";

    /** Writes a jar of the application {@code demo} that has only a manifest, which differs for each module. */
    static Path writeJar(Path moduleDirectory) throws IOException {
        Path file = Files.createDirectories(moduleDirectory.resolve("target")).resolve("demo-0.0.1-SNAPSHOT.jar");
        String manifest = "Manifest-Version: 1.0\nMain-Class: Main\nModule: " + moduleDirectory.getFileName() + "\n";
        new JarOutputStream(
                        Files.newOutputStream(file), new Manifest(new ByteArrayInputStream(manifest.getBytes(UTF_8))))
                .close();
        return file;
    }

    /** Runs a command with a PreToolUse event for Bash as its standard input. */
    Result execute(String... arguments) {
        return executeWithInput(BASH_EVENT, arguments);
    }

    Result executeWithInput(String stdin, String... arguments) {
        SpringApplication application = new SpringApplication(mainClass);
        application.setMainApplicationClass(mainClass);
        application.setRegisterShutdownHook(false);
        application.addInitializers((ConfigurableApplicationContext context) ->
                context.getBeanFactory().registerSingleton("userEnvironment", environment));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        InputStream originalIn = System.in;
        PrintStream originalErr = System.err;
        String originalClassPath = System.setProperty("java.class.path", jar.toString());
        try {
            System.setErr(new PrintStream(err, true, UTF_8));
            System.setIn(new ByteArrayInputStream(stdin.getBytes(UTF_8)));
            int exitCode = HooksCommand.execute(application, environment, out, arguments);
            return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setProperty("java.class.path", originalClassPath);
            System.setErr(originalErr);
            System.setIn(originalIn);
        }
    }
}
