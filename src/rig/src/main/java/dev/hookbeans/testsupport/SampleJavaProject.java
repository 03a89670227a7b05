package dev.hookbeans.testsupport;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a project with two modules: {@code core} uses Lombok and spring-javaformat, and {@code app} depends on it and
 * uses MapStruct and Spotless. Its wrapper starts the installed build tool, which downloads from Maven Central.
 */
public record SampleJavaProject(TestEnvironment testEnvironment, boolean gradle) {

    private static final String JVM_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private static final String ROOT_POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version><packaging>pom</packaging>
              <modules><module>core</module><module>app</module></modules>
              <properties>
                <maven.compiler.release>21</maven.compiler.release>
                <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
              </properties>
            </project>
            """;

    private static final String MODULE_POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent>
              <artifactId>%s</artifactId>
              <dependencies>%s</dependencies>
              <build><plugins>
                <plugin>
                  <artifactId>maven-compiler-plugin</artifactId>
                  <configuration><annotationProcessorPaths><path>%s</path></annotationProcessorPaths></configuration>
                </plugin>
                <plugin>%s</plugin>
              </plugins></build>
            </project>
            """;

    private static final String LOMBOK = "org.projectlombok:lombok:1.18.48";
    private static final String MAPSTRUCT = "org.mapstruct:mapstruct:1.6.3";
    private static final String MAPSTRUCT_PROCESSOR = "org.mapstruct:mapstruct-processor:1.6.3";

    public void writeFiles() {
        testEnvironment.getVariables().put("JAVA_HOME", System.getProperty("java.home"));
        if (gradle) {
            writeGradleBuild();
        } else {
            writeMavenBuild();
        }
        writeSource("core", "Order", """
                package shop;

                @lombok.Data
                public class Order {

                \tprivate String customer;

                }
                """);
        writeSource("app", "Legacy", "package shop;  class  Legacy { }\n");
        writeSource("app", "OrderMapper", """
                // Shop
                package shop;

                @org.mapstruct.Mapper
                public interface OrderMapper {
                    Order copy(Order order);
                }
                """);
    }

    /** Writes a class of the package {@code shop}. */
    public Path writeSource(String module, String className, String source) {
        return testEnvironment.writeFile("project/" + module + "/src/main/java/shop/" + className + ".java", source);
    }

    /** Runs the wrapper. Gradle's daemon exits after a minute without a build, or with the argument {@code --stop}. */
    public TestEnvironment.Result runBuild(String... arguments) {
        List<String> wrapper = List.of("sh", gradle ? "gradlew" : "mvnw");
        return testEnvironment.run(
                Stream.concat(wrapper.stream(), Stream.of(arguments)).toList());
    }

    private void writeMavenBuild() {
        testEnvironment.writeFile(
                "project/mvnw",
                "PATH='%s' MAVEN_OPTS='%s' exec mvn -B -ntp \"$@\"\n".formatted(System.getenv("PATH"), JVM_OPTIONS));
        testEnvironment.writeFile("project/pom.xml", ROOT_POM);
        testEnvironment.writeFile(
                "project/core/pom.xml",
                MODULE_POM.formatted(
                        "core",
                        "<dependency>" + toXml(LOMBOK) + "<scope>provided</scope></dependency>",
                        toXml(LOMBOK),
                        toXml("io.spring.javaformat:spring-javaformat-maven-plugin:0.0.48")
                                + "<executions><execution><goals><goal>validate</goal></goals></execution></executions>"));
        testEnvironment.writeFile(
                "project/app/pom.xml",
                MODULE_POM.formatted(
                        "app",
                        "<dependency>%s</dependency><dependency>%s</dependency>"
                                .formatted(toXml("shop:core:1"), toXml(MAPSTRUCT)),
                        toXml(MAPSTRUCT_PROCESSOR),
                        toXml("com.diffplug.spotless:spotless-maven-plugin:3.12.0") + """
                                <configuration><java>
                                  <excludes><exclude>**/Legacy.java</exclude></excludes>
                                  <palantirJavaFormat/>
                                  <licenseHeader><content>// Shop</content></licenseHeader>
                                </java></configuration>
                                <executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>
                                """));
    }

    private void writeGradleBuild() {
        testEnvironment.writeFile(
                "project/gradlew",
                "GRADLE_USER_HOME='%s/gradle' exec '%s' \"$@\"\n"
                        .formatted(testEnvironment.getHome(), RepositoryFiles.resolveTool("gradle/bin/gradle")));
        testEnvironment.writeFile(
                "project/gradle.properties",
                "org.gradle.daemon.idletimeout=60000\norg.gradle.jvmargs=-Xmx768m " + JVM_OPTIONS + "\n");
        testEnvironment.writeFile("project/settings.gradle", "include 'core', 'app'\n");
        testEnvironment.writeFile("project/build.gradle", """
                buildscript {
                    repositories { mavenCentral() }
                    dependencies {
                        classpath 'com.diffplug.spotless:spotless-plugin-gradle:8.12.0'
                        classpath 'io.spring.javaformat:spring-javaformat-gradle-plugin:0.0.47'
                    }
                }
                allprojects { repositories { mavenCentral() } }
                subprojects {
                    apply plugin: 'java-library'
                    tasks.withType(JavaCompile).configureEach { options.release = 21 }
                }
                project(':core') {
                    apply plugin: 'io.spring.javaformat'
                    dependencies { compileOnly '%1$s'; annotationProcessor '%1$s' }
                }
                project(':app') {
                    apply plugin: 'com.diffplug.spotless'
                    dependencies { implementation project(':core'), '%2$s'; annotationProcessor '%3$s' }
                    spotless { java { targetExclude '**/Legacy.java'; googleJavaFormat().aosp(); licenseHeader '// Shop' } }
                }
                """.formatted(LOMBOK, MAPSTRUCT, MAPSTRUCT_PROCESSOR));
    }

    private static String toXml(String coordinates) {
        return "<groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
                .formatted((Object[]) coordinates.split(":", -1));
    }
}
