package dev.hookbeans.maven;

import dev.hookbeans.UserEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** Base class of all goals, with the skip parameter, path resolution and error reporting. */
abstract class AbstractHookbeansMojo extends AbstractMojo {

    /** Skips the goal. */
    @Parameter(property = "hookbeans.skip", defaultValue = "false")
    boolean skip;

    UserEnvironment environment = UserEnvironment.system();
    Path workingDirectory = Path.of("").toAbsolutePath();

    abstract void executeGoal() throws IOException, MojoFailureException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped, because hookbeans.skip is set.");
            return;
        }
        try {
            executeGoal();
        } catch (IOException e) {
            throw new MojoExecutionException(e.toString(), e);
        } catch (RuntimeException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    /**
     * Resolves {@code path} as the command line does, including a leading tilde, which a shell does not expand in
     * {@code -Dname=~/path}.
     */
    final Path resolvePath(String path) {
        return (path.equals("~") || path.startsWith("~/")
                        ? environment.home().resolve("." + path.substring(1))
                        : workingDirectory.resolve(path))
                .normalize();
    }
}
