package dev.hookbeans.maven;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs {@code hooks install} on the packaged application, in a JVM of its own because it starts the hook beans. */
@Mojo(name = "install", threadSafe = true)
public final class InstallMojo extends AbstractHookbeansMojo {

    /** The executable jar of the application. */
    @Parameter(property = "hookbeans.jar", defaultValue = "${project.build.directory}/${project.build.finalName}.jar")
    String jar = "";

    /** The project in which the agent works. Default: the current directory. */
    @Parameter(property = "hookbeans.project")
    String project = ".";

    /** The agents to install for, or {@code all}. Default: claude. */
    @Parameter(property = "hookbeans.agents")
    List<String> agents = List.of();

    /** local, project or user. Default: local. */
    @Parameter(property = "hookbeans.scope")
    @Nullable
    String scope;

    /** Further arguments of {@code hooks install}, such as {@code --dry-run}. */
    @Parameter(property = "hookbeans.arguments")
    List<String> arguments = List.of();

    @Parameter(defaultValue = "${project.packaging}", readonly = true)
    String packaging = "jar";

    @Override
    void executeGoal() throws IOException, MojoFailureException {
        if (packaging.equals("pom")) {
            getLog().info("Skipped, because the packaging is pom.");
            return;
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                requireHooksApplication().toString(),
                "hooks",
                "install",
                "--project=" + resolvePath(project)));
        agents.forEach(agent -> command.add("--agent=" + agent));
        if (scope != null) {
            command.add("--scope=" + scope);
        }
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        List<String> lines;
        try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
            lines = output.readAllLines();
        }
        int exitCode = process.onExit().join().exitValue();
        if (exitCode != 0) {
            throw new MojoFailureException(
                    "`hooks install` exited with " + exitCode + ":\n" + String.join("\n", lines));
        }
        lines.forEach(getLog()::info);
    }

    /**
     * Returns the jar, or fails unless it is a hooks application. Any other executable jar would ignore the arguments
     * and start its own workload.
     */
    private Path requireHooksApplication() throws IOException, MojoFailureException {
        Path file = resolvePath(jar);
        if (!Files.isRegularFile(file)) {
            throw new MojoFailureException(file + " does not exist. Run `mvn package hookbeans:install`.");
        }
        try (JarFile archive = new JarFile(file.toFile())) {
            if (archive.stream().noneMatch(entry -> entry.getName().contains("/lib/hookbeans-spring-boot-starter"))) {
                throw new MojoFailureException(file + " is not an executable jar with hookbeans-spring-boot-starter. "
                        + "Add that dependency and spring-boot-maven-plugin, or select another module with -pl.");
            }
        }
        return file;
    }
}
