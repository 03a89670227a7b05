package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hookbeans.testsupport.ClaudeSession;
import dev.hookbeans.testsupport.ClaudeSession.Report;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the README outside the checkout, using only a clone of the latest commit. */
class GettingStartedClientIT {

    private static final String PACKAGE = "package com.example.demo;\n";

    private static final String MAIN = """
            @org.springframework.boot.autoconfigure.SpringBootApplication
            public class DemoApplication {
                public static void main(String[] args) {
                    org.springframework.boot.SpringApplication.run(DemoApplication.class, args);
                }
            }
            """;

    @TempDir
    static Path shared;

    private static final List<Path> LINKS = new ArrayList<>();

    /**
     * Links third-party artifacts from the default local repository, so that only Hookbeans is built from the clone.
     */
    @BeforeAll
    static void cloneAndInstall() throws Exception {
        Path defaultRepository = Path.of(System.getProperty("maven.repository"));
        Path temporaryRepository = Files.createDirectory(shared.resolve("repository"));
        try (Stream<Path> groups = Files.list(defaultRepository)) {
            for (Path group : groups.filter(path -> !path.endsWith("dev") && Files.isDirectory(path))
                    .toList()) {
                LINKS.add(Files.createSymbolicLink(temporaryRepository.resolve(group.getFileName()), group));
            }
        }
        Maven.runCommand(
                shared,
                List.of(
                        "git",
                        "clone",
                        "--quiet",
                        RepositoryFiles.resolveFile("").toString(),
                        "clone"));
        runMaven(
                shared.resolve("clone"),
                "install",
                "-Dmaven.test.skip",
                "-Dquick",
                "-pl",
                "starter/bom,starter/test,starter/maven-plugin,console-app",
                "-am");
    }

    @AfterAll
    static void deleteLinks() throws IOException {
        for (Path link : LINKS) {
            Files.delete(link);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.2.0", "3.5.16"})
    void readmeHookPassesItsTestAndBlocksCommand(String bootVersion, @TempDir Path directory) throws Exception {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(directory)) {
            List<String> java = DocumentationPages.findCodeBlocks(DocumentationPages.README, "java");
            testEnvironment.writeFile("demo/pom.xml", """
            <project xmlns="http://maven.apache.org/POM/4.0.0">
              <modelVersion>4.0.0</modelVersion>
              <parent>
                <groupId>org.springframework.boot</groupId>
                <artifactId>spring-boot-starter-parent</artifactId>
                <version>%s</version>
                <relativePath/>
              </parent>
              <groupId>com.example</groupId>
              <artifactId>demo</artifactId>
              <version>0.0.1-SNAPSHOT</version>
              <dependencies>%s</dependencies>
              <build><plugins><plugin>
                <groupId>org.springframework.boot</groupId>
                <artifactId>spring-boot-maven-plugin</artifactId>
              </plugin></plugins></build>
            </project>
            """.formatted(
                            bootVersion,
                            DocumentationPages.findCodeBlocks(DocumentationPages.README, "xml")
                                    .get(0)));
            testEnvironment.writeFile("demo/src/main/java/com/example/demo/DemoApplication.java", PACKAGE + MAIN);
            testEnvironment.writeFile("demo/src/main/java/com/example/demo/ShellPolicy.java", PACKAGE + java.get(0));
            testEnvironment.writeFile(
                    "demo/src/test/java/com/example/demo/ShellPolicyTests.java", PACKAGE + java.get(1));
            assertThat(runMaven(directory.resolve("demo"), "package")).contains("Tests run: 1, Failures: 0");
            try (var jar = new JarFile(
                    directory.resolve("demo/target/demo-0.0.1-SNAPSHOT.jar").toFile())) {
                assertThat(jar.getEntry("BOOT-INF/lib/spring-boot-" + bootVersion + ".jar"))
                        .isNotNull();
            }

            Files.createSymbolicLink(
                    Files.createDirectory(testEnvironment.getHome().resolve("work"))
                            .resolve("shop"),
                    testEnvironment.getProject());
            String install = String.join("", DocumentationPages.findCodeBlocks(DocumentationPages.README, "sh"))
                    .lines()
                    .filter(line -> line.contains("hooks install"))
                    .findFirst()
                    .orElseThrow();
            testEnvironment
                    .getVariables()
                    .merge("PATH", System.getProperty("java.home") + "/bin", (rest, first) -> first + ":" + rest);
            TestEnvironment.Result installed = testEnvironment.run(List.of("sh", "-c", "cd ../demo && " + install));
            assertThat(installed.exitCode()).as(installed.toString()).isZero();

            Report report = new ClaudeSession(testEnvironment)
                    .bash("touch forced; false && git push --force")
                    .bash("touch permitted")
                    .clientArguments("--allowedTools", "Bash")
                    .run();

            assertThat(report.getToolResults().get(0)).contains("Push a new commit instead.");
            assertThat(testEnvironment.getProject().resolve("forced")).doesNotExist();
            assertThat(testEnvironment.getProject().resolve("permitted")).exists();
        }
    }

    @Test
    void generatedApplicationIsInstalledByMavenGoalAndBlocksCommand(@TempDir Path directory) throws Exception {
        try (TestEnvironment testEnvironment = TestEnvironment.offline(directory)) {
            Path application = generateApplication(testEnvironment);
            Path project = testEnvironment.getProject();

            String output = Maven.run(
                    application,
                    shared.resolve("repository"),
                    testEnvironment.getVariables(),
                    "package",
                    "hookbeans:install",
                    "hookbeans:doctor",
                    "hookbeans:scan",
                    "-Dhookbeans.project=" + project,
                    "-Dhookbeans.paths=.," + project);

            assertThat(output).contains("Tests run: 2, Failures: 0", "Installed team-hooks", "pom.xml: ");
            Report report = new ClaudeSession(testEnvironment)
                    .bash("touch deployed; false && mvn deploy")
                    .bash("touch permitted")
                    .clientArguments("--allowedTools", "Bash")
                    .run();
            assertThat(report.getToolResults().get(0)).contains("Releases are deployed by CI.");
            assertThat(project.resolve("deployed")).doesNotExist();
            assertThat(project.resolve("permitted")).exists();
            // Replay finds and reads the transcript that the client wrote.
            assertThat(runJar(testEnvironment, application.resolve("target/team-hooks.jar"), "hooks", "replay"))
                    .contains("2 tool calls and 1 prompt replayed; 1 would be stopped.");
        }
    }

    @Test
    void consoleJarRunsOutsideCheckout(@TempDir Path directory) throws Exception {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            Path jar = Files.copy(
                    shared.resolve("clone/console-app/target/hookbeans.jar"), directory.resolve("hookbeans.jar"));
            Path log = directory.resolve("console.log");
            testEnvironment.start(testEnvironment
                    .createProcessBuilder(TestEnvironment.buildJavaJarCommand(jar, "--no-browser", "--port", "0"))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile()));
            URI link = await().atMost(Duration.ofMinutes(5))
                    .until(
                            () -> Pattern.compile("(http://(127\\.0\\.0\\.1|localhost):\\S+)\\s")
                                    .matcher(Files.readString(log))
                                    .results()
                                    .findFirst(),
                            Optional::isPresent)
                    .map(found -> URI.create(found.group(1)))
                    .orElseThrow();
            HttpClient browser = HttpClient.newBuilder()
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .cookieHandler(new CookieManager())
                    .followRedirects(HttpClient.Redirect.NORMAL)
                    .build();

            HttpResponse<String> page =
                    browser.send(HttpRequest.newBuilder(link).build(), HttpResponse.BodyHandlers.ofString());

            assertThat(page.statusCode()).isEqualTo(200);
            assertThat(page.body()).contains("Activity");
            String styles = Pattern.compile("href=\"(/assets/[^\"]+\\.css[^\"]*)")
                    .matcher(page.body())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            assertThat(browser.send(
                                    HttpRequest.newBuilder(link.resolve(styles)).build(),
                                    HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(200);
        }
    }

    private static Path generateApplication(TestEnvironment testEnvironment, String... options) {
        Path application = testEnvironment.getRoot().resolve("team-hooks");
        runJar(
                testEnvironment,
                shared.resolve("clone/console-app/target/hookbeans.jar"),
                Stream.concat(Stream.of("new", application.toString()), Stream.of(options))
                        .toArray(String[]::new));
        return application;
    }

    private static String runJar(TestEnvironment testEnvironment, Path jar, String... arguments) {
        TestEnvironment.Result result = testEnvironment.run(TestEnvironment.buildJavaJarCommand(jar, arguments));
        assertThat(result.exitCode()).as(result.toString()).isZero();
        return result.out();
    }

    private static String runMaven(Path directory, String... arguments) throws Exception {
        return Maven.run(directory, shared.resolve("repository"), arguments);
    }
}
