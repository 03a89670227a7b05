package dev.hookbeans.console.cli;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.console.cli.HookbeansCommand.ConsoleRequest;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command line, in this JVM. */
record CliResult(int exitCode, String out, String err, List<ConsoleRequest> consoles) {

    static CliResult runCommand(UserEnvironment environment, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        List<ConsoleRequest> consoles = new ArrayList<>();
        int exitCode = HookbeansCommand.execute(
                environment,
                consoles::add,
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new CliResult(exitCode, out.toString(), err.toString(), consoles);
    }

    JsonNode parseJson() {
        return JsonMapper.shared().readTree(out);
    }
}
