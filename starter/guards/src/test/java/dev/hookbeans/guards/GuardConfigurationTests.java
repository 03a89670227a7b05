package dev.hookbeans.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.document.Finding;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.guards.internal.GuardService;
import dev.hookbeans.guards.internal.GuardsCheck;
import dev.hookbeans.test.HookTester;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuardConfigurationTests {

    private static final String EXEMPTION =
            "exemptions: [{rule: git.force-push, command: git push origin preview/*}]\n";

    @AutoClose
    final HookTester hooks = HookTester.of(new GuardHooks());

    @Test
    void documentedFileHasOnlyPendingExemptions() throws IOException {
        String manual = Files.readString(RepositoryFiles.resolveFile("src/docs/guards.md"));
        writeConfiguration(manual.split("```yaml\n", -1)[1].split("```", -1)[0]);

        assertThat(listFindings()).extracting(Finding::code).containsOnly("guards-exemption-pending");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            helm upgrade --kube-context=prod-* | sudo helm --kube-context prod-eu upgrade shop . | helm upgrade --kube-context dev shop .
            git push --tags                    | git -C api push origin --tag                    | git push origin
            mvn -DskipTests                    | ./mvnw -q verify -D skipTests                   | mvn verify -DskipITs
            mvn versions:set                   | mvn org.codehaus.mojo:versions-maven-plugin:set | mvn versions:help
            deploy.sh --env=prod               | ./bin/deploy.sh --env prod                      | echo deploy.sh --env=prod
            """)
    void commandRuleMatchesEverySpelling(String pattern, String stopped, String passed) {
        writeConfiguration("rules: [{id: team, reason: Use the pipeline., command: '" + pattern + "'}]");

        assertThat(hooks.preToolUse().bash(stopped)).isDenied().reason().contains("Use the pipeline.");
        assertThat(hooks.preToolUse().bash(passed)).isUntouched();
    }

    @Test
    void pathRuleAppliesToToolsAndShell() {
        writeConfiguration(
                "rules: [{id: generated, decision: ask, reason: Edit the schema., paths: [src/generated/**]}]");

        assertThat(hooks.preToolUse().write("src/generated/api/Order.java", "")).isAsked();
        assertThat(hooks.preToolUse().bash("cd src && sed -i s/a/b/ generated/*.java"))
                .isAsked();
        assertThat(hooks.preToolUse().bash("rm -r src")).isAsked();
        assertThat(hooks.preToolUse().read("src/generated/api/Order.java")).isUntouched();
    }

    @Test
    void stricterDecisionAppliesAtOnce() {
        writeConfiguration("\uFEFFdecisions:\r\n  build.publish: deny\r\n");

        assertThat(hooks.preToolUse().bash("mvn deploy")).isDenied();
    }

    @ParameterizedTest
    @ValueSource(strings = {EXEMPTION, "decisions: {git.force-push: off}"})
    void relaxationAppliesOnlyOnceAccepted(String yaml) {
        writeConfiguration(yaml);
        assertThat(hooks.preToolUse().bash("git push -f origin preview/a")).isDenied();
        assertThat(hooks.sessionStart()).systemMessage().contains("guards accept");

        acceptRelaxations();

        assertThat(hooks.preToolUse().bash("git push -f origin preview/a")).isUntouched();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push -f origin main",
                "git push -f origin preview/a main",
                "git push -f origin preview/$A",
                "git push -f origin preview/a; git push -f"
            })
    void exemptionCoversNothingElse(String command) {
        writeConfiguration(EXEMPTION);
        acceptRelaxations();

        assertThat(hooks.preToolUse().bash(command)).isDenied();
    }

    @Test
    void changedExemptionNeedsNewAcceptance() {
        writeConfiguration(EXEMPTION);
        acceptRelaxations();

        writeConfiguration(EXEMPTION.replace("preview/*", "*"));

        assertThat(hooks.preToolUse().bash("git push -f origin main")).isDenied();
    }

    @Test
    void pathExemptionCoversOneFile() {
        writeConfiguration("exemptions: [{rule: secrets.read, paths: .env.test}]");
        acceptRelaxations();

        assertThat(hooks.preToolUse().read(".env.test")).isUntouched();
        assertThat(hooks.preToolUse().bash("cat .env.test .env")).isDenied();
    }

    @Test
    void reportOnlyRuleLetsCallProceed() {
        writeConfiguration("rules: [{id: trial, decision: report, reason: Use pnpm., command: npm install}]");

        assertThat(hooks.preToolUse().bash("npm install")).isReportedAs(DecisionType.DENY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rules: [",
                "rule: []",
                "rules: {id: a}",
                "rules: [a]",
                "rules: [{id: a, reason: b}]",
                "rules: [{id: a, command: b}]",
                "rules: [{id: a, reason: b, command: sudo c}]",
                "rules: [{id: git.clean, reason: b, command: c}]",
                "rules: [{id: a, reason: b, paths: c, access: [run]}]",
                "decisions: {git.forcepush: ask}",
                "decisions: {git.clean: allow}",
                "decisions: {guards.change: off}",
                "decisions: [a]"
            })
    void invalidFileIsReportedAndSuspendsExemptions(String yaml) {
        writeConfiguration(EXEMPTION);
        acceptRelaxations();

        writeConfiguration(EXEMPTION + yaml);

        assertThat(listFindings()).extracting(Finding::code).contains("guards-file-invalid");
        assertThat(hooks.preToolUse().bash("git push -f origin preview/a"))
                .isDenied()
                .systemMessage()
                .contains("guards.yaml:");
        assertThat(hooks.preToolUse().bash("ls")).isUntouched();
    }

    @Test
    void doctorReportsFailingAndMissingExamples() {
        writeConfiguration("""
                rules:
                  - {id: misspelled, reason: No., command: npm pubilsh, examples: {stops: [npm publish]}}
                  - {id: wide, reason: No., command: npm, examples: {stops: npm publish, passes: npm test}}
                  - {id: untested, reason: No., command: yarn}
                """);

        assertThat(listFindings())
                .extracting(finding -> finding.origin().line() + " " + finding.code())
                .containsExactly("2 guards-example-failed", "3 guards-example-failed", "4 guards-example-missing");
    }

    private void writeConfiguration(String yaml) {
        hooks.project().write(".hookbeans/guards.yaml", yaml);
    }

    private void acceptRelaxations() {
        new GuardService()
                .openProject(hooks.project().root(), hooks.sandbox().environment())
                .acceptRelaxations();
    }

    private List<Finding> listFindings() {
        return new GuardsCheck()
                .check(hooks.sandbox().claudeProject()).stream()
                        .filter(finding -> !finding.code().equals("guards-off"))
                        .toList();
    }
}
