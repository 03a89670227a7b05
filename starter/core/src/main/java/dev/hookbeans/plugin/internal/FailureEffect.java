package dev.hookbeans.plugin.internal;

import dev.hookbeans.document.FileView;
import dev.hookbeans.settings.HookEntry;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Describes the consequence of a command that cannot run, which depends on its exit code and on what it is for. */
final class FailureEffect {

    static final int NOT_EXECUTABLE = 126;
    static final int NOT_FOUND = 127;

    private static final int BLOCKING_EXIT_CODE = 2;
    private static final Pattern IGNORED_FAILURE = Pattern.compile("(?s).*(\\|\\||;) *(true|:|exit 0) *;? *");
    private static final Pattern LATER_COMMAND = Pattern.compile("(?s).*[|;\\n]\\s*\\S.*|.*[^&>]& *");

    private FailureEffect() {}

    /** Returns the exit code of {@code invocation} if its script does not exist. Empty for an untested interpreter. */
    static OptionalInt getMissingScriptExitCode(ProgramInvocation invocation) {
        if (invocation.runsScriptDirectly()) {
            return OptionalInt.of(NOT_FOUND);
        }
        String interpreter = invocation.program().text().replaceFirst(".*/", "").replaceFirst("(?<=\\w)[\\d.]+$", "");
        return switch (interpreter) {
            case "python", "perl", "dash" -> OptionalInt.of(BLOCKING_EXIT_CODE);
            // /bin/sh is dash on Debian and Ubuntu, and Bash on macOS.
            case "sh", "." -> OptionalInt.of(isDash() ? BLOCKING_EXIT_CODE : NOT_FOUND);
            case "bash" -> OptionalInt.of(NOT_FOUND);
            case "node", "java" -> OptionalInt.of(1);
            default -> OptionalInt.empty();
        };
    }

    /** Returns the clause that follows "so" in a finding, for {@code word} failing with {@code exitCode}. */
    static String describe(ConfiguredCommand command, CommandWord word, OptionalInt exitCode) {
        HookEntry hook = command.getHook().orElse(null);
        if (hook == null) {
            return command.isServer() ? "the server does not start." : "the command fails.";
        }
        String remainingText = command.getTextAfter(word);
        if (isIgnored(command, word)) {
            return "this command fails, but the hook exits with code 0." + describeNonBlocking(hook);
        }
        if (exitCode.isEmpty() || LATER_COMMAND.matcher(remainingText).matches()) {
            return "this command of the hook fails.";
        }
        // Without a shell, Claude Code reports a program that it cannot start as exit code 1.
        boolean notStarted = !command.hasShell()
                && command.getInvocations().getFirst().program().equals(word);
        int code = notStarted ? 1 : exitCode.getAsInt();
        return "the hook exits with code " + code + "." + describeOutcome(hook, code);
    }

    /** Whether the command ends in {@code || true} or an equivalent after {@code word}. */
    static boolean isIgnored(ConfiguredCommand command, CommandWord word) {
        return IGNORED_FAILURE.matcher(command.getTextAfter(word)).matches();
    }

    private static String describeOutcome(HookEntry hook, int exitCode) {
        boolean blockingCode = exitCode == BLOCKING_EXIT_CODE;
        boolean failsClosed = hook.handler().blocksOnFailure();
        if (hook.handler().json().path("async").asBoolean(false)) {
            return describeNonBlocking(hook);
        }
        return switch (hook.event()) {
            case "PreToolUse", "PreSkillShellCommand" ->
                blockingCode || failsClosed
                        ? " That blocks every call that the hook matches."
                        : describeNonBlocking(hook);
            case "PermissionRequest" -> failsClosed ? " That denies every request that the hook matches." : "";
            case "UserPromptSubmit" -> blockingCode || failsClosed ? " That drops every prompt." : "";
            case "Stop", "SubagentStop" -> blockingCode ? " That keeps the agent from stopping." : "";
            default -> "";
        };
    }

    private static String describeNonBlocking(HookEntry hook) {
        return hook.event().matches("PreToolUse|PreSkillShellCommand") ? " The call runs unchecked." : "";
    }

    private static boolean isDash() {
        return FileView.disk().toRealPath(Path.of("/bin/sh")).endsWith("dash");
    }
}
