package dev.hookbeans.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.document.Finding;
import dev.hookbeans.plugin.Plugin;
import dev.hookbeans.project.ClaudeProject;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyChecksTests {

    private static final String LOCAL = "project/.claude/settings.local.json";
    private static final String HOOKS = "{'hooks': {'Stop': [{'hooks': [{'type': 'prompt', 'prompt': 'Done?'}]}]}}";

    TestEnvironment scratch;
    UserEnvironment environment;

    @BeforeEach
    void setUp(@TempDir Path root) {
        scratch = TestEnvironment.in(root);
        environment = UserEnvironment.isolated(scratch.getHome());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'deny': ['Write(.env)']                                      | rule-never-consulted
            'deny': ['Bash(command:rm *)']                               | rule-never-consulted
            'deny': ['Bash(git * --force:*)']                            | rule-never-consulted
            'ask': ['Bsah']                                              | rule-never-consulted
            'allow': ['Bash(git * main)']                                | rule-too-wide
            'deny': ['Bash(git:*)'], 'allow': ['Bash(git status *)']     | rule-shadowed
            'ask': ['Bash(git *)'], 'allow': ['Bash(git:*)']             | rule-shadowed
            'deny': ['mcp__a'], 'ask': ['mcp__a__get']                   | rule-shadowed
            'deny': ['Read'], 'allow': ['Read(src/**)']                  | rule-shadowed
            'deny': ['Bash(git push *)'], 'allow': ['Bash(git *)']       |
            'deny': ['Bash(git)'], 'allow': ['Bash(git:*)', 'Bash(gitk)'] |
            'deny': ['mcp__a__*', 'Task', 'Write'], 'allow': ['mcp__ab'] |
            """)
    void reportsIneffectiveRules(String lists, String code) {
        writeFile(LOCAL, "{'permissions': {" + lists + "}}");
        assertThat(runDoctor())
                .map(Finding::code)
                .isEqualTo(Stream.ofNullable(code).toList());
    }

    @Test
    void fixesRestrictionsButNeverWidensAllowRules() {
        writeFile(LOCAL, "{'permissions': {'deny': ['Write(.env)'], 'allow': ['Write(src/**)']}}");
        runDoctor().forEach(finding -> finding.fix().ifPresent(fix -> fix.apply(environment)));
        assertThat(scratch.getRoot().resolve(LOCAL)).content().contains("Edit(.env)", "Write(src/**)");
    }

    @Test
    void reportsPolicyThatDisablesRulesAndHooks() {
        writeFile(
                "home/managed/managed-settings.json",
                "{'allowManagedHooksOnly': true, 'allowManagedPermissionRulesOnly': true}");
        writeFile("home/.claude/settings.json", "{'permissions': {'deny': ['Read', 'Edit']}}");
        writeFile(LOCAL, HOOKS);
        assertThat(runDoctor())
                .map(Finding::message)
                .satisfiesExactly(
                        rules -> assertThat(rules).contains("managed-settings.json:1", "ignore 2 rules"),
                        hooks -> assertThat(hooks).contains("`allowManagedHooksOnly` at ", "1 hook"));
    }

    @Test
    void reportsSecretsOnlyInSharedFilesWithoutPrintingThem() {
        String server = "{'mcpServers': {'a': {'command': 'sh', 'env': {\n'API_KEY': 'hush12345'}}}}";
        writeFile(LOCAL, "{'env': {'API_KEY': 'hush12345'}}");
        Path shared = writeFile("project/.mcp.json", server);
        writeFile("plugin/.mcp.json", server);

        assertThat(runDoctor()).singleElement().extracting(Finding::origin).hasToString(shared + ":2:13");
        assertThat(Doctor.of(environment).check(Plugin.load(scratch.getRoot().resolve("plugin"))))
                .asString()
                .contains("secret-in-shared-file")
                .doesNotContain("hush");
    }

    private List<Finding> runDoctor() {
        return Doctor.of(environment).check(ClaudeProject.of(scratch.getProject(), environment));
    }

    private Path writeFile(String path, String json) {
        return scratch.writeFile(path, json.replace('\'', '"'));
    }
}
