package dev.hookbeans.harness.internal.library;

import static dev.hookbeans.harness.internal.HarnessFixtures.createBootPom;
import static dev.hookbeans.harness.internal.HarnessFixtures.writeFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.UserEnvironment;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryVersionResolverTests {

    private static final Library BOOT = Library.parse("maven:org.springframework.boot");

    @TempDir
    Path root;

    private LibraryVersionResolver versions;

    @BeforeEach
    void setUp() {
        versions = new LibraryVersionResolver(UserEnvironment.isolated(root.resolve("home")));
    }

    @Test
    void resolvesMavenVersionPerModuleAndDetectsChanges() {
        writeFile(root.resolve("pom.xml"), createBootPom("4.2.0"));
        writeFile(root.resolve("child/pom.xml"), createChildPom("shop", ""));
        writeFile(root.resolve("legacy/pom.xml"), createBootPom("3.5.16"));
        writeFile(root.resolve("plain/pom.xml"), "<project/>");

        assertThat(Stream.of("child/src/main", "legacy", "plain").map(this::findBootVersion))
                .containsExactly("4.2.0", "3.5.16", "none");
        writeFile(root.resolve("pom.xml"), createBootPom("4.3.0-SNAPSHOT"));
        assertThat(findBootVersion("child")).isEqualTo("4.3.0-SNAPSHOT");
    }

    @Test
    void resolvesBomFromLocalRepositoryWithChildProperties() {
        writeFile(root.resolve("home/.m2/repository/com/example/base/1/base-1.pom"), """
                <project><properties><boot>3.5.0</boot></properties>
                  <dependencyManagement><dependencies><dependency>
                    <groupId>org.springframework.boot</groupId><artifactId>spring-boot-dependencies</artifactId>
                    <version>${boot}</version><type>pom</type><scope>import</scope>
                  </dependency></dependencies></dependencyManagement>
                </project>""");
        writeFile(root.resolve("a/pom.xml"), createChildPom("base", ""));
        writeFile(root.resolve("b/pom.xml"), createChildPom("base", "<properties><boot>4.0.1</boot></properties>"));
        writeFile(
                root.resolve("c/pom.xml"),
                createChildPom("base", "<properties><boot>${boot}${boot}</boot></properties>"));
        writeFile(root.resolve("d/pom.xml"), "<project><parent>");

        assertThat(Stream.of("a", "b", "c", "d").map(this::findBootVersion))
                .containsExactly("3.5.0", "4.0.1", "none", "none");
        assertThat(versions.findHighestVersion(BOOT, root)).contains(new Version("4.0.1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            app/build.gradle     | plugins { id 'org.springframework.boot' version '4.1.0' }
            app/build.gradle.kts | plugins { id("org.springframework.boot") version "4.1.0" }
            build.gradle.kts     | plugins { id("org.springframework.boot").version("4.1.0") apply false }
            build.gradle         | ext.v = '4.1.0'; classpath "org.springframework.boot:spring-boot-gradle-plugin:${v}"
            app/build.gradle.kts | platform("org.springframework.boot:spring-boot-dependencies:${property("fromFile")}")
            settings.gradle.kts  | pluginManagement { plugins { id("org.springframework.boot") version fromFile } }
            buildSrc/build.gradle | /* "org.springframework.boot:x:2.7.0" */ api "org.springframework.boot:x:$fromFile"
            app/build.gradle.kts | plugins { alias(libs.plugins.boot.next) }
            """)
    void resolvesGradleDeclarationForms(String file, String script) {
        writeFile(root.resolve("gradle.properties"), "fromFile=4.1.0\n");
        writeFile(root.resolve("gradle/libs.versions.toml"), """
                [versions]
                next-boot = "4.1.0"
                [plugins]
                boot-old = "org.springframework.boot:3.5.0"
                boot-next = { id = "org.springframework.boot", version.ref = "next-boot" }
                """);
        writeFile(root.resolve(file), script);
        if (!file.startsWith("app")) {
            writeFile(root.resolve("app/build.gradle"), "api 'org.springframework.boot:spring-boot-starter'\n");
        }

        assertThat(findBootVersion("app/src")).isEqualTo("4.1.0");
    }

    @Test
    void readsPomWithHtmlEntities() {
        writeFile(
                root.resolve("pom.xml"),
                createBootPom("4.2.0").replace("</project>", "<name>K&oslash;b&nbsp;&amp; co</name></project>"));

        assertThat(findBootVersion("src")).isEqualTo("4.2.0");
    }

    @Test
    void readsCatalogThatTheSettingsName() {
        writeFile(root.resolve("gradle/libs.versions.toml"), "[plugins]\nboot = \"org.springframework.boot:4.1.0\"");
        writeFile(root.resolve("a/b/settings.gradle"), "libs { from(files(\"../../gradle/libs.versions.toml\")) }");
        writeFile(root.resolve("a/b/build.gradle"), "plugins { alias(libs.plugins.boot) }");

        assertThat(findBootVersion("a/b/src")).isEqualTo("4.1.0");
    }

    @Test
    void resolvesInstalledNpmVersion() {
        writeFile(root.resolve("packages/app/package.json"), "{}");
        writeFile(root.resolve("node_modules/effect/package.json"), "{\"version\": \"4.0.0-beta.59\"}");

        assertThat(versions.findVersion(Library.parse("npm:effect"), root.resolve("packages/app/src")))
                .contains(new Version("4.0.0-beta.59"));
    }

    private String findBootVersion(String directory) {
        return versions.findVersion(BOOT, root.resolve(directory))
                .map(Version::text)
                .orElse("none");
    }

    private static String createChildPom(String parent, String rest) {
        return "<project><parent><groupId>com.example</groupId><artifactId>" + parent
                + "</artifactId><version>1</version></parent>" + rest + "</project>";
    }
}
