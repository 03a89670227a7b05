package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the Maven that runs this build. */
final class Maven {

    private Maven() {}

    static String run(Path directory, Path localRepository, String... arguments) throws Exception {
        return run(directory, localRepository, Map.of(), arguments);
    }

    static String run(Path directory, Path localRepository, Map<String, String> variables, String... arguments)
            throws Exception {
        String mvn = Path.of(System.getProperty("maven.home"), "bin", "mvn").toString();
        Stream<String> common = Stream.of(mvn, "-B", "-ntp", "-Dmaven.repo.local=" + localRepository);
        return runCommand(
                directory,
                variables,
                Stream.concat(common, Stream.of(arguments)).toList());
    }

    static String runCommand(Path directory, List<String> command) throws Exception {
        return runCommand(directory, Map.of(), command);
    }

    /** Runs {@code command} with this JVM's environment, because Maven may need its proxy. Its home is temporary. */
    static String runCommand(Path directory, Map<String, String> variables, List<String> command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("GIT_") || name.matches("MAVEN_(PROJECT)?BASEDIR"));
        builder.environment().putAll(variables);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC", String::concat);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as("%s printed:%n%s", command, output).isZero();
        return output;
    }
}
