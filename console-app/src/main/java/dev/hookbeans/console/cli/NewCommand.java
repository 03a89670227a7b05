package dev.hookbeans.console.cli;

import dev.hookbeans.console.cli.ApplicationTemplate.Build;
import dev.hookbeans.console.cli.ApplicationTemplate.Language;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hookbeans new}: generates a hooks application. */
@Command(
        name = "new",
        description = "Generate a hooks application with the standard guards, a hook of its own and a test.",
        mixinStandardHelpOptions = true)
final class NewCommand implements Callable<Integer> {

    @Mixin
    private final SharedOptions shared = new SharedOptions();

    @Parameters(paramLabel = "DIR", description = "A new or empty directory. Its name becomes the application's.")
    private Path directory = Path.of("");

    @Option(names = "--build", paramLabel = "maven|gradle", description = "Default: maven.")
    private Build build = Build.MAVEN;

    @Option(names = "--language", paramLabel = "java|kotlin", description = "Default: java.")
    private Language language = Language.JAVA;

    @Option(names = "--package", paramLabel = "NAME", description = "Default: com.example.hooks.")
    private String packageName = "com.example.hooks";

    @Override
    public Integer call() {
        boolean json = shared.isJsonFormat();
        Path target = directory.toAbsolutePath().normalize();
        ApplicationTemplate template =
                new ApplicationTemplate(ApplicationTemplate.deriveName(target), packageName, build, language);
        List<String> files = template.writeTo(target);
        if (json) {
            shared.printJson(Map.of("directory", target.toString(), "files", files));
            return HookbeansCommand.OK;
        }
        PrintWriter out = shared.getOut();
        out.println("Created " + template.name() + " in " + target + ":");
        files.forEach(file -> out.println("  " + file));
        out.println("In that directory, build it and install it in the project where the agent works:");
        out.println("  " + template.getInstallCommand());
        return HookbeansCommand.OK;
    }
}
