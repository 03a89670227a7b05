package dev.hookbeans.plugin.internal;

import static dev.hookbeans.plugin.internal.ScriptFindingType.*;
import static dev.hookbeans.plugin.internal.ScriptFindingType.SCRIPT_COMMAND_UNSPLIT;

import dev.hookbeans.Limits;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.Severity;
import dev.hookbeans.document.TextFile;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks that the scripts of a command exist and are executable. Paths that are not statically known are skipped. */
public final class ScriptCheck {

    private static final String PLUGIN_ROOT = "CLAUDE_PLUGIN_ROOT";
    private static final String PROJECT_DIR = "CLAUDE_PROJECT_DIR";
    private static final Pattern DIRECTORY_VARIABLE = Pattern.compile(
            "\\$(\\{CLAUDE_(PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)}|CLAUDE_(PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)\\b)");

    /** A bare program name before a space, or a path before an option, a variable, another path or a script. */
    private static final Pattern COMMAND_LINE = Pattern.compile(
            "(?s)[\\w.-]++ ++\\S.*|\\S++ ++(--?\\w|[$/]|\\./).*|\\S*/(node|npx|uvx?|python[\\d.]*|java|(ba)?sh) ++\\S.*");

    private final FileView files;
    private final String rootVariable;
    private final Path root;
    private final Map<String, Path> directories;

    private ScriptCheck(FileView files, String rootVariable, Path root, Map<String, Path> directories) {
        this.files = files;
        this.rootVariable = rootVariable;
        this.root = root;
        this.directories = directories;
    }

    public static ScriptCheck inPlugin(Path root, FileView files) {
        return new ScriptCheck(files, PLUGIN_ROOT, root, Map.of(PLUGIN_ROOT, root));
    }

    public static ScriptCheck inProject(Path root, Path home, FileView files) {
        return new ScriptCheck(files, PROJECT_DIR, root, Map.of(PROJECT_DIR, root, "HOME", home));
    }

    /** Returns a check for the hooks of a project or user skill, whose {@code CLAUDE_PLUGIN_ROOT} is its directory. */
    public ScriptCheck inSkill(Path skillDirectory) {
        Map<String, Path> skillDirectories = new HashMap<>(directories);
        skillDirectories.putIfAbsent(PLUGIN_ROOT, skillDirectory);
        return new ScriptCheck(files, rootVariable, root, skillDirectories);
    }

    /** Returns the findings for the paths and scripts in {@code command}. */
    public List<Finding> checkScripts(ConfiguredCommand command) {
        if (isUnsplit(command)) {
            return List.of(SCRIPT_COMMAND_UNSPLIT.createFinding(
                    command.getOrigin(),
                    "`command` contains arguments, but no shell splits it, so "
                            + FailureEffect.describe(
                                    command, command.streamWords().findFirst().orElseThrow(), OptionalInt.of(1)),
                    "Keep only the program in `command`, and list each argument in `args`."));
        }
        List<Finding> findings = new ArrayList<>();
        checkQuoting(command).ifPresent(findings::add);
        for (ProgramInvocation invocation : command.getInvocations()) {
            CommandWord script = invocation.script();
            if (script != null) {
                checkPath(command, invocation, script, findings);
            }
        }
        return List.copyOf(findings);
    }

    /** Reports each program of {@code command}, and each shebang interpreter, that is not on {@code path}. */
    public List<Finding> checkPrograms(ConfiguredCommand command, SearchPath path) {
        if (command.handlesMissingProgram() || command.changesSearchPath() || isUnsplit(command)) {
            return List.of();
        }
        Map<String, Finding> findingsByProgram = new LinkedHashMap<>();
        for (ProgramInvocation invocation : command.getInvocations()) {
            CommandWord word = invocation.program();
            (invocation.runsScriptDirectly() ? findShebangInterpreter(word) : word.expandVariables(directories))
                    .filter(path::isMissing)
                    .ifPresent(program -> findingsByProgram.putIfAbsent(
                            program,
                            new Finding(
                                    SCRIPT_PROGRAM_MISSING.code(),
                                    isPlugin() || FailureEffect.isIgnored(command, word)
                                            ? Severity.WARNING
                                            : Severity.ERROR,
                                    command.getOrigin(),
                                    "`" + Secrets.mask(program) + "` is not installed here, so "
                                            + FailureEffect.describe(
                                                    command, word, OptionalInt.of(FailureEffect.NOT_FOUND)),
                                    "Install it, or name it by its full path.")));
        }
        return List.copyOf(findingsByProgram.values());
    }

    /** Reports the variables that a hook or its scripts read, and that are not among {@code definedVariables}. */
    public List<Finding> checkVariables(ConfiguredCommand command, Set<String> definedVariables) {
        return HookVariableCheck.check(command, readScripts(command).toList(), definedVariables, isPlugin());
    }

    /** Whether {@code command}, or a script that it runs, contains {@code text}. */
    public boolean containsText(ConfiguredCommand command, String text) {
        return command.contains(text)
                || readScripts(command).anyMatch(script -> script.text().contains(text));
    }

    private Stream<TextFile> readScripts(ConfiguredCommand command) {
        return command.getInvocations().stream()
                .flatMap(invocation -> Stream.ofNullable(invocation.script()))
                .flatMap(script ->
                        script
                                .expandVariables(directories)
                                .flatMap(this::resolvePath)
                                .flatMap(this::readScript)
                                .stream());
    }

    /** Whether a command that no shell parses is a command line rather than a path with spaces. */
    private boolean isUnsplit(ConfiguredCommand command) {
        return !command.hasShell()
                && COMMAND_LINE.matcher(command.getText()).matches()
                && command.streamWords()
                        .findFirst()
                        .flatMap(word -> word.expandVariables(directories))
                        .flatMap(this::resolvePath)
                        .filter(files::isFile)
                        .isEmpty();
    }

    private Optional<String> findShebangInterpreter(CommandWord script) {
        return script.expandVariables(directories)
                .flatMap(this::resolvePath)
                .flatMap(this::readScript)
                .map(file ->
                        Pattern.compile("#! *(?:\\S*/env +(?:-S +)?)?(\\S+)").matcher(file.text()))
                .filter(Matcher::lookingAt)
                .map(shebang -> shebang.group(1));
    }

    private Optional<Finding> checkQuoting(ConfiguredCommand command) {
        List<CommandWord> words = command.streamWords()
                .filter(word -> word.subjectToWordSplitting()
                        && DIRECTORY_VARIABLE.matcher(word.raw()).find()
                        && !word.raw().matches("(?s)\\w+=.*"))
                .toList();
        if (words.isEmpty()) {
            return Optional.empty();
        }
        Finding finding = SCRIPT_PATH_UNQUOTED.createFinding(
                command.getOrigin(),
                "`" + Secrets.mask(words.getFirst().raw())
                        + "` is not in quotes, so it fails once the path has a space.",
                "Put the variable in double quotes.");
        boolean simple = words.stream().noneMatch(word -> word.raw().matches("(?s).*[\"'\\\\].*"));
        return Optional.of(
                simple
                        ? finding.withFix(() -> command.planRewrite(
                                words,
                                word -> DIRECTORY_VARIABLE.matcher(word.raw()).replaceAll("\"$0\"")))
                        : finding);
    }

    private void checkPath(
            ConfiguredCommand command, ProgramInvocation invocation, CommandWord script, List<Finding> findings) {
        boolean projectServer = command.isServer() && !isPlugin();
        if (projectServer && script.raw().contains("$")) {
            return; // The checks of MCP placeholders report these.
        }
        String displayPath = "`" + Secrets.mask(script.raw()) + "`";
        Origin origin = command.getOrigin();
        if (script.raw().matches("[^\"']*[\\w}:.]\\\\[\\w.][^\"']*") && command.hasShell()) {
            findings.add(SCRIPT_PATH_BACKSLASH.createFinding(
                    origin,
                    "The shell removes the backslashes of " + displayPath + ".",
                    "Use forward slashes, on Windows too."));
            return;
        }
        if (!directories.containsKey(PLUGIN_ROOT)
                && script.referencesVariable(PLUGIN_ROOT)
                && !script.raw().contains(":-")
                && !command.handlesMissingProgram()) {
            findings.add(SCRIPT_VARIABLE_NOT_EXPANDED.createFinding(
                    origin, PLUGIN_ROOT + " is set only for a plugin's hooks.", "Use ${" + PROJECT_DIR + "}."));
            return;
        }
        String text = script.expandVariables(directories).orElse("");
        if (text.matches("(?s)~/.*|\\$\\{?\\w+.*")
                && (!command.hasShell()
                        || command.getHook().isPresent()
                        || !script.raw().contains("${CLAUDE_"))) {
            findings.add(SCRIPT_VARIABLE_NOT_EXPANDED.createFinding(
                    origin,
                    displayPath + " is taken literally "
                            + (command.hasShell() ? "in these quotes." : "beside `args`, where no shell runs."),
                    command.hasShell()
                            ? "Use double quotes."
                            : "Start the path with ${" + (projectServer ? "HOME" : rootVariable)
                                    + "}, or write it out."));
            return;
        }
        Path file =
                text.isEmpty() || text.contains("$") ? null : resolvePath(text).orElse(null);
        boolean relative = file != null && !Path.of(text).isAbsolute();
        if (file == null || (relative && command.changesDirectory())) {
            return;
        }
        if (relative && !projectServer) {
            checkRelativePath(command, script, file).ifPresent(findings::add);
        }
        if (isPlugin() && !relative && !file.startsWith(root)) {
            if (script.referencesVariable(PLUGIN_ROOT)) {
                findings.add(SCRIPT_PATH_OUTSIDE.createFinding(
                        origin,
                        displayPath + " is outside the plugin, so an installed copy lacks it.",
                        "Move it into the plugin."));
            }
        } else if (!(isPlugin() && (relative || isInstalledLater(script))) && !command.handlesMissingProgram()) {
            checkFile(command, invocation, script, file)
                    // A project's server is often a build output, which a fresh checkout lacks.
                    .map(finding -> projectServer && !files.exists(file)
                            ? new Finding(finding.code(), Severity.WARNING, origin, finding.message(), finding.action())
                            : finding)
                    .ifPresent(findings::add);
        }
    }

    private static boolean isInstalledLater(CommandWord script) {
        return script.text().contains("/node_modules/") || script.text().contains("/.venv/");
    }

    private Optional<Finding> checkRelativePath(ConfiguredCommand command, CommandWord script, Path file) {
        if (!files.isFile(file)) {
            return Optional.empty();
        }
        String prefix = command.hasShell() ? "\"${" + rootVariable + "}\"/" : "${" + rootVariable + "}/";
        Finding finding = SCRIPT_PATH_RELATIVE.createFinding(
                command.getOrigin(),
                "`" + script.raw() + "` is resolved against the session's working directory, so it is not found "
                        + (isPlugin() ? "in the plugin." : "after a `cd`."),
                "Start the path with " + prefix + ".");
        // Only a hook defined under root gets a fix: a user or managed hook may be relative on purpose.
        return Optional.of(
                command.getOrigin().file().startsWith(root)
                        ? finding.withFix(() -> command.planRewrite(
                                List.of(script), word -> prefix + word.raw().replaceFirst("^\\./", "")))
                        : finding);
    }

    private Optional<Finding> checkFile(
            ConfiguredCommand command, ProgramInvocation invocation, CommandWord script, Path file) {
        Origin origin = command.getOrigin();
        String displayPath = "`" + Secrets.mask(script.raw()) + "`";
        if (!files.exists(file)) {
            String effect = FailureEffect.describe(command, script, FailureEffect.getMissingScriptExitCode(invocation));
            return Optional.of(SCRIPT_MISSING.createFinding(
                    origin, displayPath + " does not exist, so " + effect, "Add the script, or correct the path."));
        }
        if (!invocation.runsScriptDirectly() || File.separatorChar == '\\') {
            return Optional.empty();
        }
        if (!files.isExecutable(file)) {
            Finding finding = SCRIPT_NOT_EXECUTABLE.createFinding(
                    origin,
                    displayPath + " is not executable, so "
                            + FailureEffect.describe(command, script, OptionalInt.of(FailureEffect.NOT_EXECUTABLE)),
                    "Run chmod +x on it.");
            return Optional.of(
                    isUnderRoot(file)
                            ? finding.withFix(
                                    () -> EditPlan.write(file, files.read(file).bytes(), true))
                            : finding);
        }
        return readScript(file)
                .filter(source ->
                        source.text().startsWith("#!") && source.lineEnd().equals("\r\n"))
                .map(source -> SCRIPT_CRLF
                        .createFinding(
                                origin,
                                displayPath + " has CRLF line endings, so its interpreter is not found.",
                                "Save it with LF, and keep it so with `*.sh text eol=lf` in .gitattributes.")
                        .withFix(() -> isUnderRoot(file)
                                ? source.replace(source.text().replace("\r\n", "\n"))
                                : EditPlan.none()));
    }

    /**
     * Whether {@code file} is under the root directory. Fixes are restricted to files under {@code root}, so that a
     * checked configuration cannot modify other files.
     */
    private boolean isUnderRoot(Path file) {
        return files.toRealPath(file).startsWith(files.toRealPath(root));
    }

    private Optional<TextFile> readScript(Path file) {
        try {
            return file.toFile().length() > Limits.SCRIPT_BYTES ? Optional.empty() : Optional.of(files.read(file));
        } catch (DocumentException _) {
            return Optional.empty();
        }
    }

    private Optional<Path> resolvePath(String path) {
        try {
            return Optional.of(root.resolve(path).normalize());
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    private boolean isPlugin() {
        return rootVariable.equals(PLUGIN_ROOT);
    }
}
