package dev.hookbeans.daemon.internal;

import static dev.hookbeans.agent.internal.ShellQuoting.POSIX;

import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.agent.internal.AgentAdapter;
import dev.hookbeans.dispatch.DispatchOptions;
import dev.hookbeans.event.Answer;
import dev.hookbeans.event.Answer.Field;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.internal.EventCodec;
import dev.hookbeans.event.internal.WithheldOutput;
import dev.hookbeans.internal.OwnerOnlyFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes an application's relay scripts for bash and PowerShell, each with a file of application-specific settings. */
public final class RelayScripts {

    /** How long a relay waits for the application to start. */
    public static final int START_SECONDS = 45;

    /** The total startup timeout. After {@link #START_SECONDS} it continues with no relay waiting. */
    public static final int START_LIMIT_SECONDS = 600;

    /** The minimum interval between the beginning of a failed start and the next attempt. */
    static final int RETRY_SECONDS = 20;

    /** The environment variables that the relay sends with each event, in addition to the declared ones. */
    private static final List<String> INHERITED_VARIABLES =
            List.of("PATH", "JAVA_HOME", "USER", "LOGNAME", "TZ", "TMPDIR");

    /**
     * The environment variables that are captured at install time, so that the application uses the state directory
     * that contains its relay.
     */
    private static final List<String> FIXED_VARIABLES =
            List.of("HOME", "USERPROFILE", "XDG_STATE_HOME", "HOOKBEANS_MANAGED_DIR");

    private static final Pattern INCLUDE = Pattern.compile("(?m)^# include: (\\S+)$");

    private static final HookCommandOutput PASS = HookCommandOutput.of("{}");

    private RelayScripts() {}

    static void write(HookInstallation application, ApplicationDescriptor registration) {
        OwnerOnlyFiles.write(
                application.getDirectory().resolve("application"), renderBashSettings(application, registration));
        OwnerOnlyFiles.write(application.getDirectory().resolve("recover"), loadScript("recover.sh"));
        OwnerOnlyFiles.write(application.getDirectory().resolve("end"), "\0"); // For cat to send after a large event.
        OwnerOnlyFiles.write(
                application.getDirectory().resolve("application.json"),
                renderPowerShellSettings(application, registration));
        OwnerOnlyFiles.write(
                application.getDirectory().resolve("relay.ps1"),
                loadScript("relay.ps1")
                        .replace(
                                "$sessionNames = @()",
                                "$sessionNames = -split '" + String.join(" ", getInheritedVariables(registration))
                                        + "'"));
        String sessionFields = getInheritedVariables(registration).stream()
                .map(name -> "\"env.%s=${%s-}\"".formatted(name, name))
                .collect(Collectors.joining(" "));
        OwnerOnlyFiles.write(
                application.getRelayScript(),
                loadScript("relay.sh").replace("session=()", "session=(" + sessionFields + ")"));
    }

    private static String renderBashSettings(HookInstallation application, ApplicationDescriptor registration) {
        return """
                # Written by Hookbeans, and read by ./recover.
                dir=%s
                java=%s
                jar=%s
                start_seconds=%s
                start_limit_seconds=%s
                retry_seconds=%s
                declared=(%s)
                inherited=(%s)
                fixed=(%s)

                answer() {
                  case "$1 $agent $event" in
                %s    *) say 0 '{}' '' ;;
                  esac
                }
                """.formatted(
                        POSIX.quote(application.getDirectory()),
                        POSIX.quote(registration.launch().java()),
                        POSIX.quote(registration.jar()),
                        START_SECONDS,
                        START_LIMIT_SECONDS,
                        RETRY_SECONDS,
                        quoteWords(getDeclaredVariables(registration).stream()),
                        quoteWords(getInheritedVariables(registration).stream()),
                        quoteWords(getFixedVariables(application, registration).entrySet().stream()),
                        createFallbackResponses(application, registration).entrySet().stream()
                                .map(entry -> renderCaseClause(entry.getKey(), entry.getValue()))
                                .collect(Collectors.joining()));
    }

    private static String renderPowerShellSettings(HookInstallation application, ApplicationDescriptor registration) {
        return EventCodec.getMapper()
                .writeValueAsString(Map.of(
                        "dir",
                        application.getDirectory(),
                        "java",
                        registration.launch().java(),
                        "jar",
                        registration.jar(),
                        "startSeconds",
                        START_SECONDS,
                        "startLimitSeconds",
                        START_LIMIT_SECONDS,
                        "retrySeconds",
                        RETRY_SECONDS,
                        "declared",
                        getDeclaredVariables(registration),
                        "fixed",
                        getFixedVariables(application, registration),
                        "answers",
                        createFallbackResponses(application, registration)));
    }

    private static List<String> getInheritedVariables(ApplicationDescriptor registration) {
        return Stream.concat(INHERITED_VARIABLES.stream(), getDeclaredVariables(registration).stream())
                .distinct()
                .toList();
    }

    /**
     * Returns the declared variable names, excluding those that the relay sets itself. They are validated again here
     * because they are inserted into a script.
     */
    private static List<String> getDeclaredVariables(ApplicationDescriptor registration) {
        return registration.launch().variables().stream()
                .filter(name ->
                        name.matches("[A-Za-z_]\\w*") && !FIXED_VARIABLES.contains(name) && !name.equals("LC_ALL"))
                .toList();
    }

    private static Map<String, String> getFixedVariables(
            HookInstallation application, ApplicationDescriptor registration) {
        Map<String, String> variables = new TreeMap<>(application.environment().variables());
        variables.keySet().retainAll(FIXED_VARIABLES);
        variables.put(SessionWorkers.DECLARED_VARIABLE, String.join(" ", getDeclaredVariables(registration)));
        return variables;
    }

    /** Returns the relay's fallback responses, keyed by situation, agent and event. Empty responses are omitted. */
    private static Map<String, HookCommandOutput> createFallbackResponses(
            HookInstallation application, ApplicationDescriptor registration) {
        String recoveryInstructions = application.getRecoveryInstructions(registration.jar());
        DispatchOptions options = DispatchOptions.of(application.name()).withRecoveryInstructions(recoveryInstructions);
        String denialReason = options.formatDenialReason("@CAUSE@");
        String withheldCause = options.formatWithheldCause("@CAUSE@");
        String off = "Hookbeans: the hooks of " + application.name() + " are off. Turn them on with `"
                + registration.formatCommandLine("on") + "`.";
        String unavailable = "Hookbeans: the hooks of " + application.name() + " are not running: @CAUSE@. See "
                + application.getLogFile() + ", or turn them off with `" + registration.formatCommandLine("off") + "`.";
        Map<String, HookCommandOutput> responses = new LinkedHashMap<>();
        for (AgentAdapter agent : AgentAdapter.all()) {
            for (String event : agent.getEvents()) {
                String keySuffix = " " + agent.name() + " " + event;
                if (EventType.GUARDED.contains(event)) {
                    responses.put("refuse" + keySuffix, agent.encodeAnswer(event, Answer.refusal(event, denialReason)));
                }
                if (event.equals(EventType.POST_TOOL_USE)) {
                    responses.put(
                            "refuse" + keySuffix, agent.encodeAnswer(event, Answer.refusal(event, withheldCause)));
                }
                responses.put("off" + keySuffix, agent.encodeAnswer(event, createStartNotice(event, off)));
                responses.put(
                        "unavailable" + keySuffix, agent.encodeAnswer(event, createStartNotice(event, unavailable)));
            }
        }
        for (String tool : WithheldOutput.TOOL_NAMES) {
            responses.put(
                    "withhold-" + tool + " claude " + EventType.POST_TOOL_USE,
                    AgentAdapter.named("claude")
                            .encodeAnswer(EventType.POST_TOOL_USE, WithheldOutput.createAnswer(tool, withheldCause)));
        }
        responses.values().removeIf(PASS::equals);
        return responses;
    }

    /** Returns a decision that shows {@code notice} if {@code event} is SessionStart, and otherwise a pass. */
    public static Answer createStartNotice(String event, String notice) {
        return event.equals(EventType.SESSION_START) ? Answer.PASS.with(Field.SYSTEM_MESSAGE, notice) : Answer.PASS;
    }

    private static String renderCaseClause(String situation, HookCommandOutput response) {
        return "    " + POSIX.quote(situation) + ") say "
                + quoteWords(Stream.of(response.exitCode(), response.stdout(), response.stderr())) + " ;;\n";
    }

    private static String quoteWords(Stream<?> words) {
        return words.map(POSIX::quote).collect(Collectors.joining(" "));
    }

    /**
     * Reads a script resource, and replaces each line {@code # include: FILE} with that script, without its shebang.
     */
    public static String loadScript(String name) {
        return INCLUDE.matcher(readResource(name))
                .replaceAll(include ->
                        Matcher.quoteReplacement(readResource(include.group(1)).replaceFirst("#!.*\n", "")));
    }

    private static String readResource(String name) {
        try (InputStream in = Objects.requireNonNull(RelayScripts.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
