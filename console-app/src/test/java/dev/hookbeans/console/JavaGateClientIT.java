package dev.hookbeans.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import dev.hookbeans.testsupport.TestRepository;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** After {@code hookbeans init}, the real Claude Code breaks a test of a real build, and cannot stop until it is fixed. */
class JavaGateClientIT {

    private static final Path JAR = RepositoryFiles.resolveFile("console-app/target/hookbeans.jar");
    private static final String JVM_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    private static final String PRICE_FILE = "src/main/java/shop/Price.java";

    @TempDir
    Path root;

    @Test
    void gatesMavenProject() {
        try (TestEnvironment online = TestEnvironment.in(root);
                TestEnvironment offline = TestEnvironment.offline(root)) {
            writeProject(
                    offline,
                    "mvnw",
                    "PATH='%s' MAVEN_OPTS='%s' exec mvn ${OFFLINE_OPTION--o} \"$@\""
                            .formatted(System.getenv("PATH"), JVM_OPTIONS));
            offline.writeFile("project/pom.xml", """
                    <project>
                      <modelVersion>4.0.0</modelVersion>
                      <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
                      <properties><maven.compiler.release>25</maven.compiler.release><argLine>%s</argLine></properties>
                      <dependencies><dependency>
                        <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>%s</version>
                        <scope>test</scope>
                      </dependency></dependencies>
                    </project>
                    """.formatted(
                            JVM_OPTIONS, Test.class.getPackage().getImplementationVersion()));
            online.getVariables().putAll(offline.getVariables());
            online.getVariables().put("OFFLINE_OPTION", "");
            TestEnvironment.Result download = online.run(List.of("./mvnw", "test", "-Dtest=PriceTests"));
            assertThat(download.exitCode()).as(download.toString()).isZero();

            assertGateBlocksUntilFixed(offline, "./mvnw test");
        }
    }

    @Test
    void gatesGradleProject() throws Exception {
        try (TestEnvironment offline = TestEnvironment.offline(root)) {
            writeProject(
                    offline,
                    "gradlew",
                    "GRADLE_USER_HOME='%s/gradle' exec '%s' --offline \"$@\""
                            .formatted(offline.getHome(), RepositoryFiles.resolveTool("gradle/bin/gradle")));
            offline.writeFile(
                    "project/gradle.properties",
                    "org.gradle.daemon.idletimeout=60000\norg.gradle.jvmargs=-Xmx768m " + JVM_OPTIONS);
            offline.writeFile("project/build.gradle", """
                    plugins { id 'java' }
                    dependencies { testImplementation files(%s) }
                    test { useJUnitPlatform(); jvmArgs '-XX:TieredStopAtLevel=1' }
                    """.formatted(String.join(", ", listJUnitJars())));
            try {
                assertGateBlocksUntilFixed(offline, "./gradlew test");
            } finally {
                offline.run(List.of("./gradlew", "--stop"));
            }
        }
    }

    private static void assertGateBlocksUntilFixed(TestEnvironment machine, String testCommand) {
        TestRepository repository = TestRepository.create(machine, machine.getProject());
        repository.runGit("add", "-A");
        repository.runGit("commit", "-qm", "Add the project");
        TestEnvironment.Result init = machine.run(TestEnvironment.buildJavaJarCommand(JAR, "init"));
        assertThat(init.exitCode()).as(init.toString()).isZero();
        assertThat(init.out()).contains("settings.local.json", "hookbeans java off");

        String priceFile = machine.getProject().resolve(PRICE_FILE).toString();
        ClaudeSession.Report session = new ClaudeSession(machine)
                .bash("sed -i 's/42/41/' " + PRICE_FILE)
                .turn("Done.")
                .bash(testCommand)
                .tool("Read", Map.of("file_path", priceFile))
                .tool("Edit", Map.of("file_path", priceFile, "old_string", "41", "new_string", "40 + 2"))
                .turn("Fixed.")
                .turn("Never asked.")
                .clientArguments(
                        "--permission-mode",
                        "acceptEdits",
                        "--allowedTools",
                        "Bash(sed *)",
                        "Bash(" + testCommand + ")")
                .run();

        assertThat(session.getModelMessages())
                .containsOnlyOnce("Stop hook feedback")
                .containsSubsequence(
                        "Fix this before you stop",
                        "expected: <42> but was: <41>",
                        "PriceTests.java:4",
                        "Hookbeans summary");
        assertThat(session.getToolResults().get(1))
                .startsWith("Exit code 1\nHookbeans summary")
                .contains("expected: <42> but was: <41>", "LegacyTests")
                .hasSizeLessThan(600);
        // The gate would report LegacyTests as an earlier failure if it had run it.
        assertThat(session.getClientOutput())
                .contains("Fixed.")
                .doesNotContain("Never asked.", "Failed before this turn", "did not verify", "The build fails, but");
    }

    private static void writeProject(TestEnvironment machine, String wrapperName, String wrapperScript) {
        machine.getVariables().put("JAVA_HOME", System.getProperty("java.home"));
        machine.writeFile("project/" + wrapperName, "#!/bin/sh\n" + wrapperScript + "\n")
                .toFile()
                .setExecutable(true);
        machine.writeFile("project/.gitignore", "target\nbuild\n.gradle\n");
        machine.writeFile(
                "project/" + PRICE_FILE, "package shop;\nclass Price { static int getCents() { return 42; } }\n");
        Map.of("PriceTests", "assertEquals(42, Price.getCents())", "LegacyTests", "fail()")
                .forEach((className, assertion) -> machine.writeFile(
                        "project/src/test/java/shop/" + className + ".java", """
                        package shop;
                        class %s {
                            @org.junit.jupiter.api.Test
                            void check() { org.junit.jupiter.api.Assertions.%s; }
                        }
                        """.formatted(className, assertion)));
    }

    /** Returns the quoted paths of the JUnit jars that run this test, so that Gradle needs no repository. */
    private static List<String> listJUnitJars() throws Exception {
        List<String> jars = new ArrayList<>();
        for (String className : List.of(
                "org.junit.jupiter.api.Test",
                "org.junit.jupiter.engine.JupiterTestEngine",
                "org.junit.platform.commons.JUnitException",
                "org.junit.platform.engine.TestEngine",
                "org.junit.platform.launcher.Launcher",
                "org.opentest4j.AssertionFailedError")) {
            jars.add("'"
                    + Path.of(Class.forName(className)
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI()) + "'");
        }
        return jars;
    }
}
