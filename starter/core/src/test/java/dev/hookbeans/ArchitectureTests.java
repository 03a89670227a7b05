package dev.hookbeans;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** Enforces the package dependencies of the architecture page. */
class ArchitectureTests {

    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/dev/hookbeans/testsupport/"))
            .importPackages("dev.hookbeans");

    /** What each package may use, besides the root package, its {@code internal} package and whatever those may use in turn. */
    private static final Map<String, List<String>> DEPENDENCIES = Map.ofEntries(
            entry("internal", List.of()),
            entry("doctor", List.of("install")),
            entry("install", List.of("wiring", "daemon")),
            entry("wiring", List.of("relay", "project")),
            entry("daemon", List.of("relay", "document")),
            entry("relay", List.of("dispatch")),
            entry("git", List.of("dispatch")),
            entry("process", List.of()),
            entry("dispatch", List.of("process", "agent", "store", "shell", "document")),
            entry("agent", List.of("event")),
            entry("store", List.of()),
            entry("build", List.of()),
            entry("event", List.of()),
            entry("project", List.of("plugin", "transcript", "instructions")),
            entry("instructions", List.of("settings", "component")),
            entry("plugin", List.of("settings", "mcp", "component", "shell")),
            entry("shell", List.of()),
            entry("settings", List.of("document")),
            entry("mcp", List.of("document")),
            entry("component", List.of("settings")),
            entry("transcript", List.of("document")),
            entry("document", List.of("shell")));

    @Test
    void packagesDependOnlyOnLowerLayers() {
        assertThat(CORE.getPackage("dev.hookbeans").getSubpackages())
                .allSatisfy(feature -> assertThat(DEPENDENCIES).containsKey(feature.getRelativeName()));
        for (String feature : DEPENDENCIES.keySet()) {
            List<String> allowed = withTransitiveDependencies(feature).toList();
            String[] forbidden = DEPENDENCIES.keySet().stream()
                    .filter(other -> !allowed.contains(other) && !other.equals("internal"))
                    .map(other -> "dev.hookbeans." + other + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("dev.hookbeans." + feature + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(forbidden)
                    .allowEmptyShould(true)
                    .check(CORE);
        }
    }

    @Test
    void rootPackageDependsOnNoFeature() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.hookbeans", "dev.hookbeans.internal")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("dev.hookbeans.*..").and(resideOutsideOfPackage("dev.hookbeans.internal")))
                .check(CORE);
    }

    @Test
    void packagesAreFreeOfCycles() {
        slices().matching("dev.hookbeans.(*)..").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CORE)
                .allSatisfy(type -> assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                        .as(type.getPackageName())
                        .isTrue());
    }

    private static Stream<String> withTransitiveDependencies(String feature) {
        return Stream.concat(
                Stream.of(feature),
                DEPENDENCIES.get(feature).stream().flatMap(ArchitectureTests::withTransitiveDependencies));
    }
}
