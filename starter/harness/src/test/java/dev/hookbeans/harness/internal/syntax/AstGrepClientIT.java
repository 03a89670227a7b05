package dev.hookbeans.harness.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.harness.internal.CodeBlock;
import dev.hookbeans.harness.internal.HarnessFixtures;
import dev.hookbeans.harness.internal.pack.Detector;
import dev.hookbeans.harness.internal.pack.Pack;
import dev.hookbeans.harness.internal.pack.PackPattern;
import dev.hookbeans.harness.internal.scan.ScanResult;
import dev.hookbeans.harness.internal.text.TextRange;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.treesitter.TSLanguage;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterTsx;
import org.treesitter.TreeSitterTypescript;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Verifies that syntax rules find exactly the same matches as the ast-grep CLI. */
class AstGrepClientIT {

    private static final String IRREGULAR_TYPESCRIPT = """
            \uFEFFconst größe = subscriber.next('😀 é');\r
            subscriber.next(/* first */ größe /* last */);\r
            f(a, /* between */ subscriber, b,); f(a, b, // why
              scheduler);
            const g = (x) => { /* only */ x(); }; const h = (x) => { x(); /* after */ };
            if (a) /* here */ { b() } /* and here */ else { c() }
            function broken( { subscriber.next(1; try { x as any }
            """;

    private static final String TSX = """
            export function Counter({ label }: { label: string }) {
              const [count, setCount] = useState(0);
              const [name] = useState<string>(label as any);
              return <p className="count">{name!} <Icon /> <b className={count}>é</b></p>;
            }
            """;

    @TempDir
    Path root;

    private TestEnvironment testEnvironment;

    @BeforeEach
    void setUp() {
        testEnvironment = TestEnvironment.offline(root);
    }

    @AfterEach
    void tearDown() {
        testEnvironment.close();
    }

    @Test
    void everyRuleFeatureMatchesAstGrepOnRealCode() throws Exception {
        String blocks = Files.readString(
                Path.of(getClass().getResource("/dialect-pack.txt").toURI()));
        for (String block : blocks.substring(blocks.indexOf("name: ")).split("\n\n", -1)) {
            String name = block.lines().findFirst().orElseThrow().substring("name: ".length());
            HarnessFixtures.writePattern(
                    root.resolve("pack"), name, block.substring(block.indexOf('\n')) + "\ndetector: ast");
        }
        Pack pack = Pack.load(root.resolve("pack"));
        copySources(RepositoryFiles.resolveTool("ast-grep/node_modules/rxjs/src/internal"), ".ts");
        copySources(RepositoryFiles.resolveTool("ast-grep/node_modules/rxjs/dist/esm/internal/operators"), ".js");
        copySources(RepositoryFiles.resolveTool("java-sources/org/springframework/util"), ".java");
        testEnvironment.writeFile("project/untidy.ts", IRREGULAR_TYPESCRIPT);
        testEnvironment.writeFile("project/counter.tsx", TSX);

        Set<String> actual = assertSameMatches(pack.patterns());

        assertThat(pack.findings()).isEmpty();
        assertThat(actual.stream().map(match -> match.split(" ", 2)[0]).distinct())
                .containsExactlyInAnyOrderElementsOf(pack.patterns().stream()
                        .map(PackPattern::name)
                        .filter(name -> !name.startsWith("never-"))
                        .toList());
    }

    @Test
    void springPackMatchesAstGrepOnExamplesAndSpringSources() throws Exception {
        List<PackPattern> patterns = Pack.getSpringPack().patterns().stream()
                .filter(pattern -> pattern.detector() instanceof Detector.SyntaxDetector)
                .toList();
        testEnvironment.writeFile("project/pom.xml", HarnessFixtures.createBootPom("4.2.0"));
        for (PackPattern pattern : patterns) {
            testEnvironment.writeFile(
                    "project/" + pattern.name() + ".java",
                    CodeBlock.parseAll(pattern.guidance()).getFirst().toFileContent());
        }
        copySources(RepositoryFiles.resolveTool("java-sources/org/springframework/web/client"), ".java");

        assertThat(assertSameMatches(patterns)).hasSizeGreaterThan(patterns.size());
    }

    private Set<String> assertSameMatches(List<PackPattern> patterns) {
        ScanResult found = HarnessFixtures.createScanner(testEnvironment.getHome())
                .scanTree(patterns, testEnvironment.getProject(), testEnvironment.getProject());
        assertThat(found.findings()).isEmpty();
        Map<Path, byte[]> contents = new HashMap<>();
        Set<String> actual = new TreeSet<>();
        found.matches()
                .forEach(match -> actual.add(match.pattern().name() + " "
                        + testEnvironment.getProject().relativize(match.file()) + " " + match.range()));

        Set<String> expected = new TreeSet<>();
        String rules =
                testEnvironment.writeFile("rules.yml", formatRules(patterns)).toString();
        TestEnvironment.Result run = testEnvironment.run(List.of(
                RepositoryFiles.resolveTool("ast-grep/bin/ast-grep").toString(), "scan", "-r", rules, "--json=stream"));
        assertThat(run.exitCode()).as(run.err()).isZero();
        run.out().lines().map(JsonMapper.shared()::readTree).forEach(match -> {
            String file = match.get("file").asString();
            byte[] bytes =
                    contents.computeIfAbsent(testEnvironment.getProject().resolve(file), AstGrepClientIT::readBytes);
            TextRange range = new TextRange(
                    toCharOffset(bytes, match.at("/range/byteOffset/start").asInt()),
                    toCharOffset(bytes, match.at("/range/byteOffset/end").asInt()));
            expected.add(match.get("ruleId").asString().split("@", 2)[0] + " " + file + " " + range);
        });

        assertThat(Stream.concat(
                        actual.stream()
                                .filter(element -> !expected.contains(element))
                                .map(element -> "only harness: " + element),
                        expected.stream()
                                .filter(element -> !actual.contains(element))
                                .map(element -> "only ast-grep: " + element)))
                .isEmpty();
        System.out.println(actual.size() + " matches agree, in " + contents.size() + " files.");
        return actual;
    }

    private static String formatRules(List<PackPattern> patterns) {
        StringJoiner documents = new StringJoiner("\n---\n");
        for (PackPattern pattern : patterns) {
            for (Language language : Language.findByGlob(pattern.scope().glob().toString())) {
                SyntaxRule rule = ((Detector.SyntaxDetector) pattern.detector()).rule();
                ObjectNode document = rule.toAstGrepDocument(pattern.name() + "@" + language, language);
                if (rule.getCompiledRule(language).kinds() == null) {
                    // Unlike ast-grep's library, the CLI requires a rule to specify the kinds that it can match.
                    ObjectNode anyKind =
                            document.withObject("/rule").putArray("all").addObject();
                    for (String kind : listNodeKinds(language)) {
                        anyKind.withArray("/any").addObject().put("kind", kind);
                    }
                }
                documents.add(document.toString());
            }
        }
        return documents.toString();
    }

    private static Set<String> listNodeKinds(Language language) {
        TSLanguage grammar = switch (language) {
            case JAVA -> new TreeSitterJava();
            case JAVASCRIPT -> new TreeSitterJavascript();
            case TYPESCRIPT -> new TreeSitterTypescript();
            case TSX -> new TreeSitterTsx();
        };
        return Stream.concat(
                        Stream.of("ERROR"),
                        IntStream.range(0, grammar.symbolCount())
                                .filter(language.getGrammar()::isNamed)
                                .mapToObj(grammar::symbolName))
                .collect(Collectors.toSet());
    }

    private void copySources(Path directory, String extension) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(element -> element.toString().endsWith(extension))
                    .toList()) {
                testEnvironment.writeFile("project/lib/" + directory.relativize(file), Files.readString(file));
            }
        }
    }

    private static byte[] readBytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int toCharOffset(byte[] utf8, int offset) {
        return new String(utf8, 0, offset, StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .length();
    }
}
