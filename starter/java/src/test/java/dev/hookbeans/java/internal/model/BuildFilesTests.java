package dev.hookbeans.java.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.testsupport.TestEnvironment;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildFilesTests {

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({"project, project/shop", "project/shop/api, project/shop", "project/shop/demo, project/shop/demo"})
    void findsBuildRoot(String start, String expected) {
        TestEnvironment testEnvironment = TestEnvironment.in(root);
        testEnvironment.writeFile("project/shop/pom.xml", "<modules><module>api</module></modules>");
        testEnvironment.writeFile("project/shop/api/pom.xml", "");
        testEnvironment.writeFile("project/shop/demo/pom.xml", "");

        assertThat(BuildFiles.findBuildRoot(root.resolve(start))).contains(root.resolve(expected));
    }

    @ParameterizedTest
    @CsvSource({
        "api/pom.xml, false",
        ".mvn/jvm.config, false",
        "gradle/libs.versions.toml, false",
        "buildSrc/src/main/groovy/Conventions.groovy, false",
        "src/main/java/A.java, true",
        "target/pom.xml, true"
    })
    void detectsChangeOfBuildFile(String path, boolean expectedCurrent) {
        TestEnvironment testEnvironment = TestEnvironment.in(root);
        testEnvironment.writeFile("project/" + path, "before");
        Map<String, String> stamps = BuildFiles.readStamps(testEnvironment.getProject());

        testEnvironment.writeFile("project/" + path, "after");

        assertThat(BuildFiles.isCurrent(stamps)).isEqualTo(expectedCurrent);
    }
}
