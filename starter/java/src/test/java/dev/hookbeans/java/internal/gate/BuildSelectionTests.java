package dev.hookbeans.java.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookbeans.build.BuildTool;
import dev.hookbeans.build.JavaModule;
import dev.hookbeans.build.JavaProject;
import dev.hookbeans.java.JavaSettings.GateScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildSelectionTests {

    @TempDir
    Path root;

    @BeforeEach
    void createProject() throws IOException {
        writeFile("core/src/main/java/Price.java", "class Price {}\nfinal class Tax {}");
        writeFile("core/src/main/java/Cart.java", "class Cart { Price price; }");
        writeFile("core/src/test/java/CartTests.java", "class CartTests { Cart cart; }");
        writeFile("core/src/test/java/TaxTests.java", "class TaxTests { Tax tax; Removed removed; }");
        writeFile("web/src/test/java/BaseTests.java", "import org.springframework.boot.test.context.SpringBootTest;");
        writeFile("web/src/test/java/WebTests.java", "class WebTests extends BaseTests {}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            core/src/main/java/Price.java          | ''
            core/src/main/java/Cart.java           | TaxTests
            core/src/main/java/Removed.java        | CartTests
            core/src/test/java/CartTests.java      | BaseTests TaxTests WebTests
            core/src/main/java/package-info.java   | ''
            core/src/main/resources/application.yml | ''
            core/pom.xml                           | ''
            """)
    void excludesOnlyUnreachableTests(String changedPath, String expectedExclusions) {
        assertThat(String.join(" ", select(changedPath, null).excludedTests())).isEqualTo(expectedExclusions);
    }

    @Test
    void excludesNoTestInProjectWithKotlin() throws IOException {
        writeFile("core/src/main/kotlin/Totals.kt", "fun total() = Cart()");
        assertThat(select("core/src/main/java/Cart.java", null).excludedTests()).isEmpty();
    }

    @Test
    void buildsOnlyAffectedModules() {
        List<JavaModule> modules = Stream.of("core", "web")
                .map(name ->
                        new JavaModule("shop:" + name, root.resolve(name), root.resolve("target"), List.of(), null))
                .toList();
        BuildSelection selection =
                select("web/src/main/resources/a.sql", new JavaProject(root, BuildTool.MAVEN, root, modules));
        assertThat(selection.moduleIds()).containsExactly("shop:web");
        assertThat(selection.excludedTests()).containsExactly("CartTests", "TaxTests");
    }

    private BuildSelection select(String changedPath, JavaProject model) {
        return BuildSelection.select(GateScope.AFFECTED, root, List.of(root.resolve(changedPath)), model);
    }

    private void writeFile(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }
}
