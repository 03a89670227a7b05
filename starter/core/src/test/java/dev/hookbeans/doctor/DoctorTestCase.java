package dev.hookbeans.doctor;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A small faulty configuration from {@code scenarios.txt}, which explains the notation. */
record DoctorTestCase(String kind, String name, List<String> codes, boolean cured, String files) {

    static List<DoctorTestCase> all() {
        try (var in = DoctorTestCase.class.getResourceAsStream("scenarios.txt")) {
            return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^== ", -1))
                    .skip(1)
                    .map(text -> {
                        String[] head = text.substring(0, text.indexOf('\n')).split(" ?\\| ?", -1);
                        List<String> codes = head[2].isEmpty() ? List.of() : List.of(head[2].split(" ", -1));
                        return new DoctorTestCase(head[0], head[1], codes, !head[3].isEmpty(), text);
                    })
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static UserEnvironment createEnvironment(TestEnvironment testEnvironment) {
        return new UserEnvironment(testEnvironment.getVariables(), UserEnvironment.OperatingSystem.current());
    }

    /** Writes the configuration into a directory of the test environment. */
    Path write(TestEnvironment testEnvironment, String directory) {
        String manifest = "{\"name\": \"" + directory
                + "\", \"version\": \"1\", \"description\": \"d\", \"author\": {\"name\": \"a\"}";
        if (kind.equals("plugin")) {
            testEnvironment.writeFile(directory + "/.claude-plugin/plugin.json", manifest + "}");
            testEnvironment.writeFile(directory + "/commands/probe.md", "---\ndescription: d\n---\nText.\n");
        }
        Stream.of(files.split("(?m)^-- ", -1)).skip(1).forEach(file -> {
            List<String> head = List.of(file.substring(0, file.indexOf('\n')).split(" ", -1));
            String text = file.substring(file.indexOf('\n') + 1);
            if (head.get(0).equals("manifest")) {
                testEnvironment.writeFile(directory + "/.claude-plugin/plugin.json", manifest + ",\n" + text + "}");
            } else {
                Path written = testEnvironment.writeFile(
                        Path.of(directory + "/" + head.get(0).replace("%20", " "))
                                .normalize()
                                .toString(),
                        head.contains("crlf") ? text.replace("\n", "\r\n") : text);
                written.toFile().setExecutable(head.contains("+x"));
            }
        });
        return testEnvironment.getRoot().resolve(directory);
    }

    /** The text after each {@code expect:} line, which the findings' messages or actions must contain. */
    List<String> listExpectedTexts() {
        return files.lines()
                .filter(line -> line.startsWith("expect: "))
                .map(line -> line.substring("expect: ".length()))
                .toList();
    }

    @Override
    public String toString() {
        return kind + ": " + name;
    }
}
