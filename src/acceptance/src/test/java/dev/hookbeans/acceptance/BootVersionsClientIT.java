package dev.hookbeans.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.acceptance.quota.QuotaApplication;
import dev.hookbeans.acceptance.quota.SliceLauncher;
import dev.hookbeans.testsupport.RepositoryFiles;
import dev.hookbeans.testsupport.TestEnvironment;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Runs one application, compiled once, with the dependencies that each line of Spring Boot manages. */
class BootVersionsClientIT {

    static final List<String> SUPPORTED_VERSIONS = List.of("3.5.16", "4.0.1", "4.1.0", "4.2.1");

    private static final String UNSUPPORTED_VERSION = "3.4.0";

    @TempDir
    static Path reactor;

    @TempDir
    Path directory;

    /** Resolves all class paths in one Maven run with this checkout in its reactor. It compiles and copies nothing. */
    @BeforeAll
    static void resolveClassPaths() throws Exception {
        List<String> modules = new ArrayList<>(SUPPORTED_VERSIONS);
        modules.add(UNSUPPORTED_VERSION);
        for (String version : modules) {
            Files.writeString(Files.createDirectory(reactor.resolve(version)).resolve("pom.xml"), createPom(version));
        }
        String checkout =
                reactor.relativize(RepositoryFiles.resolveFile("").toRealPath()).toString();
        Files.writeString(
                reactor.resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>test</groupId><artifactId>reactor</artifactId><version>1</version><packaging>pom</packaging>
                  <modules><module>%s</module><module>%s</module></modules>
                </project>
                """.formatted(checkout, String.join("</module><module>", modules)));
        Maven.run(
                reactor,
                Path.of(System.getProperty("maven.repository")),
                "-Dquick",
                "-Dmaven.main.skip",
                "-Dmaven.resources.skip",
                "-Dmdep.outputFile=target/class-path.txt",
                "-am",
                "-pl",
                String.join(",", modules),
                "compile",
                "dependency:build-classpath");
    }

    @ParameterizedTest
    @FieldSource("SUPPORTED_VERSIONS")
    void installedGuardUsesItsTableAndState(String version) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            InstalledApp app = InstalledApp.install(testEnvironment, createJar(version, QuotaApplication.class));

            assertThat(InstalledApp.getDenialReason(app.sendBashEvent("ls")))
                    .isEqualTo("hooks Running[command=ls]\n0 rows");
        }
    }

    @ParameterizedTest
    @FieldSource("SUPPORTED_VERSIONS")
    void testKitWorks(String version) throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            TestEnvironment.Result result =
                    testEnvironment.run(TestEnvironment.buildJavaJarCommand(createJar(version, SliceLauncher.class)));

            assertThat(result.out()).as(result.err()).contains("Passed on " + version);
        }
    }

    @Test
    void rejectsUnsupportedVersionBeforeWriting() throws IOException {
        try (TestEnvironment testEnvironment = TestEnvironment.in(directory)) {
            InstalledApp app =
                    InstalledApp.copyJar(testEnvironment, createJar(UNSUPPORTED_VERSION, QuotaApplication.class));

            TestEnvironment.Result result = testEnvironment.run(app.buildCommand("install"));

            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.err()).contains("Spring Boot 3.4.0 is not supported");
            assertThat(testEnvironment.getProject()).isEmptyDirectory();
            assertThat(testEnvironment.getStateDirectory()).doesNotExist();
        }
    }

    private static String createPom(String version) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <parent>
                    <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId>
                    <version>%1$s</version><relativePath/>
                  </parent>
                  <groupId>test</groupId><artifactId>boot-%1$s</artifactId>
                  <dependencies>
                    <dependency>
                      <groupId>dev.hookbeans</groupId><artifactId>hookbeans-test</artifactId><version>0.1.0-SNAPSHOT</version>
                    </dependency>
                    <dependency><groupId>org.springframework.boot</groupId><artifactId>%2$s</artifactId></dependency>
                    <dependency><groupId>org.flywaydb</groupId><artifactId>flyway-core</artifactId></dependency>
                    <dependency><groupId>com.h2database</groupId><artifactId>h2</artifactId></dependency>
                  </dependencies>
                </project>
                """.formatted(
                        version, version.startsWith("3") ? "spring-boot-starter-jdbc" : "spring-boot-starter-flyway");
    }

    /** Creates a jar whose {@code Class-Path} refers to the dependencies that Maven resolved for {@code version}. */
    private Path createJar(String version, Class<?> mainClass) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass.getName());
        String classPath = Files.readString(reactor.resolve(version + "/target/class-path.txt"));
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Stream.of(classPath.split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        Map<String, String> resources = Map.of(
                "application.properties", "quota.label=host\nspring.datasource.url=jdbc:h2:${HOME}/quota",
                "application-hooks.yml", "quota.label: hooks",
                "db/migration/V1__create_quota.sql", "create table quota (id int);");
        Map<String, byte[]> entries = new HashMap<>();
        resources.forEach((name, text) -> entries.put(name, text.getBytes(StandardCharsets.UTF_8)));
        String packagePath = mainClass.getPackageName().replace('.', '/') + "/";
        try (Stream<Path> classes =
                Files.list(RepositoryFiles.resolveFile("src/acceptance/target/test-classes/" + packagePath))) {
            for (Path file : classes.toList()) {
                entries.put(packagePath + file.getFileName(), Files.readAllBytes(file));
            }
        }
        Path jar = Files.createDirectory(directory.resolve("target")).resolve("quota.jar");
        try (JarOutputStream output = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            // A class path scan finds a package by its directory entry.
            output.putNextEntry(new JarEntry(packagePath));
            output.putNextEntry(new JarEntry("db/migration/"));
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                output.putNextEntry(new JarEntry(entry.getKey()));
                output.write(entry.getValue());
            }
        }
        return jar;
    }
}
