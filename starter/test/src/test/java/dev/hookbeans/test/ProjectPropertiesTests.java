package dev.hookbeans.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.annotation.ProjectProperties;
import dev.hookbeans.event.HookException.Kind;
import dev.hookbeans.event.PreToolUse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

class ProjectPropertiesTests {

    private static final String FILE = ".hookbeans/policy.yaml";

    record Rule(String name, int maxLines) {
        Rule {
            if (maxLines < 0) {
                throw new IllegalArgumentException("maxLines must not be negative");
            }
        }
    }

    @ProjectProperties(FILE)
    record Policy(
            @DefaultValue("main") List<String> protectedBranches,
            @DefaultValue("5s") Duration timeout,
            @DefaultValue Map<String, String> owners,
            @DefaultValue List<Rule> rules) {}

    static class EchoGuard {
        @OnPreToolUse
        PreToolUse.Decision echoPolicy(Policy policy) {
            return PreToolUse.ask(policy.toString());
        }
    }

    @AutoClose
    final HookTester hooks = HookTester.of(new EchoGuard());

    final HookRequest request = hooks.preToolUse().bash("ls");

    @Test
    void usesDefaultsWithoutFile() {
        assertThat(request).isAsked().reason().contains("protectedBranches=[main], timeout=PT5S");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# Nothing yet\n", "protected-branches:\n"})
    void usesDefaultsWithoutValues(String text) {
        hooks.project().write(FILE, text);

        assertThat(request).isAsked().reason().contains("protectedBranches=[main]");
    }

    @Test
    void bindsRelaxedNamesNestedRecordsAndMapKeys() {
        hooks.project().write(FILE, "\uFEFF" + """
                protected-branches: []
                timeout: 2m
                owners:
                  src/**/Db.java: ${HOME}
                  pom.xml: build
                rules:
                  - {name: é, max_lines: 3}
                """.replace("\n", "\r\n"));

        assertThat(request)
                .isAsked()
                .reason()
                .isEqualTo("Policy[protectedBranches=[], timeout=PT2M, owners={src/**/Db.java=${HOME}, pom.xml=build},"
                        + " rules=[Rule[name=é, maxLines=3]]]");
    }

    @Test
    void reloadsChangedFile() {
        hooks.project().write(FILE, "timeout: 1s");
        assertThat(request).reason().contains("PT1S");

        hooks.project().write(FILE, "timeout: 2s");

        assertThat(request).reason().contains("PT2S");
    }

    static Stream<Arguments> invalidFiles() {
        return Stream.of(
                Arguments.of("timeout: 1s\nprotected-brunches: x", 2, "protected-brunches: unknown property"),
                Arguments.of("\n\ntimeout: soon", 3, "timeout: 'soon' is not a valid duration"),
                Arguments.of("rules:\n  - name: a\n  - name: b\n    maxLines: -1", 3, "must not be negative"),
                Arguments.of("rules:\n  - name: a\n    size: 1", 3, "rules.0.size: unknown property"),
                Arguments.of("timeout: 1s\nprotected-branches:\n  main: true", 3, "unknown property"),
                Arguments.of("timeout: 1s\ntimeout2: a: b", 2, ""),
                Arguments.of("- main", 0, "must be a mapping"));
    }

    @ParameterizedTest
    @MethodSource("invalidFiles")
    void invalidFileDeniesCallAndNamesLine(String text, int line, String problem) {
        hooks.project().write(FILE, text);

        assertThat(request)
                .hasFailed(Kind.HANDLER)
                .isDenied()
                .reason()
                .contains("policy.yaml:" + (line == 0 ? "" : line + ":"), problem);
    }

    @ProjectProperties("../policy.yaml")
    record Outside() {}

    static class OutsideHook {
        @OnPreToolUse
        void observe(Outside properties) {}
    }

    @Test
    void rejectsPathOutsideProjectAtStartup() {
        assertThatThrownBy(() -> HookTester.of(new OutsideHook())).hasMessageContaining("inside the project");
    }

    @Validated
    @ProjectProperties(FILE)
    record Constrained() {}

    static class ConstrainedHook {
        @OnPreToolUse
        void observe(Constrained properties) {}
    }

    @Test
    void rejectsValidatedRecordWithoutProviderAtStartup() {
        assertThatThrownBy(() -> HookTester.of(new ConstrainedHook()))
                .hasMessageContaining("spring-boot-starter-validation");
    }
}
