package dev.hookbeans.doctor.internal;

import static dev.hookbeans.doctor.internal.DoctorFindingType.*;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.HookHandler;
import dev.hookbeans.settings.SettingsScope;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds valid hooks that will not behave as configured. */
final class HookCheck {

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?([A-Z_][A-Z\\d_]*)");
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)https?://(localhost|127\\.[\\d.]+|\\[::1])(:\\d+)?([/?#].*)?");
    private static final Set<String> NEVER_IN_HEADERS = Set.of("CLAUDE_PROJECT_DIR", "CLAUDE_CODE_SESSION_ID");
    private static final Set<String> FAILURE_NEVER_BLOCKS = Set.of(
            EventType.STOP,
            EventType.SUBAGENT_STOP,
            EventType.SESSION_START,
            EventType.TASK_COMPLETED,
            EventType.TEAMMATE_IDLE);
    private static final Duration SUSPICIOUS_TIMEOUT = Duration.ofSeconds(5000);

    private final Map<String, String> variables;
    private final Set<Finding> findings = new LinkedHashSet<>();

    private HookCheck(Map<String, String> variables) {
        this.variables = variables;
    }

    /** Checks {@code hooks}, given the environment {@code variables} that Claude Code would have. */
    static List<Finding> run(List<HookEntry> hooks, Map<String, String> variables) {
        HookCheck check = new HookCheck(variables);
        Map<List<Object>, HookEntry> seen = new HashMap<>();
        for (HookEntry hook : hooks) {
            check.check(hook);
            HookEntry first = seen.putIfAbsent(List.of(hook.event(), Matcher.of(hook.matcher()), hook.handler()), hook);
            if (first != null) {
                String location = first.document().path().equals(hook.document().path())
                        ? "on line " + first.origin().line()
                        : "in " + first.scope().label() + " settings";
                check.addFinding(
                        HOOK_REPEATED,
                        hook,
                        "",
                        "The same handler is also declared " + location + ". It runs once.",
                        "Keep one.");
            }
        }
        return List.copyOf(check.findings);
    }

    private void check(HookEntry hook) {
        MatcherCheck matching = new MatcherCheck(hook);
        matching.checkMatcher().ifPresent(findings::add);
        matching.checkCondition().ifPresent(findings::add);
        if (!hook.isSupported()) {
            String message =
                    hook.event() + " skips " + hook.handler().type() + " hooks silently, so this one never runs.";
            addFinding(HOOK_TYPE_SKIPPED, hook, "/type", message, "Use a command hook.");
        } else if (hook.handler() instanceof HookHandler.Http http) {
            checkProxy(hook, http);
            checkVariables(hook, http);
        }
        checkOptions(hook);
    }

    private void checkProxy(HookEntry hook, HookHandler.Http http) {
        var url = LOOPBACK.matcher(http.url());
        if (!url.matches()
                || findVariable("HTTP_PROXY")
                        .or(() -> findVariable("HTTPS_PROXY"))
                        .isEmpty()) {
            return;
        }
        String host = url.group(1);
        Set<String> exemptions = Set.copyOf(
                List.of("*", host, host + Objects.toString(url.group(2), ""), host.replaceAll("[\\[\\]]", "")));
        if (Stream.of(findVariable("NO_PROXY").orElse("").split("[,\\s]+", -1)).noneMatch(exemptions::contains)) {
            addFinding(
                    HOOK_HTTP_PROXIED,
                    hook,
                    "/url",
                    "A proxy is set, so this request goes there instead of to " + host + ", and the hook fails.",
                    "Add " + host + " to NO_PROXY, in the shell or in the setting `env`.");
        }
    }

    private void checkVariables(HookEntry hook, HookHandler.Http http) {
        if (VARIABLE.matcher(http.url()).find()) {
            addFinding(
                    HOOK_HTTP_VARIABLE_EMPTY,
                    hook,
                    "/url",
                    "Variables are not expanded in `url`.",
                    "Write the literal URL.");
        }
        http.headers()
                .forEach((header, value) -> VARIABLE.matcher(value)
                        .results()
                        .map(use -> use.group(1))
                        .forEach(name -> {
                            String pointer = JsonDocument.pointer("/headers", header);
                            if (NEVER_IN_HEADERS.contains(name)) {
                                addFinding(
                                        HOOK_HTTP_VARIABLE_EMPTY,
                                        hook,
                                        pointer,
                                        name + " is always empty in a header.",
                                        "Read `cwd` and `session_id` from the request's body.");
                            } else if (!http.allowedEnvVars().contains(name)) {
                                addFinding(
                                        HOOK_HTTP_VARIABLE_EMPTY,
                                        hook,
                                        pointer,
                                        "The variable in `" + header + "` is sent as empty text.",
                                        "Name it in the hook's `allowedEnvVars`.");
                            }
                        }));
    }

    private void checkOptions(HookEntry hook) {
        JsonNode json = hook.handler().json();
        boolean async = json.path("async").asBoolean(false);
        if (json.path("once").asBoolean(false) && hook.scope() != SettingsScope.PLUGIN) {
            addFinding(
                    HOOK_OPTION_IGNORED,
                    hook,
                    "/once",
                    "`once` has no effect in settings: the hook runs every time.",
                    "Remove it.");
        }
        if (hook.handler().blocksOnFailure() && (async || FAILURE_NEVER_BLOCKS.contains(hook.event()))) {
            String where = async ? "with `async`" : "on " + hook.event();
            addFinding(
                    HOOK_OPTION_IGNORED, hook, "/onFailure", "`onFailure` blocks nothing " + where + ".", "Remove it.");
        }
        hook.handler()
                .timeout()
                .filter(timeout -> timeout.compareTo(SUSPICIOUS_TIMEOUT) >= 0)
                .ifPresent(timeout -> addFinding(
                        HOOK_TIMEOUT_LONG,
                        hook,
                        "/timeout",
                        "`timeout` is in seconds, so this is " + timeout.toMinutes() + " minutes.",
                        "Divide it by 1000 if you meant milliseconds."));
    }

    private Optional<String> findVariable(String name) {
        return Stream.of(name.toLowerCase(Locale.ROOT), name)
                .map(key -> variables.getOrDefault(key, ""))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private void addFinding(FindingType type, HookEntry hook, String member, String message, String action) {
        findings.add(type.createFinding(hook.document().origin(hook.pointer() + member), message, action));
    }
}
