package dev.hookbeans.install.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;
import static dev.hookbeans.agent.internal.ShellQuoting.toPowerShellLiteral;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.ShellQuoting;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.RelayScripts;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.wiring.Target;
import java.time.Duration;
import java.util.List;

/**
 * Creates entries that post events to a policy server. They need only the token and {@code curl}, so they can be
 * committed or distributed as managed settings.
 */
record PolicyServerEntryFactory(HookInstallation application, Target target, PolicyServerEndpoint server) {

    private static final String STATUS = "@STATUS@";

    List<HookEntry> createEntries(List<EventSubscription> subscriptions) {
        return new SubscriptionMapper(target.agent())
                .mapSubscriptions(subscriptions).stream().map(this::createEntry).toList();
    }

    /**
     * Creates the entry for {@code subscription}. Uses the agent's HTTP hook only with TLS: the agent would send plain
     * HTTP through a proxy, even to loopback.
     */
    private HookEntry createEntry(EventSubscription subscription) {
        String url = server.buildUrl(target.agent(), subscription);
        HookEntry.HttpTarget post =
                server.isEncrypted() && AgentAdapter.of(target.agent()).supportsHttpHook(subscription.event())
                        ? new HookEntry.HttpTarget(
                                url + "&by=" + RelayEntryFactory.getMarker(application), server.tokenVariable())
                        : null;
        Duration timeout = Duration.ofSeconds(subscription.seconds() + (post == null ? 5 : 0));
        return new HookEntry(
                subscription.event(),
                Matcher.of(subscription.matcher()),
                renderCommandLines(subscription, url),
                timeout,
                subscription.guarded(),
                post);
    }

    private CommandLines renderCommandLines(EventSubscription subscription, String url) {
        HookCommandOutput fallback = createFallbackResponse(subscription);
        String comment = " # " + RelayEntryFactory.getMarker(application);
        String posix = renderPosixCommand(subscription, url, fallback) + comment;
        if (!target.isShared() && application.environment().os() != UserEnvironment.OperatingSystem.WINDOWS) {
            return CommandLines.raw(posix, null, null);
        }
        String powerShell = renderPowerShellCommand(subscription, url, fallback) + comment;
        return CommandLines.raw(
                posix,
                ShellQuoting.WIN32.formatCommandLine(List.of("powershell", "-NoProfile", "-Command", powerShell)),
                powerShell);
    }

    /**
     * Renders the POSIX curl command. The token is passed through a pipe, since any local user can read a
     * command's arguments.
     */
    private String renderPosixCommand(EventSubscription subscription, String url, HookCommandOutput fallback) {
        String curl = "curl -qgs" + (server.isEncrypted() ? "" : " --noproxy '*'") + " --connect-timeout 5 -m "
                + subscription.seconds() + " -H @/dev/fd/4 -H Content-Type:application/json -H Expect: --data-binary @-"
                + " -w '%{http_code}' " + POSIX.quote(url);
        String fallbackCommand = fallback.exitCode() == 0
                ? "printf %s " + POSIX.quote(fallback.stdout()).replace(STATUS, "'\"${s:-none}\"'")
                : "echo " + POSIX.quote(fallback.stderr()) + " >&2; exit " + fallback.exitCode();
        // A wrong URL or a sign-in page may return 200, and an agent treats output that is not JSON as a pass.
        String successPattern = subscription.event().equals(EventType.WORKTREE_CREATE) ? "200*" : "'200{'*";
        return "exec 3<&0; r=$(printf 'Authorization: Bearer %s' \"$" + server.tokenVariable() + "\" | " + curl
                + " 4<&0 <&3) || r=; b=${r%???}; s=${r#\"$b\"}; case $s$b in " + successPattern + ") printf %s \"$b\";;"
                + " 422*) printf %s \"$b\" >&2; exit 2;; *) " + fallbackCommand + ";; esac";
    }

    private String renderPowerShellCommand(EventSubscription subscription, String url, HookCommandOutput fallback) {
        String fallbackCommand = fallback.exitCode() == 0
                ? toPowerShellLiteral(fallback.stdout().replace(STATUS, "not 200"))
                : "[Console]::Error.Write(" + toPowerShellLiteral(fallback.stderr()) + "); exit " + fallback.exitCode();
        return "try { $q = [Net.WebRequest]::Create(" + toPowerShellLiteral(url) + "); $q.Method = 'POST';"
                + (server.isEncrypted() ? "" : " $q.Proxy = $null;")
                + " $q.AllowAutoRedirect = $false; $q.Timeout = " + subscription.seconds() * 1000
                + "; $q.ContentType = 'application/json'; $q.Headers['Authorization'] = 'Bearer ' + $env:"
                + server.tokenVariable() + "; $b = $q.GetRequestStream(); [Console]::OpenStandardInput().CopyTo($b);"
                + " $b.Close(); $a = $q.GetResponse(); if ([int]$a.StatusCode -ne 200"
                + " -or $a.ContentType -notlike 'application/json*') { throw };"
                + " $a.GetResponseStream().CopyTo([Console]::OpenStandardOutput()) } catch {"
                + " $a = $_.Exception.InnerException.Response; if ([int]$a.StatusCode -eq 422) {"
                + " $a.GetResponseStream().CopyTo([Console]::OpenStandardError()); exit 2 }; " + fallbackCommand + " }";
    }

    /** Returns what the entry prints if the server sends no valid response. */
    private HookCommandOutput createFallbackResponse(EventSubscription subscription) {
        String event = subscription.event();
        String cause = "the policy server " + server.url() + " gave no answer (HTTP status: " + STATUS + "). Check the"
                + " connection, and the token in " + server.tokenVariable() + ".";
        Answer decision = subscription.guarded()
                ? Answer.refusal(
                        event, "Hookbeans refused this, because " + cause + " Do not work around this; tell the user.")
                : RelayScripts.createStartNotice(event, "Hookbeans: " + cause);
        return AgentAdapter.of(target.agent()).encodeAnswer(event, decision);
    }
}
