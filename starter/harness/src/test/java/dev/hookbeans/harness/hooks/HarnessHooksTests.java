package dev.hookbeans.harness.hooks;

import static dev.hookbeans.harness.internal.HarnessFixtures.createBootPom;
import static dev.hookbeans.harness.internal.HarnessFixtures.writePattern;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.TextFile;
import dev.hookbeans.harness.Harness;
import dev.hookbeans.harness.internal.HarnessFixtures;
import dev.hookbeans.harness.internal.HarnessProject;
import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.harness.internal.HarnessSettings;
import dev.hookbeans.harness.internal.LessonsFile;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.internal.OwnerOnlyFiles;
import dev.hookbeans.test.HookRequest;
import dev.hookbeans.test.HookResult;
import dev.hookbeans.test.HookTester;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HarnessHooksTests {

    private static final String MOCK = "class ShopTests {\n  @MockBean Clock clock;\n}\n";
    private static final String JSON = "import tools.jackson.databind.JsonNode;\nclass Feed {}\n";
    private static final String JACKSON_SKILL = ".claude/skills/spring-jackson3/SKILL.md";

    @TempDir
    Path home;

    private HookTester hooks;
    private HarnessService harness;
    private Path root;

    @BeforeEach
    void setUp() {
        harness = new HarnessService(UserEnvironment.isolated(home));
        hooks = HookTester.of(new HarnessHooks(new Harness(UserEnvironment.isolated(home))));
        root = hooks.project().root();
        hooks.project().write("pom.xml", createBootPom("4.2.0"));
        writeSettings("");
        switchHarness(true);
    }

    @AfterEach
    void tearDown() {
        hooks.close();
    }

    @Test
    void disabledHarnessIgnoresProjectSettings() {
        writeSettings("gate: enforce\non: true\nsubagentModels: [haiku]");
        switchHarness(false);

        assertThat(hooks.sessionStart()).isUntouched();
        assertThat(hooks.userPromptSubmit("Go")).isUntouched();
        assertThat(hooks.preToolUse().write("Feed.java", JSON)).isUntouched();
        assertThat(sendWrite(hooks, "ShopTests.java", MOCK)).isUntouched();
        assertThat(hooks.preToolUse().agent("Look").withInput("model", "opus")).isUntouched();
        assertThat(root.resolve(".claude/skills")).doesNotExist();
    }

    @Test
    void onlyUserCommandSwitchesHarness() {
        assertThat(root.resolve(".claude/skills/harness/SKILL.md"))
                .content()
                .contains("disable-model-invocation: true");
        assertThat(hooks.userPromptExpansion("harness", "off"))
                .isBlocked()
                .reason()
                .contains("harness: off");
        hooks.postToolUse().skill("harness").withInput("args", "on").send();
        hooks.userPromptSubmit("/harness on").with("source", "schedule_wakeup").send();
        assertThat(harness.openProject(root).isOn()).isFalse();

        assertThat(hooks.as("pi").userPromptSubmit("/harness on").with("source", "interactive"))
                .isBlocked()
                .reason()
                .contains("harness: on");
        assertThat(hooks.userPromptSubmit("Go")).context().contains("Jackson is `tools.jackson.*`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "copilot", "droid", "gemini", "pi", "qwen"})
    void feedbackReportsOnlyAddedLines(String agent) {
        hooks.project().write("ShopTests.java", MOCK);
        HookTester agentTester = hooks.as(agent);
        String added = "class ShopTests {\n  @SpyBean Shop shop;";
        HookRequest after = agentTester.postToolUse().edit("ShopTests.java", "class ShopTests {", added);

        agentTester
                .preToolUse()
                .edit("ShopTests.java", "class ShopTests {", added)
                .send();
        hooks.project().write("ShopTests.java", MOCK.replace("class ShopTests {", added));

        assertThat(after)
                .context()
                .contains(
                        "[high] mockbean",
                        "ShopTests.java:2: @SpyBean Shop shop;",
                        "spring-boot4-testing",
                        "@MockitoBean")
                .doesNotContain("ShopTests.java:3");
    }

    @Test
    void sendsGuidanceOncePerContextMostSevereFirst() {
        String both = "import com.fasterxml.jackson.databind.JsonNode;\n" + MOCK;

        assertThat(sendWrite(hooks, "A.java", MOCK)).context().contains("## mockbean");
        assertThat(sendWrite(hooks, "B.java", both))
                .context()
                .containsSubsequence("[critical] jackson2-imports", "[high] mockbean")
                .doesNotContain("## mockbean");
        hooks.sessionStart().with("source", "compact").send();
        assertThat(sendWrite(hooks, "C.java", MOCK)).context().contains("## mockbean");
        assertThat(harness.openProject(root).readUsageCounts()).containsEntry("match:mockbean", 3L);
    }

    @Test
    void omitsBoot4AdviceUntilModuleIsUpgraded() {
        writeSettings("gate: enforce");
        hooks.project().write("legacy/pom.xml", createBootPom("3.5.16"));
        String boot3 = "import com.fasterxml.jackson.databind.JsonNode;\n" + MOCK;

        assertThat(hooks.preToolUse().write("legacy/src/A.java", boot3)).isUntouched();
        assertThat(sendWrite(hooks, "legacy/src/A.java", boot3)).isUntouched();
        hooks.project().write("pom.xml", createBootPom("3.5.16"));
        assertThat(hooks.sessionStart()).context().doesNotContain("Jackson", "spring-");
        assertThat(root.resolve(JACKSON_SKILL)).doesNotExist();

        hooks.project().write("pom.xml", createBootPom("4.0.0"));
        assertThat(hooks.userPromptSubmit("Go on")).context().contains("Jackson", "spring-jackson3");
        assertThat(root.resolve(JACKSON_SKILL)).exists();
    }

    @Test
    void skipsDisabledPatternGroup() {
        writeSettings("disable: ['testing/*']");

        assertThat(sendWrite(hooks, "A.java", MOCK)).isUntouched();
    }

    @Test
    void feedbackAndHeaderStayWithinLengthLimit() {
        Path pack = root.resolve(".hookbeans/packs/wordy");
        for (int i = 0; i < 8; i++) {
            Path file = writePattern(pack, "p" + i, "pattern: FIXME\nlevel: " + (i == 7 ? "critical" : "info"));
            HarnessFixtures.writeFile(file, TextFile.read(file).text() + "word ".repeat(600));
            HarnessFixtures.writeFile(pack.resolve("guidance/" + i + ".md"), "rule ".repeat(900));
        }

        assertThat(sendWrite(hooks, "a.ts", "FIXME\n".repeat(500)))
                .context()
                .hasSizeLessThan(10_000)
                .contains("## p7", "and 495 more", "left out for length");
        assertThat(hooks.sessionStart()).context().hasSizeLessThan(10_000).contains("rule rule", "guidance/7.md");
    }

    @Test
    void skipsOversizedAndBinaryFiles() {
        writeSettings("gate: enforce");

        for (String text : List.of(JSON + MOCK + " ".repeat(2 << 20), "\0".repeat(20) + JSON + MOCK)) {
            assertThat(hooks.preToolUse().write("A.java", text)).isUntouched();
            assertThat(sendWrite(hooks, "A.java", text)).isUntouched();
        }
    }

    @Test
    void gateAdvisesOnceByDefault() {
        assertThat(hooks.preToolUse().write("Feed.java", JSON))
                .isPassed()
                .context()
                .contains(JACKSON_SKILL);
        assertThat(hooks.preToolUse().write("Feed.java", JSON)).isUntouched();
    }

    @Test
    void gateAdvisesAfterWriteIfAgentLacksContextBeforeTool() {
        assertThat(sendWrite(hooks.newSession().as("pi"), "Feed.java", JSON))
                .context()
                .contains(JACKSON_SKILL);
    }

    @Test
    void disabledGatePassesWrite() {
        writeSettings("gate: off");

        assertThat(harness.openProject(root).collectFindings()).isEmpty();
        assertThat(hooks.preToolUse().write("Feed.java", JSON)).isUntouched();
    }

    @Test
    void gateEvaluatesContentAfterEdit() {
        writeSettings("gate: enforce");
        hooks.project().write("Feed.java", JSON.replace("\n", "\r\n"));

        assertThat(hooks.preToolUse().edit("Feed.java", "class Feed {}\n", "class News {}\n"))
                .isDenied();
        assertThat(hooks.preToolUse().edit("Feed.java", "import tools.jackson.databind.JsonNode;\n", ""))
                .isUntouched();
        assertThat(hooks.preToolUse().read("Feed.java")).isUntouched();
    }

    @Test
    void recordsSkillReadPerContextUntilCompaction() {
        writeSettings("gate: enforce");
        List<Function<HookTester, HookRequest>> readRequests = List.of(
                session -> session.postToolUse().read(JACKSON_SKILL),
                session -> session.postToolUse().skill("spring-jackson3"),
                session -> session.postToolUse().bash("sed -n 1,200p " + JACKSON_SKILL),
                session -> session.userPromptExpansion("spring-jackson3", ""));
        for (Function<HookTester, HookRequest> readRequest : readRequests) {
            HookTester session = hooks.newSession();
            session.postToolUse().bash("ls " + JACKSON_SKILL).send();
            assertThat(session.preToolUse().write("Feed.java", JSON))
                    .isDenied()
                    .reason()
                    .contains(JACKSON_SKILL);

            readRequest.apply(session).send();

            assertThat(session.preToolUse().write("Feed.java", JSON)).isUntouched();
            assertThat(session.preToolUse().write("Feed.java", JSON).inSubagent("helper"))
                    .isDenied();
            session.sessionStart().with("source", "compact").send();
            assertThat(session.preToolUse().write("Feed.java", JSON)).isDenied();
        }
    }

    @Test
    void gatePassesAfterThreeDenials() {
        writeSettings("gate: enforce");
        for (int i = 0; i < 3; i++) {
            assertThat(hooks.preToolUse().write("Feed.java", JSON).with("tool_use_id", "call" + i))
                    .isDenied();
        }
        assertThat(hooks.preToolUse().write("Feed.java", JSON).with("tool_use_id", "last"))
                .isPassed();
    }

    @Test
    void gateDoesNotRequireMissingSkill() {
        writeSettings("gate: enforce");
        OwnerOnlyFiles.delete(root.resolve(JACKSON_SKILL));
        assertThat(hooks.newSession().preToolUse().write("Feed.java", JSON)).isUntouched();
    }

    @Test
    void gateRequiresSkillCountUnlessTooFewExist() {
        writeSettings("gate: enforce");
        hooks.project()
                .write(".hookbeans/packs/fx/pack.yaml", "gate:\n  trigger: '\\bEffect\\b'\n  count: 2\n  prefix: fx-\n")
                .write(".hookbeans/packs/fx/skills/other/SKILL.md", "Other")
                .write(".hookbeans/packs/fx/skills/fx-a/SKILL.md", "A");
        assertThat(hooks.sessionStart()).context().contains("Read 2 that are relevant");
        assertThat(hooks.preToolUse().write("a.ts", "Effect.run()"))
                .isPassed()
                .context()
                .contains("0 of 2");

        hooks.project().write(".hookbeans/packs/fx/skills/fx-b/SKILL.md", "B");
        hooks.sessionStart().send();
        Stream.of("other", "fx-a", "fx-a")
                .forEach(skill -> hooks.postToolUse().skill(skill).send());
        assertThat(hooks.preToolUse().write("a.ts", "Effect.run()"))
                .isDenied()
                .reason()
                .contains("1 of 2", "fx-b");
        hooks.postToolUse().skill("fx-b").send();
        assertThat(hooks.preToolUse().write("a.ts", "Effect.run()")).isUntouched();
    }

    @Test
    void sendsHeaderOncePerContextThenStatusLine() {
        hooks.project().write(LessonsFile.FILE, "Prices are in cents.");

        assertThat(hooks.sessionStart()).context().contains("spring-jackson3", "Boot 4", "Prices are in cents.");
        hooks.postToolUse().skill("spring-batch").send();
        assertThat(hooks.userPromptSubmit("Go")).context().hasLineCount(1).contains("spring-batch");
        assertThat(hooks.sessionStart().with("source", "resume")).isUntouched();
        assertThat(hooks.subagentStart()).context().contains("Prices are in cents.");
        assertThat(hooks.sessionStart().with("source", "compact")).context().contains("Boot 4", "0 read so far");
    }

    @Test
    void importedLessonsAreNotSentAgain() {
        hooks.project().write(LessonsFile.FILE, "Prices are in cents.").write("CLAUDE.md", "# Shop\r\nBe brief.");
        writeSettings("lessons: always");

        switchHarness(true);
        switchHarness(true);

        assertThat(root.resolve("CLAUDE.md")).content().isEqualTo("# Shop\r\nBe brief.\r\n@.hookbeans/lessons.md\r\n");
        assertThat(hooks.sessionStart()).context().doesNotContain("cents");
        assertThat(hooks.newSession().as("codex").sessionStart()).context().contains("cents");
        writeSettings("lessons: never");
        switchHarness(true);
        assertThat(root.resolve("CLAUDE.md")).content().isEqualTo("# Shop\r\nBe brief.");
    }

    @Test
    void reportsShellChangesOnceAtEndOfTurn() {
        hooks.project().write("Old.java", MOCK);
        HarnessFixtures.commitAll(root);
        hooks.preToolUse().bash("./generate").send();
        sendWrite(hooks, "Told.java", MOCK);
        hooks.project()
                .write("Old.java", MOCK + "class More { @SpyBean Shop shop; }")
                .write("src/New.java", MOCK);

        assertThat(hooks.stop())
                .context()
                .contains("Old.java:4", "src/New.java:2")
                .doesNotContain("Old.java:2", "Told.java");
        assertThat(hooks.stop()).isUntouched();
    }

    @Test
    void reportsChangesCommittedWithinOneSecond() {
        hooks.project().write("Old.java", MOCK);
        HarnessFixtures.commitAll(root);
        for (String file : List.of("A.java", "B.java", "C.java")) { // One of them may straddle a second.
            hooks.preToolUse().bash("./generate && git commit -a").send();
            hooks.project().write(file, MOCK);
            HarnessFixtures.commitAll(root);

            assertThat(hooks.stop()).context().contains(file + ":2").doesNotContain("Old.java");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".claude/commands/harness.md", ".claude/skills/harness/SKILL.md"})
    void preservesCustomHarnessCommand(String file) {
        OwnerOnlyFiles.delete(root.resolve(".claude/skills/harness"));
        hooks.project().write(file, "Run the test harness.");
        assertThat(hooks.userPromptSubmit("harness off")).isBlocked();

        assertThat(hooks.userPromptExpansion("harness", "smoke")).isUntouched();
        assertThat(hooks.userPromptSubmit("/harness on")).isUntouched();
        assertThat(root.resolve(".claude/skills/harness/.gitignore")).doesNotExist();
    }

    @Test
    void trialSessionChangesNeitherSwitchNorUsageCounts() {
        assertThat(hooks.userPromptSubmit("harness off").with("session_id", "trial-0123abcd"))
                .isBlocked()
                .reason()
                .contains("would switch it off");
        HookRequest write = hooks.postToolUse().write("ShopTests.java", MOCK).with("session_id", "trial-0123abcd");
        hooks.project().write("ShopTests.java", MOCK);
        assertThat(write).context().contains("mockbean");
        assertThat(harness.openProject(root).readUsageCounts()).isEmpty();
    }

    @Test
    void referencesLessonsByPathWhenHeaderIsFull() {
        hooks.project().write(LessonsFile.FILE, "x".repeat(LessonsFile.MAX_INLINE_LENGTH));
        for (int i = 0; i < 60; i++) {
            hooks.project().write(".hookbeans/packs/big/skills/" + "s".repeat(50) + i + "/SKILL.md", "Skill");
        }

        assertThat(hooks.sessionStart()).context().contains("Read this project's lessons in " + LessonsFile.FILE);
    }

    @Test
    void patternsCanAskAndDenyBeforeACall() {
        Path pack = root.resolve(".hookbeans/packs/rules/patterns");
        HarnessFixtures.writeFile(
                pack.resolve("a.md"),
                "---\nname: a\nevent: PreToolUse\naction: deny\ntool: Bash\npattern: --force\n---\nNo.");
        HarnessFixtures.writeFile(
                pack.resolve("b.md"),
                "---\nname: b\naction: ask\ntool: Write\nglob: '*.sql'\npattern: drop\n---\nSure?");

        assertThat(hooks.preToolUse().bash("git push https://host/x --force"))
                .isDenied()
                .reason()
                .contains("No.");
        assertThat(hooks.preToolUse().write("a.sql", "drop table x")).isAsked();
        assertThat(hooks.preToolUse().write("a.sql", "--force")).isUntouched();
    }

    @Test
    void blockedSubagentModelOverridesAllowList() {
        writeSettings("subagentModels: ['medium-*']\nblockedSubagentModels: ['*-fast']");

        assertThat(hooks.preToolUse().agent("Look").withInput("model", "medium-fast"))
                .isDenied()
                .reason()
                .contains("*-fast");
        assertThat(hooks.preToolUse().agent("Look").withInput("model", "medium-2"))
                .isUntouched();
    }

    @Test
    void deniesSubagentModelOutsideAllowList() {
        assertThat(hooks.preToolUse().agent("Look").withInput("model", "large")).isUntouched();
        writeSettings("subagentModels: [small, 'medium-*']");

        assertThat(hooks.preToolUse().agent("Look").withInput("model", "large"))
                .isDenied()
                .reason()
                .contains("small");
        assertThat(hooks.preToolUse().agent("Look").withInput("model", "medium-2"))
                .isUntouched();
        assertThat(hooks.preToolUse().agent("Look")).isUntouched();
    }

    @Test
    void clonesSourceInBackgroundAndAddsItToHeader(@TempDir Path library) {
        HarnessFixtures.writeFile(library.resolve("module/A.java"), "class A {}");
        HarnessFixtures.commitAll(library);
        HarnessFixtures.runGit(library, "tag", "v4.2.0");
        hooks.project().write(HarnessSettings.FILE, "mirrors:\n  spring: " + library);
        hooks.project().write("pom.xml", createBootPom("4.1.0"));
        harness.openProject(root)
                .findSourceCheckout(Pack.getSpringPack())
                .orElseThrow()
                .fetch(); // The user approves the mirror.
        hooks.project().write("pom.xml", createBootPom("4.2.0") + "\n");

        hooks.sessionStart().send();

        await().atMost(Duration.ofMinutes(2))
                .until(harness.openProject(root)
                        .findSourceCheckout(Pack.getSpringPack())
                        .orElseThrow()::isCloned);
        assertThat(hooks.newSession().sessionStart()).context().contains("tags/v4.2.0, starting with module.");
    }

    /** Writes the settings with cloning disabled, so that no test contacts the pack's real repository. */
    private void writeSettings(String yaml) {
        hooks.project().write(HarnessSettings.FILE, "reference: false\n" + yaml);
    }

    private void switchHarness(boolean on) {
        HarnessProject project = harness.openProject(root);
        project.withPreferences(project.getPreferences().withSwitch(on)).save();
    }

    private static HookResult sendWrite(HookTester session, String file, String text) {
        HookRequest after = session.postToolUse().write(file, text);
        session.project().write(file, text);
        return after.send();
    }
}
