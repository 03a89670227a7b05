package dev.hookbeans.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.document.FileView;
import dev.hookbeans.document.JsonDocument;
import dev.hookbeans.settings.internal.SettingsSchema;
import dev.hookbeans.testsupport.ClaudeControlClient;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Compares merged settings with the Agent SDK and Claude Code, on randomly generated stacks of settings files.
 * {@code -Dsettings.seed}, {@code -Dsettings.sdkStacks} and {@code -Dsettings.clientStacks} set the seed and counts.
 */
class SettingsClientIT {

    private static final long SEED = Long.getLong("settings.seed", 1);
    private static final List<String> FILES = List.of(
            "home/.claude/settings.json",
            "project/.claude/settings.json",
            "project/.claude/settings.local.json",
            "overlay.json",
            "managed/managed-settings.json",
            "managed/managed-settings.d/10-a.json",
            "managed/managed-settings.d/9-a.json",
            "managed/managed-settings.d/.hidden.json");

    @TempDir
    Path root;

    TestEnvironment testEnvironment;
    final List<String> differences = new ArrayList<>();

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.offline(root).withManagedDirectory();
    }

    @AfterEach
    void tearDown() {
        testEnvironment.close();
    }

    @Test
    void effectiveSettingsMatchSdk() throws Exception {
        List<Path> stacks = IntStream.range(0, Integer.getInteger("settings.sdkStacks", 500))
                .mapToObj(number -> generateStack("stack" + number + "/", SEED * 100_000 + number))
                .toList();
        compareWithSdk(stacks);
    }

    /** Random stacks rarely cover these values, and a wrong fallback misreports a managed restriction. */
    @Test
    void managedFallbacksMatchSdk() throws Exception {
        List<Path> stacks = new ArrayList<>();
        for (String pointer : SettingsSchema.MANAGED_FALLBACKS.keySet()) {
            for (String value : List.of("null", "1.5")) {
                String json = value;
                for (JsonPointer at = JsonPointer.compile(pointer); !at.matches(); at = at.head()) {
                    json = "{\"" + at.last().getMatchingProperty() + "\": " + json + "}";
                }
                String directory = "policy" + stacks.size();
                testEnvironment.writeFile(directory + "/project/README", "");
                testEnvironment.writeFile(directory + "/managed/managed-settings.json", json);
                stacks.add(root.resolve(directory));
            }
        }
        compareWithSdk(stacks);
    }

    private void compareWithSdk(List<Path> stacks) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                "node",
                Path.of(getClass().getResource("resolve-stacks.mjs").toURI()).toString(),
                RepositoryFiles.resolveTool("claude/node_modules/@anthropic-ai/claude-agent-sdk/sdk.mjs")
                        .toString(),
                root.resolve("managed").toString()));
        stacks.forEach(stack -> command.add(stack.toString()));
        testEnvironment.getVariables().merge("PATH", ":" + System.getenv("PATH"), String::concat);

        TestEnvironment.Result result = testEnvironment.run(command);

        List<String> lines = result.out().lines().toList();
        assertThat(lines).as(result.err()).hasSameSizeAs(stacks);
        for (int i = 0; i < stacks.size(); i++) {
            compareSettings(
                    loadSettings(stacks.get(i), false), JsonMapper.shared().readTree(lines.get(i)));
        }
        assertThat(differences).isEmpty();
    }

    @Test
    void effectiveSettingsMatchClaudeCode() throws IOException {
        for (int number = 0; number < Integer.getInteger("settings.clientStacks", 25); number++) {
            for (String file : FILES) {
                Files.deleteIfExists(root.resolve(file));
            }
            testEnvironment.writeFile("overlay.json", "{}");
            generateStack("", -SEED * 100_000 - number);
            compareSettings(
                    loadSettings(root, true), sendControlRequest("get_settings").path("effective"));
        }
        assertThat(differences).isEmpty();
    }

    @Test
    void reportsOnlyValuesThatClaudeCodeApplies() {
        testEnvironment.writeFile("overlay.json", "{}");
        testEnvironment.writeFile(
                FILES.get(0), "{\"maxEffortLevel\": \"low\", \"permissions\": {\"defaultMode\": \"plan\"}}");
        testEnvironment.writeFile(
                FILES.get(1), "{\"maxEffortLevel\": \"max\", \"allowManagedPermissionRulesOnly\": true}");
        testEnvironment.writeFile(
                FILES.get(2), "{\"effortLevel\": \"high\", \"permissions\": {\"defaultMode\": \"bypassPermissions\"}}");
        Settings settings = loadSettings(root, true);

        assertThat(sendControlRequest("get_settings").at("/applied/effort"))
                .isEqualTo(settings.effective().path("maxEffortLevel"));
        assertThat(sendControlRequest("initialize")
                        .path("current_permission_mode")
                        .asString())
                .isEqualTo(settings.permissions().defaultMode());
        assertThat(sendControlRequest("list_permission_rules")
                        .at("/state/managedOnly")
                        .asBoolean())
                .isEqualTo(settings.permissions().managedOnly().isPresent());
    }

    @Test
    void claudeCodeAcceptsEveryFixedFile() {
        testEnvironment.writeFile("overlay.json", "{}");
        for (var testCase : SettingsFileTests.listInvalidCases()) {
            if (testCase.fixable()) {
                Path file =
                        testEnvironment.writeFile(FILES.get(1), testCase.json().replace('\'', '"'));
                testEnvironment.writeFile(
                        FILES.get(1),
                        loadSettings(root, true)
                                .findings()
                                .get(0)
                                .fix()
                                .orElseThrow()
                                .text(file)
                                .orElseThrow());
                assertThat(sendControlRequest("get_settings").path("effective"))
                        .as(testCase.json())
                        .isNotEmpty()
                        .isEqualTo(JsonDocument.read(file).root());
            }
        }
    }

    private JsonNode sendControlRequest(String request) {
        return ClaudeControlClient.sendRequest(
                testEnvironment,
                request,
                "--settings",
                root.resolve("overlay.json").toString());
    }

    private Path generateStack(String directory, long seed) {
        Random random = new Random(new Random(seed).nextLong());
        RandomSettings settings = new RandomSettings(random);
        testEnvironment.writeFile(directory + "project/README", "");
        for (String file : FILES) {
            if (random.nextInt(file.startsWith("managed") ? 3 : 1 + random.nextInt(2)) == 0) {
                ObjectNode content = settings.generateFile();
                if (directory.isEmpty()) {
                    // Claude Code does not start if its sandbox is unavailable or no provider is allowed.
                    content.remove(List.of("sandbox", "allowedProviders"));
                }
                testEnvironment.writeFile(
                        directory + file, settings.serializeFile(content, file.matches("(managed|overlay).*")));
            }
        }
        return root.resolve(directory);
    }

    private static Settings loadSettings(Path stack, boolean overlay) {
        UserEnvironment environment = UserEnvironment.isolated(stack.resolve("home"))
                .with("HOOKBEANS_MANAGED_DIR", stack.resolve("managed").toString());
        Optional<Path> file = Optional.of(stack.resolve("overlay.json")).filter(_ -> overlay);
        return Settings.load(stack.resolve("project"), environment, file, FileView.disk());
    }

    /** The SDK and Claude Code also report values that are not applied. These are removed from both trees. */
    private void compareSettings(Settings settings, JsonNode expected) {
        JsonNode actual = settings.effective();
        for (SettingsFile file : settings.files()) {
            List<String> unapplied = new ArrayList<>(SettingsSchema.VALUES_BY_STRICTNESS.propertyNames());
            SettingsSchema.ALLOWED_SCOPES.forEach((pointer, scopes) -> {
                if (!scopes.contains(file.scope().label())) {
                    unapplied.add(pointer);
                }
            });
            for (String pointer : file.scope() == SettingsScope.MANAGED ? List.<String>of() : unapplied) {
                if (containsPointer(file, pointer)) {
                    String key = JsonPointer.compile(pointer).getMatchingProperty();
                    List.of(actual, expected)
                            .forEach(tree -> ((ObjectNode) tree)
                                    .remove(SettingsSchema.ALIASES.path(key).asString(key)));
                }
            }
        }
        collectDifferences(settings, "", actual, expected);
    }

    private static boolean containsPointer(SettingsFile file, String pointer) {
        try {
            return !JsonDocument.parseLenient(file.text()).at(pointer).isMissingNode();
        } catch (DocumentException.Parse _) {
            return false;
        }
    }

    private void collectDifferences(Settings settings, String pointer, JsonNode actual, JsonNode expected) {
        if (actual.isObject() && expected.isObject()) {
            TreeSet<String> keys = new TreeSet<>(actual.propertyNames());
            keys.addAll(expected.propertyNames());
            keys.forEach(
                    key -> collectDifferences(settings, pointer + "/" + key, actual.path(key), expected.path(key)));
        } else if (!actual.equals(expected)) {
            var findings = settings.findings().stream()
                    .map(finding -> root.relativize(finding.origin().file()) + " " + finding.message());
            differences.add(
                    "%n%s%n  actual   %s%n  expected %s%n  %s".formatted(pointer, actual, expected, findings.toList()));
        }
    }
}
