package dev.hookbeans.java.internal.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.UserEnvironment;
import dev.hookbeans.build.BuildTool;
import dev.hookbeans.build.JavaModule;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.build.SourceSet;
import dev.hookbeans.java.internal.model.SkippedChecks;
import dev.hookbeans.worker.WorkerProtocol.CompileError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCheckTests {

    private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @TempDir
    static Path home;

    private static WorkerProcess sharedWorker;

    @TempDir
    Path root;

    private WorkerProcess worker = sharedWorker;
    private List<String> generators = List.of();

    @BeforeAll
    static void createWorker() {
        sharedWorker = new WorkerProcess(JAVA_HOME, home, TIMEOUT, TIMEOUT);
    }

    @AfterAll
    static void closeWorker() {
        sharedWorker.close();
    }

    @Test
    void reportsOnlyErrorsThatEditIntroduced() throws Exception {
        Path file = writeSource("A", "class A {\n int a = fresh;\n int b = old; }");

        assertThat(createChecks().compileFile(file, "package p; class A { int b = old; }"))
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.line()).isEqualTo(2);
                    assertThat(error.message()).contains("cannot find symbol", "fresh");
                });
    }

    @Test
    void reportsSyntaxError() throws Exception {
        assertThat(checkSource("class A { int a = 1 }")).containsExactly("';' expected");
    }

    @Test
    void appliesReleaseOfBuild() throws Exception {
        assertThat(checkSource("class A { Object a = java.util.List.of().getFirst(); }"))
                .singleElement()
                .asString()
                .contains("getFirst");
    }

    @Test
    void prefersEditedSourceToStaleClassAndWritesNothing() throws Exception {
        compileWithBuild(writeSource("B", "class B { static int old; }"));
        writeSource("B", "class B { static int renamed; }");

        assertThat(checkSource("class A { int a = B.renamed + B.old; }"))
                .singleElement()
                .asString()
                .contains("old");
        assertThat(root.resolve("target/classes/p").toFile().list()).containsExactly("B.class");
    }

    @Test
    void ignoresClassOfDeletedSource() throws Exception {
        Path deleted = writeSource("B", "class B {}");
        compileWithBuild(deleted);
        Files.delete(deleted);

        assertThat(checkSource("class A { B b; }")).singleElement().asString().contains("class B");
    }

    @Test
    void findsClassDeclaredInFileOfAnother() throws Exception {
        compileWithBuild(writeSource("B", "class B {} class Secondary {}"));
        Files.setLastModifiedTime(root.resolve("src/main/java/p/B.java"), FileTime.fromMillis(1));

        assertThat(checkSource("class A { Secondary secondary; }")).isEmpty();
    }

    @Test
    void ignoresModuleDeclaration() throws Exception {
        writeFile("src/main/java/module-info.java", "module shop { requires java.sql; }");

        assertThat(checkSource("class A { java.sql.Date date; int a = missing; }"))
                .singleElement()
                .asString()
                .contains("missing");
    }

    @Test
    void recordsReasonWhileGeneratedSourcesAreMissing() throws Exception {
        generators = List.of("protobuf-maven-plugin");
        SkippedChecks skipped = new SkippedChecks(root.resolve("state"));

        assertThat(checkSource("class A { api.Order order; }")).isEmpty();
        assertThat(skipped.listReasons()).singleElement().asString().contains("A.java", "protobuf-maven-plugin");

        writeFile("target/generated-sources/protobuf/java/api/Order.java", "package api; public class Order {}");

        assertThat(checkSource("class A { api.Order order; api.Missing other; }"))
                .singleElement()
                .asString()
                .contains("Missing");
        assertThat(skipped.listReasons()).isEmpty();
    }

    @Test
    void reportsNothingWhileDependencyDoesNotParse() throws Exception {
        writeSource("B", "class B { void broken( { } static int value; }");

        assertThat(checkSource("class A { int a = B.value; }")).isEmpty();
        assertThat(new SkippedChecks(root.resolve("state")).listReasons())
                .singleElement()
                .asString()
                .contains("B.java:1");
    }

    @Test
    void workerThatCannotStartIsAnError() {
        try (WorkerProcess broken = new WorkerProcess(root.resolve("no-jdk"), root, TIMEOUT, TIMEOUT)) {
            worker = broken;

            assertThatIOException().isThrownBy(() -> checkSource("class A {}")).withMessageContaining("no-jdk");
        }
    }

    @Test
    void workerExitsWhenIdleAndStartsAgain() throws Exception {
        try (WorkerProcess shortLived = new WorkerProcess(JAVA_HOME, root, TIMEOUT, Duration.ofMillis(1))) {
            worker = shortLived;
            assertThat(checkSource("class A {")).isNotEmpty();

            await().atMost(TIMEOUT)
                    .until(() -> ProcessHandle.current()
                            .children()
                            .noneMatch(child ->
                                    child.info().commandLine().orElse("").contains(root.toString())));

            assertThat(checkSource("class A {")).isNotEmpty();
        }
    }

    @Test
    void keepsOnlyOptionsThatAffectValidity() {
        String arguments = "--release 21 -Werror -Xplugin:ErrorProne -d out -Akey=value --add-exports a.b/c.d=shop";

        assertThat(CompilerInputsFactory.selectArguments(List.of(arguments.split(" "))))
                .containsExactly("--release", "21", "-Akey=value", "--add-exports", "a.b/c.d=ALL-UNNAMED");
    }

    private List<String> checkSource(String body) throws Exception {
        return createChecks().compileFile(writeSource("A", body), null).stream()
                .map(CompileError::message)
                .toList();
    }

    private SourceChecks createChecks() {
        SourceSet main = new SourceSet(
                "main",
                List.of(root.resolve("src/main/java")),
                List.of(root.resolve("target/classes")),
                List.of(),
                List.of(),
                List.of(),
                List.of("--release", "17"),
                "UTF-8",
                generators,
                JAVA_HOME);
        JavaModule module = new JavaModule("shop:shop", root, root.resolve("target"), List.of(main), null);
        JavaProject project = new JavaProject(root, BuildTool.MAVEN, JAVA_HOME, List.of(module));
        return new SourceChecks(project, root.resolve("state"), UserEnvironment.isolated(home), _ -> worker);
    }

    private void compileWithBuild(Path source) throws IOException {
        Path classes = root.resolve("target/classes");
        String[] arguments = {"--release", "17", "-proc:none", "-d", classes.toString(), source.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        Files.setLastModifiedTime(classes.resolve("p/B.class"), FileTime.fromMillis(1000));
    }

    private Path writeSource(String className, String body) throws IOException {
        return writeFile("src/main/java/p/" + className + ".java", "package p; " + body);
    }

    private Path writeFile(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }
}
