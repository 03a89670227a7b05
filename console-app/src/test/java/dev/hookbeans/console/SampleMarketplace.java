package dev.hookbeans.console;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;

/** A marketplace in the project: beta depends on alpha, and documents and examples share the root directory. */
record SampleMarketplace(TestConsole console) {

    void writeFiles() {
        console.writeFile("project/.claude-plugin/marketplace.json", """
                {"name": "mk", "description": "Samples", "owner": {"name": "o"}, "plugins": [
                  {"name": "alpha", "source": "./alpha", "version": "1.0.0"},
                  {"name": "beta", "source": "./beta"},
                  {"name": "documents", "source": "./", "strict": false, "skills": ["./skills/pdf", "./skills/xlsx"]},
                  {"name": "examples", "source": "./", "strict": false, "skills": ["./skills/art"]}]}""");
        console.writeFile("project/alpha/.claude-plugin/plugin.json", """
                {"name": "alpha", "version": "1.0.0", "hooks": "./config/events.json",
                 "commands": ["./commands/ship.md", "./commands/undo.md"], "skills": ["./extra/check"]}""");
        console.writeFile("project/alpha/config/events.json", """
                {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh \\"${CLAUDE_PLUGIN_ROOT}/bin/run.sh\\""}]}]}}""");
        console.writeFile("project/alpha/bin/run.sh", "true\n");
        console.writeFile(
                "project/beta/.claude-plugin/plugin.json", "{\"name\": \"beta\", \"dependencies\": [\"alpha@mk\"]}");
        Stream.of(
                        "alpha/commands/ship.md",
                        "alpha/commands/undo.md",
                        "alpha/extra/check/SKILL.md",
                        "alpha/agents/one.md",
                        "alpha/agents/two.md",
                        "beta/skills/use/SKILL.md",
                        "skills/pdf/SKILL.md",
                        "skills/xlsx/SKILL.md",
                        "skills/art/SKILL.md")
                .forEach(file -> console.writeFile("project/" + file, "---\ndescription: A sample\n---\nText.\n"));
    }

    Path resolve(String path) {
        return console.getEnvironment().getProject().resolve(path).normalize();
    }

    /** Follows the link called {@code name} in the list of installed plugins. */
    Document openPlugin(String name) throws IOException {
        return console.get(console.get("plugins?tab=installed")
                .expectFirst("tbody a:matches(^" + name + "$)")
                .attr("href"));
    }

    List<String> listComponents(String name) throws IOException {
        return openPlugin(name)
                .select("section:has(h2:contains(Skills)) li strong")
                .eachText();
    }

    /** Posts {@code action} with the identifying fields of the plugin's page, and returns the review. */
    Document propose(String name, String action, String... fields) throws IOException {
        Stream<String> identity =
                openPlugin(name).select("form[action$=/plugins/delete] input[name~=plugin|entry]").stream()
                        .flatMap(input -> Stream.of(input.attr("name"), input.val()));
        return console.post(
                "plugins/" + action, Stream.concat(identity, Stream.of(fields)).toArray(String[]::new));
    }

    Document save(String name, String action, String... fields) throws IOException {
        return console.pressButton(propose(name, action, fields), action.equals("delete") ? "Delete" : "Save");
    }
}
