package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellScript;
import dev.hookbeans.shell.ShellScript.Dialect;
import dev.hookbeans.shell.ShellWord;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rules that one tool call matches. It executes nothing of the call. */
public final class RuleEvaluator {

    /** The maximum nesting depth of inline code. */
    private static final int TRANSLATION_DEPTH = 4;

    private static final Pattern FORK_BOMB =
            Pattern.compile("\\s*+([\\w:.]++) ?\\(\\)\\s*+\\{\\s*+\\1\\s*+\\|\\s*+\\1\\s*+&");
    private static final Set<String> TEXT_PROGRAMS =
            Set.of("echo", "printf", "grep", "rg", "git", "gh", "sed", "Write-Output");

    private final Workspace workspace;
    private final Path projectRoot;
    private final List<TeamRule> teamRules;
    private final List<Hit> hits = new ArrayList<>();
    private final Set<List<Object>> translations = new HashSet<>();

    public RuleEvaluator(Path projectRoot, UserEnvironment environment, List<TeamRule> teamRules) {
        this.workspace = new Workspace(projectRoot, environment);
        this.projectRoot = projectRoot;
        this.teamRules = teamRules;
    }

    /** Evaluates the commands that were parsed. See {@link #evaluateFragments} for a script with a problem. */
    public List<Hit> evaluateScript(ShellScript script) {
        if (FORK_BOMB.matcher(script.source()).lookingAt()) {
            hits.add(new Hit(BuiltInRule.SYSTEM_CHANGE, null, null));
        }
        evaluateCommands(script.commands(), 0);
        return hits;
    }

    /** Evaluates whatever resembles a command in a script that could not be fully analyzed. */
    public List<Hit> evaluateFragments(ShellScript script, Path directory) {
        for (String fragments : ScriptFragments.extractScripts(script.source())) {
            evaluateCommands(parseScript(fragments, directory).commands(), 0);
        }
        return hits;
    }

    /** Evaluates a tool's read of {@code file}, or its search of the files below it that match {@code glob}. */
    public void evaluateRead(Path file, @Nullable String glob) {
        String path = CommandTranslator.quoteText(file.toString());
        evaluateToolAccess(
                glob == null ? "cat " + path : "grep -r --include=" + CommandTranslator.quoteText(glob) + " x " + path);
    }

    /**
     * Evaluates a tool's change of {@code file}.
     *
     * @param oldText the text that {@code newText} replaces, or null if it replaces the whole file
     * @param newText null if the file is deleted
     */
    public void evaluateChange(Path file, @Nullable String oldText, @Nullable String newText) {
        evaluateToolAccess((newText == null ? "rm " : "tee -a ") + CommandTranslator.quoteText(file.toString()));
        String replacement = newText == null ? "" : newText.replace("\r\n", "\n");
        if (new MigrationRules(workspace)
                .changesMigration(
                        file,
                        () -> oldText == null
                                ? replacement
                                : DataRules.readText(file)
                                        .replace("\r\n", "\n")
                                        .replace(oldText.replace("\r\n", "\n"), replacement))) {
            hits.add(new Hit(BuiltInRule.EDIT_MIGRATION, null, file));
        }
        if (DataRules.addsSchemaProperty(file, replacement)) {
            hits.add(new Hit(BuiltInRule.SCHEMA_PROPERTY, null, file));
        }
        if (OutputRedactor.overwritesCredential(file, replacement)) {
            hits.add(new Hit(BuiltInRule.REDACT_OUTPUT, null, file));
        }
    }

    /** Returns the hits of all evaluations so far. */
    public List<Hit> getHits() {
        return hits;
    }

    /**
     * Evaluates a tool's file access as the {@code equivalent} shell command, so that one implementation of each rule
     * covers both.
     */
    private void evaluateToolAccess(String equivalent) {
        List<ShellCommand> script = parseScript(equivalent, projectRoot).commands();
        script.forEach(command -> command.files().forEach(access -> evaluateAccess(access, null, script)));
    }

    private void evaluateCommands(List<ShellCommand> script, int depth) {
        for (ShellCommand command : script) {
            for (TeamRule rule : teamRules) {
                if (rule.paths() == null && rule.appliesTo(command)) {
                    hits.add(new Hit(rule, command, null));
                }
            }
            if (!isDryRun(command)) {
                evaluateCommand(command, script);
                evaluateTranslations(command, depth);
            }
            command.files().forEach(access -> evaluateAccess(access, command, script));
        }
    }

    private void evaluateCommand(ShellCommand command, List<ShellCommand> script) {
        CommandTable.findRule(command)
                .filter(rule -> rule != BuiltInRule.READ_SECRET || !SecretFiles.isOutputConsumed(command, script))
                .ifPresent(rule -> addHit(rule, command, null));
        addHit(SystemRules.findRule(command), command, null);
        if (command.matches("git")) {
            new GitRules(command, workspace).findRules(rule -> addHit(rule, command, null));
        } else if (DataRules.runsDestructiveQuery(command)) {
            addHit(BuiltInRule.DESTRUCTIVE_QUERY, command, null);
        } else if (removesAllContainers(command)) {
            addHit(BuiltInRule.REMOVE_VOLUMES, command, null);
        }
        if (DataRules.setsSchemaProperty(command)) {
            addHit(BuiltInRule.SCHEMA_PROPERTY, command, null);
        }
        if (switchesGuards(command)) {
            addHit(BuiltInRule.CHANGE_GUARDS, command, null);
        }
    }

    private void evaluateTranslations(ShellCommand command, int depth) {
        for (String source : CommandTranslator.translate(command)) {
            Path directory = command.workingDirectory().orElse(null);
            if (depth == TRANSLATION_DEPTH) {
                addHit(BuiltInRule.UNPARSED_SCRIPT, command, null);
            } else if (translations.add(List.of(source, String.valueOf(directory)))) {
                evaluateCommands(parseScript(source, directory).commands(), depth + 1);
            }
        }
    }

    /** Evaluates one access. {@code command} is null if a tool other than the shell makes it. */
    private void evaluateAccess(FileAccess access, @Nullable ShellCommand command, List<ShellCommand> script) {
        Path path = access.path().orElse(null);
        boolean local = !access.command().isRemote();
        for (TeamRule rule : teamRules) {
            if (local
                    && rule.paths() != null
                    && rule.accessKinds().contains(access.kind())
                    && rule.appliesTo(command)
                    && rule.paths().matches(access)) {
                hits.add(new Hit(rule, command, path));
            }
        }
        if (access.kind() == FileAccess.Kind.READ) {
            if (new SecretFiles(workspace).isSecret(access) && SecretFiles.disclosesContent(access, script)) {
                addHit(BuiltInRule.READ_SECRET, command, path);
            }
            return;
        }
        if (access.word().isAnyOf("/dev/null")) {
            return;
        }
        if (access.kind() == FileAccess.Kind.DELETE) {
            addHit(new DeletionRules(workspace).findRule(access), command, path);
        }
        addHit(new SystemRules(workspace).findRule(access), command, path);
        if (local && command != null && new MigrationRules(workspace).changesMigration(access)) {
            addHit(BuiltInRule.EDIT_MIGRATION, command, path);
        }
        if (local && changesConfiguration(access)) {
            addHit(BuiltInRule.CHANGE_GUARDS, command, path);
        }
        if (access.kind() == FileAccess.Kind.DELETE && access.word().text().matches(".*\\.git/hooks/[a-z-]++")) {
            addHit(BuiltInRule.SKIP_HOOKS, command, path);
        }
    }

    private boolean changesConfiguration(FileAccess change) {
        Path file = projectRoot.resolve(".hookbeans/guards.yaml");
        return Stream.concat(
                                Stream.of(change.word().text()),
                                change.path().map(workspace::resolveLinks).map(Path::toString).stream())
                        .anyMatch(path ->
                                path.replace('\\', '/').toLowerCase(Locale.ROOT).endsWith(".hookbeans/guards.yaml"))
                || (Files.exists(file)
                        && (change.affects(file)
                                || change.path()
                                        .map(workspace::resolveLinks)
                                        .filter(workspace.resolveLinks(file)::equals)
                                        .isPresent()));
    }

    private static boolean switchesGuards(ShellCommand command) {
        return command.words().stream().anyMatch(word -> word.isAnyOf("guards"))
                && !TEXT_PROGRAMS.contains(command.program())
                && command.words().stream()
                        .anyMatch(word -> word.isDynamic() || word.text().matches("(?i)off|accept"))
                && command.words().stream()
                        .takeWhile(word -> !word.isAnyOf("guards"))
                        .anyMatch(word -> word.isDynamic() || word.text().matches("(?i).*(?:hookbeans|\\.jar).*"))
                && command.words().stream().noneMatch(word -> word.isAnyOf("check", "status"));
    }

    private static boolean removesAllContainers(ShellCommand command) {
        return command.matches("docker", "rm")
                && command.hasOption("-f")
                && command.operands().stream()
                        .flatMap(operand -> operand.producers().stream())
                        .anyMatch(list ->
                                list.matches("docker") && list.hasOption("-q") && !list.hasOption("-f", "--filter"));
    }

    /** Returns whether the command only prints its usage or what it would do. */
    private static boolean isDryRun(ShellCommand command) {
        if (command.hasOption("--help", "-help", "--dry-run", "--dryrun", "--no-act", "-WhatIf")) {
            return command.findOptionValues("--dry-run").stream().noneMatch(value -> value.isAnyOf("none", "false"));
        }
        return switch (command.program()) {
            case "git", "kubectl", "helm", "az", "gh" -> command.hasOption("-h");
            case "gcloud", "aws" -> command.operands().stream().anyMatch(operand -> operand.isAnyOf("help"));
            case "shutdown" -> command.hasOption("-c", "-k", "--show");
            case "mke2fs", "mkfs.ext2", "mkfs.ext3", "mkfs.ext4" ->
                command.words().stream().anyMatch(word -> word.isAnyOf("-n"));
            case "pg_restore" -> command.hasOption("--list");
            case "mvn" ->
                command.properties().entrySet().stream().anyMatch(RuleEvaluator::preventsUpload)
                        && command.tasks().stream().noneMatch(task -> task.matches("(?:flyway|liquibase):.*"));
            default -> false;
        };
    }

    private static boolean preventsUpload(Map.Entry<String, ShellWord> property) {
        return switch (property.getKey()) {
            case "dryRun", "maven.deploy.skip", "jreleaser.dry.run" ->
                property.getValue().isAnyOf("true");
            case "altDeploymentRepository", "url" -> property.getValue().text().matches("(?:.*::)?file:.*");
            default -> false;
        };
    }

    private ShellScript parseScript(String source, @Nullable Path directory) {
        return ShellScript.parse(
                source, Dialect.BASH, directory, workspace.getEnvironment().variables());
    }

    private void addHit(@Nullable BuiltInRule rule, @Nullable ShellCommand command, @Nullable Path path) {
        if (rule != null) {
            hits.add(new Hit(rule, command, path));
        }
    }
}
