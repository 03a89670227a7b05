package dev.hookbeans.install.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;
import static dev.hookbeans.agent.internal.ShellQuoting.toPowerShellLiteral;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.ShellQuoting;
import dev.hookbeans.daemon.internal.ApplicationId;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.RelayScripts;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.wiring.Target;
import java.io.File;
import java.time.Duration;
import java.util.List;

/**
 * Creates entries that call an application's relay. Each includes a fallback response in case the relay is missing.
 *
 * @param required whether a committed entry denies guarded calls on a machine without the application
 * @param id the application that a committed entry is for
 */
record RelayEntryFactory(HookInstallation application, Target target, boolean required, ApplicationId id) {

    /** Returns the marker that ends each command as a shell comment. An extra JSON key could invalidate the file. */
    static String getMarker(HookInstallation application) {
        return "hookbeans:" + application.name();
    }

    List<HookEntry> createEntries(List<EventSubscription> subscriptions) {
        return new SubscriptionMapper(target.agent())
                .mapSubscriptions(subscriptions).stream()
                        .map(subscription -> new HookEntry(
                                subscription.event(),
                                Matcher.of(subscription.matcher()),
                                renderCommandLines(subscription),
                                // The relay must time out first: an agent that times out allows the call.
                                Duration.ofSeconds(subscription.seconds() + RelayScripts.START_SECONDS + 22),
                                subscription.guarded()))
                        .toList();
    }

    /**
     * Renders the relay command for each shell. A committed entry includes the Windows commands, because other users
     * may run it on any system.
     */
    private CommandLines renderCommandLines(EventSubscription subscription) {
        String arguments = String.join(
                        " ",
                        target.scope().label(),
                        target.agent().name(),
                        subscription.event(),
                        Long.toString(subscription.seconds()))
                + (subscription.guarded() ? " guard" : "");
        HookCommandOutput missing = createFallbackResponse(subscription);
        String comment = " # " + getMarker(application);
        String posix = renderPosixCommand(arguments, missing) + comment;
        if (!target.isShared() && application.environment().os() != UserEnvironment.OperatingSystem.WINDOWS) {
            return CommandLines.raw(posix, null, null);
        }
        String powerShell = renderPowerShellCommand(arguments, missing) + comment;
        return CommandLines.raw(
                posix,
                ShellQuoting.WIN32.formatCommandLine(List.of("powershell", "-NoProfile", "-Command", powerShell)),
                powerShell);
    }

    /**
     * Renders the POSIX command that runs the relay. {@code LC_ALL=C} saves bash the time to load the user's locale.
     */
    private String renderPosixCommand(String arguments, HookCommandOutput missing) {
        String relay = target.isShared()
                ? "\"${XDG_STATE_HOME:-$HOME/.local/state}/hookbeans/apps/" + application.name() + "/relay\""
                : POSIX.quote(application.getRelayScript().toString().replace(File.separatorChar, '/'));
        String fallbackCommand = missing.exitCode() == 0
                ? "printf %s " + POSIX.quote(missing.stdout())
                : "echo " + POSIX.quote(missing.stderr()) + " >&2; exit " + missing.exitCode();
        return "r=" + relay + "; [ -s \"$r\" ] && " + formatId("%s=%s ") + "LC_ALL=C exec bash -p \"$r\" " + arguments
                + "; " + fallbackCommand;
    }

    /**
     * Renders the PowerShell command that runs the relay. Windows blocks scripts by default; the variable allows them
     * in this process, unless a group policy overrides it.
     */
    private String renderPowerShellCommand(String arguments, HookCommandOutput missing) {
        String relay = target.isShared()
                ? "$(if ($env:XDG_STATE_HOME) { $env:XDG_STATE_HOME } else { $HOME + '/.local/state' }) + '/hookbeans/apps/"
                        + application.name() + "/relay.ps1'"
                : toPowerShellLiteral(application.getRelayScript() + ".ps1");
        return "$r = " + relay + "; if (Test-Path -LiteralPath $r) { $env:PSExecutionPolicyPreference = 'Bypass'; "
                + formatId("$env:%s='%s'; ") + "& $r " + arguments + "; exit $LASTEXITCODE }; "
                + toPowerShellLiteral(missing.stdout());
    }

    /** Formats the assignment of the id to its variable. A local or user entry has none. */
    private String formatId(String assignmentFormat) {
        return target.isShared() && !id.equals(ApplicationId.UNKNOWN)
                ? assignmentFormat.formatted(
                        ApplicationId.VARIABLE, id + (required ? ApplicationId.REQUIRED_SUFFIX : ""))
                : "";
    }

    private HookCommandOutput createFallbackResponse(EventSubscription subscription) {
        String event = subscription.event();
        String missing = "Hookbeans: " + application.name() + " is not installed on this machine";
        String action = " Run `hooks install` on its jar, or remove its entries from the hook settings.";
        Answer decision = subscription.guarded() && (required || !target.isShared())
                ? Answer.refusal(event, missing + ", so this was refused. Tell the user." + action)
                : RelayScripts.createStartNotice(event, missing + ", so its hooks do not run." + action);
        HookCommandOutput response = AgentAdapter.of(target.agent()).encodeAnswer(event, decision);
        return response.exitCode() == 0
                ? response
                : new HookCommandOutput("", missing + "." + action, response.exitCode());
    }
}
