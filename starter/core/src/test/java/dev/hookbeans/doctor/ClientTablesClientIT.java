package dev.hookbeans.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.component.ComponentKind;
import dev.hookbeans.component.FrontmatterField;
import dev.hookbeans.doctor.internal.BuiltInTools;
import dev.hookbeans.document.internal.JsonSchemaNode;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.settings.Settings;
import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Compares the tables that doctor uses with the pinned SDK's types, client and validator. */
class ClientTablesClientIT {

    private static final JsonNode SETTINGS_TABLE = JsonSchemaNode.loadTable(Settings.class, "keys.jsonc");
    private static final Pattern MEMBER = Pattern.compile("( +)(?:(\\[k: string])|'?([\\w$-]+)'?\\??):.*");

    @TempDir
    Path root;

    @Test
    void tableDescribesPinnedVersion() throws IOException {
        assertThat(Files.readString(
                        RepositoryFiles.resolveTool("claude/node_modules/@anthropic-ai/claude-code/package.json")))
                .contains("\"version\": \"" + Settings.clientVersion() + "\"");
    }

    @Test
    void settingsTableHasEveryKeyOfSdk() throws IOException {
        Set<String> missingKeys = readMemberPaths("export declare interface Settings {");
        assertThat(missingKeys).hasSizeGreaterThan(400);

        missingKeys.removeAll(listSettingsPaths());

        assertThat(missingKeys).isEmpty();
    }

    /** The SDK does not declare the listed keys. A key that a new version removes appears here. */
    @Test
    void settingsTableHasOnlyListedKeysBeyondSdk() throws IOException {
        Set<String> sdkKeys = readMemberPaths("export declare interface Settings {");

        assertThat(listSettingsPaths().stream()
                        .filter(path -> !sdkKeys.contains(path))
                        .filter(path -> path.lastIndexOf('/') == 0
                                || sdkKeys.contains(path.substring(0, path.lastIndexOf('/')))))
                .containsExactlyInAnyOrder("""
                        /autoCompactOfferAnswer /autoCompactRaisedForLoad /awaySummaryEnabled /breakReminder
                        /clawdFileProgressEnabled /doneMeansMerged /hooks/*/hooks/cloud /hooks/*/hooks/rewakeMessage
                        /hooks/*/hooks/rewakeSummary /modelProposedGoals
                        /permissions/blockFileToolReadsOutsideWorkingDirectories /policyHelpers /precomputeArmTokens
                        /quietHours /remoteControl /remoteMessageReceipts /remoteTools /responseComparisonEnabled
                        /sandbox/credentials/inject /sandbox/enabledPlatforms /sandbox/filesystem/allow/access
                        /sandbox/filesystem/allow/reason /sandbox/filesystem/allow/yesLasts
                        /sandbox/filesystem/deny/reason /sandbox/filesystem/deny/yesLasts
                        /sandbox/network/allow/reason /sandbox/network/allow/unless /sandbox/network/allow/yesCovers
                        /sandbox/network/allow/yesLasts /sandbox/windows /skipWorkflowUsageWarning
                        /totalTokensReminder /totalTokensReminderAfterUserTurn /totalTokensReminderBudget""".split("\\s+"));
    }

    /** The body is the prompt; {@code name}, {@code color}, {@code hooks} and {@code isolation} exist only in files. */
    @Test
    void agentFieldsDifferFromSdkOnlyByListedFields() throws IOException {
        Set<String> sdkFields = readMemberPaths("export declare type AgentDefinition = {");
        List<String> fields = ComponentKind.AGENT.fields().stream()
                .map(FrontmatterField::key)
                .map("/"::concat)
                .toList();

        assertThat(Stream.concat(sdkFields.stream(), fields.stream())
                        .filter(field -> sdkFields.contains(field) != fields.contains(field)))
                .containsExactlyInAnyOrder(
                        "/prompt",
                        "/name",
                        "/color",
                        "/hooks",
                        "/isolation",
                        "/criticalSystemReminder_EXPERIMENTAL",
                        "/autoCompactWindow",
                        "/observer",
                        "/observerMessage");
    }

    @Test
    void validatorKnowsEveryManifestField() {
        ObjectNode manifest = JsonNodeFactory.instance.objectNode().put("notAField", true);
        JsonSchemaNode.loadTable(Plugin.class, "schemas.jsonc")
                .path("manifest")
                .propertyNames()
                .forEach(name -> manifest.put(name.replaceFirst("[!?]$", ""), "a"));
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            Path file = testEnvironment.writeFile("plugin/.claude-plugin/plugin.json", manifest.toString());

            String output = testEnvironment
                    .run(List.of(RepositoryFiles.resolveClaude().toString(), "plugin", "validate", file.toString()))
                    .out();

            assertThat(Pattern.compile("Unknown field '([^']+)'")
                            .matcher(output)
                            .results()
                            .map(match -> match.group(1)))
                    .as(output)
                    .containsExactly("notAField");
        }
    }

    @Test
    void builtInToolsAgentsAndSkillsOfSessionAreKnown() {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(root)) {
            JsonNode session = new ClaudeSession(testEnvironment)
                    .rigArguments("--env", "ENABLE_TOOL_SEARCH=false")
                    .run()
                    .json()
                    .findParent("slash_commands");

            assertThat(session.path("tools").valueStream().map(JsonNode::asString))
                    .isNotEmpty()
                    .allMatch(BuiltInTools::exists);
            assertThat(session.path("agents").valueStream().map(JsonNode::asString))
                    .isNotEmpty()
                    .isSubsetOf(BuiltInTools.AGENTS);
            assertThat(session.path("skills").valueStream().map(JsonNode::asString))
                    .isNotEmpty()
                    .isSubsetOf(BuiltInTools.SKILLS);
        }
    }

    /** The paths of a type's members at any depth. The file is generated, so indentation shows the nesting. */
    private static Set<String> readMemberPaths(String declaration) throws IOException {
        List<String> lines = Files.readAllLines(
                RepositoryFiles.resolveTool("claude/node_modules/@anthropic-ai/claude-agent-sdk/sdk.d.ts"));
        TreeMap<Integer, String> namesByIndent = new TreeMap<>();
        Set<String> paths = new TreeSet<>();
        for (int i = lines.indexOf(declaration) + 1; !lines.get(i).startsWith("}"); i++) {
            Matcher member = MEMBER.matcher(lines.get(i));
            if (member.matches()) {
                namesByIndent.tailMap(member.group(1).length()).clear();
                namesByIndent.put(member.group(1).length(), member.group(2) == null ? member.group(3) : "*");
                paths.add("/" + String.join("/", namesByIndent.values()));
            }
        }
        paths.removeIf(path -> path.endsWith("/*"));
        return paths;
    }

    private static Set<String> listSettingsPaths() {
        List<String> paths = new ArrayList<>();
        collectPaths(SETTINGS_TABLE.required("settings"), "", paths);
        collectPaths(SETTINGS_TABLE.required("hookGroups"), "/hooks/*", paths);
        paths.removeIf(path -> path.endsWith("/*"));
        return new TreeSet<>(paths);
    }

    private static void collectPaths(JsonNode schema, String parentPath, List<String> paths) {
        if (schema.isString()) {
            Stream.of(schema.asString().split(" \\| ", -1))
                    .filter(alternative -> alternative.startsWith("@"))
                    .forEach(reference ->
                            collectPaths(SETTINGS_TABLE.required(reference.substring(1)), parentPath, paths));
        } else if (schema.isArray()) {
            collectPaths(schema.get(0), parentPath, paths);
        } else if (schema.has("cases")) {
            paths.add(parentPath + "/" + schema.path("by").asString());
            schema.path("cases").forEach(alternative -> collectPaths(alternative, parentPath, paths));
        } else {
            schema.forEachEntry((name, member) -> {
                if (!name.matches("\\.\\.\\.|exactlyOne")) {
                    paths.add(parentPath + "/" + name.replaceFirst("[!?]$", ""));
                    collectPaths(member, paths.getLast(), paths);
                }
            });
        }
    }
}
