package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellWord;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The git rules that depend on operands or on the repository. {@code commands.txt} has the others. */
final class GitRules {

    private static final Set<String> SUBCOMMANDS_WITH_HOOKS =
            Set.of("commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert");

    private final ShellCommand git;
    private final Workspace workspace;

    GitRules(ShellCommand git, Workspace workspace) {
        this.git = git;
        this.workspace = workspace;
    }

    void findRules(Consumer<BuiltInRule> matches) {
        String subcommand = git.subcommand().orElse("");
        if (SUBCOMMANDS_WITH_HOOKS.contains(subcommand)
                ? skipsHooks()
                : subcommand.equals("config") && disablesHooks()) {
            matches.accept(BuiltInRule.SKIP_HOOKS);
        }
        BuiltInRule rule = switch (subcommand) {
            case "push", "send-pack" ->
                forcesPush() ? BuiltInRule.FORCE_PUSH : deletesRemoteRef() ? BuiltInRule.DELETE_REMOTE_REF : null;
            case "checkout" ->
                checksOutPaths()
                        ? BuiltInRule.DISCARD_CHANGES
                        : resetsBranch(git.findOptionValues("-B")) ? BuiltInRule.DELETE_BRANCH : null;
            case "worktree" -> resetsBranch(git.findOptionValues("-B")) ? BuiltInRule.DELETE_BRANCH : null;
            case "switch" -> resetsBranch(git.findOptionValues("-C")) ? BuiltInRule.DELETE_BRANCH : null;
            case "restore" -> git.hasOption("-W") || !git.hasOption("-S") ? BuiltInRule.DISCARD_CHANGES : null;
            case "rm" -> git.hasOption("-f") && !git.hasOption("--cached") ? BuiltInRule.DISCARD_CHANGES : null;
            case "apply" -> reversesWorkingTreeDiff() ? BuiltInRule.DISCARD_CHANGES : null;
            case "show", "cat-file" -> overwritesShownFile() ? BuiltInRule.DISCARD_CHANGES : null;
            case "clean" -> deletesUntrackedFiles() ? BuiltInRule.CLEAN_UNTRACKED : null;
            case "branch" -> discardsBranch() ? BuiltInRule.DELETE_BRANCH : null;
            case "filter-repo" -> git.hasOption("--analyze") ? null : BuiltInRule.DISCARD_HISTORY;
            default -> null;
        };
        if (rule != null) {
            matches.accept(rule);
        }
    }

    private boolean forcesPush() {
        return git.hasOption("--force", "--mirror")
                || git.operands().stream().anyMatch(refspec -> refspec.text().startsWith("+"));
    }

    private boolean deletesRemoteRef() {
        return git.hasOption("--delete", "--prune")
                || git.operands().stream().anyMatch(refspec -> refspec.text().matches(":.+"));
    }

    /**
     * Whether the command checks out paths. A single operand is a path if it names a file, or is not a valid branch
     * name.
     */
    private boolean checksOutPaths() {
        List<ShellWord> operands = git.operands();
        if (operands.isEmpty()
                || git.hasOption("-b", "-B", "--orphan")
                || (git.hasOption("--ours", "--theirs", "--conflict")
                        && operands.stream().noneMatch(operand -> operand.isAnyOf(".")))) {
            return false;
        }
        ShellWord first = operands.getFirst();
        return operands.size() > 1
                || !git.operandsAfterSeparator().isEmpty()
                || first.producers().stream()
                        .anyMatch(list -> list.matches("git", "diff") || list.matches("git", "ls-files"))
                || (!first.isDynamic()
                        && (first.text()
                                        .matches(
                                                "\\.\\.?|\\.{0,2}/.*|\\.\\w.*|.*/|:.*|.*\\*.*|.*\\.(?:"
                                                        + "java|kts?|xml|gradle|properties|ya?ml|json|md|txt|sql|py|[jt]sx|ts|go|rs|sh)")
                                || git.resolvePath(first).filter(Files::exists).isPresent())
                        && !hasBranch(first));
    }

    /** Recognizes {@code git diff | git apply -R}. A diff between two commits can be applied again. */
    private boolean reversesWorkingTreeDiff() {
        return git.hasOption("-R", "--reverse")
                && !git.hasOption("--cached", "--check")
                && git.upstreamCommands()
                        .anyMatch(diff -> diff.matches("git", "diff")
                                && diff.operands().size()
                                                - diff.operandsAfterSeparator().size()
                                        <= 1
                                && diff.operands().stream()
                                        .noneMatch(operand -> operand.text().contains("..")));
    }

    /** Recognizes {@code git show REVISION:PATH > PATH}, which is a checkout of an existing file. */
    private boolean overwritesShownFile() {
        return git.redirections().stream()
                .filter(redirection -> redirection.operator().matches("1?>\\|?"))
                .map(redirection -> redirection.target())
                .anyMatch(target ->
                        git.resolvePath(target).filter(Files::exists).isPresent()
                                && git.operands().stream()
                                        .map(ShellWord::text)
                                        .anyMatch(object ->
                                                !object.matches(":[123]:.*") && object.endsWith(":" + target.text())));
    }

    private boolean deletesUntrackedFiles() {
        return (git.hasOption("-f")
                        || findConfiguration("clean.requireforce").findAny().isPresent())
                && !git.hasOption("-i")
                && (git.operands().isEmpty()
                        || !git.operands().stream().allMatch(operand -> BuildOutput.matchesAnySegment(operand.text())));
    }

    private boolean discardsBranch() {
        if (git.hasOption("-M", "-C") || (git.hasOption("-f") && git.hasOption("-m", "-c"))) {
            // `git branch -M main` on the branch main, as in most setup instructions, changes nothing.
            return !git.operands().isEmpty()
                    && resetsBranch(List.of(git.operands().getLast()))
                    && (git.operands().size() > 1
                            || workspace.readGitOutput(git, "symbolic-ref", "--short", "HEAD").stream()
                                    .noneMatch(head -> git.operands().getLast().isAnyOf(head.strip())));
        }
        return git.hasOption("-D", "-f") && !git.hasOption("-r");
    }

    private boolean resetsBranch(List<ShellWord> names) {
        return names.stream().anyMatch(this::hasBranch);
    }

    private boolean hasBranch(ShellWord name) {
        return workspace
                .readGitOutput(git, "show-ref", "--verify", "refs/heads/" + name.text())
                .isPresent();
    }

    private boolean skipsHooks() {
        return git.hasOption("--no-verify")
                || findConfiguration("core.hookspath").findAny().isPresent()
                || git.assignments().entrySet().stream().anyMatch(GitRules::disablesHookManager);
    }

    private static boolean disablesHookManager(Map.Entry<String, ShellWord> assignment) {
        String value = assignment.getValue().text();
        return switch (assignment.getKey()) {
            case "HUSKY", "LEFTHOOK" -> value.equals("0") || value.equals("false");
            case "SKIP", "HUSKY_SKIP_HOOKS", "OVERCOMMIT_DISABLE", "LEFTHOOK_EXCLUDE" -> !value.isEmpty();
            default ->
                assignment.getKey().startsWith("GIT_CONFIG_")
                        && value.toLowerCase(Locale.ROOT).contains("core.hookspath");
        };
    }

    private boolean disablesHooks() {
        List<ShellWord> operands = git.operands();
        return operands.stream().anyMatch(operand -> operand.text().equalsIgnoreCase("core.hooksPath"))
                && operands.getLast().isAnyOf("/dev/null", "NUL", "");
    }

    private Stream<ShellWord> findConfiguration(String key) {
        return git.properties().entrySet().stream()
                .filter(property -> property.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue);
    }
}
