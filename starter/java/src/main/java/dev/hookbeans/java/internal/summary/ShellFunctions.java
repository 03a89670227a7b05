package dev.hookbeans.java.internal.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Defines {@code mvn}, {@code gradle} and their wrappers as functions in Claude Code's shell. No hook can replace the
 * output of a failed command, and a rewritten command would match other permission rules. A function changes neither
 * the command's text nor its exit code.
 */
public final class ShellFunctions {

    /** The prefix of the first line that the functions print. */
    static final String LOG_PREFIX = "Hookbeans summary. Full log: ";

    private ShellFunctions() {}

    /** The Gradle init script that prints the message and stack trace of a failed test. */
    public static String readGradleInitScript() throws IOException {
        return new String(readResource("test-logging.gradle"), UTF_8);
    }

    /**
     * Appends the functions to {@code environmentFile}, which the agent sources before each command.
     *
     * @param directory where to store the summarizer
     */
    static void install(Path environmentFile, Path directory, Path projectRoot) throws IOException {
        Path initScript = directory.resolve("test-logging.gradle");
        OwnerOnlyFiles.write(initScript, readGradleInitScript());
        String script = "\n" + formatAssignment("java", Path.of(System.getProperty("java.home"), "bin", "java"))
                + formatAssignment("jar", writeJar(directory))
                + formatAssignment("init_script", initScript)
                + formatAssignment("root", projectRoot.toRealPath())
                + new String(readResource("functions.sh"), UTF_8);
        if (Files.notExists(environmentFile)
                || !new String(Files.readAllBytes(environmentFile), UTF_8).contains(script)) {
            Files.writeString(environmentFile, script, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
    }

    private static String formatAssignment(String name, Path value) {
        return "__hookbeans_" + name + "='" + value.toString().replace("'", "'\\''") + "'\n";
    }

    /**
     * Writes the summarizer jar to {@code directory}. Its name depends on the content, because sessions of different
     * Hookbeans versions share the directory.
     */
    private static Path writeJar(Path directory) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Class<?> host : SummaryMain.CLASSES) {
                for (Class<?> type : host.getNestMembers()) {
                    ZipEntry entry = new ZipEntry(type.getName().replace('.', '/') + ".class");
                    entry.setTime(0);
                    zip.putNextEntry(entry);
                    zip.write(readResource("/" + entry.getName()));
                }
            }
        }
        Path jar = directory.resolve(UUID.nameUUIDFromBytes(bytes.toByteArray()) + ".jar");
        if (Files.notExists(jar)) {
            Path temporary = Files.write(Files.createTempFile(directory, ".", ".tmp"), bytes.toByteArray());
            Files.move(temporary, jar, StandardCopyOption.ATOMIC_MOVE);
        }
        return jar;
    }

    private static byte[] readResource(String name) throws IOException {
        try (InputStream stream = Objects.requireNonNull(ShellFunctions.class.getResourceAsStream(name), name)) {
            return stream.readAllBytes();
        }
    }
}
