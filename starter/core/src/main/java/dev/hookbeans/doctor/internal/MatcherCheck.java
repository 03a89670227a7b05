package dev.hookbeans.doctor.internal;

import static dev.hookbeans.doctor.internal.DoctorFindingType.*;

import dev.hookbeans.document.EditPlan;
import dev.hookbeans.document.Finding;
import dev.hookbeans.document.FindingType;
import dev.hookbeans.document.JsonEdit;
import dev.hookbeans.document.Secrets;
import dev.hookbeans.document.internal.NameSuggester;
import dev.hookbeans.event.EventType;
import dev.hookbeans.event.Matcher;
import dev.hookbeans.settings.HookEntry;
import dev.hookbeans.settings.PermissionRule;
import dev.hookbeans.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Finds matchers and {@code if} conditions that can never match. */
final class MatcherCheck {

    private static final List<String> COMPACTIONS = List.of("manual", "auto");

    /** The valid matcher values of each event that has a fixed set. */
    private static final Map<String, List<String>> MATCHER_VALUES = Map.of(
            EventType.SESSION_START, List.of("startup", "resume", "clear", "compact", "fork"),
            EventType.SETUP, List.of("init", "maintenance"),
            EventType.SESSION_END,
                    List.of("clear", "resume", "logout", "prompt_input_exit", "other", "bypass_permissions_disabled"),
            EventType.PRE_COMPACT, COMPACTIONS,
            EventType.POST_COMPACT, COMPACTIONS);

    private static final Pattern RULE = Pattern.compile("([A-Z]\\w+)\\((?!\\?)[^|]+\\)");
    private static final Pattern FILE_PATTERN = Pattern.compile("(?s).*(/|\\\\\\.|\\*\\.\\w|==).*");
    private static final Pattern WORDS_ONLY = Pattern.compile("\\^?\\(?[\\w|]+\\)?\\$|\\^[\\w(|)]+");

    private final HookEntry hook;
    private final EventType event;
    private final Matcher matcher;

    MatcherCheck(HookEntry hook) {
        this.hook = hook;
        this.event = EventType.named(hook.event());
        this.matcher = Matcher.of(hook.matcher());
    }

    Optional<Finding> checkMatcher() {
        String text = hook.matcher();
        if (matcher.matchesAll() || hook.event().equals(EventType.FILE_CHANGED)) {
            return Optional.empty();
        }
        if (event.matchedField().isEmpty()) {
            return Optional.of(createFinding(
                            HOOK_MATCHER_IGNORED,
                            "has no effect on " + event.name() + ": the hook runs every time.",
                            "Remove it."))
                    .filter(ignored -> !matcher.matches(""));
        }
        if (event.isToolEvent()
                && RULE.matcher(text).matches()
                && matchesNone(BuiltInTools.ALL)
                && BuiltInTools.exists(PermissionRule.parse(text).tool())) {
            return Optional.of(createFinding(
                            HOOK_MATCHER_NEVER_MATCHES,
                            "is a permission rule, but a matcher tests only the tool's name. The hook never runs.",
                            "Keep the tool as the matcher, and put the rule in each handler's `if`.")
                    .withFix(this::moveToCondition));
        }
        if (!matcher.isValid()) {
            return Optional.of(createFinding(
                    HOOK_MATCHER_INVALID,
                    "is not a valid JavaScript regular expression. The hook never runs.",
                    event.isToolEvent()
                            ? "List tools, as in Edit|Write. To filter by file, use `if`, as in Edit(*.java)."
                            : "Correct it; any text is .*, not *."));
        }
        List<String> validValues =
                event.isToolEvent() ? BuiltInTools.ALL : MATCHER_VALUES.getOrDefault(event.name(), List.of());
        if (validValues.isEmpty()) {
            return Optional.empty();
        }
        return matcher.names().isEmpty() ? checkExpression(validValues) : checkNames(validValues);
    }

    private Optional<Finding> checkExpression(List<String> validValues) {
        String text = hook.matcher();
        // Any other expression may be meant for an MCP tool, whose names we cannot know.
        boolean cannotMatchMcpTool = !event.isToolEvent()
                || FILE_PATTERN.matcher(text).matches()
                || (WORDS_ONLY.matcher(text).matches() && text.startsWith("^") && !text.contains("mcp"));
        String subject = event.isToolEvent() ? "tool's name" : "value that " + event.name() + " has";
        return cannotMatchMcpTool && matchesNone(validValues)
                ? Optional.of(createFinding(
                        HOOK_MATCHER_NEVER_MATCHES,
                        "fits no " + subject + ". The hook never runs.",
                        formatAdvice(validValues)))
                : Optional.empty();
    }

    private Optional<Finding> checkNames(List<String> validValues) {
        List<String> unknown = matcher.names().stream()
                .filter(name -> !validValues.contains(name) && !(event.isToolEvent() && name.matches("mcp__.+__.+")))
                .filter(name -> !event.isToolEvent() || name.startsWith("mcp__") || !BuiltInTools.exists(name))
                .toList();
        boolean neverMatches = unknown.size() == matcher.names().size();
        String name = unknown.stream()
                .filter(each -> neverMatches || !BuiltInTools.REMOVED.contains(each))
                .findFirst()
                .orElse(null);
        if (name == null) {
            return Optional.empty();
        }
        String effect = neverMatches ? "The hook never runs." : "The hook runs only for the other names.";
        if (name.startsWith("mcp__")) {
            String all = name.replaceFirst("__$", "") + "__.*";
            Finding finding = createFinding(
                    HOOK_MATCHER_NEVER_MATCHES,
                    "is compared with whole tool names, and `" + name + "` is a server. " + effect,
                    "Write " + all + ".");
            return Optional.of(
                    matcher.names().size() == 1
                            ? finding.withFix(() -> setMatcher(all).plan())
                            : finding);
        }
        Optional<String> suggestion = NameSuggester.findClosestName(name, validValues);
        Finding finding = createFinding(
                HOOK_MATCHER_NEVER_MATCHES,
                "names `" + name + "`, which Claude Code " + Settings.clientVersion() + " does not have. " + effect,
                suggestion.map(word -> "Write `" + word + "`.").orElse(formatAdvice(validValues)));
        return Optional.of(suggestion
                .filter(word -> NameSuggester.isSameNormalizedName(word, name))
                .map(word -> finding.withFix(
                        () -> setMatcher(hook.matcher().replaceAll("(?<![\\w-])" + name + "(?![\\w-])", word))
                                .plan()))
                .orElse(finding));
    }

    Optional<Finding> checkCondition() {
        return hook.handler()
                .condition()
                .filter(text -> !text.isEmpty())
                .flatMap(this::findUnsatisfiableReason)
                .map(reason -> HOOK_CONDITION_NEVER_HOLDS.createFinding(
                        hook.document().origin(hook.pointer() + "/if"),
                        "This `if` " + reason + ", so the hook never runs.",
                        event.isToolEvent()
                                ? "Write one rule for a tool that the matcher takes, as in Bash(git *). For more, repeat the handler."
                                : "Remove it."));
    }

    private Optional<String> findUnsatisfiableReason(String condition) {
        String tool = PermissionRule.parse(condition).tool();
        if (!event.isToolEvent()) {
            return Optional.of("tests a tool call, and " + event.name() + " has none");
        }
        if (tool.matches("(?s).*[|, ].*") || condition.matches("(?s).*\\) *(\\|+|,|&&) *[A-Z]\\w*(\\(.*\\))?")) {
            return Optional.of("joins several rules");
        }
        if (!BuiltInTools.exists(tool) && !tool.contains("*")) {
            return Optional.of("names no tool that Claude Code has");
        }
        // Rules for Edit and Read also apply to the other tools that change or search files.
        boolean oneTool = BuiltInTools.ALL.contains(tool) && !tool.matches("Edit|Read");
        return Optional.of("is about " + tool + ", which the matcher does not take")
                .filter(reason -> oneTool && !matcher.matches(tool));
    }

    private EditPlan moveToCondition() {
        JsonEdit edit = setMatcher(PermissionRule.parse(hook.matcher()).tool());
        JsonNode handlers = hook.document().at(hook.groupPointer() + "/hooks");
        if (handlers.valueStream().anyMatch(handler -> !handler.isObject() || handler.has("if"))) {
            return EditPlan.none();
        }
        IntStream.range(0, handlers.size())
                .forEach(i -> edit.set(hook.groupPointer() + "/hooks/" + i + "/if", hook.matcher()));
        return edit.plan();
    }

    private JsonEdit setMatcher(String text) {
        return hook.document().edit().set(hook.groupPointer() + "/matcher", text);
    }

    private boolean matchesNone(List<String> validValues) {
        return validValues.stream().noneMatch(matcher::matches);
    }

    private String formatAdvice(List<String> validValues) {
        return event.isToolEvent()
                ? "List tools, as in Edit|Write. To filter by file or command, use `if`, as in Edit(*.java)."
                : "Use one of " + String.join(", ", validValues) + ".";
    }

    private Finding createFinding(FindingType type, String predicate, String action) {
        return type.createFinding(
                hook.document().origin(hook.groupPointer() + "/matcher"),
                "The matcher `" + Secrets.mask(hook.matcher()) + "` " + predicate,
                action);
    }
}
