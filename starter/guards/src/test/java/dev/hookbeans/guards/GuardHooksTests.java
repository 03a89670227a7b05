package dev.hookbeans.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.event.tool.BashResponse;
import dev.hookbeans.event.tool.ReadResponse;
import dev.hookbeans.guards.internal.GuardService;
import dev.hookbeans.test.HookTester;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardHooksTests {

    private static final String MARKER = "[redacted-by-hookbeans]";

    @AutoClose
    final HookTester hooks = HookTester.of(new GuardHooks());

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "copilot", "cursor", "gemini"})
    void deniesWithAlternativeAndRuleId(String agent) {
        assertThat(hooks.as(agent).preToolUse().bash("git push -f"))
                .isDenied()
                .reason()
                .contains("new commit", "[git.force-push: git push -f]");
    }

    @Test
    void leavesHarmlessCommandUntouched() {
        assertThat(hooks.preToolUse().bash("mvn verify")).isUntouched();
    }

    @Test
    void appliesPerProjectGuardsOnlyOnceSwitchedOn() {
        try (HookTester perProject = HookTester.of(new GuardHooks(true))) {
            assertThat(perProject.preToolUse().bash("git push -f")).isUntouched();

            new GuardService()
                    .openProject(
                            perProject.project().root(), perProject.sandbox().environment())
                    .setOn(true);

            assertThat(perProject.preToolUse().bash("git push -f")).isDenied();
        }
    }

    @Test
    void countsHitsByRule() {
        hooks.preToolUse().bash("git push -f; git push -f").send();
        hooks.preToolUse().bash("git push origin +main").send();

        assertThat(new GuardService()
                        .openProject(hooks.project().root(), hooks.sandbox().environment())
                        .getHitLog()
                        .readSummaries())
                .hasEntrySatisfying(
                        "git.force-push", summary -> assertThat(summary.count()).isEqualTo(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {".env", "api/.env.local", "../home/.m2/settings.xml", "keys/it's.p12"})
    void deniesReadOfSecret(String file) {
        assertThat(hooks.preToolUse()
                        .tool("Read", Map.of("file_path", hooks.project().root() + "/" + file)))
                .isDenied();
    }

    @ParameterizedTest
    @ValueSource(strings = {".env.example", "src/Env.java", "settings.xml"})
    void passesReadOfOtherFile(String file) {
        assertThat(hooks.preToolUse().read(file)).isUntouched();
    }

    @Test
    void deniesSearchThatPrintsSecret() {
        assertThat(hooks.preToolUse()
                        .grep("KEY")
                        .withInput("output_mode", "content")
                        .withInput("glob", ".env*"))
                .isDenied();
        assertThat(hooks.preToolUse()
                        .grep("KEY")
                        .withInput("output_mode", "content")
                        .withInput("path", ".env"))
                .isDenied();
    }

    @Test
    void passesSearchOfProject() {
        assertThat(hooks.preToolUse().grep("KEY").withInput("output_mode", "content"))
                .isUntouched();
    }

    @Test
    void deniesMcpReadOfSecret() {
        assertThat(hooks.preToolUse().mcp("filesystem", "read_text_file", Map.of("path", ".env")))
                .isDenied();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Explain @.env", "What is in @.env?", "@\".env\" please", "see @.env#L1-2", "@~/.aws/credentials"
            })
    void blocksPromptThatAttachesSecret(String prompt) {
        hooks.project().write(".env", "A=1");
        hooks.home().write(".aws/credentials", "");

        assertThat(hooks.userPromptSubmit(prompt)).isBlocked();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Add .env to .gitignore", "Explain @.env.example", "Mail ops@prod.env", "Bind @server.key"})
    void passesOtherPrompt(String prompt) {
        hooks.project().write(".env", "A=1").write(".env.example", "A=");

        assertThat(hooks.userPromptSubmit(prompt)).isUntouched();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DB_PASSWORD=%s",
                "jdbc:postgresql://app:%s@db/shop",
                "<password>%s</password>",
                "  \"client_secret\": \"%s\",",
                "aws_secret_access_key = %s",
                "Authorization: Bearer %s",
                "  password: %s",
                "-----BEGIN RSA PRIVATE KEY-----\n%s\n-----END RSA PRIVATE KEY-----"
            })
    void redactsCredentialInOutput(String format) {
        String credential = "q7Zr2Lm9".repeat(6);

        assertThat(hooks.postToolUse().bash("./run").withOutput("before\n" + format.formatted(credential) + "\nafter"))
                .replacedOutput(BashResponse.class)
                .extracting(BashResponse::stdout)
                .isEqualTo("before\n" + format.formatted(MARKER) + "\nafter");
    }

    @Test
    void redactsCredentialInFileContent() {
        assertThat(hooks.postToolUse().read("notes.txt").withOutput("use ghp_" + "a1B2".repeat(9)))
                .replacedOutput(ReadResponse.class)
                .asString()
                .contains("use " + MARKER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "String password = request.getPassword();",
                "val token: OAuth2AccessToken",
                "password: ${DB_PASSWORD}",
                "token = sha256.digest",
                "secret=base64Encode(bytes)",
                "POSTGRES_PASSWORD=postgres",
                "commit 3f786850e387550fdab836ed7e6dc881de23001b"
            })
    void leavesSourceCodeUnredacted(String output) {
        assertThat(hooks.postToolUse().bash("cat file").withOutput(output)).isUntouched();
    }

    @Test
    void deniesWritingMarkerOverCredential() {
        hooks.project().write("app.properties", "db.password=q7Zr2Lm9x\n");

        assertThat(hooks.preToolUse().write("app.properties", "db.password=" + MARKER + "\nport=1\n"))
                .isDenied();
    }

    @Test
    void deniesEditOfCommittedMigration() {
        GuardFixtures.commitMigrations(hooks.sandbox());

        assertThat(hooks.preToolUse().edit("db/migration/V1__init.sql", "int", "bigint"))
                .isDenied();
        assertThat(hooks.preToolUse().edit("db/changelog/orders.xml", "id int", "id bigint"))
                .isDenied();
    }

    @Test
    void passesNewMigrationAndAppendedChangeSet() {
        GuardFixtures.commitMigrations(hooks.sandbox());

        assertThat(hooks.preToolUse().write("db/migration/V2__uncommitted.sql", "select 1;"))
                .isUntouched();
        assertThat(hooks.preToolUse()
                        .edit(
                                "db/changelog/orders.xml",
                                "</databaseChangeLog>",
                                "  <changeSet id=\"2\"/>\n</databaseChangeLog>"))
                .isUntouched();
    }

    @Test
    void asksAboutSchemaPropertyOnlyInMainConfiguration() {
        String property = "spring.jpa.hibernate.ddl-auto=create";

        assertThat(hooks.preToolUse().write("src/main/resources/application.properties", property))
                .isAsked();
        assertThat(hooks.preToolUse().write("src/test/resources/application.properties", property))
                .isUntouched();
    }

    @Test
    void asksBeforeEditOfConfiguration() {
        assertThat(hooks.preToolUse().write(".hookbeans/guards.yaml", "rules: []"))
                .isAsked();
    }
}
