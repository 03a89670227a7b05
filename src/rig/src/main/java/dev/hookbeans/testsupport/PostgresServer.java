package dev.hookbeans.testsupport;

import dev.hookbeans.testsupport.TestEnvironment.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A temporary PostgreSQL server on the loopback interface. */
public record PostgresServer(TestEnvironment testEnvironment, Path data, int port) implements AutoCloseable {

    /**
     * Whether this JVM runs as root. PostgreSQL rejects root, so it then runs as {@code postgres}, in a directory that
     * this user owns.
     */
    private static final boolean IS_ROOT_USER = "root".equals(System.getProperty("user.name"));

    public static PostgresServer start(TestEnvironment testEnvironment) throws IOException {
        PostgresServer postgres = new PostgresServer(
                testEnvironment, Files.createTempDirectory("hookbeans-postgres"), TestEnvironment.findFreePort());
        if (IS_ROOT_USER) {
            testEnvironment.run(List.of("chown", "postgres", postgres.data.toString()));
        }
        postgres.runProgram("initdb", "--no-sync", "--auth=trust", "--username=hookbeans", "--encoding=UTF8");
        String options = "-h 127.0.0.1 -k '' -p " + postgres.port;
        postgres.runProgram("pg_ctl", "start", "--wait", "-o", options, "-l", postgres.data + "/log");
        return postgres;
    }

    /** Closes every connection, and returns when the server accepts new ones. */
    public void restart() {
        runProgram("pg_ctl", "restart", "--wait", "--mode=fast", "-l", data + "/log");
    }

    public String getJdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=hookbeans";
    }

    @Override
    public void close() {
        runProgram("pg_ctl", "stop", "--mode=immediate");
        testEnvironment.run(List.of("rm", "-r", data.toString()));
    }

    private void runProgram(String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of("env", "-C", "/"));
        command.addAll(IS_ROOT_USER ? List.of("runuser", "-u", "postgres", "--") : List.of());
        try {
            command.addAll(List.of(
                    RepositoryFiles.resolveTool("postgresql/bin/" + program)
                            .toRealPath()
                            .toString(),
                    "-D",
                    data.toString()));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
        command.addAll(List.of(arguments));
        Result result = testEnvironment.run(command);
        if (result.exitCode() != 0) {
            throw new IllegalStateException(program + " failed: " + result);
        }
    }
}
