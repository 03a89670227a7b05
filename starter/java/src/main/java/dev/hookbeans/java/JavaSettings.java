package dev.hookbeans.java;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.document.YamlDocument;
import dev.hookbeans.document.internal.YamlFieldReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A project's {@code .hookbeans/java.yaml}. It configures the Java loop but cannot switch it on. An invalid value is
 * replaced by its default.
 *
 * @param format whether edited files are formatted
 * @param compileCheck whether edited files are compiled
 * @param summaries whether the output of Maven and Gradle is condensed
 * @param gateTimeout the total timeout of the gate's builds at one Stop event
 * @param problems a message with the file and line for each invalid key or value
 */
public record JavaSettings(
        boolean format,
        boolean compileCheck,
        boolean summaries,
        GateScope gateScope,
        Duration gateTimeout,
        List<String> problems) {

    /** The path of the file, relative to the project root. */
    public static final String FILE = ".hookbeans/java.yaml";

    private static final Duration DEFAULT_GATE_TIMEOUT = Duration.ofMinutes(5);

    /** What the gate verifies when a turn ends. */
    public enum GateScope {
        OFF,
        /** Compiles the affected modules and their tests. */
        COMPILE,
        /** Also runs the tests that the change can affect. */
        AFFECTED,
        /** Runs all tests of all modules. */
        ALL
    }

    /** Reads the settings of the project in {@code projectRoot}. The file is optional. */
    public static JavaSettings read(Path projectRoot) {
        List<String> problems = new ArrayList<>();
        Path file = projectRoot.resolve(FILE);
        YamlFieldReader empty = new YamlFieldReader(YamlDocument.parse(TextFile.of(file, "")));
        YamlFieldReader fields = readOrDefault(() -> new YamlFieldReader(YamlDocument.read(file)), empty, problems);
        YamlFieldReader gate = readOrDefault(() -> fields.getMapping("gate"), empty, problems);
        checkKeys(fields, problems, "format", "compile-check", "summaries", "gate");
        checkKeys(gate, problems, "scope", "timeout");
        return new JavaSettings(
                readOrDefault(() -> fields.getBoolean("format", true), true, problems),
                readOrDefault(() -> fields.getBoolean("compile-check", true), true, problems),
                readOrDefault(() -> fields.getBoolean("summaries", true), true, problems),
                readOrDefault(() -> gate.getEnum("scope", GateScope.AFFECTED), GateScope.AFFECTED, problems),
                readOrDefault(
                        () -> gate.hasValue("timeout")
                                ? gate.getRequired("timeout", JavaSettings::parseTimeout)
                                : DEFAULT_GATE_TIMEOUT,
                        DEFAULT_GATE_TIMEOUT,
                        problems),
                List.copyOf(problems));
    }

    private static Duration parseTimeout(String text) {
        return Optional.of(text)
                .filter(value -> value.matches("[1-9]\\d{0,5}[sm]"))
                .map(value -> Duration.parse("PT" + value))
                .filter(timeout -> timeout.compareTo(Limits.GATE_TIMEOUT) <= 0)
                .orElseThrow(() -> new IllegalArgumentException("it must be a time such as 90s or 10m, up to "
                        + Limits.GATE_TIMEOUT.toMinutes() + "m, but was " + text));
    }

    private static void checkKeys(YamlFieldReader fields, List<String> problems, String... supportedKeys) {
        try {
            fields.rejectUnknownKeys(supportedKeys);
        } catch (DocumentException e) {
            problems.add(formatProblem(e));
        }
    }

    private static <T> T readOrDefault(Supplier<T> reader, T defaultValue, List<String> problems) {
        try {
            return reader.get();
        } catch (DocumentException e) {
            problems.add(formatProblem(e));
            return defaultValue;
        }
    }

    private static String formatProblem(DocumentException e) {
        return FILE + ":" + e.origin().line() + ": " + e.reason();
    }
}
