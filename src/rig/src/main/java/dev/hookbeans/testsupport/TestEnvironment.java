package dev.hookbeans.testsupport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * An isolated environment for child processes: a temporary home and project, scrubbed variables and, optionally, a
 * loopback-only network namespace. Closing it kills the processes that were started in it.
 */
public final class TestEnvironment implements AutoCloseable {

    /** The exit code, standard output and standard error of a command. */
    public record Result(int exitCode, String out, String err) {}

    private static final boolean IS_ROOT_USER = "root".equals(System.getProperty("user.name"));

    private final Path root;
    private final Map<String, String> variables = new HashMap<>();
    private final List<Process> startedProcesses = new ArrayList<>();
    private final List<String> commandPrefix = new ArrayList<>();
    private boolean hasManagedDirectory;

    private TestEnvironment(Path root) {
        this.root = root;
        for (Path directory :
                List.of(getProject(), getHome().resolve(".claude"), getHome().resolve("tmp"))) {
            callUnchecked(() -> Files.createDirectories(directory));
        }
        variables.put("PATH", "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin");
        variables.put("LANG", "C.UTF-8");
        variables.put("HOME", getHome().toString());
        variables.put("CLAUDE_CONFIG_DIR", getHome().resolve(".claude").toString());
        variables.put("XDG_STATE_HOME", getHome().resolve("state").toString());
        variables.put("HOOKBEANS_MANAGED_DIR", root.resolve("managed").toString());
        variables.put("ANTHROPIC_API_KEY", "dummy-key");
        variables.put("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
    }

    /** Creates an environment without namespaces. {@code root} is a temporary directory outside any git repository. */
    public static TestEnvironment in(Path root) {
        return new TestEnvironment(root);
    }

    /** Creates an environment for real clients: all commands share one loopback-only network namespace (Linux). */
    public static TestEnvironment offline(Path root) {
        return new TestEnvironment(root).enterNamespace("n", "ip link set lo up");
    }

    /** Creates an environment whose commands share a private mount namespace (Linux). */
    public static TestEnvironment withMountNamespace(Path root) {
        TestEnvironment testEnvironment = new TestEnvironment(root).enterNamespace("m", "true");
        testEnvironment.commandPrefix.addAll(
                List.of("env", "-C", testEnvironment.getProject().toString()));
        return testEnvironment;
    }

    private TestEnvironment enterNamespace(String kind, String setUp) {
        String holdOpen = setUp + " && echo up && read -r _";
        ProcessBuilder unshare =
                createProcessBuilder(List.of("unshare", (IS_ROOT_USER ? "-" : "-r") + kind, "sh", "-c", holdOpen));
        Process holder = start(unshare.redirectErrorStream(true));
        String firstLine = callUnchecked(holder.inputReader(StandardCharsets.UTF_8)::readLine);
        if (!"up".equals(firstLine)) {
            throw new IllegalStateException("Cannot create a namespace: " + firstLine);
        }
        commandPrefix.addAll(List.of("nsenter", "-t", Long.toString(holder.pid()), "-" + kind));
        commandPrefix.addAll(IS_ROOT_USER ? List.of() : List.of("-U", "--preserve-credentials"));
        return this;
    }

    /** Links {@code /etc/claude-code} to {@code ROOT/managed}, in a separate mount namespace for each command. */
    public TestEnvironment withManagedDirectory() {
        hasManagedDirectory = true;
        return this;
    }

    public Path getRoot() {
        return root;
    }

    public Path getHome() {
        return root.resolve("home");
    }

    public Path getProject() {
        return root.resolve("project");
    }

    public Path getStateDirectory() {
        return getHome().resolve("state/hookbeans");
    }

    /** Returns the mutable map of all environment variables. Changes apply to commands that start later. */
    public Map<String, String> getVariables() {
        return variables;
    }

    /** Writes a file below {@link #getRoot()}, such as {@code project/.claude/settings.json}. */
    public Path writeFile(String path, String text) {
        Path file = root.resolve(path);
        callUnchecked(() -> Files.createDirectories(file.resolveSibling("")));
        return callUnchecked(() -> Files.writeString(file, text));
    }

    /** Creates a process builder for {@code command}, with the project as its working directory. */
    public ProcessBuilder createProcessBuilder(List<String> command) {
        List<String> line = new ArrayList<>(commandPrefix);
        if (hasManagedDirectory) {
            String script = "mount -t tmpfs tmpfs /etc && ln -s \"$0\" /etc/claude-code && exec \"$@\"";
            line.addAll(List.of("unshare", IS_ROOT_USER ? "-m" : "-rm", "sh", "-c", script, root + "/managed"));
        }
        line.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(line).directory(getProject().toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder;
    }

    /** Starts a command in the background. */
    public Process start(ProcessBuilder command) {
        Process process = callUnchecked(command::start);
        synchronized (startedProcesses) {
            startedProcesses.add(process);
        }
        return process;
    }

    public Result run(List<String> command) {
        return run(command, "");
    }

    public Result run(List<String> command, String stdin) {
        return callUnchecked(() -> {
            Path io = Files.createTempDirectory(getHome().resolve("tmp"), "io");
            Process process = start(createProcessBuilder(command)
                    .redirectInput(Files.writeString(io.resolve("in"), stdin).toFile())
                    .redirectOutput(io.resolve("out").toFile())
                    .redirectError(io.resolve("err").toFile()));
            if (!process.waitFor(10, TimeUnit.MINUTES)) {
                throw new IllegalStateException("Still running after ten minutes: " + command);
            }
            return new Result(
                    process.exitValue(), Files.readString(io.resolve("out")), Files.readString(io.resolve("err")));
        });
    }

    /** The command line of {@code java -jar}, with this JVM's own {@code java}. */
    public static List<String> buildJavaJarCommand(Path jar, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar.toString()),
                        Stream.of(arguments))
                .toList();
    }

    /** Returns a loopback port that is currently free. The port is not reserved. */
    public static int findFreePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Finds the daemons of this environment. They detach from their parent, so a JVM argument identifies them. */
    public List<ProcessHandle> findDaemons() {
        String marker = "-Dhookbeans.resident=" + getStateDirectory();
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(marker))
                .toList();
    }

    @Override
    public void close() {
        startedProcesses.stream().map(Process::toHandle).forEach(TestEnvironment::killProcessTree);
        findDaemons().forEach(TestEnvironment::killProcessTree);
    }

    private static void killProcessTree(ProcessHandle process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    private interface IoAction<T> {
        T run() throws IOException, InterruptedException;
    }

    private static <T> T callUnchecked(IoAction<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
