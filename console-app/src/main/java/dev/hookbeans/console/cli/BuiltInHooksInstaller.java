package dev.hookbeans.console.cli;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.install.internal.InstalledFeatures;
import dev.hookbeans.process.ProcessResult;
import dev.hookbeans.process.ProcessRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code hooks install} of this jar. That command starts the Spring application and exits, so it gets its own JVM. */
final class BuiltInHooksInstaller {

    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private BuiltInHooksInstaller() {}

    /** Installs for Claude Code unless a hook named {@code hookNamePrefix...} is installed, and returns the output. */
    static List<String> installIfMissing(UserEnvironment environment, Path projectRoot, String hookNamePrefix) {
        return InstalledFeatures.isInstalled(hookNamePrefix, projectRoot, environment)
                ? List.of()
                : install(environment, projectRoot, List.of());
    }

    /**
     * Installs the entries, and returns the output without the list of hooks. Outside a jar it installs nothing.
     *
     * @param agents empty for Claude Code
     * @throws IllegalStateException with the command's error output, if it fails
     */
    static List<String> install(UserEnvironment environment, Path projectRoot, List<String> agents) {
        Path jar = ApplicationIdentity.findJar();
        if (jar == null) {
            return List.of();
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-jar", jar.toString(), "hooks", "install"));
        agents.forEach(agent -> command.add("--agent=" + agent));
        ProcessResult result =
                ProcessRunner.of(projectRoot, environment).withTimeout(TIMEOUT).run(command);
        if (!result.isSuccess()) {
            throw new IllegalStateException("`hooks install` failed: " + (result.stderr() + result.stdout()).strip());
        }
        return result.stdout()
                .lines()
                .filter(line -> !line.matches(" {2}\\w.*#.*"))
                .toList();
    }
}
