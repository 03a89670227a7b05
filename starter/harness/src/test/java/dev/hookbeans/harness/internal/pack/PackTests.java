package dev.hookbeans.harness.internal.pack;

import static dev.hookbeans.harness.internal.HarnessFixtures.writeFile;
import static dev.hookbeans.harness.internal.HarnessFixtures.writePattern;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.document.Finding;
import dev.hookbeans.harness.internal.pack.PackPattern.Action;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackTests {

    @TempDir
    Path pack;

    @Test
    void parsesLenientFrontmatter() {
        writeFile(pack.resolve("patterns/deep/todo.md"), """
                \uFEFF---
                name: todo
                description: Use when: it's # not a comment
                event: AFTER
                tool: (edit|write)
                glob: **/*.{ts,tsx}
                ignoreGlob: ['**/old/**', gen.ts]
                pattern: @Todo\\b
                level: High
                suggestSkills:
                    - tidy
                somethingElse: {a: b}
                ---

                Do it --- now.
                """.replace("\n", "\r\n"));

        Pack loaded = Pack.load(pack);

        assertThat(loaded.findings()).isEmpty();
        PackPattern todo = loaded.patterns().getFirst();
        assertThat(todo.description()).isEqualTo("Use when: it's # not a comment");
        assertThat(todo.guidance()).isEqualTo("Do it --- now.");
        assertThat(todo.group()).isEqualTo("deep");
        assertThat(todo.level()).isEqualTo(MatchSeverity.HIGH);
        assertThat(todo.skills()).containsExactly("tidy");
        assertThat(todo.scope().matchesTool("Edit")).isTrue();
        assertThat(todo.scope().matchesTool("Bash")).isFalse();
        assertThat(Stream.of("a.ts", "x/old/a.ts", "gen.ts", "a.js", null).map(todo.scope()::matchesPath))
                .containsExactly(true, false, false, false, false);
    }

    @Test
    void preservesTrailingZeroOfVersion() {
        writeFile(pack.resolve("pack.yaml"), "library: npm:effect\nsince: 3.10 # not 3.1\n");
        writePattern(pack, "late", "pattern: x\nsince: 3.20");

        Pack loaded = Pack.load(pack);

        assertThat(loaded.manifest().since()).hasToString("3.10");
        assertThat(loaded.patterns().getFirst().since()).hasToString("3.20");
    }

    @Test
    void loadsSkillsAndGuidanceAndSkipsReadmeFiles() {
        Stream.of("README-first.md", "agents.md", "CLAUDE.md")
                .forEach(name -> writeFile(pack.resolve("patterns/" + name), "#"));
        writeFile(pack.resolve("skills/one/SKILL.md"), "One");
        writeFile(pack.resolve("guidance/b.md"), " Second\n");
        writeFile(pack.resolve("guidance/a.md"), "First");
        writeFile(pack.resolve("guidance/deeper/c.md"), "Not read");

        Pack loaded = Pack.load(pack);

        assertThat(loaded.findings()).isEmpty();
        assertThat(loaded.skills()).containsOnlyKeys("one");
        assertThat(loaded.guidance()).extracting(Pack.Guidance::text).containsExactly("First", "Second");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pattern: a(                                         | 4 | is not a regular expression
            level: high                                         | 1 | `pattern`: it is missing
            detector: ast                                       | 4 | needs a `pattern` or a `rule`
            detector: ast;rule:;  kind: no_such_kind            | 5 | no node kind `no_such_kind`
            detector: ast;rule:;  kind: identifier;  near: x    | 5 | `near` is not supported
            detector: ast;rule:;  matches: missing              | 5 | is not defined under `utils`
            detector: ast;rule:;  matches: a;utils:;  a:;    matches: a | 5 | refers to itself
            pattern: x;since: 4                                 | 5 | names a `library`
            pattern: x;  - y: [                                 | 5 | Not valid YAML
            detector: property;table: ../../outside.tsv         | 1 | Cannot read
            """)
    void reportsInvalidPatternAndLoadsOthers(String header, int line, String reason) {
        writePattern(pack, "broken", header.replace(';', '\n'));
        writePattern(pack, "valid", "pattern: x");

        Pack loaded = Pack.load(pack);

        assertThat(loaded.patterns()).extracting(PackPattern::name).containsExactly("valid");
        assertThat(loaded.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("pattern-invalid");
            assertThat(finding.origin().line()).isEqualTo(line);
            assertThat(finding.message()).contains(reason);
        });
    }

    @Test
    void reportsIneffectiveAndDuplicatePatterns() {
        writeFile(pack.resolve("patterns/a.md"), "---\nname: same\npattern: x\n---\n");
        writePattern(pack, "same", "pattern: x\nignoreGlob: lone\nlevel: severe");

        Pack loaded = Pack.load(pack);

        assertThat(loaded.patterns()).extracting(PackPattern::action).containsExactly(Action.MUTE, Action.FEEDBACK);
        assertThat(loaded.findings())
                .extracting(Finding::code)
                .containsExactly("pattern-mute", "pattern-part-ignored", "pattern-part-ignored", "pattern-duplicate");
    }

    @Test
    void reportsInvalidManifestAndLoadsPatterns() {
        writeFile(pack.resolve("pack.yaml"), "gate:\n  count: many\n");
        writePattern(pack, "valid", "pattern: x");

        assertThat(Pack.load(pack).patterns()).hasSize(1);
        assertThat(Pack.load(pack).findings()).extracting(Finding::code).containsExactly("pack-manifest-invalid");
    }

    @Test
    void reportsMissingDirectory() {
        assertThat(Pack.load(pack.resolve("none")).findings())
                .extracting(Finding::code)
                .containsExactly("pack-missing");
    }

    @Test
    void skipsLinkOutsidePack(@TempDir Path outsideDirectory) throws IOException {
        Files.createDirectories(pack.resolve("guidance"));
        Files.createSymbolicLink(
                pack.resolve("guidance/a.md"), writeFile(outsideDirectory.resolve("notes"), "private"));

        assertThat(Pack.load(pack).guidance()).isEmpty();
    }
}
