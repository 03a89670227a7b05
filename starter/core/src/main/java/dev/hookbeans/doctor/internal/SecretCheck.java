package dev.hookbeans.doctor.internal;

import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.instructions.InstructionFile;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.settings.SettingsScope;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds credentials in the files that get committed or published, whether or not those parse. */
final class SecretCheck {

    private static final String MESSAGE = "This looks like a credential, and everyone who gets this file can read it.";
    /**
     * Matches a long value with letters and digits. Only such values are reported in prose, which has many sample
     * passwords.
     */
    private static final Pattern GENERATED_VALUE = Pattern.compile(
            "-----BEGIN [A-Z ]+-----\\s++[\\w+/]{40}|(?=[\\w+/.-]{0,80}\\d)(?=[\\w+/.-]{0,80}[A-Za-z])[\\w+/.-]{20,200}");

    private static final Pattern SAMPLE_VALUE = Pattern.compile(
            "(?i)example|sample|your|dummy|fake|test|secret|placeholder|xxx|\\.\\.\\.|12345|abc123|abcde|00000");

    private SecretCheck() {}

    static List<Finding> checkProjectProse(ClaudeProject project) {
        Stream<TextFile> instructions = project.instructions().files().stream()
                .flatMap(InstructionFile::flatten)
                .filter(file -> file.scope() == SettingsScope.PROJECT)
                .map(InstructionFile::file);
        Stream<TextFile> components = project.components().all().stream()
                .filter(component -> !component.source().isInPlugin()
                        && !component.file().startsWith(project.environment().claudeConfigDir()))
                .map(component -> component.markdown().file());
        return scanProse(Stream.concat(instructions, components)
                .filter(file -> file.path().startsWith(project.root())));
    }

    static List<Finding> checkPluginProse(Plugin plugin) {
        return scanProse(plugin.components().all().stream()
                .map(component -> component.markdown().file()));
    }

    private static List<Finding> scanProse(Stream<TextFile> files) {
        return files.filter(file -> file.path().toString().endsWith(".md"))
                .flatMap(file -> Secrets.find(file).stream().filter(origin -> {
                    Matcher value = GENERATED_VALUE
                            .matcher(file.text())
                            .region(file.offset(origin), file.text().length());
                    return value.lookingAt()
                            && !SAMPLE_VALUE.matcher(value.group()).find();
                }))
                .map(origin -> PolicyFindingType.SECRET_IN_SHARED_FILE.createFinding(
                        origin, MESSAGE, "Replace the credential, and read the new one from an environment variable."))
                .toList();
    }

    static List<Finding> checkProject(ClaudeProject project) {
        Stream<Path> settings = project.settings().files().stream()
                .filter(file -> file.scope() == SettingsScope.PROJECT)
                .map(file -> file.path());
        return scanFiles(
                Stream.concat(settings, Stream.of(project.root().resolve(".mcp.json"))),
                project.files(),
                "Replace the credential. Keep the new one in the environment or in .claude/settings.local.json.");
    }

    static List<Finding> checkPlugin(Plugin plugin) {
        Stream<Path> defaultFiles = Stream.of(".claude-plugin/plugin.json", ".mcp.json", "hooks/hooks.json")
                .map(plugin.root()::resolve);
        Stream<Path> declared = Stream.concat(
                plugin.hooks().stream().map(hook -> hook.document().path()),
                plugin.mcpServers().stream().map(server -> server.document().path()));
        return scanFiles(
                Stream.concat(defaultFiles, declared),
                plugin.files(),
                "Replace the credential. Ask users for theirs with a sensitive `userConfig` option, or use ${NAME}.");
    }

    private static List<Finding> scanFiles(Stream<Path> files, FileView view, String action) {

        return files.distinct()
                .flatMap(file -> {
                    try {
                        return Secrets.find(view.read(file)).stream();
                    } catch (DocumentException.Read _) {
                        return Stream.empty();
                    }
                })
                .map(origin -> PolicyFindingType.SECRET_IN_SHARED_FILE.createFinding(origin, MESSAGE, action))
                .toList();
    }
}
