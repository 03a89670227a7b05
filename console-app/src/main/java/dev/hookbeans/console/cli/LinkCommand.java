package dev.hookbeans.console.cli;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.autoconfigure.internal.ApplicationIdentity;
import dev.hookbeans.daemon.internal.LauncherScript;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.plugin.PluginEdits;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code hookbeans link}: installs a launcher script with a class cache. */
@Command(
        name = "link",
        description = "Install a `hookbeans` launcher script that starts quickly.",
        mixinStandardHelpOptions = true)
final class LinkCommand implements Callable<Integer> {

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A directory on your PATH. Default: ~/.local/bin.")
    private @Nullable Path directory;

    @Override
    public Integer call() {
        boolean json = shared.isJsonFormat();
        UserEnvironment environment = shared.getEnvironment();
        Path jar = ApplicationIdentity.detect("hookbeans", environment).jar();
        if (jar == null || jar.startsWith(environment.stateDir())) {
            throw new IllegalStateException("Run this as `java -jar hookbeans.jar link`.");
        }
        Path bin = directory == null
                ? environment.home().resolve(".local/bin")
                : directory.toAbsolutePath().normalize();
        Path example = environment.stateDir().resolve("rehearsal");
        Path script;
        try {
            script = new LauncherScript("hookbeans", jar, environment).installIn(bin, prepareTrainingRun(example));
        } finally {
            OwnerOnlyFiles.delete(example);
        }
        if (json) {
            shared.printJson(Map.of("path", script.toString()));
        } else {
            boolean onPath = List.of(
                            environment.variables().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                    .contains(bin.toString());
            shared.getOut().println("Wrote " + script + "." + (onPath ? "" : " Add " + bin + " to your PATH."));
        }
        return HookbeansCommand.OK;
    }

    /**
     * Writes a sample project and plugin, and returns the arguments of a doctor run that loads most commands' classes.
     */
    private static List<String> prepareTrainingRun(Path example) {
        OwnerOnlyFiles.delete(example);
        Path plugin = example.resolve("plugin");
        PluginEdits.create(plugin, "example", "An example", "").apply(UserEnvironment.isolated(example));
        String hooks = """
                "hooks": {"PreToolUse": [{"matcher": "Bash|Edit", "hooks": [{"type": "command", "command": "sh ./a.sh"}]}]}""";
        OwnerOnlyFiles.write(plugin.resolve("hooks/hooks.json"), "{" + hooks + "}");
        OwnerOnlyFiles.write(plugin.resolve(".mcp.json"), """
                {"mcpServers": {"a": {"command": "sh", "env": {"A": "${A}"}}}}""");
        for (String kind : List.of("agents", "commands", "output-styles")) {
            OwnerOnlyFiles.write(
                    plugin.resolve(kind + "/a.md"), "---\nname: a\ndescription: b\ntools: [Read]\n---\nc\n");
        }
        OwnerOnlyFiles.write(example.resolve("project/.claude/settings.json"), """
                {"permissions": {"deny": ["Read(.env)"]}, "env": {"A": "b"}, "unknown": 1, %s}""".formatted(hooks));
        return List.of("doctor", plugin.toString(), example.resolve("project").toString());
    }
}
