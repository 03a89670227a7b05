package dev.hookbeans.plugin.internal;

import static dev.hookbeans.plugin.internal.ScriptFindingType.SCRIPT_VARIABLE_UNSET;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.settings.HookEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds variables that a hook expects from Claude Code, and that it does not get. */
final class HookVariableCheck {

    /** Matches variable names that suggest a field of the event. Any other name may be a user-defined variable. */
    private static final Pattern EVENT_VARIABLE = Pattern.compile(
            "(CLAUDE_)?(TOOL_(INPUT|NAME|OUTPUT|RESULT|RESPONSE|ARG|PARAM|USE)\\w*|FILE_PATHS?|USER_PROMPT"
                    + "|HOOK_(EVENT|INPUT)\\w*)|CLAUDE_(TOOL|FILES?|(EDITED|MODIFIED|CHANGED)_FILES?|PROMPT|(BASH_)?COMMAND)");

    /**
     * Matches further names that are reported only in a command line, where no sourced file or caller can have set
     * them.
     */
    private static final Pattern INLINE_VARIABLE =
            Pattern.compile("CLAUDE_(TOOL_\\w+|SESSION_ID|SKILL_DIR|NOTIFICATION\\w*"
                    + "|MESSAGE|EVENT\\w*|TRANSCRIPT\\w*|WORKING_DIR\\w*|WORKSPACE\\w*|CWD|PROJECT_(ROOT|PATH)|(SUB)?AGENT_(NAME|TYPE|ID))"
                    + "|ARGUMENTS|FILE|file|file_path|tool_input|tool_name");

    /** A shell, Python or Node.js expression that reads a variable and has no non-empty shell default. */
    private static final Pattern REFERENCE = Pattern.compile(
            "(?:\\$\\{?|process\\.env\\.|(?:environ(?:\\.get)?|getenv)[(\\[]\\\\?[\"'])([A-Za-z_]\\w*+)(?!:?[-=][^}])");

    /** A template placeholder for a field of the event, unless it is the pattern of a {@code sed} substitution. */
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?<!\\bs[/|#])\\{\\{ ?(file(?:_?[pP]ath)?|tool[._][\\w.]++) ?}}");

    /** The event field that a variable's name suggests. The first match applies. */
    private static final List<Map.Entry<String, String>> FIELDS_BY_NAME_PART = List.of(
            Map.entry("FILE", "tool_input.file_path"),
            Map.entry("COMMAND", "tool_input.command"),
            Map.entry("TOOL_NAME", "tool_name"),
            Map.entry("TOOL_RES", "tool_response"),
            Map.entry("TOOL_OUTPUT", "tool_response"),
            Map.entry("PROMPT", "prompt"),
            Map.entry("SESSION", "session_id"),
            Map.entry("TRANSCRIPT", "transcript_path"),
            Map.entry("EVENT", "hook_event_name"),
            Map.entry("NOTIFICATION", "message"),
            Map.entry("MESSAGE", "message"),
            Map.entry("AGENT_ID", "agent_id"),
            Map.entry("AGENT", "agent_type"),
            Map.entry("CWD", "cwd"),
            Map.entry("WORKING_DIR", "cwd"));

    private static final Pattern STANDARD_INPUT_READ = Pattern.compile(
            "(?im)stdin|readFileSync\\(0|[(`] *+(timeout \\S++ )?(cat|jq)\\b|^ *+(cat *+$|jq\\b|read\\b)");
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^[ \\t]*+(#|//|\\*).*");
    private static final Pattern UNEXPANDED_ARGUMENT = Pattern.compile("\\$CLAUDE_\\w++|\\$\\{?HOME\\b}?");
    private static final Set<String> EVENTS_WITH_ENV_FILE =
            Set.of("SessionStart", "Setup", "CwdChanged", "FileChanged");

    private HookVariableCheck() {}

    static List<Finding> check(
            ConfiguredCommand command, List<TextFile> scripts, Set<String> definedVariables, boolean inPlugin) {
        HookEntry hook = command.getHook().orElseThrow();
        String commandLine = command.hasShell()
                ? command.getText()
                : command.streamWords().map(CommandWord::raw).collect(Collectors.joining(" "));
        List<String> inlineNames = findUnassignedVariables(commandLine)
                .filter(name -> !definedVariables.contains(name))
                .toList();
        List<Finding> findings = new ArrayList<>();
        createUnsetFinding(
                        command,
                        "the hook",
                        inlineNames.stream()
                                .filter(EVENT_VARIABLE.asMatchPredicate().or(INLINE_VARIABLE.asMatchPredicate())))
                .ifPresent(findings::add);
        for (TextFile script : scripts) {
            String source = COMMENT_LINE.matcher(script.text()).replaceAll("");
            // A script that also reads its standard input uses the variable as a fallback.
            if (!STANDARD_INPUT_READ.matcher(source).find()) {
                Stream<String> names = findUnassignedVariables(source)
                        .filter(EVENT_VARIABLE.asMatchPredicate())
                        .filter(name -> !definedVariables.contains(name) && !commandLine.contains(name + "="));
                createUnsetFinding(command, "the script `" + script.path().getFileName() + "`", names)
                        .ifPresent(findings::add);
            }
        }
        PLACEHOLDER
                .matcher(commandLine)
                .results()
                .findFirst()
                .ifPresent(placeholder -> findings.add(SCRIPT_VARIABLE_UNSET.createFinding(
                        command.getOrigin(),
                        "Claude Code does not replace `" + placeholder.group() + "`, so the command gets that text.",
                        suggestReplacement(placeholder.group(1)))));
        if (inlineNames.contains("CLAUDE_ENV_FILE") && !EVENTS_WITH_ENV_FILE.contains(hook.event())) {
            findings.add(SCRIPT_VARIABLE_UNSET.createFinding(
                    command.getOrigin(),
                    "`CLAUDE_ENV_FILE` is not set on " + hook.event() + ".",
                    "Move the hook to SessionStart."));
        }
        if (inlineNames.contains("CLAUDE_PLUGIN_DATA") && !inPlugin) {
            findings.add(SCRIPT_VARIABLE_UNSET.createFinding(
                    command.getOrigin(),
                    "`CLAUDE_PLUGIN_DATA` is set only for a plugin's hooks.",
                    "Use ${CLAUDE_PROJECT_DIR}."));
        }
        if (findings.isEmpty() && !command.hasShell() && !commandLine.matches("(?s).* (-[a-z]?[ce]|-Command) .*")) {
            command.streamWords()
                    .filter(word -> command.getInvocations().stream().noneMatch(each -> word.equals(each.script())))
                    .flatMap(word -> UNEXPANDED_ARGUMENT.matcher(word.raw()).results())
                    .findFirst()
                    .ifPresent(variable -> findings.add(SCRIPT_VARIABLE_UNSET.createFinding(
                            command.getOrigin(),
                            "`" + variable.group() + "` is passed literally in `args`, where no shell runs.",
                            "Write ${CLAUDE_PROJECT_DIR} or ${CLAUDE_PLUGIN_ROOT}, with braces, or remove `args`.")));
        }
        return findings;
    }

    private static Optional<Finding> createUnsetFinding(
            ConfiguredCommand command, String reader, Stream<String> names) {
        List<String> unsetNames = names.distinct().toList();
        return unsetNames.stream()
                .findFirst()
                .map(firstName -> SCRIPT_VARIABLE_UNSET.createFinding(
                        command.getOrigin(),
                        "Claude Code never sets `" + String.join("`, `", unsetNames) + "`, so " + reader
                                + " gets no value.",
                        suggestReplacement(firstName)));
    }

    private static String suggestReplacement(String name) {
        return switch (name) {
            case "CLAUDE_SKILL_DIR" ->
                "Use ${CLAUDE_PLUGIN_ROOT}, which is the directory of the skill or of its plugin.";
            case String _ when name.matches("CLAUDE_(PROJECT_|WORKSPACE).*") -> "Use ${CLAUDE_PROJECT_DIR}.";
            default ->
                "Read the event as JSON from standard input, as in `jq -r ."
                        + FIELDS_BY_NAME_PART.stream()
                                .filter(field -> name.toUpperCase(Locale.ROOT).contains(field.getKey()))
                                .map(Map.Entry::getValue)
                                .findFirst()
                                .orElse("tool_input")
                        + "`.";
        };
    }

    /**
     * Returns the variables that {@code source} reads but does not assign. A name that also occurs outside a reference
     * is assumed to be assigned there, as in {@code read name}.
     */
    private static Stream<String> findUnassignedVariables(String source) {
        Set<String> otherWords = Pattern.compile("(?<![\\w$.{/\"'])\\w++")
                .matcher(source)
                .results()
                .map(word -> word.group())
                .collect(Collectors.toSet());
        return REFERENCE
                .matcher(source)
                .results()
                .map(reference -> reference.group(1))
                .filter(name -> !otherWords.contains(name));
    }
}
