package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.json.JsonMapper;

/** After each plugin operation, the real Claude Code accepts the files and lists what the page lists. */
class PluginRefactoringClientIT {

    @RegisterExtension
    final TestConsole console = new TestConsole();

    private final SampleMarketplace marketplace = new SampleMarketplace(console);
    private final SoftAssertions softly = new SoftAssertions();
    private TestEnvironment client;

    @Test
    void clientAgreesWithPageAfterEachOperation() throws IOException {
        marketplace.writeFiles();
        try (TestEnvironment environment =
                TestEnvironment.offline(console.getEnvironment().getRoot())) {
            client = environment;
            runPluginCommand("marketplace", "add", marketplace.resolve("").toString());
            // The client installs alpha as a dependency.
            Stream.of("beta", "documents").forEach(name -> runPluginCommand("install", name + "@mk"));
            // Invalidates the console's caches.
            marketplace.writeFiles();

            marketplace.save("alpha", "rename-file", "name", "extra/check", "to", "inspect");
            assertAgreement("rename a listed skill", "alpha");
            marketplace.save("alpha", "delete-file", "name", "commands/ship.md");
            assertAgreement("delete a listed command", "alpha");
            marketplace.save("alpha", "add-component", "kind", "COMMAND", "name", "tag", "description", "Tags");
            assertAgreement("add a command", "alpha");
            marketplace.save("documents", "rename-file", "name", "skills/pdf", "to", "print");
            assertAgreement("rename a skill of an entry", "");
            assertThat(marketplace.listComponents("documents")).containsExactly("documents:print", "documents:xlsx");
            softly.assertThat(runPluginCommand("details", "documents@mk")).contains("Skills (2)", "print", "xlsx");
            marketplace.save("alpha", "bump");
            assertAgreement("raise the version", "");
            Document review = marketplace.propose("alpha", "rename", "name", "omega");
            assertThat(review.text()).contains("claude plugin install omega@mk");
            console.pressButton(review, "Save");
            runPluginCommand("install", "omega@mk");
            assertAgreement("rename a dependency", "");
            marketplace.save("documents", "delete");
            assertAgreement("delete an entry", "");
            console.pressButton(console.post("plugins/switch", "id", "omega@mk", "on", "false"), "Save anyway");
            assertAgreement("disable a dependency", "");
            softly.assertAll();
        }
    }

    /** Validates {@code directory}, and compares the status of every installed plugin. */
    private void assertAgreement(String operation, String directory) throws IOException {
        runPluginCommand("validate", marketplace.resolve(directory).toString());
        String listing = runPluginCommand("list", "--json");
        List<String> expected = JsonMapper.shared()
                .readTree(listing)
                .valueStream()
                .filter(plugin -> plugin.path("id").asString().endsWith("@mk"))
                .map(plugin -> plugin.path("id").asString() + " "
                        + (!plugin.path("errors").isEmpty()
                                ? "fails"
                                : plugin.path("enabled").asBoolean() ? "loads" : "disabled"))
                .toList();
        List<String> actual = new ArrayList<>();
        console.writeFile("project/last-operation.txt", operation);
        for (Element row : console.get("plugins?tab=installed").select("tbody tr")) {
            String name = row.expectFirst("th").text();
            boolean enabled =
                    row.expectFirst("[role=switch]").attr("aria-checked").equals("true");
            boolean fails = marketplace.openPlugin(name).select("h1").text().contains("does not load");
            actual.add(name + "@mk " + (fails ? "fails" : enabled ? "loads" : "disabled"));
        }
        softly.assertThat(actual).as(operation).containsExactlyInAnyOrderElementsOf(expected);
    }

    private String runPluginCommand(String... arguments) {
        TestEnvironment.Result result = client.run(
                Stream.concat(Stream.of(RepositoryFiles.resolveClaude().toString(), "plugin"), Stream.of(arguments))
                        .toList());
        softly.assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }
}
