package dev.hookbeans.dispatch;

import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.event.ToolEvent;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.tool.BashInput;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellScript.Dialect;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The parsed command of one event, shared by its hooks. Only a rewritten command is parsed again. */
final class ShellScriptCache {

    private final Map<Key, ShellScript> scripts = new ConcurrentHashMap<>();

    private record Key(String command, Path workingDirectory) {}

    ShellScript getScript(HookCall call) {
        ToolEvent event = (ToolEvent) call.event();
        Key key = new Key(call.tool(BashInput.class).command(), getWorkingDirectory(event));
        // The server's variables are not those of a remote caller.
        Map<String, String> variables =
                call.caller().isEmpty() ? call.environment().variables() : Map.of();
        return scripts.computeIfAbsent(
                key, _ -> ShellScript.parse(key.command(), getDialect(event), key.workingDirectory(), variables));
    }

    /**
     * Returns the shell dialect of {@code event}. Other agents' PowerShell tools map to Bash, so only the original
     * payload has the tool's name.
     */
    private static Dialect getDialect(ToolEvent event) {
        JsonNode raw = event.envelope().raw();
        return Stream.of("tool_name", "toolName")
                        .anyMatch(field -> raw.path(field).asString("").equalsIgnoreCase("PowerShell"))
                ? Dialect.POWERSHELL
                : Dialect.BASH;
    }

    private static Path getWorkingDirectory(ToolEvent event) {
        return AgentAdapter.named(event.agent())
                .getShellDirectoryField()
                .flatMap(field -> event.toolInput().path(field).stringValueOpt())
                .map(directory -> EventCodec.resolvePath(event.cwd().toString(), directory)
                        .normalize())
                .orElseGet(event::cwd);
    }
}
