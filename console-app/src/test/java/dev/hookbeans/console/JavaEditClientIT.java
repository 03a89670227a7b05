package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.SampleJavaProject;
import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real Claude Code edits a project that was never built. The real build then judges the result. */
class JavaEditClientIT {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");

    private static final String CHECKOUT = """
            package shop;
            import java.util.List;
            import java.util.Map;
            class Checkout { String greet( Order order ){
            return new OrderMapperImpl().copy(order).getCustomer() ; } }
            """;

    @TempDir
    Path root;

    @ParameterizedTest(name = "gradle = {0}")
    @ValueSource(booleans = {false, true})
    void formatsEditsAndReportsCompileErrors(boolean gradle) {
        try (TestEnvironment online = TestEnvironment.in(root);
                TestEnvironment offline = TestEnvironment.offline(root)) {
            SampleJavaProject project = new SampleJavaProject(online, gradle);
            project.writeFiles();
            offline.getVariables().putAll(online.getVariables());
            online.writeFile("project/.hookbeans/java.yaml", "gate:\n  scope: off\n");
            try {

                assertThat(runHookbeans(online, "java", "on")).contains("is on", "Java release: 21", "after each edit");
                Path sources = online.getProject().resolve("app/src/main/java/shop");
                Path checkout = sources.resolve("Checkout.java");
                Path legacy = sources.resolve("Legacy.java");
                Path order = online.getProject().resolve("core/src/main/java/shop/Order.java");

                ClaudeSession.Report session = new ClaudeSession(offline)
                        .tool("Write", Map.of("file_path", checkout.toString(), "content", CHECKOUT))
                        .tool("Edit", replace(checkout, "class Checkout {", "class Checkout { List<String> notes;"))
                        .tool("Edit", replace(checkout, "getCustomer", "getAddress"))
                        .tool("Read", Map.of("file_path", order.toString()))
                        .tool("Edit", replace(order, "customer;", "customer;  private   String address ;"))
                        .tool("Edit", replace(checkout, "copy(order)", "copy( new Order() )"))
                        .tool("Read", Map.of("file_path", legacy.toString()))
                        .tool("Edit", replace(legacy, "{ }", "{  Order  order; }"))
                        .turn("Done.")
                        .clientArguments("--allowedTools", "Read,Write,Edit")
                        .run();

                assertThat(session.getToolResults()).hasSize(8).noneMatch(result -> result.contains("tool_use_error"));
                assertThat(session.getModelMessages())
                        .contains("Java release: 21", "reformatted app/src/main/java/shop/Checkout.java")
                        .containsOnlyOnce("introduced compile errors")
                        .containsPattern("Checkout.java:11: error: cannot find symbol.*getAddress");
                assertThat(checkout)
                        .content()
                        .contains("import java.util.List;")
                        .doesNotContain("java.util.Map");
                assertThat(legacy).content().contains("{  Order  order; }");
                assertThat(runHookbeans(offline, "java", "status")).doesNotContain("Skipped");
                assertThat(online.getProject().resolve(gradle ? "app/build/classes" : "app/target/classes"))
                        .doesNotExist();

                TestEnvironment.Result build = gradle
                        ? project.runBuild("spotlessCheck", "checkFormat", "classes")
                        : project.runBuild("compile");
                assertThat(build.exitCode()).as(build.toString()).isZero();
            } finally {
                if (gradle) {
                    project.runBuild("--stop");
                }
            }
        }
    }

    private static Map<String, String> replace(Path file, String oldString, String newString) {
        return Map.of("file_path", file.toString(), "old_string", oldString, "new_string", newString);
    }

    private static String runHookbeans(TestEnvironment testEnvironment, String... arguments) {
        TestEnvironment.Result result = testEnvironment.run(TestEnvironment.buildJavaJarCommand(JAR, arguments));
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }
}
