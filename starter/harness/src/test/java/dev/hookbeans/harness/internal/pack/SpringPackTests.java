package dev.hookbeans.harness.internal.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.hookbeans.document.TextFile;
import dev.hookbeans.harness.internal.CodeBlock;
import dev.hookbeans.harness.internal.HarnessFixtures;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.scan.PatternMatch;
import dev.hookbeans.harness.internal.scan.PatternScanner;
import dev.hookbeans.harness.internal.text.ConfigProperty;
import dev.hookbeans.harness.internal.text.SourceText;
import dev.hookbeans.testsupport.RepositoryFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the built-in pack with the bad and the good example in each pattern's guidance. */
class SpringPackTests {

    private static final Pack PACK = Pack.getSpringPack();
    private static final Path ROOT = Path.of("/shop");

    @TempDir
    Path temporaryDirectory;

    @Test
    void loadsWithoutFindings() {
        assertThat(PACK.findings()).isEmpty();
        assertThat(PACK.patterns()).hasSizeGreaterThanOrEqualTo(46);
        assertThat(PACK.skills()).hasSizeGreaterThanOrEqualTo(12);
        assertThat(PACK.skills().keySet())
                .containsAll(PACK.manifest().gate().skills().keySet())
                .containsAll(PACK.patterns().stream()
                        .flatMap(pattern -> pattern.skills().stream())
                        .toList());
    }

    @TestFactory
    Stream<DynamicTest> eachPatternMatchesBadExampleOnlyInApplicableVersions() {
        return PACK.patterns().stream()
                .map(pattern -> dynamicTest(pattern.name(), () -> {
                    List<CodeBlock> examples = CodeBlock.parseAll(pattern.guidance());
                    assertThat(examples).hasSize(2);
                    CodeBlock bad = examples.getFirst();
                    assertThat(findMatchedPatternNames(bad, "4.2.0")).contains(pattern.name());
                    assertThat(findMatchedPatternNames(examples.get(1), "4.2.0"))
                            .isEmpty();
                    assertThat(findMatchedPatternNames(bad, "3.5.16").contains(pattern.name()))
                            .isEqualTo(pattern.since() == null
                                    || pattern.since().text().equals("3"));
                    assertThat(findMatchedPatternNames(bad, "unknown").contains(pattern.name()))
                            .isEqualTo(pattern.group().equals("conventions"));
                }));
    }

    @Test
    void skillExamplesMatchNoPattern() {
        assertThat(readSkillExamples().values())
                .isNotEmpty()
                .allSatisfy(example ->
                        assertThat(findMatchedPatternNames(example, "4.2.0")).isEmpty());
    }

    @Test
    void goodExamplesCompileCleanlyOnThisBootAndOutdatedOnesDoNot() {
        Map<String, CodeBlock> good = readSkillExamples();
        Map<String, CodeBlock> outdated = new TreeMap<>();
        for (PackPattern pattern : PACK.patterns()) {
            List<CodeBlock> examples = CodeBlock.parseAll(pattern.guidance());
            good.put(pattern.name(), examples.get(1));
            if (pattern.since() != null && examples.getFirst().language().equals("java")) {
                outdated.put(pattern.name(), examples.getFirst());
            }
        }

        assertThat(compileExamples(good)).isEmpty();
        assertThat(compileExamples(outdated).keySet()).containsExactlyInAnyOrderElementsOf(outdated.keySet());
    }

    @Test
    void keysInGoodExamplesExist() throws IOException {
        Set<String> current = BootMetadata.loadFromClassPath().getCurrentKeys();
        Stream<CodeBlock> good = PACK.patterns().stream()
                .map(pattern -> CodeBlock.parseAll(pattern.guidance()).get(1));

        assertThat(Stream.concat(good, readSkillExamples().values().stream())
                        .flatMap(example ->
                                new SourceText(example.getFileName(), example.code()).getProperties().stream())
                        .map(ConfigProperty::key))
                .isNotEmpty()
                .allMatch(key -> current.stream().anyMatch(currentKey -> (key + ".").startsWith(currentKey + ".")));
    }

    /** Writes the expected tables to {@code target}. After a Boot upgrade, copy them over the pack's tables. */
    @ParameterizedTest
    @CsvSource({"removed.tsv, true", "deprecated.tsv, false"})
    void keyTablesEqualBootMetadata(String name, boolean removed) throws IOException {
        Path expected = HarnessFixtures.writeFile(
                Path.of("target", name), BootMetadata.loadFromClassPath().formatTable(removed));

        assertThat(PACK.directory().resolve("patterns/configuration/" + name)).hasSameTextualContentAs(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            import com.fasterxml.jackson.annotation.JsonProperty;       | @JsonProperty String a;
            import tools.jackson.databind.ObjectMapper;                 | ObjectMapper m = new ObjectMapper();
            import javax.sql.DataSource;                                | javax.annotation.processing.Filer f;
            import org.junit.jupiter.api.Test;                          | String s = "import org.junit.Test;";
            import org.springframework.http.HttpHeaders;                | void a(HttpHeaders h) {} void b(Map h) { h.keySet(); }
            import org.hibernate.Session;                               | void a(Session s, Orders o) { o.save(s); }
            import org.springframework.security.config.annotation.web.X; | Object a = builder.and(); Object b = csrf();
            import org.springframework.retry.annotation.Retryable;      | @Retryable(maxAttempts = 3) void a() {}
            import org.springframework.jdbc.core.JdbcTemplate;          | String s = "select * from " + table;
            import org.springframework.boot.autoconfigure.web.WebProperties; | /* @MockBean */ int a;
            """)
    void ignoresSimilarValidCode(String imports, String members) {
        assertThat(findMatchedPatternNames(new CodeBlock("java", imports + "\n" + members), "4.2.0"))
                .isEmpty();
    }

    @Test
    void matchesRemovedKeyInAnyRelaxedForm() {
        CodeBlock keys = new CodeBlock("yml", """
                info.version: @project.version@
                ---
                server.error:
                  includeMessage: always # 😀
                spring.jackson.parser:
                  allow-comments: true
                spring.data.mongodb.auto-index-creation: true
                """);

        assertThat(scanExample(keys, "4.0.0"))
                .extracting(PatternMatch::line, PatternMatch::note)
                .containsExactly(
                        tuple(4, "server.error.include-message is now spring.web.error.include-message"),
                        tuple(6, "spring.jackson.parser.allow-comments has no replacement"));
    }

    @Test
    void ignoresRestTemplateBeforeItsDeprecation() {
        assertThat(findMatchedPatternNames(
                        new CodeBlock("java", "import org.springframework.web.client.RestTemplate;"), "4.1.3"))
                .isEmpty();
    }

    @Test
    void findsNoMatchInThisRepository() {
        Path checkout = RepositoryFiles.resolveFile("");

        assertThat(HarnessFixtures.createScanner(temporaryDirectory)
                        .scanTree(PACK.patterns(), checkout, checkout)
                        .matches())
                .extracting(match -> match.pattern().name() + " " + match.file() + ":" + match.line())
                .isEmpty();
    }

    private List<String> findMatchedPatternNames(CodeBlock example, String bootVersion) {
        return scanExample(example, bootVersion).stream()
                .map(match -> match.pattern().name())
                .toList();
    }

    private List<PatternMatch> scanExample(CodeBlock example, String bootVersion) {
        Path file = ROOT.resolve(example.getFileName());
        List<PackPattern> patterns = PatternScanner.filterByPath(PACK.patterns(), ROOT, file);
        return HarnessFixtures.createScanner(temporaryDirectory)
                .scanText(patterns, file, example.toFileContent(), _ -> Version.parse(bootVersion))
                .matches();
    }

    private static Map<String, CodeBlock> readSkillExamples() {
        Map<String, CodeBlock> examples = new TreeMap<>();
        PACK.skills()
                .forEach((name, skill) -> CodeBlock.parseAll(
                                TextFile.read(skill.resolve("SKILL.md")).text())
                        .forEach(example -> examples.put(name + "-" + examples.size(), example)));
        return examples;
    }

    /** The compiler's errors and deprecation warnings, by example. */
    private Map<String, String> compileExamples(Map<String, CodeBlock> examples) {
        Map<JavaFileObject, String> units = new HashMap<>();
        examples.forEach((name, example) -> {
            if (example.language().equals("java")) {
                URI uri = URI.create("string:///" + name + "/Example.java");
                units.put(
                        new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
                            @Override
                            public CharSequence getCharContent(boolean lenient) {
                                return "package " + name.replace('-', '_') + ";\n" + example.toFileContent();
                            }
                        },
                        name);
            }
        });
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-proc:none",
                "-Xlint:deprecation",
                "-Xmaxerrs",
                "999",
                "-XDshould-stop.ifError=FLOW",
                "-d",
                temporaryDirectory.toString());
        ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, diagnostics, options, null, units.keySet())
                .call();
        Map<String, String> messages = new TreeMap<>();
        diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR
                        || diagnostic.getCode().contains("deprecated"))
                .forEach(diagnostic ->
                        messages.put(units.get(diagnostic.getSource()), diagnostic.getMessage(Locale.ROOT)));
        return messages;
    }
}
