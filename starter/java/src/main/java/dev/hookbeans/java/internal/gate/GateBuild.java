package dev.hookbeans.java.internal.gate;

import dev.hookbeans.Limits;
import dev.hookbeans.build.BuildTool;
import dev.hookbeans.java.internal.summary.ShellFunctions;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs a {@link BuildSelection} through Maven or Gradle. The build continues after a failure, so that an old failure
 * hides no new one.
 *
 * @param temporaryDirectory where to write the files that the command line names
 */
record GateBuild(BuildTool tool, BuildSelection selection, Path temporaryDirectory) {

    private static final String GRADLE_EXCLUSIONS = """
            def excluded = new File(initscript.sourceFile.parentFile, 'excludes.txt').readLines()
            gradle.afterProject { project ->
                project.tasks.withType(Test).configureEach { test ->
                    test.exclude(excluded.collectMany { [it + '.class', it + '$*.class'] })
                    if (test.hasProperty('failOnNoDiscoveredTests')) {
                        test.failOnNoDiscoveredTests = false
                    }
                }
            }
            """;

    /** Builds the project in the directory of {@code runner}. */
    ProcessResult run(ProcessRunner runner) throws IOException {
        List<String> command = new ArrayList<>(tool.createCommand(runner.directory()));
        command.addAll(
                switch (tool) {
                    case MAVEN -> createMavenArguments();
                    case GRADLE -> createGradleArguments();
                });
        return runner.withMergedOutput().withOutputLimit(Limits.GATE_LOG_BYTES).run(command);
    }

    private List<String> createMavenArguments() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-B", "-ntp", "-fae", "-Dmaven.test.failure.ignore=true"));
        if (!selection.moduleIds().isEmpty()) {
            arguments.addAll(List.of("-pl", String.join(",", selection.moduleIds()), "-am"));
        }
        if (!selection.excludedTests().isEmpty()) {
            // The file replaces Surefire's default exclusion of nested classes, which run with their outer class.
            List<String> patterns = Stream.concat(
                            Stream.of("**/*$*"),
                            selection.excludedTests().stream().map(name -> name + ".java"))
                    .toList();
            arguments.add(
                    "-Dsurefire.excludesFile=" + Files.write(temporaryDirectory.resolve("excludes.txt"), patterns));
        }
        arguments.add(selection.runsTests() ? "test" : "test-compile");
        return arguments;
    }

    /** Returns the Gradle arguments. Gradle skips unaffected projects by itself. */
    private List<String> createGradleArguments() throws IOException {
        Files.write(temporaryDirectory.resolve("excludes.txt"), selection.excludedTests());
        Path initScript = Files.writeString(
                temporaryDirectory.resolve("gate.gradle"), ShellFunctions.readGradleInitScript() + GRADLE_EXCLUSIONS);
        return List.of(
                "--console=plain",
                "--continue",
                "-I",
                initScript.toString(),
                selection.runsTests() ? "test" : "testClasses");
    }
}
