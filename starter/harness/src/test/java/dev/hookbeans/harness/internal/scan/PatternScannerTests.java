package dev.hookbeans.harness.internal.scan;

import static dev.hookbeans.harness.internal.HarnessFixtures.writeFile;
import static dev.hookbeans.harness.internal.HarnessFixtures.writePattern;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hookbeans.Limits;
import dev.hookbeans.document.Finding;
import dev.hookbeans.harness.internal.HarnessFixtures;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.text.ChangedRegion;
import dev.hookbeans.harness.internal.text.TextRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatternScannerTests {

    @TempDir
    Path root;

    @TempDir
    Path pack;

    private PatternScanner scanner;

    @BeforeEach
    void setUp() {
        scanner = HarnessFixtures.createScanner(root.resolve("home"));
        writePattern(pack, "sleep", "detector: ast\nglob: **/*.java\npattern: Thread.sleep($MS)\nlevel: high");
        writePattern(pack, "fixme", "pattern: FIX{|FIXME\nglob: **/*.java");
    }

    @Test
    void reportsOnlyMatchesInAddedLines() {
        String before = "class A {\n  void a() { Thread.sleep(1); }\n}\n";
        String after =
                "class A {\n  void a() { Thread.sleep(1); }\n  void é() { b(\"😀 FIXME\"); Thread.sleep(2); } // FIXME\n}\n";

        assertThat(scanChange(before, after).matches())
                .extracting(match -> match.pattern().name(), PatternMatch::line, PatternMatch::column)
                .containsExactly(tuple("sleep", 3, 29), tuple("fixme", 3, 20));
        assertThat(scanChange(after, before).matches()).isEmpty();
    }

    @Test
    void incrementalScanEqualsFullScanOfChangedLines() {
        writePattern(
                pack,
                "locked",
                "detector: ast\nglob: **/*.java\nrule:\n  kind: block\n  has:\n    kind: while_statement");
        List<PackPattern> patterns = Pack.load(pack).patterns();
        List<String> statements =
                List.of("Thread.sleep(%d);", "while (é%d) { run(); }", "{ int x%d; }", "// Thread.sleep(%d);");
        List<String> lines = new ArrayList<>(List.of("class A { void a() {", "}}"));
        Random random = new Random(8);
        String before = "";
        int matchCount = 0;
        for (int edit = 0; edit < 200; edit++) {
            for (int i = random.nextInt(2); i < 2; i++) {
                lines.add(
                        1 + random.nextInt(lines.size() - 1),
                        statements.get(random.nextInt(4)).formatted(edit));
            }
            lines.remove(1 + random.nextInt(lines.size() - 2));
            String after = String.join("\n", lines);
            List<TextRange> changed = before.isEmpty()
                    ? List.of(TextRange.ofEntireText(after))
                    : ChangedRegion.between(before, after).findAddedLines();
            Path file = root.resolve("A.java");

            List<PatternMatch> found =
                    scanner.scanChange(patterns, file, before, after).matches();

            assertThat(found)
                    .isEqualTo(scanner.scanText(patterns, file, after, _ -> Optional.empty()).matches().stream()
                            .filter(match -> TextRange.overlapsAny(
                                    changed,
                                    match.range().start(),
                                    match.range().end()))
                            .toList());
            matchCount += found.size();
            before = after;
        }
        assertThat(matchCount).isGreaterThan(200);
    }

    @Test
    void ignoreCommentsSuppressMatches() {
        String text = """
                class A { void a() {
                  Thread.sleep(1); // hookbeans-ignore: other, sleep
                  Thread.sleep(2);
                  // hookbeans-ignore -- the device needs it
                  Thread.sleep(3);
                  Thread.sleep(4); /* hookbeans-ignore: fixme */
                  Thread.sleep(5); say("hookbeans-ignore");
                }}
                """;

        assertThat(scanChange("", text).matches())
                .extracting(PatternMatch::line)
                .containsExactly(3, 6, 7);
        assertThat(scanChange("", text + "// hookbeans-ignore-file: sleep").matches())
                .isEmpty();
    }

    @Test
    void abortsRegexOverLimitAndRunsOtherPatterns() {
        writePattern(pack, "runaway", "pattern: (.*a){25}!");
        writePattern(pack, "recursive", "pattern: (b|c)*!");

        ScanResult found = scanChange("", "a".repeat(60) + "\nFIXME\n" + "bc".repeat(100_000));

        assertThat(found.matches()).extracting(PatternMatch::line).containsExactly(2);
        assertThat(found.findings()).extracting(Finding::code).containsExactly("pattern-gave-up", "pattern-gave-up");
    }

    @Test
    void limitsMatchesPerPattern() {
        assertThat(scanChange("", "FIXME\n".repeat(20_000)).matches()).hasSize(Limits.PATTERN_MATCHES);
    }

    @Test
    void toleratesSyntaxErrors() {
        assertThat(scanChange("", "class A { void a( { Thread.sleep(1); ").findings())
                .isEmpty();
    }

    @Test
    void scansDeeplyNestedCode() {
        assertThat(scanChange("", "class A { int a = Thread.sleep(1)" + " + 1".repeat(5_000) + "; }")
                        .matches())
                .hasSize(1);
    }

    @Test
    void skipsBinaryText() {
        assertThat(scanChange("", "\0".repeat(20) + "FIXME").matches()).isEmpty();
    }

    @Test
    void treeScanSkipsIgnoredFilesAndReportsOversizedFiles() {
        writeFile(root.resolve("pom.xml"), "");
        writeFile(root.resolve("src/target/A.java"), "FIXME");
        writeFile(root.resolve("target/B.java"), "FIXME");
        writeFile(root.resolve("ignored/C.java"), "FIXME");
        writeFile(root.resolve("Huge.java"), "FIXME ".repeat(200_000));
        writeFile(root.resolve(".gitignore"), "/ignored\n/target\n");

        assertThat(findMatchedFileNames(root)).containsExactly("C.java", "A.java");
        HarnessFixtures.runGit(root, "init", "-q");
        assertThat(findMatchedFileNames(root)).containsExactly("A.java");
        assertThat(findMatchedFileNames(root.resolve("ignored"))).containsExactly("C.java");
        assertThat(scanner.scanTree(Pack.load(pack).patterns(), root, root).findings())
                .extracting(Finding::code)
                .containsExactly("file-not-scanned");
    }

    private Stream<String> findMatchedFileNames(Path start) {
        return scanner.scanTree(Pack.load(pack).patterns(), root, start).matches().stream()
                .map(match -> match.file().getFileName().toString());
    }

    private ScanResult scanChange(String before, String after) {
        return scanner.scanChange(Pack.load(pack).patterns(), root.resolve("A.java"), before, after);
    }
}
