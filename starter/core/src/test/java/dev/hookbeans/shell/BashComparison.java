package dev.hookbeans.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Compares the model's argument lists with those that recording stubs receive from real bash. */
final class BashComparison {

    /** Writes one line per call, in one write, so that the stages of a pipeline do not interleave. */
    private static final String RECORD = """
            printf -v line '%%s\\037' %s "$@"; printf '%%s\\n' "${line//$'\\n'/$'\\036'}" >&3; [ %1$s = ok ]""";

    private static final List<String> STUBS = List.of("ok", "no", "skipped");

    private BashComparison() {}

    static void assertAgreement(Path directory, long firstSeed, int scriptCount)
            throws IOException, InterruptedException {
        List<String> scripts = LongStream.range(firstSeed, firstSeed + scriptCount)
                .mapToObj(seed -> new ScriptGenerator(seed * 0x9E3779B97F4A7C15L).generateScript())
                .toList();
        String[] logs = runBash(directory, scripts).split("END\n", -1);
        List<String> differences = new ArrayList<>();
        long commandCount = 0;
        long dynamicCount = 0;
        for (int index = 0; index < scriptCount; index++) {
            ShellScript script = ShellScript.parse(scripts.get(index), ShellScript.Dialect.BASH, directory, Map.of());
            List<List<ShellWord>> predicted = script.commands().stream()
                    .filter(command -> command.matches("ok") || command.matches("no"))
                    .map(ShellCommand::words)
                    .sorted(Comparator.comparing(words -> words.get(1).text()))
                    .toList();
            List<List<String>> observed = logs[index]
                    .lines()
                    .map(line -> List.of(line.substring(0, line.length() - 1)
                            .replace('\036', '\n')
                            .split("\037", -1)))
                    .sorted(Comparator.comparing(arguments -> arguments.get(1)))
                    .toList();
            commandCount += predicted.size();
            dynamicCount += predicted.stream()
                    .filter(words -> words.stream().anyMatch(ShellWord::isDynamic))
                    .count();
            int mismatchIndex = IntStream.range(0, Math.max(predicted.size(), observed.size()))
                    .filter(call -> call >= Math.min(predicted.size(), observed.size())
                            || !matches(predicted.get(call), observed.get(call)))
                    .findFirst()
                    .orElse(-1);
            if (script.problem().isPresent() || mismatchIndex >= 0) {
                differences.add("seed %d %s%n%s%nmodel %s%nbash  %s%n"
                        .formatted(
                                firstSeed + index,
                                script.problem(),
                                script,
                                predicted.stream()
                                        .skip(Math.max(0, mismatchIndex))
                                        .findFirst(),
                                observed.stream()
                                        .skip(Math.max(0, mismatchIndex))
                                        .findFirst()));
            }
        }
        System.out.printf(
                "%d scripts, %d commands, %d with a dynamic word, %d differences%n",
                scriptCount, commandCount, dynamicCount, differences.size());
        assertThat(differences.stream()
                        .sorted(Comparator.comparingInt(String::length))
                        .limit(8))
                .isEmpty();
        assertThat(dynamicCount).as("commands with a dynamic word").isLessThan(commandCount / 4);
    }

    /** A dynamic word matches any text between its literal ends; if it is unquoted, any further arguments too. */
    private static boolean matches(List<ShellWord> words, List<String> arguments) {
        for (int index = 0; index < words.size(); index++) {
            ShellWord word = words.get(index);
            if (word.isDynamic() && word.hasUnquotedExpansion()) {
                return word.literalPrefix().isEmpty() || arguments.get(index).startsWith(word.literalPrefix());
            }
            boolean equal = index < arguments.size()
                    && (word.isDynamic()
                            ? arguments.get(index).startsWith(word.literalPrefix())
                                    && arguments.get(index).endsWith(word.literalSuffix())
                            : word.isAnyOf(arguments.get(index)));
            if (!equal) {
                return false;
            }
        }
        return words.size() == arguments.size();
    }

    /** Runs all scripts in one process, each in a subshell. A stub is also a function, which saves starting it. */
    private static String runBash(Path directory, List<String> scripts) throws IOException, InterruptedException {
        Path stubs = Files.createDirectory(directory.resolve("stubs"));
        StringBuilder driver = new StringBuilder("exec 3>>log\n");
        for (String stub : STUBS) {
            Path file = Files.writeString(stubs.resolve(stub), "#!/bin/bash\n" + RECORD.formatted(stub));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
            driver.append(stub).append("() { ").append(RECORD.formatted(stub)).append("; }\n");
        }
        scripts.forEach(script ->
                driver.append("(eval ").append(ScriptGenerator.quote(script)).append("); echo END >&3\n"));
        Files.writeString(directory.resolve("driver"), driver);
        ProcessBuilder bash = new ProcessBuilder("/bin/bash", "--norc", "driver")
                .directory(directory.toFile())
                .redirectInput(Path.of("/dev/null").toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectErrorStream(true);
        bash.environment().clear();
        bash.environment().putAll(Map.of("PATH", stubs.toString(), "HOME", directory.toString(), "LC_ALL", "C.UTF-8"));
        assertThat(bash.start().waitFor()).isZero();
        return Files.readString(directory.resolve("log"));
    }
}
