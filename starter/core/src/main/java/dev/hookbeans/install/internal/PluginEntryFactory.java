package dev.hookbeans.install.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.CommandLines;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.HookEntry;
import dev.hookbeans.agent.Obstacle;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.agent.internal.HookConfigFile;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.daemon.internal.RelayScripts;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.document.EditPlan;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.settings.HookHandler;
import dev.hookbeans.wiring.internal.HookEntryEditor;
import dev.hookbeans.wiring.internal.OwnerMarker;
import dev.hookbeans.wiring.internal.SettingsPreconditions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Creates the hook entries of an exported plugin, and the fallback responses of its setup script. */
record PluginEntryFactory(ApplicationDescriptor registration, String version) {

    /** The plugin's subdirectory for generated files, which each export overwrites. */
    static final String DIRECTORY_NAME = "hookbeans";

    private static final AgentAdapter CLAUDE = AgentAdapter.named("claude");

    /** Added to each entry's timeout, so that setup can finish and the relay times out before the agent does. */
    private static final int EXTRA_SECONDS = 2 * RelayScripts.START_SECONDS + 22;

    /** Replaces the entries of an earlier export, and keeps all others. */
    EditPlan planEntries(Path hooksFile) {
        Map<String, List<JsonNode>> desiredEntries = new LinkedHashMap<>();
        for (EventSubscription subscription : registration.routes()) {
            HookEntry entry = new HookEntry(
                    subscription.event(),
                    Matcher.of(subscription.matcher()),
                    CommandLines.raw(renderCommand(subscription), null, null),
                    Duration.ofSeconds(subscription.seconds() + EXTRA_SECONDS),
                    subscription.guarded());
            desiredEntries
                    .computeIfAbsent(subscription.event(), _ -> new ArrayList<>())
                    .add(CLAUDE.serializeEntry(entry, UserEnvironment.OperatingSystem.LINUX));
        }
        return new HookEntryEditor(
                        new HookConfigFile(hooksFile, CLAUDE.getConfigFormat()),
                        new OwnerMarker(getMarker(registration.name())))
                .planWithoutSnapshot(desiredEntries);
    }

    private String renderCommand(EventSubscription subscription) {
        String call = subscription.event() + " " + subscription.seconds() + (subscription.guarded() ? " guard" : "");
        String setup = "exec bash -p \"${CLAUDE_PLUGIN_ROOT}/" + DIRECTORY_NAME + "/setup\" " + registration.name()
                + " " + version + " " + call + getMarker(registration.name());
        if (subscription
                .event()
                .equals(EventType.SESSION_START)) { // Setup detects a downgrade or a moved Java installation.
            return setup;
        }
        return "d=\"${XDG_STATE_HOME:-$HOME/.local/state}/hookbeans/apps/" + registration.name()
                + "\"; [ -f \"$d/plugin-" + version
                + "\" ] && [ -s \"$d/relay\" ] && exec bash -p \"$d/relay\" plugin claude " + call + "; "
                + setup;
    }

    /** Whether a session in this project loads an export of the application. */
    static boolean areLoaded(HookInstallation application, AgentProfile agent, Path project) {
        return agent.equals(CLAUDE)
                && ClaudeProject.of(project, application.environment()).plugins().values().stream()
                        .flatMap(plugin -> plugin.hooks().stream())
                        .anyMatch(entry -> isOwnedBy(application, entry.handler()));
    }

    /** Returns the settings that prevent the agent from running the entries of a loaded export. */
    static List<Obstacle> findObstacles(HookInstallation application, Path project) {
        ClaudeProject claude = ClaudeProject.of(project, application.environment());
        return claude.plugins().entrySet().stream()
                .flatMap(plugin -> plugin.getValue().hooks().stream()
                        .filter(entry -> isOwnedBy(application, entry.handler()))
                        .map(entry -> claude.settings().hookPolicy().suppressor(entry, plugin.getKey())))
                .flatMap(SettingsPreconditions::describeSuppressor)
                .distinct()
                .toList();
    }

    private static boolean isOwnedBy(HookInstallation application, HookHandler handler) {
        return handler instanceof HookHandler.Command command
                && command.command().endsWith(getMarker(application.name()));
    }

    private static String getMarker(String application) {
        return " # hookbeans:" + application;
    }

    String renderFallbackResponses() {
        String name = registration.name();
        String recoveryInstructions =
                "fix that, or disable the plugin " + PluginExporter.toPluginName(name) + " with /plugin.";
        String denialReason = DispatchOptions.of(name)
                .withRecoveryInstructions("Do not work around this; tell the user, who can " + recoveryInstructions)
                .formatDenialReason("@CAUSE@");
        String notice = "Hookbeans: " + name + " is not running: @CAUSE@. Please " + recoveryInstructions;
        StringBuilder cases = new StringBuilder();
        for (EventSubscription subscription : registration.routes()) {
            String event = subscription.event();
            cases.append(
                    subscription.guarded()
                            ? renderCaseClause("'guard " + event + "'", event, Answer.refusal(event, denialReason))
                            : renderCaseClause(
                                    "'other " + event + "'", event, RelayScripts.createStartNotice(event, notice)));
        }
        return """
                # Written by Hookbeans, and read by ./setup.
                answer() {
                  case "$1 $event" in
                %s    *) say 0 '{}' '' ;;
                  esac
                }
                """.formatted(cases);
    }

    static String loadSetupScript() {
        return RelayScripts.loadScript("plugin-setup.sh");
    }

    private static String renderCaseClause(String pattern, String event, Answer decision) {
        HookCommandOutput response = CLAUDE.encodeAnswer(event, decision);
        return "    " + pattern + ") say " + response.exitCode() + " " + POSIX.quote(response.stdout()) + " "
                + POSIX.quote(response.stderr()) + " ;;\n";
    }
}
