package dev.hookbeans.console.cli;

import dev.hookbeans.document.EditPlan;
import dev.hookbeans.plugin.PluginEdits;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hookbeans plugin}: creates a plugin. */
@Command(
        name = "plugin",
        description = "Create a plugin.",
        mixinStandardHelpOptions = true,
        subcommands = PluginCommand.NewPluginCommand.class)
final class PluginCommand {

    /** {@code hookbeans plugin new}: creates a plugin directory. */
    @Command(
            name = "new",
            description = "Create a plugin with a manifest and one skill.",
            mixinStandardHelpOptions = true)
    static final class NewPluginCommand implements Callable<Integer> {

        @Mixin
        private final SharedOptions shared = new SharedOptions();

        @Parameters(paramLabel = "DIR", description = "The plugin's directory, which is created if it is missing.")
        private Path directory = Path.of("");

        @Option(names = "--name", paramLabel = "NAME", description = "Default: the directory's name.")
        private @Nullable String name;

        @Option(names = "--description", paramLabel = "TEXT", description = "What the plugin is for.")
        private String description = "";

        @Option(names = "--author", paramLabel = "NAME", description = "Who maintains it.")
        private String author = "";

        @Option(names = "--dry-run", description = "Show the files, and write none.")
        private boolean dryRun;

        @Override
        public Integer call() {
            boolean json = shared.isJsonFormat();
            Path root = directory.toAbsolutePath().normalize();
            String pluginName = name == null ? String.valueOf(root.getFileName()) : name;
            EditPlan plan = PluginEdits.create(root, pluginName, description, author);
            if (!dryRun) {
                plan.apply(shared.getEnvironment());
            }
            List<String> files = plan.files().stream().map(Path::toString).toList();
            if (json) {
                shared.printJson(new CreateResult(pluginName, root.toString(), files, !dryRun));
            } else if (dryRun) {
                shared.getOut().print(plan.diff());
            } else {
                files.forEach(file -> shared.getOut().println("Created " + file));
                shared.getOut()
                        .println("Start `claude --plugin-dir " + directory + "` and call /" + pluginName + ":hello.");
            }
            return HookbeansCommand.OK;
        }
    }

    /** The JSON output of {@code hookbeans plugin new}. */
    private record CreateResult(String name, String path, List<String> files, boolean written) {}
}
