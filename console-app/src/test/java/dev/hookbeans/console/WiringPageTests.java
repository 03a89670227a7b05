package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.daemon.internal.ApplicationDescriptor;
import dev.hookbeans.daemon.internal.ApplicationDescriptor.HookDescriptor;
import dev.hookbeans.daemon.internal.HookInstallation;
import dev.hookbeans.dispatch.Hook;
import dev.hookbeans.harness.internal.HarnessService;
import dev.hookbeans.relay.internal.EventSubscription;
import dev.hookbeans.store.JournalEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WiringPageTests {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    @Test
    void hookListWarnsOfUnparsableSettings() throws IOException {
        console.writeFile("project/.claude/settings.json", "{\"hooks\": ");
        assertThat(console.get("wiring").text()).contains("so its hooks do not run");
    }

    @Test
    void hookOfOtherAgentLinksToItsLine() throws IOException {
        console.writeFile(
                "project/.codex/hooks.json",
                "{\"hooks\": {\n\"Stop\": [\n{\"hooks\": [{\"type\": \"command\", \"command\": \"true\"}]}]}}");
        assertThat(console.get("wiring").select("td.source a").text()).isEqualTo(".codex/hooks.json:3");
    }

    @Test
    void explainReadsJsonWithSpaceAfterBrace() throws IOException {
        assertThat(console.get("wiring/explain?event=PreToolUse&subject=Bash&input=%7B+%22command")
                        .text())
                .contains("starts like JSON");
    }

    @ParameterizedTest
    @CsvSource({"v4.2.0, mockbean", "'', Enter a library version", "latest, Enter a library version"})
    void playgroundReportsMatchOrInvalidVersion(String version, String expected) throws IOException {
        Document page = console.post(
                "harness/playground",
                "path",
                "src/test/java/ATests.java",
                "version",
                version,
                "text",
                "class ATests { @MockBean Clock clock; }");
        assertThat(page.select("#matches").text())
                .containsIgnoringCase(expected)
                .doesNotContain("No pattern matches");
    }

    @Test
    void harnessAndHookListShowSwitchedOffApplication() throws IOException {
        HookInstallation application = registerApplication(HarnessService.HOOK_NAME_PREFIX + "gate");
        console.pressButton(proposeInstall("claude"), "Save");
        console.post("harness/switch", "on", "true");
        application.turnOff();
        assertThat(console.get("harness").text()).contains("The harness is on, but may not run. The hooks are off");
        assertThat(console.get("wiring").select("tbody").text())
                .contains("sample: " + HarnessService.HOOK_NAME_PREFIX + "gate", "The application is switched off.");
        assertThat(console.get("wiring/explain?event=PostToolUse&subject=Bash").text())
                .contains("sample is switched off");
    }

    @Test
    void statisticsAreSeparateForEachEventOfMethod() throws IOException {
        registerApplication("Loops#count");
        console.getJournal()
                .append(new JournalEntry(
                        Instant.now(),
                        "sample",
                        "claude",
                        "PostToolUse",
                        "s1",
                        "/p",
                        "Bash",
                        "pass",
                        10,
                        List.of(new JournalEntry.HookExecution("Loops#count", "pass", 5, null)),
                        null,
                        null));
        assertThat(console.get("wiring/applications")
                        .select("tbody td:nth-child(6)")
                        .eachText())
                .containsExactly("just now", "never", "never");
    }

    @ParameterizedTest
    @CsvSource({"codex, your team shares", "hermes, all your projects use"})
    void installWarnsIfAgentHasNoLocalScope(String agent, String expected) throws IOException {
        registerApplication("Loops#count");
        assertThat(proposeInstall(agent).text()).contains("has no local scope", expected);
    }

    private Document proposeInstall(String agent) throws IOException {
        return console.post("wiring/applications/install", "name", "sample", "agent", agent, "scope", "LOCAL");
    }

    /** Registers one method with three subscriptions. */
    private HookInstallation registerApplication(String hookName) throws IOException {
        var application = new HookInstallation(
                "sample",
                new UserEnvironment(
                        console.getEnvironment().getVariables(), UserEnvironment.OperatingSystem.current()));
        Path jar = console.getEnvironment().getRoot().resolve("sample.jar");
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", "example.Sample");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        application.register(new ApplicationDescriptor(
                "sample",
                "example.Sample",
                jar,
                ApplicationDescriptor.LaunchOptions.of(List.of(), List.of()),
                List.of(new EventSubscription("PostToolUse", "Bash|Edit", false, 10)),
                List.of(
                        new HookDescriptor(hookName, "PostToolUse", "Bash", Hook.Role.OBSERVE, 0, false),
                        new HookDescriptor(hookName, "PostToolUse", "Edit", Hook.Role.OBSERVE, 0, false),
                        new HookDescriptor(hookName, "PostToolUseFailure", "Bash", Hook.Role.OBSERVE, 0, false))));
        return application;
    }
}
