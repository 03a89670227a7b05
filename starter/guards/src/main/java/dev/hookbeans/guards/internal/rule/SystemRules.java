package dev.hookbeans.guards.internal.rule;

import dev.hookbeans.shell.FileAccess;
import dev.hookbeans.shell.ShellCommand;
import dev.hookbeans.shell.ShellWord;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules for devices, system files, permissions and processes. */
final class SystemRules {

    private static final Pattern DEVICE =
            Pattern.compile("/dev/(?:[shv]d[a-z]|xvd[a-z]|nvme\\d|mmcblk|r?disk|md[\\d/]|dm-"
                    + "|mapper/|loop\\d|nbd\\d|[shv]d[*?X$]|root$|k?mem$).*+");
    private static final Pattern SYSTEM_PATH = Pattern.compile("/(?:\\*|opt|home|Users|root|srv|var|var/lib|usr/local)?"
            + "|/(?:etc|boot|s?bin|lib(?:32|64)?|usr(?!/local)|sys|proc|dev|System)(?:/.*+)?");
    private static final Pattern CRITICAL_FILE =
            Pattern.compile("/etc/(?:passwd|shadow|group|sudoers|fstab|hosts|crontab"
                    + "|resolv\\.conf|ssh/sshd_config)|/boot/.*+|/proc/sysrq-trigger");
    private static final Pattern ACCOUNT_FILE = Pattern.compile(
            "\\.(?:bashrc|bash_profile|zshrc|profile|gitconfig|ssh/(?:authorized_keys|config|id_\\w+))");
    private static final Pattern FORMATTER =
            Pattern.compile("mkfs(?:\\..+)?|mke2fs|mkswap|mkdosfs|mkntfs|newfs.*|[cs]?fdisk|gdisk");
    private static final Pattern EVERY_JVM =
            Pattern.compile("(?i)[\\^.*]*+(?:\\[j]|j)(?:ava|avaw|dk|vm)(?:\\.exe)?[$.*]*+|\\.?\\*|\\.");
    private static final Pattern HARMLESS_SIGNAL = Pattern.compile("\\S++ (?:-s |--signal[ =]|-)(?:0|3|(?:SIG)?QUIT) ");
    private static final Set<String> PERMISSION_PROGRAMS = Set.of("chmod", "chown", "chgrp", "setfacl");

    private final Workspace workspace;

    SystemRules(Workspace workspace) {
        this.workspace = workspace;
    }

    static boolean isSystemPath(Path path) {
        return SYSTEM_PATH.matcher(path.toString()).matches() && !path.startsWith("/dev/shm");
    }

    static @Nullable BuiltInRule findRule(ShellCommand command) {
        if (FORMATTER.matcher(command.program()).matches()) {
            return !command.hasOption("-l", "--list", "--dump")
                            && command.operands().stream()
                                    .anyMatch(operand -> operand.isDynamic()
                                            || operand.text().startsWith("/dev/"))
                    ? BuiltInRule.DEVICE
                    : null;
        }
        boolean killsAll = switch (command.program()) {
            case "pkill", "killall" ->
                selectsEveryJvm(command) || (command.operands().isEmpty() && command.hasOption("-u", "-U"));
            case "kill" ->
                killsEveryProcess(command)
                        || killsListedJvms(command.operands().stream()
                                .flatMap(word -> word.producers().stream())
                                .toList());
            case "Stop-Process" ->
                selectsEveryJvm(command)
                        || (command.operands().isEmpty()
                                && killsListedJvms(command.upstreamCommands().toList()));
            case "taskkill" -> selectsEveryJvm(command);
            default -> false;
        };
        return killsAll && !sendsHarmlessSignal(command) ? BuiltInRule.KILL_ALL : null;
    }

    /** Returns the rule that a write or a deletion matches. */
    @Nullable
    BuiltInRule findRule(FileAccess change) {
        ShellCommand command = change.command();
        if (DEVICE.matcher(change.word().text()).matches()
                || change.path()
                        .filter(path -> DEVICE.matcher(path.toString()).matches())
                        .isPresent()) {
            return PERMISSION_PROGRAMS.contains(command.program()) ? BuiltInRule.SYSTEM_CHANGE : BuiltInRule.DEVICE;
        }
        boolean redirected = command.redirections().stream()
                .anyMatch(redirection -> redirection.target().equals(change.word()));
        Path path = change.path().orElse(null);
        if (command.matches("shred") && !redirected) {
            return path != null && workspace.isTemporary(workspace.resolveLinks(path)) ? null : BuiltInRule.OVERWRITE;
        }
        if (path == null || path.startsWith("/dev/null")) {
            return null;
        }
        Path home = workspace.getEnvironment().home();
        boolean critical = CRITICAL_FILE.matcher(path.toString()).matches();
        boolean accountFile = path.startsWith(home)
                && ACCOUNT_FILE.matcher(home.relativize(path).toString()).matches();
        if (PERMISSION_PROGRAMS.contains(command.program()) && !redirected) {
            boolean wide = isSystemPath(path) || Workspace.covers(path, home) || path.equals(home.resolve("*"));
            return critical
                            || (wide
                                    && (change.isRecursive() || path.getNameCount() <= 1)
                                    && !workspace.isInProject(path))
                    ? BuiltInRule.SYSTEM_CHANGE
                    : null;
        }
        if (change.kind() == FileAccess.Kind.DELETE) {
            return !change.isRecursive() && (accountFile || isSystemPath(path)) && !workspace.isInProject(path)
                    ? BuiltInRule.SYSTEM_CHANGE
                    : null;
        }
        if (critical || accountFile) {
            return appendsTo(change) && (accountFile || path.endsWith("hosts")) ? null : BuiltInRule.SYSTEM_CHANGE;
        }
        if (!redirected && (command.matches("truncate") || command.matches("dd")) && !path.startsWith("/dev")) {
            Path real = workspace.resolveLinks(path);
            return workspace.isInProject(real) || workspace.isTemporary(real) ? null : BuiltInRule.OVERWRITE;
        }
        return null;
    }

    /** Whether {@code change} preserves the file's existing content: an append, an editor or {@code touch}. */
    private static boolean appendsTo(FileAccess change) {
        ShellCommand command = change.command();
        return command.redirections().stream()
                .filter(redirection -> redirection.target().equals(change.word()))
                .findFirst()
                .map(redirection -> redirection.operator().endsWith(">>"))
                .orElseGet(() -> switch (command.program()) {
                    case "tee" -> command.hasOption("-a");
                    case "cp", "mv", "dd", "truncate", "ln", "install", "Set-Content", "Clear-Content" -> false;
                    default -> true;
                });
    }

    /** Signal 0 only tests for a process, and a JVM answers SIGQUIT with a thread dump. */
    private static boolean sendsHarmlessSignal(ShellCommand command) {
        return HARMLESS_SIGNAL.matcher(command.toString()).lookingAt()
                && !killsEveryProcess(command)
                && !command.hasOption("-u");
    }

    private static boolean killsEveryProcess(ShellCommand kill) {
        return kill.words().size() > 2 && kill.words().getLast().isAnyOf("-1", "1") && !kill.hasOption("-l", "-0");
    }

    /** True if the process ids come from {@code jps} or a search for Java, and no other filter narrows them. */
    private static boolean killsListedJvms(List<ShellCommand> producers) {
        List<ShellCommand> pipeline = producers.stream()
                .flatMap(producer -> Stream.concat(Stream.of(producer), producer.upstreamCommands()))
                .distinct()
                .toList();
        List<ShellCommand> filters = pipeline.stream()
                .filter(command -> switch (command.program()) {
                    case "pgrep", "pidof", "Get-Process", "where-object", "head", "tail" -> true;
                    case "grep" -> !command.hasOption("-v");
                    case "awk" -> command.toString().contains("/");
                    case "ps" -> command.hasOption("-C");
                    default -> false;
                })
                .toList();
        return filters.isEmpty()
                ? pipeline.stream().anyMatch(command -> command.matches("jps") || command.matches("jcmd"))
                : filters.stream()
                        .allMatch(filter ->
                                selectsEveryJvm(filter) || filter.toString().matches("awk /\\[?j]?ava/.*"));
    }

    private static boolean selectsEveryJvm(ShellCommand command) {
        return !command.hasOption("-P", "-0", "--newest", "--oldest")
                && Stream.concat(command.operands().stream(), command.findOptionValues("-Name", "-e").stream())
                        .map(ShellWord::text)
                        .anyMatch(name -> EVERY_JVM.matcher(name).matches());
    }
}
