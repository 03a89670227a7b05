package dev.hookbeans.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.event.EventType;
import dev.hookbeans.settings.internal.HookSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsFileTests {

    private static final Path FILE = Path.of("settings.json");
    private static final String COMMAND_HANDLER = "{'type': 'command', 'command': 'true'}";

    record Case(String json, String code, boolean discarded, boolean fixable) {}

    static List<Case> listInvalidCases() {
        return List.of(
                new Case("{'model': 'a', // note\n}", "settings-unreadable", true, true),
                new Case("{'model': a}", "settings-unreadable", true, false),
                new Case("[]", "settings-unreadable", true, false),
                new Case("[".repeat(5000), "settings-unreadable", true, false),
                new Case("{'verbose': 'true'}", "settings-bad-value", true, true),
                new Case("{'model': null}", "settings-bad-value", true, false),
                new Case("{'cleanupPeriodDays': 0}", "settings-bad-value", true, false),
                new Case("{'permissions': {'deny': 'Bash(rm *)'}}", "settings-bad-value", true, true),
                new Case("{'permissions': {'deny': 'Read, Edit'}}", "settings-bad-value", true, false),
                new Case("{'permissions': {'defaultMode': 'accept-edits'}}", "settings-bad-value", true, true),
                new Case("{'statusLine': {'command': 'x'}}", "settings-bad-value", true, false),
                new Case("{'effortLevel': 'High'}", "settings-value-dropped", false, true),
                new Case("{'disable_all_hooks': true}", "settings-unknown-key", false, true),
                new Case("{'mcpServers': {}}", "settings-unknown-key", false, false),
                new Case("{'Stop': [{'hooks': [" + COMMAND_HANDLER + "]}]}", "settings-unknown-key", false, false),
                new Case("{'model': 'a', 'model': 'b'}", "settings-duplicate-key", false, false),
                new Case("{'permissions': {'defaultMode': 'auto'}}", "settings-wrong-scope", false, false),
                new Case("{'env': {'A': null}}", "settings-env-not-text", false, false),
                new Case("{'permissions': {'deny': ['bash(rm *']}}", "rule-dropped", false, true),
                new Case("{'permissions': {'deny': ['WebFetch(a.com)']}}", "rule-dropped", false, true),
                new Case("{'permissions': {'allow': [1]}}", "rule-dropped", false, false),
                new Case("{'permissions': {'allow': ['mcp__*']}}", "rule-dropped", false, false),
                new Case("{'PreToolUse': [{'hooks': [" + COMMAND_HANDLER + "]}]}", "hook-guard-malformed", true, true),
                new Case("{'hooks': {'PreToolUse': [" + COMMAND_HANDLER + "]}}", "hook-guard-malformed", true, true),
                new Case(
                        "{'hooks': {'PreToolUse': {'hooks': [" + COMMAND_HANDLER + "]}}}",
                        "hook-guard-malformed",
                        true,
                        true),
                new Case("{'hooks': [{'hooks': [" + COMMAND_HANDLER + "]}]}", "hook-guard-malformed", true, false),
                new Case(
                        createHookJson("PreToolUse", "'type': 'http', 'url': 'http://a:${P}'"),
                        "hook-guard-malformed",
                        true,
                        false),
                new Case(
                        createHookJson("Stop", "'type': 'prompt', 'prompt': 'a', 'timeout': '5'"),
                        "hook-malformed",
                        false,
                        true),
                new Case(createHookJson("Stop", "'type': 'script'"), "hook-malformed", false, false),
                new Case(
                        createHookJson("preToolUse", "'type': 'agent', 'prompt': 'a'"),
                        "hook-unknown-event",
                        false,
                        true),
                new Case(
                        createHookJson("Stop", "'type': 'agent', 'prompt': 'a', 'cwd': 'b'"),
                        "hook-unknown-key",
                        false,
                        false));
    }

    @ParameterizedTest
    @MethodSource("listInvalidCases")
    void reportsFindingAndFixResolvesIt(Case testCase) {
        SettingsFile file = parseSettings(testCase.json());
        assertThat(file.findings()).map(Finding::code).containsExactly(testCase.code());
        assertThat(file.isDiscarded()).isEqualTo(testCase.discarded());
        Finding finding = file.findings().get(0);
        assertThat(finding.fix().isPresent()).isEqualTo(testCase.fixable());
        finding.fix()
                .ifPresent(fix -> assertThat(
                                parseSettings(fix.text(FILE).orElseThrow()).findings())
                        .isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"'verbose': 1,", "// comment\n", "'list': [1,],", "'PreToolUse': 1,"})
    void rejectedFileRetainsOnlyItsRestrictions(String error) {
        SettingsFile file =
                parseSettings("{" + error + "'model': 'opus', 'permissions': {'allow': ['Read'], 'deny': ['Edit']},"
                        + "'sandbox': {'enabled': true}, 'hooks': {'Stop': [{'hooks': [" + COMMAND_HANDLER + "]}]}}");

        assertThat(file.get("").orElseThrow().value())
                .hasToString("{\"permissions\":{\"deny\":[\"Edit\"]},\"sandbox\":{\"enabled\":true}}");
        assertThat(file.lostHooks()).hasSize(1);
        assertThat(file.findings().getFirst().message())
                .contains("ignores this file, including 1 allow rule and 1 hook. Only its deny rules");
    }

    @Test
    void invalidRestrictionDiscardsEntireFile() {
        SettingsFile file = parseSettings("{'permissions': {'deny': ['Read', 'Edit']},\n 'sandbox': {'enabled': 1}}");

        assertThat(file.get("/permissions")).isEmpty();
        assertThat(file.findings().getFirst().origin().line()).isEqualTo(2);
        assertThat(file.findings().getFirst().message())
                .isEqualTo("`sandbox.enabled` must be true or false, but is a number. "
                        + "Claude Code ignores this whole file, including 2 deny rules.");
    }

    @Test
    void findingsContainNoSecrets() {
        String rule = "{'permissions': {'allow': ['Bash(API_KEY=hush12345 x']}}";
        for (String json : List.of(rule, "{'env': {'A': hush12345}}", "{'verbose': 'hush12345'}")) {
            assertThat(parseSettings(json).findings()).isNotEmpty().asString().doesNotContain("hush");
        }
    }

    @Test
    void allFiveHandlerTypesAreTyped() {
        List<HookHandler> handlers = List.of(
                HookHandler.command("node", "a.js").with("timeout", 1.5),
                HookHandler.http("http://localhost/a").with("onFailure", "block"),
                HookHandler.prompt("Done?"),
                HookHandler.agent("Check."),
                HookHandler.mcpTool("linter", "run"));
        var json = handlers.stream().map(HookHandler::json).toList();
        List<HookEntry> hooks =
                parseSettings("{'hooks': {'Stop': [{'hooks': " + json + "}]}}").hooks();
        assertThat(hooks).map(HookEntry::handler).isEqualTo(handlers);
        assertThat(hooks.get(0).handler().timeout()).contains(Duration.ofMillis(1500));
        assertThat(hooks.get(1).handler().blocksOnFailure()).isTrue();
        assertThat(((HookHandler.McpTool) hooks.get(4).handler()).server()).isEqualTo("linter");
    }

    @Test
    void eventNamesMatchEventTypes() {
        assertThat(EventType.known())
                .map(EventType::name)
                .containsExactlyInAnyOrderElementsOf(HookSettings.getEventNames());
    }

    private static String createHookJson(String event, String fields) {
        return "{'hooks': {'" + event + "': [{'hooks': [{" + fields + "}]}]}}";
    }

    private static SettingsFile parseSettings(String json) {
        return SettingsFile.of(SettingsScope.PROJECT, TextFile.of(FILE, json.replace('\'', '"')));
    }
}
